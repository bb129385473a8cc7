"""The explorer of `tf.reshape` beside `tf.transpose`."""

from typing import Any

from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.values import shape_of


class ReshapeExplorer(Explorer):
    """Draws `tf.reshape(x, shape)`, which is `result`, beside `tf.transpose(x, perm)`.

    Without them, `perm` reverses the axes and `shape` is the shape that `perm` gives.

    >>> ReshapeExplorer([[1, 2, 3], [4, 5, 6]], [-1, 2]).result.numpy().tolist()
    [[1, 2], [3, 4], [5, 6]]
    """

    kind = "reshape"
    x = Setting([[1, 2, 3], [4, 5, 6]])
    shape = Setting([3, 2])
    perm = Setting([1, 0])

    def __init__(self, x: Any = None, shape: Any = None, perm: Any = None, **others: Any) -> None:
        lengths = shape_of(self._parse("x", self.trait_defaults("x") if x is None else x))
        if perm is None:
            perm = list(reversed(range(len(lengths))))
        if shape is None:
            shape = [lengths[axis] for axis in self._parse("perm", perm) if axis < len(lengths)]
        super().__init__(**without_none(x=x, shape=shape, perm=perm), **others)
