"""The explorer of `tf.pad`."""

from typing import Any

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.literals import constant, has_fraction, literal
from tfbook.explorers.kit.settings import LIMITS, Setting


class PadExplorer(Explorer):
    """Draws `tf.pad(x, paddings, mode, constant_values)` for an `x` of rank 1 to 3.

    Without `paddings`, every axis gets one cell before and one after.

    >>> PadExplorer([1, 2, 3], [[2, 1]], mode="REFLECT").result.numpy().tolist()
    [3, 2, 1, 2, 3, 2]
    """

    kind = "pad"
    x = Setting([[1, 2, 3], [4, 5, 6]], settings.tensor, most_rank=3, most_length=LIMITS["axis"])
    paddings = Setting([[1, 1], [1, 1]], settings.pairs)
    mode = Setting("CONSTANT", settings.choice, choices=["CONSTANT", "REFLECT", "SYMMETRIC"])
    constant_values = Setting(0, settings.number)

    def __init__(self, x: Any = None, paddings: Any = None, **others: Any) -> None:
        if x is not None:
            others |= {"x": x, "paddings": [[1, 1]] * len(settings.shape_of(x))}
        if paddings is not None:
            others["paddings"] = paddings
        super().__init__(**others)

    def _check(self) -> None:
        shape = settings.shape_of(self.x)
        pairs = settings.spread("paddings", self.paddings, len(shape))
        padded = [n + sum(pair) for n, pair in zip(shape, pairs, strict=True)]
        settings.check_drawable("The result", padded)

    @property
    def code(self) -> str:
        fill = self.constant_values if self.mode == "CONSTANT" else 0
        as_float = has_fraction(self.x, fill)
        last = f", constant_values={literal(fill)}" if fill else ""
        return (
            f"{constant('x', self.x, as_float=as_float)}\n"
            f'y = tf.pad(x, {literal(self.paddings)}, mode="{self.mode}"{last})'
        )
