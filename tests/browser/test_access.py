"""Every kind of widget, for a reader with a keyboard, a screen reader, or no wish for motion."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import find
from tfbook.explorers import kinds

PLAYGROUND = "book/playground.html"
EXPLORERS = [
    *["slice", "reshape", "axis", "broadcast", "pad", "conv", "conv_transpose", "stack"],
    *["descent", "initializer", "pipeline", "matmul", "attention"],
]
WIDGETS = {
    **{kind: (PLAYGROUND, f'[data-explorer="{kind}"]') for kind in EXPLORERS},
    "drill": (PLAYGROUND, '[data-quiz="drill"]'),
    "question": ("notebooks/13-padding.html", '[data-quiz="question"]'),
    "trace": ("notebooks/06-indexing.html", '[data-explorer="trace"]'),
    "graph": ("notebooks/19-graphs.html", '[data-explorer="graph"]'),
}
STOPS = ":is(input, select, button, [tabindex]):not(:disabled, [tabindex='-1'])"
COUNT_ANIMATED = """elements => elements
    .map((element) => getComputedStyle(element))
    .filter((style) => style.animationName !== "none" || style.transitionDuration !== "0s")
    .length"""


_HEARD = "(root, regions) => [...root.querySelectorAll(regions)].map((one) => one.textContent)"
_FOCUSED = """(root) => {
  const stop = root.querySelector(":focus");
  if (!stop) return null;
  const { type, role, innerText } = stop;
  return { type, role, text: innerText.slice(0, 20), outline: getComputedStyle(stop).outlineStyle };
}"""


def widget(page, kind):
    """As a handle, since a locator would search the whole page at each use."""
    return page.locator(WIDGETS[kind][1]).first.element_handle()


def heard(root, regions):
    return root.evaluate(_HEARD, regions)


def tab_stops(page, root):
    """Tabs through a widget from its first control, and describes what takes the focus."""
    root.evaluate("(root, stops) => root.querySelector(stops).focus()", STOPS)
    page.keyboard.press("Shift+Tab")
    for _ in range(100):
        page.keyboard.press("Tab")
        if not (stop := root.evaluate(_FOCUSED)):
            return
        yield stop
    pytest.fail("The focus never leaves the widget.")


def test_no_kind_of_widget_is_left_out():
    assert set(WIDGETS) == set(kinds())


@pytest.mark.parametrize("kind", WIDGETS)
def test_tab_reaches_every_control_and_shows_where_it_is(visit, kind):
    page = visit(WIDGETS[kind][0])
    root = widget(page, kind)
    count = root.evaluate("(root, stops) => root.querySelectorAll(stops).length", STOPS)
    assert [stop["outline"] for stop in tab_stops(page, root)] == ["solid"] * count


@pytest.mark.parametrize("kind", EXPLORERS)
def test_a_result_that_the_keyboard_changes_is_announced(visit, kind):
    page = visit(PLAYGROUND)
    root = widget(page, kind)
    regions = "[role=status], [data-role=fate][aria-live]"
    before = root.get_attribute("data-result"), heard(root, regions)
    for stop in tab_stops(page, root):
        if stop["type"] == "text":
            page.keyboard.type("1")
        else:
            page.keyboard.press("ArrowDown")
        if root.get_attribute("data-result") != before[0]:
            break
    assert root.get_attribute("data-result") != before[0]
    assert heard(root, regions) != before[1]


def test_a_screen_reader_hears_the_shape_and_the_values(visit):
    root = find(visit(PLAYGROUND), "conv")
    expect(root.get_by_role("status")).to_have_text("y has shape (2,). Its values: 2, 4.")


@pytest.mark.parametrize("kind", [*EXPLORERS, "trace", "graph"])
def test_the_keyboard_can_point_and_is_told_what_is_there(visit, kind):
    page = visit(WIDGETS[kind][0])
    root = widget(page, kind)
    result, readouts = root.get_attribute("data-result"), ".tfb-readout[aria-live]"
    sentences = set(heard(root, readouts))
    for stop in tab_stops(page, root):
        if stop["role"] in ("grid", "group"):
            page.keyboard.press("ArrowRight")
        elif stop["text"] == "Step":
            page.keyboard.press("Enter")
        sentences.update(heard(root, readouts))
    assert len(sentences) > 1
    assert root.get_attribute("data-result") == result


@pytest.mark.parametrize("kind", ["question", "drill"])
def test_an_answer_is_typed_and_its_verdict_announced(visit, kind):
    name, selector = WIDGETS[kind]
    page = visit(name)
    root = page.locator(selector).first
    root.locator("input").focus()
    page.keyboard.type("97 98\n")
    expect(root.get_by_role("status")).to_contain_text("Not quite")


@pytest.mark.parametrize("name", sorted({name for name, _ in WIDGETS.values()}))
def test_nothing_moves_unasked(browser, site, name):
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.clock.install()
        page.goto(f"{site.as_uri()}/{name}")
        before = page.locator("article").inner_html()
        page.clock.run_for(60_000)
        assert page.locator("article").inner_html() == before
        assert not page.locator(".tfb-widget, .tfb-widget *").evaluate_all(COUNT_ANIMATED)
        assert page.evaluate("getComputedStyle(document.documentElement).scrollBehavior") == "auto"
