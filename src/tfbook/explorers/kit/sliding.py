"""What the explorers of convolution and of its transpose share."""

from typing import Any

from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.tensors import TensorExplorer


class SlidingExplorer(TensorExplorer):
    """An input and a kernel, with a stride and a dilation."""

    dilation = Setting(1)

    def __init__(self, x: Any = None, kernel: Any = None, **others: Any) -> None:
        super().__init__(**without_none(x=x, kernel=kernel), **others)
