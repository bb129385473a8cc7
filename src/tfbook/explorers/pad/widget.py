"""The explorer of `tf.pad`."""

from typing import Any

from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.values import shape_of


class PadExplorer(Explorer):
    """Draws `tf.pad(x, paddings, mode, constant_values)` for an `x` of rank 1 to 3.

    Without `paddings`, every axis gets one cell before and one after.

    >>> PadExplorer([1, 2, 3], [[2, 1]], mode="REFLECT").result.numpy().tolist()
    [3, 2, 1, 2, 3, 2]
    """

    kind = "pad"
    x = Setting([[1, 2, 3], [4, 5, 6]])
    paddings = Setting([[1, 1], [1, 1]])
    mode = Setting("CONSTANT")
    constant_values = Setting(0)

    def __init__(self, x: Any = None, paddings: Any = None, **others: Any) -> None:
        if paddings is None and x is not None:
            paddings = [[1, 1] for _ in shape_of(x)]
        super().__init__(**without_none(x=x, paddings=paddings), **others)
