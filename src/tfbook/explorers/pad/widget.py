"""The explorer of `tf.pad`."""

from typing import Any

from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.tensors import TensorExplorer, TensorSetting


class PadExplorer(TensorExplorer):
    """Draws `tf.pad(x, paddings, mode, constant_values)`.

    Without `paddings`, every axis gets one cell before and one after.

    >>> PadExplorer([1, 2, 3], [[2, 1]], mode="REFLECT").result.numpy().tolist()
    [3, 2, 1, 2, 3, 2]
    """

    kind = "pad"
    x = TensorSetting([[1, 2, 3], [4, 5, 6]])
    paddings = Setting([[1, 1], [1, 1]])
    mode = Setting("CONSTANT")
    constant_values = Setting(0)

    def __init__(self, x: Any = None, paddings: Any = None, **others: Any) -> None:
        super().__init__(**without_none(x=x, paddings=paddings), **others)
