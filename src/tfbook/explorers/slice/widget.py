"""The explorer of indexing and slicing."""

from typing import Any

from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.tensors import TensorExplorer, TensorSetting


class SliceExplorer(TensorExplorer):
    """Draws `x[index]`. `index` is the text between the brackets.

    >>> SliceExplorer([[1, 2, 3], [4, 5, 6]], "1:, ::-2").result.numpy().tolist()
    [[6, 4]]
    """

    kind = "slice"
    x = TensorSetting([[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]])
    index = Setting("1:, ::-2")

    def __init__(self, x: Any = None, index: Any = None, **others: Any) -> None:
        super().__init__(**without_none(x=x, index=index), **others)
