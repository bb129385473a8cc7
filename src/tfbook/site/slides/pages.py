"""Writes each deck as `slides/<chapter>.html`, and the script and styles that they share."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

import jinja2
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.writers.html5 import HTML5Translator

from tfbook import bundles, messages
from tfbook.explorers import kinds
from tfbook.messages import gettext
from tfbook.site import editions, libraries, outline
from tfbook.site.slides import cells, deck
from tfbook.site.widgets import LINKED

FOLDER = "slides"


@cache
def _template() -> jinja2.Template:
    source = Path(__file__).with_name("deck.html").read_text(encoding="utf-8")
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(source)


def _words() -> dict[str, str]:
    return {
        "previous": gettext("Previous slide"),
        "next": gettext("Next slide"),
        "notes": gettext("Notes"),
        "speaker": gettext("Speaker view"),
        "close": gettext("Close"),
        "predict": gettext("Predict the result."),
        "keys": gettext(
            "→ and ← turn the slides. N shows the notes, S opens the speaker view, "
            "and F fills the screen."
        ),
        "needs_script": gettext("The slides need JavaScript. Read the chapter instead."),
    }


def _moved(block: nodes.Node, page: str) -> nodes.Node:
    """A copy for a deck: its links lead where they did from the page, and it repeats no id."""
    copy = block.deepcopy()
    for element in copy.findall(nodes.Element):
        element["ids"] = []
        if isinstance(element, nodes.reference):
            address = element.get("refuri") or f"#{element.get('refid', '')}"
            if not urlsplit(address).scheme:
                element["refuri"] = ".." + urljoin(f"/{page}.html", address)
    return copy


def _html(
    builder: StandaloneHTMLBuilder, doctree: nodes.document, page: str, blocks: list[nodes.Node]
) -> str:
    translator = builder.create_translator(doctree, builder)
    assert isinstance(translator, HTML5Translator)
    holder = nodes.section("", *(_moved(block, page) for block in blocks))
    holder.document = doctree
    for block in holder.children:
        block.walkabout(translator)
    # A deck's address says which slide shows, and holds no explorer's settings.
    return LINKED.sub("<div>", "".join(translator.body))


def _anchors(slides: list[deck.Slide]) -> list[str]:
    """The section's id, and for its later slides a number too."""
    seen: Counter[str] = Counter()
    anchors = []
    for slide in slides:
        section = slide.section["ids"][0]
        seen[section] += 1
        anchors.append(section if seen[section] == 1 else f"{section}--{seen[section]}")
    return anchors


def _write_deck(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    chapter, builder = outline.chapter_at(page), app.builder
    if chapter is None or doctree is None or not isinstance(builder, StandaloneHTMLBuilder):
        return
    slides = deck.arrange(cells.of_page(app.env, page, doctree))
    widgets = "".join(
        raw.astext()
        for slide in slides
        for part in slide.stage
        for block in part.blocks
        for raw in block.findall(nodes.raw)
    )
    used = [kind for kind in kinds() if f'data-tfbook="{kind}"' in widgets]
    text = _template().render(
        slides=list(zip(_anchors(slides), slides, strict=True)),
        html=lambda blocks: _html(builder, doctree, page, blocks),
        title=slides[0].section[0].astext(),
        book=app.config.html_title,
        language=context["language"],
        page=f"../{page}.html",
        scripts=["kit", "page", *used] if used else [],
        words=_words(),
        switch=editions.switch(app, f"{FOLDER}/{chapter.stem}"),
    )
    name = f"{FOLDER}/{chapter.stem}.html"
    Path(app.outdir, FOLDER).mkdir(exist_ok=True)
    Path(app.outdir, name).write_text(text, encoding="utf-8")
    context["deck"] = {"address": f"../{name}", "label": gettext("Slides for this chapter")}


def _write_shared_files(app: Sphinx) -> None:
    folder = Path(app.outdir, "_static", "tfbook")
    folder.mkdir(parents=True, exist_ok=True)
    script = f"{libraries.bundle('slides.js')}var tfbookDeck = {bundles.EXPORTS}.start();\n"
    (folder / "slides.js").write_text(messages.with_catalog(script), encoding="utf-8")
    (folder / "slides.css").write_text(libraries.bundle("slides.css"), encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _write_shared_files)
    app.connect("html-page-context", _write_deck)
