"""The explorer of broadcasting."""

from typing import Any

from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting, without_none


class BroadcastExplorer(Explorer):
    """Draws `a + b`, `a - b` or `a * b`, as `op` says, for tensors of rank 0 to 4.

    >>> BroadcastExplorer([[10], [20]], [1, 2, 3], op="-").result.numpy().tolist()
    [[9, 8, 7], [19, 18, 17]]
    """

    kind = "broadcast"
    a = Setting([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
    b = Setting([100, 200, 300, 400])
    op = Setting("+")

    def __init__(self, a: Any = None, b: Any = None, **others: Any) -> None:
        super().__init__(**without_none(a=a, b=b), **others)
