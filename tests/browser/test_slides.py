"""The decks, as a lecturer uses them: from a disk, with no network, on a 1280x720 projector."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.languages import untranslated
from tests.pages import EDITIONS, record_trouble
from tfbook import messages
from tfbook.chapters import chapters

MEASURE, RUN_AXE = (
    Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("slides.js", "axe.js")
)
PROJECTOR = {"width": 1280, "height": 720}

# The floors that docs/authoring/slides.md states. A scale of 1 is the size on a chapter's page.
LEAST_TEXT = 18
LEAST_SCALE = 1.25
LEAST_EXPLORER_SCALE = {"shown": 1.1, "changed": 1}


@pytest.fixture(scope="module")
def projector(browser, site):
    """One tab for all the decks, and a list of what goes wrong in it."""
    with browser.new_context(viewport=PROJECTOR, offline=True) as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        yield page, record_trouble(page, site.as_uri())


@pytest.fixture
def present(projector, site):
    """Opens a deck. An error in a script, or any call on a network, fails the test."""
    page, trouble = projector
    trouble.clear()

    def open_deck(stem="13-padding", slide="", edition=""):
        page.goto("about:blank")
        page.goto(f"{site.as_uri()}/{edition}slides/{stem}.html#/{slide}")
        page.wait_for_selector(".reveal.ready", state="attached")
        return page

    yield open_deck
    assert not trouble


def current(page):
    return page.locator("section.present")


def is_too_small(seen):
    least = LEAST_EXPLORER_SCALE[seen["state"]] if seen["isExplorer"] else LEAST_SCALE
    return seen["scale"] < least or (seen["text"] or LEAST_TEXT) < LEAST_TEXT


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.stem)
def test_every_slide_fits_and_can_be_read(present, chapter, edition):
    measured = present(chapter.stem, edition=edition).evaluate(MEASURE)
    assert not [seen for seen in measured if seen["faults"] or seen["empty"] or is_too_small(seen)]
    least = 15 if chapter.is_lesson else 4
    assert least <= len({seen["slide"] for seen in measured}) <= 30


def test_the_measure_would_notice_what_is_too_tall_too_wide_or_too_small(present):
    page = present("33-project-images")
    page.evaluate("""() => {
      const [tall, wide, small] = [...document.querySelectorAll(".is-prose li p:only-child")]
        .filter((p) => !p.parentElement.previousElementSibling);
      tall.style.height = "700px";
      wide.innerHTML = `<pre>${"wide ".repeat(50)}</pre>`;
      small.style.fontSize = "8px";
    }""")
    measured = page.evaluate(MEASURE)
    assert [at for at, seen in enumerate(measured) if seen["faults"]] == [2, 3]
    assert [at for at, seen in enumerate(measured) if is_too_small(seen)] == [2, 3, 4]


def test_an_explorer_works_and_keeps_the_keys_that_it_is_given(present):
    page = present(slide="two-numbers-for-an-axis")
    root = current(page).locator("[data-explorer]")
    root.locator("input[type=number]").last.press("ArrowUp")
    expect(root).to_have_attribute("data-result", '{"shape":[7],"values":[0,7,8,9,0,0,0]}')
    root.get_by_label("values of x").fill("")
    page.keyboard.type("[1, 2, 3]")
    expect(root).to_have_attribute("data-result", '{"shape":[7],"values":[0,1,2,3,0,0,0]}')
    for control in ["[data-grid=y]", "select", ".tfb-stepper button", "input[type=text]"]:
        root.locator(control).first.focus()
        for key in ["ArrowRight", "ArrowLeft", "ArrowLeft", "End", "n", "b"]:
            page.keyboard.press(key)
            state = page.evaluate("tfbookDeck.getState()")
            assert (state["indexh"], state["paused"]) == (1, False), (control, key)
    expect(page.locator("dialog")).to_be_hidden()
    page.keyboard.press("PageDown")  # as a remote control does
    expect(current(page)).to_have_id("one-pair-for-each-axis")


def test_an_explorer_that_outgrows_its_slide_scrolls_and_then_recovers(present):
    page = present(slide="one-pair-for-each-axis--2")
    root, frame = (current(page).locator(part) for part in ("[data-explorer]", ".tfb-stage-frame"))
    change = "(root, detail) => root.dispatchEvent(new CustomEvent('tfb-settings', { detail }))"
    root.evaluate(change, {"paddings": [[9, 9], [1, 1]]})
    expect(frame).to_have_css("overflow-y", "auto")
    root.locator("[data-grid=y] .tfb-cell").last.scroll_into_view_if_needed()
    expect(root.locator("[data-grid=y] .tfb-cell").last).to_be_in_viewport()
    root.evaluate(change, {"paddings": [[1, 0], [0, 2]]})
    expect(root).to_be_in_viewport(ratio=1)
    expect(current(page).locator(".tfb-lead")).to_be_visible()


def test_an_output_and_the_words_on_it_wait_for_their_step(present):
    page = present("10-broadcasting", "the-broadcast-that-nobody-asked-for--4")
    slide = current(page)
    answer, moral = slide.locator(".cell_output"), slide.locator(".tfb-moral p")
    expect(slide.locator(".tfb-lead")).to_contain_text("which would it prefer")
    expect(slide.locator(".cell_input")).to_be_visible()
    for key, is_shown in [("Shift", False), ("ArrowRight", True), ("ArrowLeft", False)]:
        page.keyboard.press(key)
        for held in (answer, moral):
            expect(held).to_be_visible(visible=is_shown)
        assert ("350" in slide.aria_snapshot()) == is_shown


def test_a_question_is_answered_by_the_next_key_or_by_the_class(present):
    page = present(slide="one-pair-for-each-axis")
    answer = current(page).locator("[data-role=answer]")
    expect(answer).to_have_count(0)
    page.keyboard.press("Space")
    expect(answer).to_contain_text("[1, 2, 3]")
    page.keyboard.press("ArrowLeft")
    expect(answer).to_have_count(0)
    current(page).locator("input").press_sequentially("0 1 2 3 0 4 5 6\n")
    expect(current(page).get_by_role("status")).to_contain_text("That is a new column")
    expect(answer).to_have_count(0)
    current(page).locator("input").fill("0 0 0 1 2 3 4 5 6")
    page.keyboard.press("Enter")
    expect(answer).to_be_visible()
    page.keyboard.press("PageDown")
    expect(current(page)).to_have_id("one-pair-for-each-axis--2")


def test_a_key_shows_the_prose_as_notes(present):
    page = present(slide="two-numbers-for-an-axis")
    prose = page.get_by_text("Why the double brackets?").locator("visible=true")
    expect(prose).to_have_count(0)
    page.keyboard.press("n")
    expect(prose).to_be_in_viewport()
    page.keyboard.press("n")
    expect(prose).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(current(page)).to_have_id("one-pair-for-each-axis")


def test_the_speaker_view_follows_and_leads_from_a_disk(present):
    page = present(slide="two-numbers-for-an-axis")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    with opened.value as view:
        notes = view.locator(".speaker-controls-notes")
        expect(notes).to_contain_text("Why the double brackets?", timeout=15_000)
        view.keyboard.press("ArrowRight")
        expect(current(page)).to_have_id("one-pair-for-each-axis")
        expect(notes).to_contain_text("Which pair is which?")


def test_the_speaker_view_is_in_the_readers_language(visit, site, other_language):
    page = visit("book/running.html")
    script = (site / "_static" / "tfbook" / "slides.js").read_text(encoding="utf-8")
    catalog = messages.with_catalog(script).removesuffix(script)
    page.add_init_script(f"{catalog}Object.assign(window, {{ tfbookCatalog }})")
    page.goto(f"{site.as_uri()}/slides/33-project-images.html")
    page.wait_for_selector(".reveal.ready", state="attached")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    view = opened.value
    expect(view.locator("#connection-status")).to_be_hidden(timeout=15_000)
    view.add_style_tag(content=".value, .clock { display: none }")
    assert "⟦" in view.title() and not untranslated(view.locator("body").inner_text())


def test_axe_finds_nothing_serious(present):
    page = present()
    page.evaluate(AXE_SCRIPT)
    for number in (0, 1, 2, 18, 21, 24):  # title, explorer, question, prediction, code, table
        page.evaluate("number => tfbookDeck.slide(number)", number)
        assert page.evaluate(RUN_AXE, None) == [], number
    page.keyboard.press("n")
    assert page.evaluate(RUN_AXE, None) == []


def test_a_chapter_and_its_deck_lead_to_each_other(visit):
    page = visit("notebooks/13-padding.html", viewport=PROJECTOR)
    page.get_by_role("link", name="Slides for this chapter").click()
    page.wait_for_selector(".reveal.ready", state="attached")
    page.get_by_role("button", name="Next slide").click()
    current(page).locator("footer a").click()
    expect(page).to_have_url(re.compile("notebooks/13-padding.html#two-numbers-for-an-axis$"))


def test_the_notes_show_where_the_speaker_view_is_blocked(present):
    page = present(slide="two-numbers-for-an-axis")
    page.evaluate("() => { window.open = () => null }")
    page.keyboard.press("s")
    expect(page.get_by_role("dialog")).to_contain_text("Why the double brackets?")
