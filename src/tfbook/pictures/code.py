"""Python as HTML, in the book's colours."""

import inspect
import textwrap
from collections.abc import Callable
from html import escape
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, String

from tfbook.messages import gettext

_TAGS = {Comment: "i", Keyword: "b", String: "span"}


def source_of(fn: Callable[..., Any]) -> str:
    try:
        return textwrap.dedent(inspect.getsource(fn))
    except (OSError, TypeError):
        return gettext("# The code of this function cannot be shown.")


def highlighted(code: str) -> str:
    """
    >>> highlighted("if a < b: pass  # so")
    '<b>if</b> a &lt; b: <b>pass</b>  <i># so</i>'
    """
    parts = []
    for token, text in PythonLexer().get_tokens(code):
        tag = next((tag for kind, tag in _TAGS.items() if token in kind), None)
        parts.append(f"<{tag}>{escape(text)}</{tag}>" if tag else escape(text))
    return "".join(parts).rstrip()
