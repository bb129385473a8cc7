"""The explorer of `tf.reshape` beside `tf.transpose`."""

from typing import Any

from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.tensors import TensorExplorer, TensorSetting


class ReshapeExplorer(TensorExplorer):
    """Draws `tf.reshape(x, shape)`, which is `result`, beside `tf.transpose(x, perm)`.

    Without them, `perm` reverses the axes and `shape` is the shape that `perm` gives.

    >>> ReshapeExplorer([[1, 2, 3], [4, 5, 6]], [-1, 2]).result.numpy().tolist()
    [[1, 2], [3, 4], [5, 6]]
    """

    kind = "reshape"
    x = TensorSetting([[1, 2, 3], [4, 5, 6]])
    shape = Setting([3, 2])
    perm = Setting([1, 0])

    def __init__(self, x: Any = None, shape: Any = None, perm: Any = None, **others: Any) -> None:
        super().__init__(**without_none(x=x, shape=shape, perm=perm), **others)
