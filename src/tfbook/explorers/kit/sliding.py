"""What the explorers of convolution and of its transpose share."""

from typing import Any

import numpy as np

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.literals import constant
from tfbook.explorers.kit.settings import LIMITS, TOGETHER, Setting, SettingError


def input_setting(default: list[int]) -> Setting:
    return Setting(default, settings.tensor, most_rank=2, most_length=LIMITS["axis"])


def kernel_setting(default: list[int]) -> Setting:
    return Setting(default, settings.tensor, most_rank=2, most_length=LIMITS["kernel"])


def stride_setting(default: int) -> Setting:
    return Setting(default, settings.per_axis, least=1, most=LIMITS["stride"])


class SlidingExplorer(Explorer):
    """An input and a kernel of one channel and one or two axes, with a stride and a dilation."""

    x: Setting
    kernel: Setting
    dilation = Setting(1, settings.per_axis, least=1, most=LIMITS["dilation"])

    def __init__(self, x: Any = None, kernel: Any = None, **others: Any) -> None:
        if x is not None:
            others["x"] = x
            if len(settings.shape_of(x)) == 2:
                others["kernel"] = [[1, 1], [1, 1]]
        if kernel is not None:
            others["kernel"] = kernel
        super().__init__(**others)

    @property
    def _rank(self) -> int:
        return np.ndim(self.x)

    def _each(self, name: str) -> list[Any]:
        return settings.spread(name, getattr(self, name), self._rank)

    def _spans(self, sizes: Any) -> Any:
        return (np.array(sizes) - 1) * self._each("dilation") + 1

    def _check(self) -> None:
        if np.ndim(self.kernel) != self._rank:
            raise SettingError(
                f"`kernel` has rank {np.ndim(self.kernel)}, but `x` has rank {self._rank}. "
                + TOGETHER
            )
        self._each("stride")
        self._each("dilation")

    def _around(self, lines: list[str], kernel_axes: str | None) -> str:
        """`lines`, between those that add batch and channel axes and the one that drops them."""
        slices, names = (":", "length") if self._rank == 1 else (":, :", "height, width")
        first = [
            constant("x", self.x, as_float=True),
            f"x = x[None, {slices}, None]  # (batch, {names}, channels)",
        ]
        if kernel_axes:
            first += [
                constant("kernel", self.kernel, as_float=True),
                f"kernel = kernel[{slices}, None, None]  # ({names}, {kernel_axes})",
            ]
        return "\n".join([*first, *lines, f"y = y[0, {slices}, 0]  # drop batch and channels"])
