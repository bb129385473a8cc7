"""What the explorers of convolution and of its transpose share."""

from typing import Any

from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.values import shape_of


class SlidingExplorer(Explorer):
    """An input and a kernel of one channel and one or two axes, with a stride and a dilation."""

    dilation = Setting(1)

    def __init__(self, x: Any = None, kernel: Any = None, **others: Any) -> None:
        if kernel is None and len(shape_of(x)) == 2:
            kernel = [[1, 1], [1, 1]]
        super().__init__(**without_none(x=x, kernel=kernel), **others)
