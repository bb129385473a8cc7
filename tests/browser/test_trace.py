"""Stored traces on a page with no kernel."""

import tensorflow as tf
from playwright.sync_api import expect

import tfbook
from tests.browser.reading import cell, marked, readout


def test_pointing_both_ways_by_mouse_and_keyboard(stored):
    root = stored(tfbook.trace(lambda a, b: a @ b, [[1.0, 2], [3, 4], [5, 6]], tf.eye(2)))
    cell(root, "result", 3).hover()
    assert (marked(root, "a"), marked(root, "b")) == ([2, 3], [1, 3])
    assert readout(root) == "result[1, 1] comes from a[1, 0], a[1, 1], b[0, 1] and b[1, 1]."
    cell(root, "b", 0).click()
    assert (marked(root, "result"), marked(root, "a")) == ([0, 2, 4], [])
    root.page.keyboard.press("ArrowRight")
    assert marked(root, "result") == [1, 3, 5]


def test_rank_five_and_rank_zero(stored):
    x = tf.reshape(tf.range(48), [2, 3, 2, 2, 2])
    root = stored(tfbook.trace(lambda x: x[1, 2, 0, 1, 0], x))
    assert root.locator('[data-grid="x"] .tfb-cell').all_inner_texts() == list(map(str, range(48)))
    assert readout(root) == "result comes from x[1, 2, 0, 1, 0]."
    box = root.locator(".tfb-plane", has=root.page.locator('.is-lit[data-cell="42"]'))
    names = (
        "box => [box, box.parentNode, box.parentNode.parentNode].map(e => e.firstChild.innerText)"
    )
    assert box.evaluate(names) == ["axis 2 at 0", "axis 1 at 2", "axis 0 at 1"]


def test_strings_stay_text_and_unknown_links_are_explained(stored):
    root = stored(tfbook.trace(tf.random.shuffle, ["<img src=x onerror=alert(1)>", "'></div>"]))
    expect(root).to_contain_text("<img src=x onerror=alert(1)>")
    expect(root).to_contain_text("The links are not drawn")
    assert not root.locator("img, .is-lit").count()
