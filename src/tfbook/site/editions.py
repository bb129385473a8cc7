"""Gives each page the address of the same page in the other language.

The Chinese edition lies in a folder of the English one, which has the language's name.
"""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from tfbook.messages import CHINESE, language


def is_translation() -> bool:
    return language() == CHINESE


def switch(app: Sphinx, page: str) -> dict[str, str] | None:
    """`page` is its path from the edition's root, without `.html`. A label is never translated."""
    to_root = "../" * page.count("/")
    if is_translation():
        return {"address": f"{to_root}../{page}.html", "language": "en", "label": "English"}
    if Path(app.srcdir, "book", "locale", CHINESE).exists():
        return {"address": f"{to_root}{CHINESE}/{page}.html", "language": "zh-CN", "label": "中文"}
    return None


def _add_switch(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    context["switch"] = switch(app, page)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_switch)
