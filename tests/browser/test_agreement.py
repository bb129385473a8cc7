"""In a real browser, offline, the explorers agree with TensorFlow running the code they display."""

import re
from pathlib import Path

import numpy as np
import pytest
import tensorflow as tf

import tfbook
from tests.browser.reading import beside_their_pages, find, run
from tests.explorers import seeded

COUNTS = {seeded.pad: 600, seeded.conv: 1000, seeded.conv_transpose: 500, seeded.stack: 150}
COUNTS |= {seeded.slice: 800, seeded.broadcast: 400, seeded.reshape: 400, seeded.axis: 800}
COUNTS |= {seeded.matmul: 400, seeded.attention: 200}


def test_every_explorer_is_compared_with_tensorflow():
    kinds = {getattr(tfbook, name).kind for name in tfbook.__all__ if name.endswith("Explorer")}
    elsewhere = {path.stem.removeprefix("test_") for path in Path(__file__).parent.glob("test_*")}
    assert kinds - elsewhere == {make.__name__ for make in COUNTS}


@pytest.mark.parametrize("make", COUNTS, ids=lambda make: make.__name__)
def test_shape_values_and_refusals(visit, make):
    root = find(visit("book/playground.html"), make.__name__)
    refusals = 0
    for explorer, page in beside_their_pages(root, seeded.explorers(make, COUNTS[make])):
        code, result = page["code"], page["result"]
        assert not page["complaint"]
        assert code == explorer.code
        if "error" in result:
            refusals += 1
            with pytest.raises((tf.errors.OpError, ValueError, TypeError)):
                run(code)
                pytest.fail(f"TensorFlow accepts what the page refuses:\n{code}")
            continue
        assert ("tf.function" in code) == ("oneDNN" in page["caveat"])
        names = run(code)
        y = names["y"].numpy()
        assert list(y.shape) == result["shape"], code
        if "values" not in result:  # too large for cells
            continue
        # TensorFlow sums in float32, the browser in float64.
        np.testing.assert_allclose(result["values"], y.ravel(), rtol=1e-5, atol=2e-5, err_msg=code)
        if make is not seeded.stack:
            # A cell shows three digits.
            results = names.get("pieces") or [names[name] for name in "yt" if name in names]
            cells = np.concatenate([np.ravel(result) for result in results])
            drawn = [float(text) for text in page["drawn"]]
            np.testing.assert_allclose(drawn, cells, rtol=6e-3, atol=2e-5, err_msg=code)
    assert 0.05 < refusals / COUNTS[make] < 0.6


def measured_field(explorer, depth):
    """The widest run of image rows that any output of a layer has a gradient for."""
    layers = [
        # Averaging reads the same window as the maximum, and passes a gradient to all of it.
        {**layer, "filters": 1, "op": layer["op"].replace("max", "avg")}
        for layer in explorer.layers[:depth]
    ]
    # Taller by a multiple of every stride: SAME pads as before, and the middle rows see no edge.
    step = int(np.prod([layer["stride"] for layer in layers]))
    height = explorer.input_shape[0] + step * (400 // step + 1)
    model = run(type(explorer)((height, explorer.input_shape[1], 1), layers).code)["model"]
    model.set_weights([np.ones_like(weights) for weights in model.get_weights()])
    period = int(np.prod([la["stride"] for la in layers if la["op"] == "conv_transpose"]))
    image = tf.ones([period, *model.input_shape[1:]])

    # A graph leaves out the unused gradient for the kernels, which can crash oneDNN.
    @tf.function(autograph=False)
    def gradient(image):
        y = model(image)
        chosen = tf.gather(y, y.shape[1] // 2 + tf.range(period), batch_dims=1)
        return tf.gradients(chosen, image)[0]

    rows = [np.flatnonzero(seen.any(axis=(1, 2))) for seen in gradient(image).numpy()]
    return max((np.ptp(seen) + 1 for seen in rows if seen.size), default=0)


def test_stack_parameters_and_receptive_fields(visit):
    root = find(visit("book/playground.html"), "stack")
    compared = 0
    for explorer, page in beside_their_pages(root, seeded.explorers(seeded.stack, 60)):
        if "error" in page["result"]:
            continue
        model, facts = run(page["code"])["model"], page["facts"]
        numbers = [int(re.sub(r"\D", "", text)) for text in facts["parameters"] + facts["total"]]
        assert numbers == [*(layer.count_params() for layer in model.layers), model.count_params()]
        assert facts["shape"] == [f"→ {layer.output.shape[1:]}" for layer in model.layers]
        claimed = int(re.search(r"(\d+)×", facts["field"][-1])[1])
        measured = measured_field(explorer, len(explorer.layers))
        stamps = [layer for layer in explorer.layers if layer["op"] == "conv_transpose"]
        if any(layer["kernel"] < layer["stride"] for layer in stamps):
            assert "up to" in facts["field"][-1]  # gaps between stamps can hide the outermost rows
            assert measured <= claimed, page["code"]
        else:
            assert measured == claimed, page["code"]
            compared += 1
    assert compared >= 25
