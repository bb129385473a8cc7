"""The explorer of `axis`, in reductions, joins and splits."""

from typing import Any

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.literals import constant, has_fraction
from tfbook.explorers.kit.settings import LIMITS, Setting, SettingError

_REDUCTIONS = ["reduce_sum", "reduce_mean", "reduce_max", "reduce_min", "argmax"]
_JOINS = ["concat", "stack"]
_CUTS = ["split", "unstack"]


def _tensor(default: Any) -> Setting:
    return Setting(default, settings.tensor, most_rank=3, most_length=LIMITS["axis"])


class AxisExplorer(Explorer):
    """Draws one op along `axis`, for an `x` of rank 1 to 3.

    `op` is "reduce_sum", "reduce_mean", "reduce_max" or "reduce_min", which take `keepdims`;
    "argmax"; "concat" or "stack", which join `x` and `other` (`x + 100` if there is none); "split",
    which makes `parts` equal pieces; or "unstack". Of several pieces, `result` is the first.

    >>> AxisExplorer([[1, 2, 3], [4, 5, 6]], "reduce_sum", axis=1).result.numpy().tolist()
    [6, 15]
    """

    kind = "axis"
    x = _tensor([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
    op = Setting("reduce_sum", settings.choice, choices=_REDUCTIONS + _JOINS + _CUTS)
    axis = Setting(0, settings.whole, least=-5, most=4)
    axis.allow_none = True
    keepdims = Setting(False, settings.flag)
    other = _tensor(None)
    parts = Setting(2, settings.whole, least=1, most=LIMITS["axis"])

    def __init__(self, x: Any = None, op: Any = None, **others: Any) -> None:
        super().__init__(**settings.given(x=x, op=op), **others)

    def _check(self) -> None:
        if self.axis is None and self.op not in _REDUCTIONS:
            raise SettingError(f"`{self.op}` needs an `axis`.")

    @property
    def code(self) -> str:
        other = self.other if self.op in _JOINS else None
        as_float = self.op == "reduce_mean" or has_fraction(self.x, other or 0)
        call, along = f"tf.{self.op}", f"axis={self.axis}"
        lines = [constant("x", self.x, as_float=as_float)]
        if self.op in _JOINS:
            making = constant("other", other, as_float=as_float) if other else "other = x + 100"
            lines += [making, f"y = {call}([x, other], {along})"]
        elif self.op in _CUTS:
            parts = f"{self.parts}, " * (self.op == "split")
            lines += [f"pieces = {call}(x, {parts}{along})", "y = pieces[0]"]
        else:
            keeping = ", keepdims=True" * (self.keepdims and self.op != "argmax")
            lines.append(f"y = {call}(x, {along}{keeping})")
        return "\n".join(lines)
