"""The explorer of a stack of Keras image layers."""

from typing import Any

from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting, without_none


class StackExplorer(Explorer):
    """Draws the shapes, parameters and receptive fields through a stack of Keras layers.

    Each layer is a dict. `op` is "conv", "max_pool", "avg_pool" or "conv_transpose"; `filters`,
    `kernel`, `stride`, `padding` and `dilation` may be left out. `result` holds each layer's shape.

    >>> StackExplorer((28, 28, 1), [{"filters": 4}, {"op": "max_pool"}]).result.numpy().tolist()
    [[26, 26, 4], [13, 13, 4]]
    """

    kind = "stack"
    input_shape = Setting([28, 28, 1])
    layers = Setting([{}, {"op": "max_pool"}, {"filters": 16}])

    def __init__(self, input_shape: Any = None, layers: Any = None, **others: Any) -> None:
        super().__init__(**without_none(input_shape=input_shape, layers=layers), **others)
