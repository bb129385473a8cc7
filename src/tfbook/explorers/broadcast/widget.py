"""The explorer of broadcasting."""

from typing import Any

from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.tensors import TensorExplorer, TensorSetting


class BroadcastExplorer(TensorExplorer):
    """Draws `a + b`, `a - b` or `a * b`, as `op` says.

    >>> BroadcastExplorer([[10], [20]], [1, 2, 3], op="-").result.numpy().tolist()
    [[9, 8, 7], [19, 18, 17]]
    >>> BroadcastExplorer(a_shape=(None, 10), b_shape=(10,)).result.shape
    TensorShape([None, 10])
    """

    kind = "broadcast"
    a = TensorSetting([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
    b = TensorSetting([100, 200, 300, 400])
    op = Setting("+")

    def __init__(self, a: Any = None, b: Any = None, **others: Any) -> None:
        super().__init__(**without_none(a=a, b=b), **others)
