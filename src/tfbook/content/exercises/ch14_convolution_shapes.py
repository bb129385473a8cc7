"""Exercises and questions of chapter 14, Convolution shapes."""

from typing import Any

import tensorflow as tf

from tfbook.content.exercises.signals import vector_cases
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.observers import as_layer
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP, ONLY_VALID, using, without

one_more_sample = Question(
    "value",
    """
    x = tf.reshape([1.0, 1, 0, 2, 1, 100], [1, 6, 1])
    kernel = tf.reshape([1.0, 1, 2], [3, 1, 1])
    y = tf.nn.conv1d(x, kernel, stride=2, padding="VALID")[0, :, 0]
    """,
    """The windows start at 0 and 2, as before. A third would start at 4 and need a cell at 6,
    which does not exist. So the 100 is never read, and nothing warns you.""",
    misses={
        "2 4 101": "A third window would hang over the end, and VALID allows only whole windows.",
    },
)

same_with_stride = Question(
    "shape",
    """
    x = tf.ones([1, 10, 1])
    kernel = tf.ones([5, 1, 1])
    y = tf.nn.conv1d(x, kernel, stride=3, padding="SAME")
    """,
    """SAME gives one output for each stride that starts inside the input: at 0, 3, 6 and 9. That
    is 10 / 3 rounded up, whatever the kernel's length.""",
    misses={
        "1 10 1": "SAME keeps the length only when the stride is 1.",
        "1 3 1": "You rounded 10 / 3 down. SAME pads so that the last, partial stride counts too.",
        "1 2 1": "That is what VALID gives.",
    },
)

image_layer_shape = Question(
    "shape",
    """
    images = tf.ones([4, 11, 20, 3])
    layer = tf.keras.layers.Conv2D(16, kernel_size=5, strides=2)
    y = layer(images)
    """,
    """Keras pads "valid" unless told otherwise. The height is (11 − 5) // 2 + 1 and the width is
    (20 − 5) // 2 + 1. The batch stays, and the 3 channels become one for each filter.""",
    misses={
        "4 6 10 16": 'That is what "same" gives. What is the default padding in Keras?',
        "4 4 8 3": "The sides are right. But each filter makes one output channel.",
        "4 4 8 48": "Each filter reads all 3 channels and adds them into a single one.",
    },
)

average_at_the_edge = Question(
    "value",
    """
    x = tf.reshape([6.0, 6, 6], [1, 3, 1])
    y = tf.nn.avg_pool1d(x, ksize=3, strides=1, padding="SAME")[0, :, 0]
    """,
    """Pooling leaves SAME's padding out. The first window holds two real cells, and their sum is
    divided by 2. A convolution with the kernel [1/3, 1/3, 1/3] would count the zero, and sag.""",
    misses={"4 6 4": "That is what counting the padding as zeros would give. Pooling does not."},
)


def _size_cases(inputs: Inputs) -> list[tuple[Any, ...]]:
    fixed = [(3, 3, 1, 1), (6, 3, 2, 1), (7, 2, 3, 1), (9, 3, 1, 2), (12, 3, 2, 3), (7, 4, 5, 2)]
    drawn = [(inputs.number(20, 99), *inputs.lengths(3, 1)) for _ in range(5)]
    return [*fixed, *drawn, (inputs.number(1000, 9999), 7, 6, 5)]


@exercise(
    "Count the outputs",
    "warm-up",
    prompt="""
    Before you build a network you want its sizes, without making a single tensor. Return the
    length of a convolution's output as a Python `int`. `padding` is `"VALID"` or `"SAME"`, and the
    kernel always fits.
    """,
    example='7, 3, 2, 1, "VALID"',
    cases=lambda inputs: [
        (*case, padding) for case in _size_cases(inputs) for padding in ("VALID", "SAME")
    ],
    hints=[
        "With dilation, the kernel's span takes the place of its length.",
        "For whole numbers, `(a + b - 1) // b` is `a / b` rounded up.",
    ],
    reasoning="""
    VALID counts the first window, and then each whole stride that fits in the cells left over.
    SAME counts the strides that start inside the input, so the kernel plays no part.
    """,
    mistakes=[
        mistake(
            "one-short",
            "VALID is one short: count the first window, as well as the steps after it.",
            lambda n, k, s, d, padding: (
                -(-n // s) if padding == "SAME" else (n - k * d + d - 1) // s
            ),
        ),
        mistake(
            "no-dilation",
            "The dilation is ignored. A dilated kernel spans `(kernel - 1) * dilation + 1` cells.",
            lambda n, k, s, d, padding: -(-n // s) if padding == "SAME" else (n - k) // s + 1,
        ),
        mistake(
            "span-too-long",
            "The span is not `kernel * dilation`: there is no gap after the last weight.",
            lambda n, k, s, d, padding: -(-n // s) if padding == "SAME" else (n - k * d) // s + 1,
        ),
        mistake(
            "same-rounds-down",
            "SAME rounds `n / stride` up, and you round it down.",
            lambda n, k, s, d, padding: (
                n // s if padding == "SAME" else (n - k * d + d - 1) // s + 1
            ),
        ),
    ],
)
def output_length(n: int, kernel: int, stride: int, dilation: int, padding: str) -> int:
    """How many outputs a convolution makes of n inputs."""
    if padding == "SAME":
        return (n + stride - 1) // stride
    span = (kernel - 1) * dilation + 1
    return (n - span) // stride + 1


def _slid(image: Any, kernel: Any, padding: str = "VALID") -> tf.Tensor:
    weights = tf.constant(kernel, tf.float32)[:, :, None, None]
    return tf.nn.conv2d(image[None, :, :, None], weights, 1, padding)[0, :, :, 0]


@exercise(
    "Find the edges",
    "warm-up",
    prompt="""
    For each pixel of a grey image that has a neighbour on both sides, return its right neighbour
    minus its left one. Slices could do it, but this is practice at the four axes of an image and
    the four of a kernel.
    """,
    example="tf.constant([[1.0, 1, 5, 5], [1, 2, 3, 4]])",
    cases=lambda inputs: [
        (inputs.floats(1, 3),),
        *[(inputs.fractions(*shape),) for shape in inputs.shapes(2, 3, 3)],
        (inputs.fractions(2, 9, least=0, most=1000),),
    ],
    rules=[using("tf.nn.conv2d", "Conv2D")],
    hints=[
        "The kernel is one row of three weights. What should the middle weight be?",
        "`image[None, :, :, None]` and `kernel[:, :, None, None]` add the axes that the op needs.",
    ],
    reasoning="""
    The kernel `[[-1, 0, 1]]` is laid on the image as written, so the -1 meets the left neighbour.
    VALID keeps the pixels that have both neighbours. The batch and channel axes go on before the
    call and come off after it.
    """,
    mistakes=[
        mistake(
            "flipped-kernel",
            "Every sign is reversed. TensorFlow does not flip the kernel: put the -1 on the left.",
            lambda image: _slid(image, [[1, 0, -1]]),
        ),
        mistake(
            "same-padding",
            "SAME invents zeros beside the first and last column. Keep only whole windows.",
            lambda image: _slid(image, [[-1, 0, 1]], "SAME"),
        ),
        mistake(
            "adjacent-pixels",
            "This compares pixels that are side by side. The two neighbours are two apart.",
            lambda image: _slid(image, [[-1, 1]]),
        ),
    ],
)
def find_edges(image: tf.Tensor) -> tf.Tensor:
    """Right neighbour minus left neighbour: (height, width) to (height, width - 2)."""
    kernel = tf.constant([[-1.0, 0.0, 1.0]])
    y = tf.nn.conv2d(image[None, :, :, None], kernel[:, :, None, None], 1, "VALID")
    return y[0, :, :, 0]


def _padded_conv(x: Any, kernel: Any, before: int, after: int, stride: int = 1, d: int = 1) -> Any:
    padded = tf.pad(x, [[before, after]])[None, :, None]
    return tf.nn.conv1d(padded, kernel[:, None, None], stride, "VALID", dilations=d)[0, :, 0]


@exercise(
    "Convolve by hand",
    "core",
    prompt="""
    Write a strided VALID convolution of two vectors. If you gather all the windows into one matrix,
    a window to a row, the rest is a product and a sum.
    """,
    example="tf.constant([1.0, 1, 0, 2, 1]), tf.constant([1.0, 1, 2]), 2",
    cases=lambda inputs: vector_cases(
        inputs, (3, 3, 1), (4, 2, 1), (6, 3, 2), (7, 1, 3), (5, 4, 6), (inputs.number(14, 20), 4, 3)
    ),
    rules=[without("tf.nn.conv1d", ops=["Conv2D", "Conv3D", "Conv"]), NO_LOOP],
    hints=[
        "The windows start at `tf.range(0, n - k + 1, stride)`.",
        "A column of starts plus the row `tf.range(k)` broadcasts to the index of every cell of "
        "every window.",
    ],
    reasoning="""
    Row `i` of `windows` is what the kernel covers at its `i`-th stop. The range of starts is the
    size formula in another form: it ends at `n - k`, the last place where a whole window fits.
    """,
    mistakes=[
        mistake(
            "flipped-kernel",
            "The kernel is reversed. TensorFlow lays it on the input as it is written.",
            lambda x, kernel, stride: _padded_conv(x, kernel[::-1], 0, 0, stride),
        ),
        mistake(
            "no-stride",
            "The window moves one cell at a time. It should move by `stride`.",
            lambda x, kernel, stride: _padded_conv(x, kernel, 0, 0),
        ),
        mistake(
            "no-last-window",
            "The last window is missing. It may start at `n - k`, and `tf.range` leaves out its "
            "end.",
            lambda x, kernel, stride: _padded_conv(x, kernel, 0, 0)[:-1][::stride],
        ),
    ],
)
def convolve(x: tf.Tensor, kernel: tf.Tensor, stride: int) -> tf.Tensor:
    """A VALID convolution of two vectors."""
    starts = tf.range(0, len(x) - len(kernel) + 1, stride)
    windows = tf.gather(x, starts[:, None] + tf.range(len(kernel)))
    return tf.reduce_sum(windows * kernel, axis=1)


@exercise(
    "No peeking",
    "core",
    prompt="""
    A model of sound or text must not see the future. In a *causal* convolution, output `t` reads
    input `t` and earlier ones only: the kernel's last weight stands on `t`. Write one, with stride
    1, an output as long as the input, and zeros for the time before the start.
    """,
    example="tf.constant([1.0, 2, 3, 4]), tf.constant([10.0, 1]), 2",
    cases=lambda inputs: vector_cases(
        inputs,
        *[(4, 2, 1), (5, 3, 1), (7, 4, 2), (2, 3, 2), (6, 1, 3), (1, 3, 2)],
        (inputs.number(8, 12), 2, 4),
    ),
    hints=[
        "Neither VALID nor SAME does this. Pad with `tf.pad`, then convolve with VALID.",
        "To keep the length, the padding must be one less than the span. All of it goes in front.",
    ],
    reasoning="""
    VALID loses `span - 1` cells, so that many zeros keep the length. With all of them in front,
    each window ends at its own time step. Keras offers this as `Conv1D(padding="causal")`.
    """,
    mistakes=[
        mistake(
            "same-padding",
            "The padding is split as SAME splits it, so outputs see the future. Put it all in "
            "front.",
            lambda x, kernel, d: tf.nn.conv1d(
                x[None, :, None], kernel[:, None, None], 1, "SAME", dilations=d
            )[0, :, 0],
        ),
        mistake(
            "pads-at-end",
            "The zeros are at the end, so each output sees only the future. Put them in front.",
            lambda x, kernel, d: _padded_conv(x, kernel, 0, (len(kernel) - 1) * d, d=d),
        ),
        mistake(
            "no-dilation",
            "The weights stand side by side. Pass `dilations`, and pad for the wider span.",
            lambda x, kernel, d: _padded_conv(x, kernel, len(kernel) - 1, 0),
        ),
    ],
)
def causal(x: tf.Tensor, kernel: tf.Tensor, dilation: int) -> tf.Tensor:
    """A convolution of two vectors in which no output reads a later input."""
    padded = tf.pad(x, [[(len(kernel) - 1) * dilation, 0]])
    y = tf.nn.conv1d(padded[None, :, None], kernel[:, None, None], 1, "VALID", dilations=dilation)
    return y[0, :, 0]


def _halver(filters: int, padding: str = "same", bias: bool = True, stride: int = 2) -> Any:
    return tf.keras.layers.Conv2D(filters, 3, stride, padding, use_bias=bias)


@exercise(
    "Halve the sides, double the channels",
    "core",
    prompt="""
    Most image networks repeat one step: half the height and width, twice the channels. Return a
    single Keras layer that does it to images of `channels` channels, with a 3×3 kernel and a bias.
    An odd side is rounded up, so 7 becomes 4.
    """,
    example="3",
    cases=lambda inputs: [(1,), (2,), (inputs.number(4, 6),)],
    observe=as_layer(lambda channels: [1, 6 + channels, 9 + channels, channels]),
    hints=[
        "The number of output channels is the layer's first argument, `filters`.",
        "Which padding gives `n / stride` rounded up?",
    ],
    reasoning="""
    The stride halves the sides and `"same"` rounds up. The layer never needs to be told how many
    channels come in: it reads that from the first batch, and makes its kernel then.
    """,
    mistakes=[
        mistake(
            "valid-padding",
            'The sides come out too short. Keras pads "valid" unless you say otherwise.',
            lambda channels: _halver(2 * channels, "valid"),
        ),
        mistake(
            "no-stride",
            "The sides stay as they were. It is the stride that halves them.",
            lambda channels: _halver(2 * channels, stride=1),
        ),
        mistake(
            "same-channels",
            "The channels stay as they were. `filters` is the number that come out.",
            _halver,
        ),
    ],
)
def halving_layer(channels: int) -> tf.keras.layers.Layer:
    """A layer from (h, w, channels) to (h / 2, w / 2, 2 * channels)."""
    return tf.keras.layers.Conv2D(2 * channels, 3, strides=2, padding="same")


def _needed(x: Any, kernel: Any, stride: int) -> int:
    return int((-(-len(x) // stride) - 1) * stride + len(kernel) - len(x))


def _split(x: Any, kernel: Any, stride: int, total: int, odd_first: bool = False) -> Any:
    before = (total + odd_first) // 2
    return _padded_conv(x, kernel, before, total - before, stride)


@exercise(
    "Build SAME yourself",
    "core",
    prompt="""
    To move a trained model to a library that has no SAME, you must pad exactly as TensorFlow does.
    Give the result of a SAME convolution of two vectors, and do the padding yourself.
    """,
    example="tf.constant([1.0, 2, 3, 4]), tf.constant([1.0, 1, 1]), 2",
    cases=lambda inputs: vector_cases(
        inputs,
        *[(4, 2, 1), (5, 3, 2), (6, 3, 2), (6, 1, 3), (8, 2, 4), (2, 5, 1), (5, 4, 1), (9, 7, 2)],
        (inputs.number(7, 13), 4, 3),
    ),
    rules=[ONLY_VALID],
    hints=[
        "Start from the number of outputs. Where does the last window start and end?",
        "The total is how far that window reaches past the input, and is never below 0. The front "
        "gets half, rounded down.",
    ],
    reasoning="""
    SAME is a promise about the output's length, and the padding is whatever keeps that promise.
    The three usual errors are to ignore the stride, to forget `max`, and to put the odd cell first.
    """,
    mistakes=[
        mistake(
            "extra-in-front",
            "The extra cell is in front; TensorFlow puts it at the end.",
            lambda x, kernel, s: _split(
                x, kernel, s, max(_needed(x, kernel, s), 0), odd_first=True
            ),
        ),
        mistake(
            "ignores-stride",
            "A total of `kernel - 1` is right only for stride 1. SAME pads no more than it needs.",
            lambda x, kernel, s: _split(x, kernel, s, len(kernel) - 1),
        ),
        mistake(
            "negative-total",
            "With a short kernel and a long stride your total is negative. SAME pads 0 then.",
            lambda x, kernel, s: _split(x, kernel, s, _needed(x, kernel, s)),
        ),
        mistake(
            "symmetric-padding",
            "You pad `kernel // 2` on both sides, as is usual in PyTorch. SAME can be uneven.",
            lambda x, kernel, s: _split(x, kernel, s, len(kernel) // 2 * 2),
        ),
    ],
)
def same_from_valid(x: tf.Tensor, kernel: tf.Tensor, stride: int) -> tf.Tensor:
    """A SAME convolution of two vectors."""
    out = (len(x) + stride - 1) // stride
    total = max((out - 1) * stride + len(kernel) - len(x), 0)
    padded = tf.pad(x, [[total // 2, total - total // 2]])
    return tf.nn.conv1d(padded[None, :, None], kernel[:, None, None], stride, "VALID")[0, :, 0]


def _needs(layers: Any) -> int:
    n = 1
    for kernel, stride in layers:
        n = (n - 1) * stride + kernel
    return n


@exercise(
    "The smallest input that works",
    "hard",
    prompt="""
    A stack of VALID layers is given as a list of `(kernel, stride)` pairs, first layer first. What
    is the shortest input that leaves at least one cell after the last layer?
    """,
    example="[(5, 2), (3, 3), (2, 1)]",
    cases=lambda inputs: [
        ([(5, 2)],),
        ([(3, 2), (2, 1)],),
        ([(1, 3), (2, 4), (3, 1)],),
        ([(3, 1), (2, 2)] * 9,),
        *[([tuple(inputs.lengths(2, 1)) for _ in range(depth)],) for depth in (2, 3, 4, 5)],
    ],
    hints=[
        "Work backwards. The last layer must make 1 output: how many inputs does that take?",
        "To make `m` outputs, a layer needs `m - 1` strides and then one whole kernel.",
    ],
    reasoning="""
    Going backwards turns each layer's size formula round, with no rounding to worry about. The
    answer is also the stack's receptive field: the shortest input that gives one output is exactly
    what that one output sees.
    """,
    mistakes=[
        mistake(
            "first-layer-first",
            "You go through the layers from the first. Start at the last, which must make one "
            "cell.",
            _needs,
        ),
        mistake(
            "no-strides",
            "The strides are ignored. After a stride of 2, each further cell costs two inputs.",
            lambda layers: 1 + sum(kernel - 1 for kernel, _ in layers),
        ),
    ],
)
def smallest_input(layers: list[tuple[int, int]]) -> int:
    """The least length that survives these VALID (kernel, stride) layers."""
    n = 1
    for kernel, stride in reversed(layers):
        n = (n - 1) * stride + kernel
    return n
