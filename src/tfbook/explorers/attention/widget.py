"""The explorer of scaled dot-product attention."""

from typing import Any

import numpy as np

from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.explorers.kit.tensors import TensorExplorer, TensorSetting


class AttentionExplorer(TensorExplorer):
    """Draws attention: the scores of queries against keys, their masks, and the mix of values.

    `q`, `k` and `v` are (tokens, width) or (batch, tokens, width). Without `k` the keys are the
    queries, and without `v` the values are the keys. `heads` share out the width. The last
    `padding` keys are hidden, and with `causal` so is each key that comes after its query.

    >>> AttentionExplorer([[0], [0]], v=[[10], [30]], causal=True).result.numpy().tolist()
    [[10.0], [20.0]]
    """

    kind = "attention"
    q = TensorSetting([[2, 0, 1, 0], [0, 2, 1, 0], [1, 1, 0, 2], [2, 0, 0, 1]])
    k = TensorSetting(None)
    v = TensorSetting(None)
    heads = Setting(1)
    padding = Setting(0)
    causal = Setting(False)

    def __init__(self, q: Any = None, k: Any = None, v: Any = None, **others: Any) -> None:
        super().__init__(**without_none(q=q, k=k, v=v), **others)

    def _values_of(self, y: Any) -> str:
        """A softmax's last digits differ between processors."""
        with np.printoptions(precision=3, suppress=True):
            return super()._values_of(y)
