"""The explorer of broadcasting."""

from contextlib import suppress
from typing import Any

import numpy as np

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.literals import constant, has_fraction
from tfbook.explorers.kit.settings import LIMITS, Setting


def _operand(default: Any) -> Setting:
    return Setting(default, settings.tensor, least_rank=0, most_rank=4, most_length=LIMITS["axis"])


class BroadcastExplorer(Explorer):
    """Draws `a + b`, `a - b` or `a * b`, as `op` says, for tensors of rank 0 to 4.

    >>> BroadcastExplorer([[10], [20]], [1, 2, 3], op="-").result.numpy().tolist()
    [[9, 8, 7], [19, 18, 17]]
    """

    kind = "broadcast"
    a = _operand([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
    b = _operand([100, 200, 300, 400])
    op = Setting("+", settings.choice, choices=["+", "-", "*"])

    def __init__(self, a: Any = None, b: Any = None, **others: Any) -> None:
        super().__init__(**settings.given(a=a, b=b), **others)

    def _check(self) -> None:
        shape: tuple[int, ...] = ()
        with suppress(ValueError):  # shapes that clash are drawn, with TensorFlow's refusal
            shape = np.broadcast_shapes(np.shape(self.a), np.shape(self.b))
        settings.check_drawable("The result", shape)

    @property
    def code(self) -> str:
        largest = np.abs(self.a).max() * np.abs(self.b).max()
        wraps = self.op == "*" and largest >= 2**31
        as_float = has_fraction(self.a, self.b) or bool(wraps)
        lines = [constant(name, getattr(self, name), as_float=as_float) for name in "ab"]
        return "\n".join([*lines, f"y = a {self.op} b"])
