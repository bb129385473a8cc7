"""At real sizes, the page gives the shape that TensorFlow infers for the code that it displays."""

import math
import re

import pytest
import tensorflow as tf

from tests.browser.reading import beside_their_pages, find, run, shown
from tests.explorers import real_shapes, seeded

COUNTS = dict.fromkeys(["slice", "reshape", "axis", "broadcast", "pad", "conv_transpose"], 280)
COUNTS |= {"conv": 400, "matmul": 200, "attention": 80}
REFUSALS = (tf.errors.OpError, ValueError, TypeError)


@pytest.mark.parametrize("kind", COUNTS)
def test_shapes_and_refusals(visit, kind):
    root = find(visit("book/playground.html"), kind)
    explorers = seeded.explorers(getattr(real_shapes, kind), COUNTS[kind])
    agreed = {"shapes": 0, "refusals": 0, "open batches": 0}
    for explorer, page in beside_their_pages(root, explorers):
        code, result = page["code"], page["result"]
        assert not page["complaint"]
        assert code == explorer.code
        if "error" in result:
            # The page then says that only running the op would show it, and none could be so large.
            if "only when the op runs" not in page["caveat"]:
                with pytest.raises(REFUSALS):
                    run(code)
                    pytest.fail(f"TensorFlow accepts what the page refuses:\n{code}")
                agreed["refusals"] += 1
            continue
        y = run(code)["y"]
        assert y.shape.as_list() == result["shape"], code
        cells, each = re.search(r"takes ([\d,]+) × (\d) bytes", page["memory"]).groups()
        assert int(cells.replace(",", "")) == math.prod(n for n in y.shape if n is not None)
        assert int(each) == y.dtype.size, code
        agreed["shapes"] += 1
        agreed["open batches"] += None in result["shape"]
    print(kind, agreed)
    assert min(agreed.values()) > 0 and agreed["shapes"] > COUNTS[kind] / 3, agreed


@pytest.mark.parametrize(
    ("kind", "settings", "axis", "texts", "looks"),
    [
        (
            "pad",
            {"x": {"shape": [224]}, "paddings": [[2, 1]], "mode": "REFLECT"},
            0,
            {0: "x[2]", 1: "x[1]", 2: "x[0]", 225: "x[223]", 226: "x[222]"},
            {"pad": [0, 1, 226]},
        ),
        (
            "conv",
            {"x": {"shape": [32, 224, 224, 3]}, "kernel": {"shape": [3, 3, 3, 8]}, "stride": 2},
            1,
            {},
            {"lit": [0, 1, 2, 220, 221, 222], "unread": [223]},
        ),
        (
            "conv_transpose",
            {"x": {"shape": [100]}, "padding": "SAME"},
            0,
            {0: "1", 1: "1", 2: "2", 3: "1", 198: "2", 200: "1"},
            {"unread": [200]},
        ),
        ("slice", {"x": {"shape": [1000]}, "index": "10:991:2"}, 0, {}, {"output": [10, 990]}),
    ],
)
def test_the_window_onto_the_edges(visit, kind, settings, axis, texts, looks):
    root = find(visit("book/playground.html"), kind)
    shown(root, settings)
    strip = root.locator(f'[data-strip="{axis}"]')
    for position, text in texts.items():
        assert strip.locator(f'[data-position="{position}"]').inner_text() == text
    for look, positions in looks.items():
        cells = strip.locator(f".is-{look}")
        assert cells.evaluate_all("all => all.map(e => Number(e.dataset.position))") == positions
