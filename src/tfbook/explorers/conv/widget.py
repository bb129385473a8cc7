"""The explorer of convolution and pooling."""

from typing import Any

import numpy as np

from tfbook.explorers.kit import settings, sliding
from tfbook.explorers.kit.literals import argument, literal
from tfbook.explorers.kit.settings import LIMITS, Setting


def _padding(name: str, value: Any) -> str | list[list[int]]:
    if isinstance(value, str):
        return settings.choice(name, value, ["VALID", "SAME"])
    return settings.pairs(name, value)


class ConvExplorer(sliding.SlidingExplorer):
    """Draws a 1-D or 2-D convolution, max pooling or average pooling of one channel.

    `stride`, `dilation` and `window` are one number, or one for each axis. `padding` is "VALID",
    "SAME", or a [before, after] pair for each axis. `op` is "conv", "max_pool" or "avg_pool";
    pooling takes its size from `window`, and ignores `kernel`.

    >>> ConvExplorer([1, 1, 0, 2, 1], [1, 1, 2], stride=2, padding="SAME").result.numpy().tolist()
    [3.0, 5.0, 3.0]
    """

    kind = "conv"
    x = sliding.input_setting([1, 1, 0, 2, 1])
    kernel = sliding.kernel_setting([1, 1, 2])
    stride = sliding.stride_setting(1)
    padding = Setting("VALID", _padding)
    op = Setting("conv", settings.choice, choices=["conv", "max_pool", "avg_pool"])
    window = Setting(2, settings.per_axis, least=1, most=LIMITS["kernel"])

    @property
    def _reach(self) -> Any:
        return self._spans(np.shape(self.kernel) if self.op == "conv" else self._each("window"))

    @property
    def _padded(self) -> Any:
        """The size of the picture's input grid."""
        n = np.array(np.shape(self.x))
        if self.padding == "VALID":
            return n
        if self.padding == "SAME":
            return np.maximum(n, n - 1 - (n - 1) % self._each("stride") + self._reach)
        return n + np.sum(self._each("padding"), axis=1)

    def _check(self) -> None:
        super()._check()
        self._each("window")
        settings.check_drawable("The padded input", self._padded)

    @property
    def code(self) -> str:
        rank, explicit = self._rank, isinstance(self.padding, list)
        strides, dilations, windows = map(self._each, ["stride", "dilation", "window"])
        dilated = max(dilations) > 1
        pads = literal([[0, 0], *self.padding, [0, 0]] if explicit else self.padding)
        lines = []
        if explicit and (rank == 1 if self.op == "conv" else dilated):
            lines.append(f"x = tf.pad(x, {pads})  # this op takes no widths")
            pads = '"VALID"'
        call = f"tf.nn.{self.op}{rank}d"
        if self.op == "conv":
            keyword = "stride" if rank == 1 else "strides"
            rest = f"kernel, {keyword}={argument(strides)}, padding={pads}"
            rest += f", dilations={argument(dilations)}" if dilated else ""
        elif dilated:
            call = "tf.nn.pool"
            rest = (
                f'{windows}, "{self.op[:3].upper()}", strides={strides}, '
                f"padding={pads}, dilations={dilations}"
            )
        else:
            rest = f"ksize={argument(windows)}, strides={argument(strides)}, padding={pads}"
        if any(self._reach > self._padded):
            # Eagerly, oneDNN answers a window that does not fit with arbitrary numbers.
            call = f"tf.function({call})"
        lines.append(f"y = {call}(x, {rest})")
        return self._around(lines, "in, out" if self.op == "conv" else None)
