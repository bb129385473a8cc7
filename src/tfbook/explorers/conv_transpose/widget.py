"""The explorer of transposed convolution."""

from tfbook.explorers.kit.settings import Setting
from tfbook.explorers.kit.sliding import SlidingExplorer
from tfbook.explorers.kit.tensors import TensorSetting


class ConvTransposeExplorer(SlidingExplorer):
    """Draws a transposed convolution.

    `x` and `kernel` are as for `ConvExplorer`, but a kernel's channels out come before those in.

    With `output_size` it calls the raw op of `tf.nn`. Otherwise a Keras layer chooses the size,
    with `output_padding` if that is given. Both are one number, or one for each axis, as are
    `stride` and `dilation`. `padding` is "VALID" or "SAME".

    >>> ConvTransposeExplorer([1, 2, 3], [1, 10, 100], stride=2).result.numpy().tolist()
    [1.0, 10.0, 102.0, 20.0, 203.0, 30.0, 300.0]
    """

    kind = "conv_transpose"
    x = TensorSetting([1, 2, 3])
    kernel = TensorSetting([1, 10, 100])
    stride = Setting(2)
    padding = Setting("VALID")
    output_size = Setting(None)
    output_padding = Setting(None)
