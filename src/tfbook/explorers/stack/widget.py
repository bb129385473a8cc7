"""The explorer of a stack of Keras layers."""

from typing import Any

from tfbook.explorers.kit import rules
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.messages import gettext


class StackExplorer(Explorer):
    """Draws the shapes, parameters and receptive fields through a stack of Keras layers.

    `preset` is "lenet", "residual" or "unet". Or else each layer is a dict with an `op`, and any of
    that op's settings:

    - "conv", "conv_transpose", "max_pool", "avg_pool": `filters`, `kernel`, `stride`, `padding`,
      `dilation`, and for a convolution `activation`.
    - "concat", "add": `skip`, the number of the earlier layer to join, where 0 is the image; and
      `fit`, which is "none", "pad", "crop" or, for "add", "project".
    - "upsample": `size`.
    - "dense": `units` and `activation`.
    - "batch_norm", "relu", "global_pool", "flatten": none.

    `result` holds each layer's shape, a flat one as (1, 1, n).

    >>> StackExplorer((28, 28, 1), [{"filters": 4}, {"op": "max_pool"}]).result.numpy().tolist()
    [[26, 26, 4], [13, 13, 4]]
    """

    kind = "stack"
    input_shape = Setting([28, 28, 1])
    layers = Setting([{}, {"op": "max_pool"}, {"filters": 16}])

    def __init__(
        self, input_shape: Any = None, layers: Any = None, *, preset: str = "", **others: Any
    ) -> None:
        presets = rules.table(self.kind, "presets")
        if preset and preset not in presets:
            raise rules.SettingError(
                gettext(
                    "`preset` must be one of {names}, not {preset!r}.",
                    names=", ".join(presets),
                    preset=preset,
                )
            )
        own = without_none(input_shape=input_shape, layers=layers)
        super().__init__(**presets.get(preset, {}) | own, **others)
