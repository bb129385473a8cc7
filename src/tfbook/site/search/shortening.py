"""Cuts a text to what an excerpt shows."""

import re
import textwrap

from tfbook.messages import CHINESE_CHARACTER

_MARK = " …"
_LETTERS_TO_A_CHARACTER = 3
_PIECE = re.compile(r"[!-~]+|.")


def shortened(text: str, letters: int) -> str:
    """Chinese may be cut after any character, and says as much in fewer.

    >>> shortened("pad it, then pad it", 15), shortened("先用 tf.pad 填充。然后再填充一次", 22)
    ('pad it, then …', '先用 tf.pad 填充 …')
    """
    if not CHINESE_CHARACTER.search(text):
        return textwrap.shorten(text, letters, placeholder=_MARK)
    kept = ""
    for piece in _PIECE.findall(" ".join(text.split())):
        letters -= len(piece) if piece.isascii() else _LETTERS_TO_A_CHARACTER
        if letters < 0:
            return re.sub(r"\W+$", "", kept) + _MARK
        kept += piece
    return kept
