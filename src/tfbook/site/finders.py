"""Gives the name finder's page and the clinic's their own scripts, which no other page loads."""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from tfbook import bundles
from tfbook.lookup import names
from tfbook.site.widgets import write_script


def _for_page(use: dict[str, Any]) -> dict[str, Any]:
    shown = {key: value for key, value in use.items() if key not in ("old", "new")}
    return shown | {"text": " ".join(use["text"].split())}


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
        "statuses": names.STATUSES | {"use": "does not work as it did"},
    }


def _add_script(app: Sphinx, page: str, *_: Any) -> None:
    if page in ("book/names", "book/clinic"):
        data = json.dumps(name_table(), separators=(",", ":")) if page == "book/names" else ""
        script = write_script(app, f"{Path(page).name}.js", f"{bundles.EXPORTS}.start({data})")
        app.add_js_file(script, loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_script)
