import pytest

from tfbook import bundles
from tfbook.site.finders import clinic_table


@pytest.fixture(scope="module")
def offered(browser):
    """The ids that the page's matcher offers first for a text: one, or several that tie."""
    # It is given no title, so no match can rest on one.
    entries = [entry | {"title": ""} for page in clinic_table().values() for entry in page]
    page = browser.new_page()
    page.add_script_tag(content=bundles.read("clinic.js"))
    page.evaluate("(all) => { window.entries = all; }", entries)
    call = f"(text) => {bundles.EXPORTS}.matching(text, entries).best.map((e) => e.id)"
    return lambda text: page.evaluate(call, text)
