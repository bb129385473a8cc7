"""The explorer of indexing and slicing."""

from typing import Any

from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.values import shape_of


class SliceExplorer(Explorer):
    """Draws `x[index]` for an `x` of rank 1 to 4. `index` is the text between the brackets.

    >>> SliceExplorer([[1, 2, 3], [4, 5, 6]], "1:, ::-2").result.numpy().tolist()
    [[6, 4]]
    """

    kind = "slice"
    x = Setting([[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]])
    index = Setting("1:, ::-2")

    def __init__(self, x: Any = None, index: Any = None, **others: Any) -> None:
        if index is None and len(shape_of(x)) == 1:
            index = "1:"
        super().__init__(**without_none(x=x, index=index), **others)
