import os
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests import chromium, languages
from tfbook import bundles, messages
from tfbook.chapters import chapter
from tools.build import ROOT, build, draft

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def usual_log_level():
    """The `tfbook` command silences TensorFlow, and every later kernel would inherit that."""
    yield
    os.environ.pop("TF_CPP_MIN_LOG_LEVEL", None)


@pytest.fixture(scope="session")
def site(tmp_path_factory, pytestconfig):
    """The folder of the built book. What `make book` left is used if it is current.

    This is a copy, which a later build cannot pull away, and its path has a space in it.
    """
    copy = tmp_path_factory.mktemp("served") / "the site" / "html"
    if name := pytestconfig.getoption("chapter"):
        return shutil.copytree(draft(ROOT, f"notebooks/{chapter(name).stem}"), copy)
    return shutil.copytree(build(ROOT, ROOT, reuse=True), copy)


@pytest.fixture(scope="session")
def marked_catalog(tmp_path_factory):
    path = tmp_path_factory.mktemp("locale") / "marked.po"
    languages.write_marked_catalog(path)
    return path


@pytest.fixture
def other_language(marked_catalog, monkeypatch):
    monkeypatch.setenv(messages.VARIABLE, str(marked_catalog))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            launched = chromium.launch(playwright)
        except chromium.NoBrowserError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Browser test: {error}.")
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, site):
    """Opens a page of the site from file://, offline. Any script error fails the test."""
    contexts, errors = [], []

    def open_page(name, **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{site.as_uri()}/{name}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def stored(visit, site):
    """Mounts a widget's stored output on a page of the site, and gives its root."""

    def mount(widget):
        page = visit("book/running.html")
        html = widget._repr_mimebundle_()[0]["text/html"]
        page.locator("article").evaluate("(article, html) => article.innerHTML = html", html)
        for name in (bundles.KIT, "page.js"):
            page.add_script_tag(path=site / "_static" / "tfbook" / name)
        call = f'tfbookMount("{widget.kind}", {bundles.EXPORTS}.render);'
        page.add_script_tag(content=bundles.read(f"{widget.kind}.js") + call)
        return page.locator("[data-explorer]")

    return mount
