"""A picture that is HTML in a notebook and text in a terminal."""

import re
from dataclasses import dataclass
from html import escape

from tfbook import bundles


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
        # Each output carries its styles, since Colab shows each in a frame of its own.
        body = f'<div class="{f"tfb tfb-still {self.classes}".strip()}">{self.html}</div>'
        styles = "".join(bundles.read(name).strip() for name in ("still.css", *self.sheets))
        return f"<style data-tfbook-style>{styles}</style>{body}"


def prose(sentence: str) -> str:
    """HTML for plain text in which `backticks` mark code.

    >>> prose("`a < b` & more")
    '<code>a &lt; b</code> &amp; more'
    """
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(sentence, quote=False))
