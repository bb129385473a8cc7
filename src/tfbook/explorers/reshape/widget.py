"""The explorer of `tf.reshape` beside `tf.transpose`."""

from typing import Any

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.literals import constant, has_fraction, literal
from tfbook.explorers.kit.settings import LIMITS, TOGETHER, Setting, SettingError


def _numbers(name: str, value: Any, least: int, most: int) -> list[int]:
    numbers = settings.per_axis(name, value, least, most)
    if not isinstance(numbers, list) or len(numbers) > LIMITS["rank"]:
        raise SettingError(f"`{name}` must be a list, and the limit is {LIMITS['rank']} axes.")
    return numbers


class ReshapeExplorer(Explorer):
    """Draws `tf.reshape(x, shape)`, which is `result`, beside `tf.transpose(x, perm)`.

    Without them, `perm` reverses the axes and `shape` is the shape that `perm` gives.

    >>> ReshapeExplorer([[1, 2, 3], [4, 5, 6]], [-1, 2]).result.numpy().tolist()
    [[1, 2], [3, 4], [5, 6]]
    """

    kind = "reshape"
    x = Setting(
        [[1, 2, 3], [4, 5, 6]], settings.tensor, most_rank=4, most_length=LIMITS["input_cells"]
    )
    shape = Setting([3, 2], _numbers, least=-1, most=LIMITS["input_cells"])
    perm = Setting([1, 0], _numbers, least=0, most=3)

    def __init__(self, x: Any = None, shape: Any = None, perm: Any = None, **others: Any) -> None:
        own = settings.shape_of(
            type(self).x.clean("x", self.trait_defaults("x") if x is None else x)
        )
        perm = type(self).perm.clean("perm", list(range(len(own)))[::-1] if perm is None else perm)
        if shape is None:
            shape = [own[axis] for axis in perm if axis < len(own)]
        super().__init__(**settings.given(x=x, shape=shape, perm=perm), **others)

    def _check(self) -> None:
        axes = list(range(len(settings.shape_of(self.x))))
        if sorted(self.perm) != axes:
            raise SettingError(
                f"`perm` must hold each axis of `x` once, as {axes[::-1]} does. {TOGETHER}"
            )

    @property
    def code(self) -> str:
        return (
            f"{constant('x', self.x, as_float=has_fraction(self.x))}\n"
            f"t = tf.transpose(x, {literal(self.perm)})\n"
            f"y = tf.reshape(x, {literal(self.shape)})"
        )
