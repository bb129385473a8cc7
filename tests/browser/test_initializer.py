"""What the initializer explorer draws is what its code gives in TensorFlow."""

import itertools
import json

import numpy as np
import pytest

import tfbook
from tests.browser.reading import find, run, settings_of, shown
from tools import record_initializers as recorder
from tools.record_initializers import ACTIVATIONS, DEPTHS, INITIALIZERS


@pytest.mark.parametrize("depths", [DEPTHS[:-1], DEPTHS[-1:]], ids=["shallower", "deepest"])
def test_every_setting_equals_a_fresh_run(visit, depths):
    """After changing the explorer's code, run tools/record_initializers.py."""
    root = find(visit("book/playground.html"), "initializer")
    stored = json.loads(recorder.RECORDS.read_text(encoding="utf-8"))
    for initializer, activation, depth in itertools.product(INITIALIZERS, ACTIVATIONS, depths):
        explorer = tfbook.InitializerExplorer(initializer, activation, depth)
        page = shown(root, settings_of(explorer))
        assert page["code"] == explorer.code
        names = run(page["code"])
        # The records keep six digits.
        drawn = np.float64(page["result"]["values"])
        np.testing.assert_allclose(drawn, np.ravel(names["y"]), rtol=1e-5)
        shapes = [recorder.histogram(x, recorder.SPANS[activation]) for x in names["outputs"]]
        assert stored[f"{initializer} {activation}"]["histograms"][:depth] == shapes


def test_the_summary_names_what_happens(visit):
    root = find(visit("book/playground.html"), "initializer")
    for initializer, word in {"normal_0.01": "vanish", "normal_1": "explode"}.items():
        page = shown(root, {"initializer": initializer, "activation": "relu"})
        assert f"gradients {word}" in page["facts"]["fate"][0]
    assert "keep their spread" in shown(root, {"initializer": "he_normal"})["facts"]["fate"][0]
