"""The book's own scripts and style sheets, as `make bundles` builds them with esbuild.

They are committed, so that neither `pip install` nor `make book` needs Node.js. A script leaves its
exports in the variable `tfbookModule`, which suits a `file://` page, anywidget and QuickJS alike.
"""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
EXPORTS = "tfbookModule"
KIT = "kit.js"
"""What the widgets share. It must run before any of their scripts."""


@cache
def read(name: str) -> str:
    """A bundle, such as "pad.js" or "widgets.css"."""
    return (FOLDER / name).read_text(encoding="utf-8")


def widget_script(kind: str) -> str:
    """All that a kind of widget needs, in one piece."""
    return read(KIT) + read(f"{kind}.js")
