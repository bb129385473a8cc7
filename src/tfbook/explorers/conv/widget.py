"""The explorer of convolution and pooling."""

from tfbook.explorers.kit.settings import Setting
from tfbook.explorers.kit.sliding import SlidingExplorer
from tfbook.explorers.kit.tensors import TensorSetting


class ConvExplorer(SlidingExplorer):
    """Draws a convolution, max pooling or average pooling.

    An `x` of rank 1 or 2 is one channel, with a `kernel` of the same rank. From rank 3 on, `x` is
    (batch, lengths…, channels), and `kernel` is (lengths…, channels in, channels out).

    `stride`, `dilation` and `window` are one number, or one for each axis. `padding` is "VALID",
    "SAME", or a [before, after] pair for each axis. `op` is "conv", "max_pool" or "avg_pool";
    pooling takes its size from `window`, and ignores `kernel`.

    >>> ConvExplorer([1, 1, 0, 2, 1], [1, 1, 2], stride=2, padding="SAME").result.numpy().tolist()
    [3.0, 5.0, 3.0]
    >>> ConvExplorer(shape=(None, 224, 224, 3), kernel_shape=(7, 7, 3, 64), stride=2).result.shape
    TensorShape([None, 109, 109, 64])
    """

    kind = "conv"
    x = TensorSetting([1, 1, 0, 2, 1])
    kernel = TensorSetting([1, 1, 2])
    stride = Setting(1)
    padding = Setting("VALID")
    op = Setting("conv")
    window = Setting(2)
