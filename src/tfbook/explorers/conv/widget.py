"""The explorer of convolution and pooling."""

from tfbook.explorers.kit.settings import Setting
from tfbook.explorers.kit.sliding import SlidingExplorer


class ConvExplorer(SlidingExplorer):
    """Draws a 1-D or 2-D convolution, max pooling or average pooling of one channel.

    `stride`, `dilation` and `window` are one number, or one for each axis. `padding` is "VALID",
    "SAME", or a [before, after] pair for each axis. `op` is "conv", "max_pool" or "avg_pool";
    pooling takes its size from `window`, and ignores `kernel`.

    >>> ConvExplorer([1, 1, 0, 2, 1], [1, 1, 2], stride=2, padding="SAME").result.numpy().tolist()
    [3.0, 5.0, 3.0]
    """

    kind = "conv"
    x = Setting([1, 1, 0, 2, 1])
    kernel = Setting([1, 1, 2])
    stride = Setting(1)
    padding = Setting("VALID")
    op = Setting("conv")
    window = Setting(2)
