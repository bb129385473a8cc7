"""The explorers as Python objects: what they take, and what they refuse."""

import ipywidgets
import numpy as np
import pytest
import tensorflow as tf

from tfbook import ConvExplorer, ConvTransposeExplorer, Drill, PadExplorer, StackExplorer


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        np.array,
        np.float32,
        tf.constant,
        tf.Variable,
        lambda rows: [*tf.constant(rows)],
    ],
)
def test_any_form_of_the_readers_values(form):
    explorer = PadExplorer(
        form([[0.1, 2], [3, 4]]), tf.constant([[0, 0], [1, 0]]), mode="symmetric"
    )
    assert explorer.x == [[0.1, 2], [3, 4]]
    np.testing.assert_array_equal(explorer.result, np.float32([[0.1, 0.1, 2], [3, 3, 4]]))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: PadExplorer(5), "1 to 6 axes"),
        (lambda: PadExplorer([]), "empty"),
        (lambda: PadExplorer([[1, 2], [3]]), "one length"),
        (lambda: PadExplorer(tf.ragged.constant([[1, 2], [3]])), "one length"),
        (lambda: PadExplorer(tf.sparse.from_dense([1, 0])), "must be dense"),
        (lambda: PadExplorer(["a"]), "takes numbers"),
        (lambda: PadExplorer([1, float("nan")]), "not nan"),
        (lambda: PadExplorer([1, 2], [1, 1]), r"\[before, after\] pair"),
        (lambda: PadExplorer([1, 2], [[-1, 1]]), "from 0 to 1000000, not -1"),
        (lambda: PadExplorer([1, 2], [[1, 1], [1, 1]]), "for rank 2, but `x` has rank 1"),
        (lambda: PadExplorer(mode="EDGE"), "CONSTANT, REFLECT, SYMMETRIC"),
        (lambda: PadExplorer(np.broadcast_to(0, (10**7, 10**6))), "limit is a million"),
        (lambda: PadExplorer(range(10**12)), "limit is a million"),
        (lambda: ConvExplorer(shape=(9, 9, 3), kernel_shape=(3, 3, 3, 8)), "batch axis in front"),
        (lambda: ConvExplorer(stride=0), "`stride` must be a whole number from 1 to 1000, not 0"),
        (lambda: ConvExplorer(stride=1.5), "whole number"),
        (lambda: ConvExplorer(stride=None), "whole number"),
        (lambda: ConvExplorer([[1, 2]], [1]), "`kernel` has rank 1"),
        (lambda: ConvTransposeExplorer(output_size=7, output_padding=1), "not both"),
        (lambda: StackExplorer((28, 28)), "height, width, channels"),
        (lambda: StackExplorer(layers=[{"units": 3}]), "a dict with some of the keys"),
        (lambda: Drill("knitting"), "padding, convolution"),
    ],
)
def test_nonsense_is_refused_with_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize(
    "shape",
    [
        {"shape": (None, 224, 3)},
        {"x_shape": [None, 224, 3]},
        {"x": (None, 224, 3)},
        {"x": tf.TensorShape([None, 224, 3])},
        {"x": tf.TensorSpec([None, 224, 3])},
        {"x": tf.keras.Input([224, 3])},
    ],
)
def test_any_form_of_a_shape(shape):
    explorer = PadExplorer(**shape)
    assert explorer.result.shape.as_list() == [None, 226, 5]
    assert repr(explorer).endswith("# y has shape (None, 226, 5).")


def test_values_too_many_to_draw_are_still_the_results():
    x = np.random.default_rng(0).random((2, 100, 100), np.float32)
    explorer = PadExplorer(x, [[0, 0], [1, 0], [0, 0]])
    assert explorer.x == {"shape": [2, 100, 100]}
    np.testing.assert_array_equal(explorer.result[:, 1:], x)


def test_whole_floats_stay_floats():
    explorer = PadExplorer([1.0, 2.0])
    assert explorer.result.dtype == tf.float32
    explorer.x = [1, 2]
    assert explorer.result.dtype == tf.int32


def test_a_mistyped_setting_suggests_the_nearest():
    with pytest.raises(TypeError, match="Did you mean `stride`"):
        ConvExplorer(strides=2)


def test_a_refused_change_loses_nothing():
    explorer = ConvExplorer()
    code = explorer.code
    with pytest.raises(ValueError, match="hold_trait_notifications"):
        explorer.x = [[1, 2], [3, 4]]
    with pytest.raises(ValueError, match="rank"), explorer.hold_trait_notifications():
        explorer.stride, explorer.x = 2, [[1, 2], [3, 4]]
    assert explorer.code == code
    with explorer.hold_trait_notifications():
        explorer.x, explorer.kernel = [[1, 2], [3, 4]], [[1, 10]]
    assert explorer.result.numpy().tolist() == [[21], [43]]


def test_a_refusal_is_tensorflows_own_error():
    explorer = PadExplorer([1, 2, 3], [[3, 0]], mode="REFLECT")
    with pytest.raises(tf.errors.InvalidArgumentError):
        _ = explorer.result
    assert repr(explorer).splitlines()[-1].startswith("# InvalidArgumentError: paddings must be")


def test_explorers_can_be_linked_to_each_other():
    down, up = ConvExplorer(), ConvTransposeExplorer()
    ipywidgets.link((down, "padding"), (up, "padding"))
    down.padding = "SAME"
    assert up.result.shape == (6,)
