"""Keeps each page light, by leaving out what the theme would load and the page does not use."""

import re
from pathlib import Path

from sphinx.application import Sphinx


def _without(page: str, *scripts: str) -> str:
    return re.sub(rf'<script[^>]* src="[^"]*/(?:{"|".join(scripts)})\.js[^>]*></script>', "", page)


def _without_plain_spans(page: str) -> str:
    """Pygments marks names, punctuation and spaces, which the theme shows as ordinary text."""
    return re.sub(r'<span class="[npw]">([^<]*)</span>', r"\1", page)


def _lighten(app: Sphinx, error: Exception | None) -> None:
    """The theme has no setting for any of these."""
    if error:
        return
    # It is 1.5 MB of icons, which the theme's font has too.
    Path(app.outdir, "_static", "scripts", "fontawesome.js").unlink(missing_ok=True)
    for path in Path(app.outdir).rglob("*.html"):
        page = _without(path.read_text(encoding="utf-8"), "fontawesome")
        if path.name != "search.html":
            page = _without(page, "searchindex", "searchtools", "language_data")
        path.write_text(_without_plain_spans(page), encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _lighten)
