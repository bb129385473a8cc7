"""The descent explorer takes the steps that the Keras optimizer takes."""

from collections import Counter

import numpy as np
import pytest

from tests.browser.reading import beside_their_pages, find, readout, result, run, shown
from tests.explorers import seeded


@pytest.fixture
def root(visit):
    return find(visit("book/playground.html"), "descent")


def test_the_path_is_that_of_keras(root):
    fates = Counter()
    for explorer, page in beside_their_pages(root, seeded.explorers(seeded.descent, 150)):
        assert page["code"] == explorer.code
        path = run(page["code"])["y"].numpy()
        assert list(path.shape) == page["result"]["shape"], page["code"]
        drawn = np.float32(page["result"]["values"])
        np.testing.assert_allclose(drawn, path.ravel(), rtol=1e-5, atol=1e-6, err_msg=page["code"])
        fates[page["facts"]["fate"][0].split(".")[0]] += 1
    assert min(fates[fate] for fate in ("Converges", "Oscillates", "Diverges")) >= 5, fates


@pytest.mark.parametrize(
    ("rate", "fate"),
    [(0, "Stands"), (0.01, "On its way"), (0.3, "Converges"), (1, "Oscillates"), (2, "Diverges")],
)
def test_the_fate_on_a_parabola(root, rate, fate):
    page = shown(root, {"surface": "parabola", "start": [0], "learning_rate": rate})
    assert page["facts"]["fate"][0].startswith(fate)


def test_a_start_on_the_minimum_and_a_loss_that_swings_up(root):
    page = shown(root, {"surface": "parabola", "start": [3]})
    assert page["facts"]["fate"][0].startswith("Starts on a minimum")
    page = shown(root, {"start": [0], "learning_rate": 1.95, "momentum": 0.9, "steps": 12})
    assert page["facts"]["fate"][0].startswith("Diverges")


def test_a_click_moves_the_start_and_the_steps_can_be_followed(root):
    before = result(root)["values"][:2]
    root.locator(".tfb-chart > svg").first.click(position={"x": 250, "y": 60})
    x, y = result(root)["values"][:2]
    assert x > 0 > before[0]
    assert y > 0
    root.get_by_role("button", name="Back").click()
    assert readout(root).startswith("Step 19:")
