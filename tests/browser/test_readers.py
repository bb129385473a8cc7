"""Every page, for a reader with a screen reader, a slow line, a printer or no JavaScript."""

import functools
import statistics
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from bs4 import BeautifulSoup

from tests import pages
from tests.pages import CHAPTERS, EDITIONS, PAGES
from tfbook.explorers import kinds

RUN_AXE = Path(__file__).with_name("axe.js").read_text(encoding="utf-8")
WIDE = {"width": 1300, "height": 900}
NARROW = {"width": 375, "height": 700}


def serious_faults(page):
    """Wide and light, then narrow and dark, where only colours and scrolling can differ."""
    page.evaluate(AXE_SCRIPT)
    wide = page.evaluate(RUN_AXE, None)
    page.set_viewport_size(NARROW)
    page.emulate_media(color_scheme="dark")
    narrow = page.evaluate(RUN_AXE, ["color-contrast", "scrollable-region-focusable"])
    return {"wide": wide, "narrow": narrow}


@dataclass
class Survey:
    files: set[Path]
    kinds: set[str]
    faults: dict[str, list[dict]]
    drawing_faults: dict[str, object]
    trouble: list[object]


@pytest.fixture(scope="module")
def survey(browser, site):
    """What one load of a page shows, for all the tests that ask about it."""

    @functools.cache
    def load(name):
        with browser.new_context(viewport=WIDE, offline=True) as context:
            page = context.new_page()
            files, trouble = pages.record_files(page), pages.record_trouble(page, site.as_uri())
            page.goto((site / f"{name}.html").as_uri())
            faults = serious_faults(page)
            page.wait_for_load_state("networkidle")
            widgets = page.locator("[data-tfbook]")
            on_page = widgets.evaluate_all("all => all.map((one) => one.dataset.tfbook)")
            return Survey(files, set(on_page), faults, pages.drawing_faults(page), trouble)

    return load


@pytest.mark.parametrize("name", PAGES)
def test_a_page_works_from_a_disk(survey, name):
    assert not survey(name).drawing_faults
    assert not survey(name).trouble


@pytest.mark.parametrize("name", PAGES)
def test_axe_finds_nothing_serious(survey, name):
    assert survey(name).faults == {"wide": [], "narrow": []}


def test_axe_would_notice_one_fault_among_its_sound_twins(visit):
    """Each is planted last, after others of its kind have passed. Some show only on a phone."""
    page = visit("book/running.html", viewport=WIDE)
    sound = "<p><span>sound</span></p>"
    planted = [
        "<button></button>",
        '<p><span style="color: #ccc">pale</span></p>',
        '<p style="background: #333"><span>on a dark ground</span></p>',
        '<p style="opacity: 0.2"><span>faded</span></p>',
        '<p><span style="color: #222">lost in the dark</span></p>',
        # Neither a hidden twin nor a large one speaks for it.
        '<p><span style="color: #888; visibility: hidden">hidden</span></p>',
        '<p><span style="color: #888; font-size: 40px">large</span></p>',
        '<p><span style="color: #888">small</span></p>',
        '<div style="overflow: auto"><p style="margin-left: 500px">far</p></div>',
    ]
    html = "".join([sound, sound, *planted])
    page.locator("article").evaluate("(article, html) => article.innerHTML = html", html)
    counts = {
        view: {fault["rule"]: fault["count"] for fault in faults}
        for view, faults in serious_faults(page).items()
    }
    assert counts == {
        "wide": {"button-name": 1, "color-contrast": 4},  # pale, dark ground, faded, small
        "narrow": {"color-contrast": 2, "scrollable-region-focusable": 1},  # faded, lost
    }


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light(survey, name):
    files = survey(name).files
    assert pages.weight(files) <= pages.PAGE_LIMIT
    has_all = name.endswith("book/playground")
    limit = pages.GZIPPED_PLAYGROUND_LIMIT if has_all else pages.GZIPPED_EXPLORERS_LIMIT
    assert 0 < pages.gzipped_explorers(files) <= limit


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_median_chapter_is_lighter(survey, edition):
    weights = [pages.weight(survey(edition + name).files) for name in CHAPTERS]
    assert statistics.median(weights) <= pages.MEDIAN_CHAPTER_LIMIT


@pytest.mark.parametrize("name", PAGES)
def test_a_page_loads_only_the_explorers_that_it_has(survey, name):
    scripts = {file.stem for file in survey(name).files if file.parent.name == "tfbook"}
    assert scripts & set(kinds()) == survey(name).kinds


def test_no_page_escapes_these_tests(site):
    built = {path.relative_to(site).with_suffix("").as_posix() for path in site.rglob("*.html")}
    decks = {name.replace("notebooks/", "slides/") for name in CHAPTERS}  # test_slides.py has these
    others = {"index", "genindex", *decks}  # a redirect, and an empty index
    assert built - set(PAGES) == {edition + name for edition in EDITIONS for name in others}


def test_no_cell_or_picture_is_split_between_printed_pages(visit):
    """Columns break by the rules of pages, and unlike pages they can be measured."""
    page = visit("notebooks/13-padding.html")
    page.emulate_media(media="print")
    page.add_style_tag(
        content="article { display: block !important; height: 1000px; column-width: 700px }"
    )
    pieces = page.locator(".cell_input:visible, .tfb-widget")
    boxes = pieces.evaluate_all("all => all.map(one => [...one.getClientRects()].map(r => r.x))")
    assert len({lefts[0] for lefts in boxes}) > 10
    assert all(len(lefts) == 1 for lefts in boxes)


def test_every_link_within_the_book_leads_somewhere(site):
    paths = [site / f"{name}.html" for name in PAGES]
    parsed = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in paths}
    ids = {path: {tag["id"] for tag in page.select("[id]")} for path, page in parsed.items()}
    broken = []
    for path, page in parsed.items():
        for link in (urlsplit(a["href"]) for a in page.select("a[href]")):
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            lost = link.fragment and unquote(link.fragment) not in ids.get(target, ())
            if not link.scheme and (lost or not target.exists()):
                broken.append((path.name, link.geturl()))
    assert not broken


def test_the_api_index_leads_to_the_section_that_teaches_a_name(visit):
    page = visit("book/api.html")
    entry = page.locator("article li", has=page.get_by_text("tf.gather_nd", exact=True))
    assert "7. Fetch by address" in entry.inner_text()
