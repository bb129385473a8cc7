"""A picture that is HTML in a notebook and text in a terminal."""

import re
from dataclasses import dataclass
from html import escape

from IPython.core.getipython import get_ipython

from tfbook import bundles

_sent_sheets: set[str] = set()


def in_batch_run() -> bool:
    """Whether a program runs the notebook from top to bottom, with nobody there to answer input."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return request.get("content", {}).get("allow_stdin") is False


def _sheets_to_send(names: list[str]) -> list[str]:
    """A batch run stores each sheet once, with the first picture that needs it.

    For a reader each output carries its own, since any other may be cleared, and Colab shows each
    in a frame of its own.
    """
    if not in_batch_run():
        return names
    unsent = [name for name in names if name not in _sent_sheets]
    _sent_sheets.update(unsent)
    return unsent


@dataclass(frozen=True)
class Still:
    text: str
    html: str
    classes: str = ""
    sheets: tuple[str, ...] = ()
    """Styles that it needs besides the usual ones."""

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        body = f'<div class="{f"tfb tfb-still {self.classes}".strip()}">{self.html}</div>'
        sheets = [bundles.read(name) for name in _sheets_to_send(["still.css", *self.sheets])]
        styles = "".join(f"<style data-tfbook-style>{sheet.strip()}</style>" for sheet in sheets)
        return styles + body


def prose(sentence: str) -> str:
    """HTML for plain text in which `backticks` mark code.

    >>> prose("`a < b` & more")
    '<code>a &lt; b</code> &amp; more'
    """
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(sentence, quote=False))
