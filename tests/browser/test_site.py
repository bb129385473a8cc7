"""The site works from a subfolder of a server and calls no other host, and its theme works."""

import re
from urllib.parse import quote, urljoin

import pytest
from playwright.sync_api import expect

from tests import live, pages
from tests.pages import CONTENTS, PAGES
from tools.build import ROOT

PHONE = {"width": 375, "height": 700}
CHAPTER = "notebooks/13-padding.html"


@pytest.fixture(scope="module")
def base(site):
    with live.published(site.parent.parent) as origin:
        yield f"{origin}/{quote(site.parent.name)}/{site.name}"


@pytest.fixture(scope="module")
def phone(browser, base):
    """One tab for all the pages, and a list of what goes wrong in it."""
    with browser.new_page(viewport=PHONE) as page:
        yield page, pages.record_trouble(page, base)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_works_from_a_subfolder(phone, base, name):
    """test_readers.py opens each from a disk."""
    page, trouble = phone
    trouble.clear()
    page.goto(f"{base}/{name}.html")
    assert not pages.drawing_faults(page)
    assert not trouble


def test_each_fault_of_a_page_would_be_noticed(phone, base):
    page, trouble = phone
    page.goto(f"{base}/book/running.html")
    trouble.clear()
    outside = urljoin(base, "/")
    html = (
        f'<div data-tfbook></div><p style="width: 900px">$x$ \\frac</p><img src="{outside}" alt=a>'
    )
    with page.expect_response("**/missing.png"):
        page.locator("article").evaluate(
            "(article, html) => article.innerHTML = html", f'{html}<img src="missing.png">'
        )
    assert pages.drawing_faults(page) == {
        "unmounted": 1,
        "too_wide": True,
        "without_alt": 1,
        "raw_markup": ["$", "$", "\\frac"],
    }
    assert set(trouble) == {outside, f"{base}/book/missing.png"}


def test_mathematics_is_typeset(visit):
    fraction = (
        visit("notebooks/14-convolution-shapes.html").locator("math[display=block] mfrac").first
    )
    above, below = (part.bounding_box() for part in fraction.locator("> *").all())
    assert above["y"] + above["height"] <= below["y"]


def test_without_javascript_an_explorer_is_its_code_and_result(visit):
    stored = visit("notebooks/13-padding.html", java_script_enabled=False).locator(
        "[data-tfbook=pad]"
    )
    expect(stored.first).to_contain_text("tf.pad(x, [[1, 2]]")
    expect(stored.first).to_contain_text("[0 7 8 9 0 0]")
    assert "JavaScript" in stored.first.evaluate("at => getComputedStyle(at, '::before').content")


def test_the_front_door_opens_on_a_live_explorer(visit):
    page = visit("index.html", viewport={"width": 1280, "height": 720})
    expect(page.locator('[data-explorer] [data-grid="y"]')).to_be_in_viewport()


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_the_menu_opens_on_a_phone(visit, script):
    page = visit("book/welcome.html", viewport=PHONE, java_script_enabled=script)
    link = page.get_by_role("link", name="For teachers").first
    page.locator(".nav-overlay-icon").click()
    expect(link).to_be_in_viewport()


def test_the_keyboard_opens_and_closes_the_menu(visit):
    page = visit(CHAPTER, viewport=PHONE)
    current = page.locator(".sidebar-tree .current-page")
    expect(current).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(current).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(current).to_be_hidden()


def test_a_pages_contents_show_on_a_laptop_and_make_way_on_a_phone(visit):
    page = visit(CHAPTER, viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    link = page.locator(".toc-tree li li a").first
    expect(link).to_be_in_viewport()
    page.set_viewport_size(PHONE)
    page.locator(".toc-header-icon").click()
    link.click()
    expect(link).to_be_hidden()
    expect(page.locator("article h2").first).to_be_in_viewport()


def test_previous_and_next_follow_the_contents(visit, site):
    page = visit(f"{CONTENTS[1]}.html")
    for link, name in [(".prev-page", CONTENTS[0]), (".next-page", CONTENTS[2])]:
        assert page.locator(link).evaluate("a => a.href") == (site / f"{name}.html").as_uri()


def test_back_to_top_keeps_to_the_header_on_a_phone(visit):
    page = visit(CHAPTER, viewport=PHONE, reduced_motion="reduce")
    page.evaluate("scrollTo(0, 2000)")
    expect(page.locator(".mobile-header")).to_contain_class("scrolled")
    page.evaluate("scrollTo(0, 1000)")
    link = page.get_by_role("link", name="Back to top")
    expect(link).to_be_visible()
    box, header = link.bounding_box(), page.locator(".mobile-header").bounding_box()
    assert box["y"] + box["height"] <= header["y"] + header["height"]
    link.click()
    expect(page.locator("h1")).to_be_in_viewport()


def test_a_chapter_offers_its_notebook(visit, site):
    link = visit(CHAPTER).get_by_role("link", name="Download this notebook")
    notebook = "notebooks/13-padding.ipynb"
    assert link.evaluate("a => a.href") == (site / "_sources" / notebook).as_uri()
    assert (site / "_sources" / notebook).read_bytes() == (ROOT / notebook).read_bytes()


def test_a_folded_cell_opens_and_is_copied(visit):
    page = visit(CHAPTER, permissions=["clipboard-read", "clipboard-write"])
    fold = page.locator(".cell details").first
    expect(fold.locator("pre")).to_be_hidden()
    fold.locator("summary").click()
    fold.locator(".copybtn").click()
    assert page.evaluate("navigator.clipboard.readText()") == fold.locator("pre").inner_text()[:-1]


def schemes(page):
    """Whether prose, code, an output and an explorer are each light or dark, by their ink."""
    inks = [
        page.locator(selector).first.evaluate("at => getComputedStyle(at).color")
        for selector in ("article p", ".cell_input .mi", ".cell_output .highlight", ".tfb-cell")
    ]
    return {"dark" if int(re.findall(r"\d+", ink)[1]) > 127 else "light" for ink in inks}


@pytest.mark.parametrize(("system", "other"), [("light", "dark"), ("dark", "light")])
def test_the_theme_follows_the_system_then_the_switch_and_prints_light(visit, system, other):
    page = visit(CHAPTER, color_scheme=system)
    assert schemes(page) == {system}
    page.locator(".theme-toggle:visible").click()
    assert schemes(page) == {other}
    page.emulate_media(media="print")
    assert schemes(page) == {"light"}


def test_a_choice_stored_by_jupyter_books_theme_is_kept(visit):
    page = visit(CHAPTER, color_scheme="dark")
    page.evaluate("Object.assign(localStorage, { mode: 'auto', theme: 'light' })")
    page.reload()
    assert schemes(page) == {"dark"}
