"""The explorer of transposed convolution."""

from typing import Any

import numpy as np

from tfbook.explorers.kit import settings, sliding
from tfbook.explorers.kit.literals import argument
from tfbook.explorers.kit.settings import LIMITS, TOGETHER, Setting, SettingError


class ConvTransposeExplorer(sliding.SlidingExplorer):
    """Draws a 1-D or 2-D transposed convolution of one channel.

    With `output_size` it calls the raw op of `tf.nn`. Otherwise a Keras layer chooses the size,
    with `output_padding` if that is given. Both are one number, or one for each axis, as are
    `stride` and `dilation`. `padding` is "VALID" or "SAME".

    >>> ConvTransposeExplorer([1, 2, 3], [1, 10, 100], stride=2).result.numpy().tolist()
    [1.0, 10.0, 102.0, 20.0, 203.0, 30.0, 300.0]
    """

    kind = "conv_transpose"
    x = sliding.input_setting([1, 2, 3])
    kernel = sliding.kernel_setting([1, 10, 100])
    stride = sliding.stride_setting(2)
    padding = Setting("VALID", settings.choice, choices=["VALID", "SAME"])
    output_size = Setting(None, settings.per_axis, least=1, most=LIMITS["output_size"])
    output_padding = Setting(None, settings.per_axis, least=0, most=LIMITS["stride"])

    @property
    def _last_start(self) -> Any:
        """Where the last stamp begins on each axis."""
        return (np.array(np.shape(self.x)) - 1) * self._each("stride")

    @property
    def _least(self) -> Any:
        """The least legal size of each axis."""
        return self._last_start + (1 if self.padding == "SAME" else self._reach)

    @property
    def _reach(self) -> Any:
        return self._spans(np.shape(self.kernel))

    def _check(self) -> None:
        super()._check()
        if self.output_size is not None and self.output_padding is not None:
            raise SettingError(f"Give `output_size` or `output_padding`, not both. {TOGETHER}")
        self._each("output_size")
        self._each("output_padding")
        widest = np.maximum(self._last_start + self._reach, self._least + self._each("stride") - 1)
        settings.check_drawable("The stamps", [len(self.x), *widest] if self._rank == 1 else widest)

    @property
    def _depends_on_onednn(self) -> bool:
        """Without oneDNN a dilation fails on a CPU; with it, a few illegal sizes pass."""
        strides = np.array(self._each("stride"))
        dilated = max(self._each("dilation")) > 1
        if self.output_size is not None:
            beyond = self._each("output_size") - self._least
            return dilated or any((beyond < 0) | (beyond >= strides))
        if self.output_padding is None:
            return dilated and all(strides == 1)
        extra = np.array(self._each("output_padding"))
        if any(extra >= strides) or (dilated and any(strides > 1)):
            return False  # Keras refuses these before it calls any op
        return dilated or (self.padding == "SAME" and any((self._reach % 2 == 0) & (extra == 0)))

    @property
    def code(self) -> str:
        strides, dilations = argument(self._each("stride")), self._each("dilation")
        dilated = max(dilations) > 1
        call = "layer" if self.output_size is None else f"tf.nn.conv{self._rank}d_transpose"
        if self._depends_on_onednn:
            call = f"tf.function({call}, jit_compile=True)"
        if self.output_size is None:
            options = f'strides={strides}, padding="{self.padding.lower()}"'
            options += f", dilation_rate={argument(dilations)}" if dilated else ""
            if self.output_padding is not None:
                options += f", output_padding={argument(self._each('output_padding'))}"
            lines = [
                f"layer = tf.keras.layers.Conv{self._rank}DTranspose(",
                f"    1, {argument(list(np.shape(self.kernel)))}, {options}, use_bias=False)",
                "layer.build(x.shape)",
                "layer.set_weights([kernel])",
                f"y = {call}(x)",
            ]
        else:
            last = f", dilations={argument(dilations)}" if dilated else ""
            lines = [
                f"y = {call}(",
                f"    x, kernel, output_shape={[1, *self._each('output_size'), 1]}, "
                f'strides={strides}, padding="{self.padding}"{last})',
            ]
        return self._around(lines, "out, in")
