"""Gives the name finder's page and the clinic's their own scripts, which no other page loads."""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from tfbook import bundles
from tfbook.lookup import names
from tfbook.lookup.clinic import for_matching, topics
from tfbook.messages import gettext, translatable
from tfbook.site.clinic import page_of
from tfbook.site.widgets import write_script

# The page fills in the names.
_STATUSES = names.STATUSES | {"use": translatable("{name} does not work as it did.")}


def _json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _for_page(use: dict[str, Any]) -> dict[str, Any]:
    shown = {key: value for key, value in use.items() if key not in ("old", "new")}
    return shown | {"text": " ".join(gettext(use["text"]).split())}


def name_table() -> dict[str, Any]:
    """The `Table` of lookup.js."""
    entries = names.table()
    numbers = {text: n for n, text in enumerate(dict.fromkeys(e.advice for e in entries.values()))}
    return {
        "names": {name: [entry.status, numbers[entry.advice]] for name, entry in entries.items()},
        "advice": list(numbers),
        "modules": names.modules(),
        "attributes": {a["attribute"]: a["names"][0] for a in names.written() if "attribute" in a},
        "keywords": names.lost_keywords(),
        "uses": {kind: [*map(_for_page, uses)] for kind, uses in names.uses().items()},
        "statuses": {status: gettext(sentence) for status, sentence in _STATUSES.items()},
    }


def clinic_table() -> dict[str, list[dict[str, Any]]]:
    """What the paste box needs to know of the entries, by the page that holds them."""
    return {
        page_of(topic): [
            {"id": entry.id, "title": gettext(entry.title), **for_matching(entry)}
            for entry in topic.diagnoses
        ]
        for topic in topics()
    }


def _add_script(app: Sphinx, page: str, *_: Any) -> None:
    tables = {"book/names": ("names.js", name_table), "book/clinic": ("clinic.js", clinic_table)}
    if page in tables:
        bundle, table = tables[page]
        script = write_script(app, bundle, f"{bundles.EXPORTS}.start({_json(table())})")
        app.add_js_file(script, loading_method="defer")


def _write_topic(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    """A topic's page once more, as a script: a page on a disk can load no other kind of file."""
    if page in (f"book/{page_of(topic)}" for topic in topics()):
        script = f"document.currentScript.dataset.html = {_json(context['body'])};\n"
        target = Path(app.outdir, f"{page}.js")
        target.parent.mkdir(exist_ok=True)
        target.write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_script)
    app.connect("html-page-context", _write_topic)
