"""A link into the book, once released, leads somewhere for good."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup, SoupStrainer

from tfbook.site import outline
from tools.build import ROOT

RELEASED = Path(__file__).with_name("released-anchors.txt")


def anchors(site):
    found = set()
    for path in [*site.glob("book/*.html"), *site.glob("notebooks/*.html")]:
        article = BeautifulSoup(
            path.read_bytes(), "html.parser", parse_only=SoupStrainer("article")
        )
        page = path.relative_to(site).as_posix()
        found |= {f"{page}#{tag['id']}" for tag in article.select("article [id]")}
    return found


def test_every_released_anchor_is_still_there(site):
    """Give a lost one back to its section, or list it in book/former-anchors.toml."""
    released, built = set(RELEASED.read_text(encoding="utf-8").split()), anchors(site)
    assert not released - built


@pytest.mark.parametrize("path", sorted(ROOT.glob("book/*.md")), ids=lambda path: path.name)
def test_each_heading_of_a_page_has_its_id_on_the_line_above(path):
    text = path.read_text(encoding="utf-8")
    comments = outline.id_comments(text)
    assert not [words for line, words in outline.headings(text).items() if line - 1 not in comments]
