"""The explorer of `axis`, in reductions, joins and splits."""

from typing import Any

from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.tensors import TensorExplorer, TensorSetting


class AxisExplorer(TensorExplorer):
    """Draws one op along `axis`.

    `op` is "reduce_sum", "reduce_mean", "reduce_max" or "reduce_min", which take `keepdims`;
    "argmax"; "concat" or "stack", which join `x` and `other` (`x + 100` if there is none); "split",
    which makes `parts` equal pieces; or "unstack". Of several pieces, `result` is the first.

    >>> AxisExplorer([[1, 2, 3], [4, 5, 6]], "reduce_sum", axis=1).result.numpy().tolist()
    [6, 15]
    """

    kind = "axis"
    x = TensorSetting([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
    op = Setting("reduce_sum")
    axis = Setting(0)
    keepdims = Setting(False)
    other = TensorSetting(None)
    parts = Setting(2)

    def __init__(self, x: Any = None, op: Any = None, **others: Any) -> None:
        super().__init__(**without_none(x=x, op=op), **others)
