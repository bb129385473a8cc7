import pytest

from tfbook import bundles
from tfbook.lookup import clinic


@pytest.fixture(scope="module")
def offered(browser):
    """The titles that the page's matcher offers first for a text: one, or several that tie."""
    entries = [
        {"title": entry.title, **clinic.for_matching(entry)}
        for topic in clinic.topics()
        for entry in [*topic.starts, *topic.errors]
    ]
    page = browser.new_page()
    page.add_script_tag(content=bundles.read("clinic.js"))
    page.evaluate("(all) => { window.entries = all; }", entries)
    call = f"(text) => {bundles.EXPORTS}.matching(text, entries).best.map((e) => e.title)"
    return lambda text: page.evaluate(call, text)
