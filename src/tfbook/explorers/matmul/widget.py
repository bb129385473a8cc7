"""The explorer of `tf.matmul` and `tf.einsum`."""

from typing import Any

from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.tensors import TensorExplorer, TensorSetting


class MatmulExplorer(TensorExplorer):
    """Draws `tf.matmul(a, b)`, or with an `equation`, `tf.einsum(equation, a, b)`.

    `transpose_a` and `transpose_b` are for `tf.matmul`. An equation of one operand leaves `b` out.

    >>> MatmulExplorer([[1, 2], [3, 4]], [10, 1], "ij,j->i").result.numpy().tolist()
    [12, 34]
    """

    kind = "matmul"
    a = TensorSetting([[1, 2, 3], [4, 5, 6]])
    b = TensorSetting([[1, 0], [10, 1], [100, 2]])
    equation = Setting(None)
    transpose_a = Setting(False)
    transpose_b = Setting(False)

    def __init__(self, a: Any = None, b: Any = None, equation: Any = None, **others: Any) -> None:
        super().__init__(**without_none(a=a, b=b, equation=equation), **others)
