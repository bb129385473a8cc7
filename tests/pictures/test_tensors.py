import base64
import io
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
import tensorflow as tf
from PIL import Image

import tfbook
from tfbook.pictures import plots, tensors


@pytest.fixture
def shown(monkeypatch):
    pictures = []
    monkeypatch.setattr(tensors, "display", pictures.append)
    return lambda *arguments, **named: tfbook.show(*arguments, **named) or pictures[-1]


def cells(picture):
    return re.findall(r"<td[^>]*>([^<]*)</td>", picture.html)


@pytest.mark.parametrize("rank", range(6))
def test_every_cell_in_order_and_every_axis_named(shown, rank):
    shape = (2, 1, 3, 2, 4)[:rank]
    picture = shown(np.arange(np.prod(shape, dtype=int)).reshape(shape))
    assert cells(picture) == [str(i) for i in range(np.prod(shape, dtype=int))]
    assert set(re.findall(r"axis[ -](\d)", picture.html)) == {str(axis) for axis in range(rank)}


@pytest.mark.parametrize(
    ("tensor", "texts"),
    [
        ([True, False], ["True", "False"]),
        ([np.nan, -np.inf, 0.5], ["nan", "-inf", "0.5"]),
        (["<i>&", "猫", b"\xff"], ["'&lt;i&gt;&amp;'", "'猫'", r"'\\xff'"]),
        (tf.Variable([1, 2], shape=tf.TensorShape(None)), ["1", "2"]),
        (tf.SparseTensor([[1]], [7], [2]), ["0", "7"]),
        (tf.constant([1.5], tf.bfloat16), ["1.5"]),
        (tf.zeros([0, 3]), []),
        ([], []),
    ],
)
def test_kinds_of_value(shown, tensor, texts):
    picture = shown(**{"<b>": tensor})
    assert cells(picture) == texts
    assert "<b><b>" not in picture.html


def test_a_missing_ragged_row_differs_from_an_empty_one(shown):
    rows = [[[1], [], [2, 3]], [[4]]]
    picture = shown(tf.ragged.constant(rows))
    assert "".join(picture.text.split()) == "(2,None,None)int32" + str(rows).replace(" ", "")
    assert picture.html.count("<tr>") == 4
    assert cells(picture) == ["1", "2", "3", "4"]


def test_what_is_too_large_to_read_is_refused():
    with pytest.raises(ValueError, match="the limit is"):
        tfbook.show(np.broadcast_to(0, (10**6, 10**6)))


def planes(picture):
    files = map(base64.b64decode, re.findall(r'base64,([^"]+)', picture.html))
    return [np.asarray(Image.open(io.BytesIO(file)).convert("RGB")) for file in files]


def test_a_digit_is_a_heat_map_with_a_pixel_for_each_cell(shown):
    picture = shown(digit=tf.eye(28) * 3)
    assert picture.text == "digit (28, 28) float32\nFrom 0 to 3, with mean 0.1071."
    [plane] = planes(picture)
    np.testing.assert_array_equal(plane.sum(2) < 300, np.eye(28))


@pytest.mark.parametrize(
    "shape", [(10**7,), (3163, 3163), (10**6, 10), (64, 224, 224, 3), (10,) * 7, (1, 10**7, 1)]
)
def test_ten_million_cells_stay_small_and_lose_no_nan(shown, shape):
    values = np.random.default_rng(0).standard_normal(shape, np.float32)
    nan, infinite = (np.unravel_index(flat, shape) for flat in (7_654_321, 1234))
    values[nan], values[infinite] = np.nan, -np.inf
    picture = shown(values)
    assert f"1 cell is NaN, at {list(map(int, nan))}." in picture.text
    assert f"1 cell is infinite, at {list(map(int, infinite))}." in picture.text
    assert picture.html.count("tfb-ring") == 2
    assert len(picture._repr_html_()) + len(picture.text) < 200_000


@pytest.mark.parametrize(
    ("tensor", "words"),
    [
        (np.zeros((1,) * 6), "From 0 to 0"),
        (np.zeros((10**9, 0)), "no cells"),
        (tf.fill([40, 40], np.nan), "No cell is finite."),
        (tf.fill([40, 40], "four"), "its length. From 4 to 4"),
        (tf.ones([40, 40], tf.bfloat16), "From 1 to 1"),
        (tf.ones([40, 40], tf.complex64) * 2j, "From 2 to 2"),
        (tf.eye(40) > 0, "mean 0.025"),
        (list(range(1000)), "From 0 to 999"),
        (tf.SparseTensor([[5, 10**8]], [np.nan], [10**9, 10**9]), "NaN, at [5, 100000000]"),
        (tf.ragged.range([900, 2, 0]), "(3, None) int32\nIt stores 902 values."),
    ],
)
def test_large_values_of_every_kind(shown, tensor, words):
    assert words in shown(tensor).text


def test_a_plot_carries_its_words_and_is_shown_once(monkeypatch):
    calls = []
    monkeypatch.setattr(plots, "display", lambda data, **more: calls.append((data, more)))
    with plt.style.context("tfbook.book"):
        plt.plot([1, 2])
        tfbook.show_plot("A rising line.")
    [(data, more)] = calls
    assert data["text/plain"] == more["metadata"]["image/png"]["alt"] == "A rising line."
    with pytest.raises(ValueError, match="no figure"):
        tfbook.show_plot("Again.")
