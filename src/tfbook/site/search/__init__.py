"""Writes the script behind the search box: the book's places, and the code that ranks them."""

import json
import tomllib
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from tfbook import bundles, messages
from tfbook.explorers.axis.widget import AxisExplorer
from tfbook.explorers.broadcast.widget import BroadcastExplorer
from tfbook.explorers.conv.widget import ConvExplorer
from tfbook.explorers.conv_transpose.widget import ConvTransposeExplorer
from tfbook.explorers.matmul.widget import MatmulExplorer
from tfbook.explorers.pad.widget import PadExplorer
from tfbook.explorers.reshape.widget import ReshapeExplorer
from tfbook.explorers.slice.widget import SliceExplorer
from tfbook.lookup.asking import SCRIPT
from tfbook.site import api_index, finders, libraries
from tfbook.site.search import packing, places
from tfbook.site.search.shortening import shortened

SYNONYMS = places.ASKED / "synonyms.toml"
MEANINGS = places.ASKED / "meanings.txt"
_LONGEST_ADVICE = 110
_PROSE = {"asked", "terms", "text", "title"}
"""These go last, so that bzip2 has them in one block."""
_FOR_SHAPES = [
    *(AxisExplorer, BroadcastExplorer, ConvExplorer, ConvTransposeExplorer),
    *(MatmulExplorer, PadExplorer, ReshapeExplorer, SliceExplorer),
]


def _synonyms(book: Path) -> list[list[str]]:
    path = book / SYNONYMS
    groups = tomllib.loads(path.read_text(encoding="utf-8"))["groups"] if path.exists() else []
    return [group.split() for group in groups]


def _meanings(book: Path) -> dict[str, str]:
    path = book / MEANINGS
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return dict(line.split() for line in lines if not line.startswith("#"))


def _taught(app: Sphinx) -> dict[str, list[str]]:
    index = api_index.index(Path(app.srcdir), api_index.built_lessons(app.env))
    return {
        name: [f"notebooks/{place.chapter.stem}.html#{place.section.id}" for place in found]
        for name, found in index.items()
    }


def _names() -> dict[str, Any]:
    """The name finder's table, with as much of its advice as an excerpt shows."""
    table = finders.name_table()
    advice = [shortened(text, _LONGEST_ADVICE) for text in table["advice"]]
    names = table["names"]
    # A name in tf.contrib that is not listed is given its module's advice in any case.
    own = {
        name: entry
        for name, entry in names.items()
        if not (name.startswith("tf.contrib.") and entry == names.get(name.rpartition(".")[0]))
    }
    return {key: table[key] for key in ("modules", "statuses")} | {"names": own, "advice": advice}


def book(app: Sphinx) -> dict[str, Any]:
    """The `Book` of lookup/search/answers.js, without its meanings."""
    pages = places.pages(app.env)
    rows = [place | {"page": n} for n, page in enumerate(pages) for place in page["places"]]
    fields = sorted({"page"}.union(*rows), key=lambda field: (field in _PROSE, field))
    return {
        "pages": [{"address": page["address"], "title": page["title"]} for page in pages],
        "synonyms": _synonyms(Path(app.srcdir)),
        "dictionary": places.dictionary(Path(app.srcdir)),
        "taught": _taught(app),
        "names": _names(),
        "explorers": {explorer.kind: explorer()._settings() for explorer in _FOR_SHAPES},
        # Field by field, like stands beside like, which compresses better.
        "places": {field: [row.get(field) for row in rows] for field in fields},
    }


def _write(app: Sphinx, error: Exception | None) -> None:
    if error or not isinstance(app.builder, StandaloneHTMLBuilder):
        return
    meanings = _meanings(Path(app.srcdir))
    data = json.dumps(
        {"terms": list(meanings)} | book(app), separators=(",", ":"), ensure_ascii=False
    )
    call = f'{bundles.EXPORTS}.open("{packing.packed(data)}", "{"".join(meanings.values())}")'
    code = messages.with_catalog(libraries.bundle("search.js"))
    # An English page may load the Chinese search, whose catalog must not become the page's.
    script = f"var tfbookSearch = (() => {{\n{code}return {call};\n}})();\n"
    target = Path(app.outdir, SCRIPT)
    target.write_text(script, encoding="utf-8")
    target.with_name("licences.txt").write_text(libraries.licences(), encoding="utf-8")


def _replace_sphinx_search(app: Sphinx) -> None:
    """Sphinx still writes the page `search.html`, from our template, but indexes nothing."""
    if isinstance(app.builder, StandaloneHTMLBuilder):
        for step in ("load_indexer", "index_page", "dump_search_index"):
            setattr(app.builder, step, lambda *_: None)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _replace_sphinx_search)
    app.connect("build-finished", _write)
