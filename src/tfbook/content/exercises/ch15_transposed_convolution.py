"""Exercises and questions of chapter 15, Transposed convolution."""

from typing import Any

import tensorflow as tf

from tfbook.content.exercises.signals import vector_cases
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.observers import with_gradients
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP, using, without

two_stamps = Question(
    "value",
    """
    x = tf.reshape([2.0, 5], [1, 2, 1])
    kernel = tf.reshape([1.0, 1, 1], [3, 1, 1])
    y = tf.nn.conv1d_transpose(x, kernel, [1, 5, 1], strides=2, padding="VALID")[0, :, 0]
    """,
    """The 2 stamps cells 0 to 2, and the 5 stamps cells 2 to 4. They share cell 2, where they add
    up.""",
    misses={
        "2 2 5 5 5": "Where two stamps overlap, the second does not replace the first.",
        "2 2 2 5 5": "Where two stamps overlap, both count.",
    },
)

there_and_back = Question(
    "shape",
    """
    x = tf.ones([1, 25, 25, 1])
    down = tf.keras.layers.Conv2D(8, 3, strides=2, padding="same")
    up = tf.keras.layers.Conv2DTranspose(1, 3, strides=2, padding="same")
    y = up(down(x))
    """,
    """25 goes down to 13, and so would 26. The second layer sees only the 13, and picks 13 × 2.""",
    misses={
        "1 25 25 1": "The second layer sees only its own input. Can it know that the side was odd?",
        "1 24 24 1": "On the way down, SAME rounds 25 / 2 up.",
    },
)

pixels_into_channels = Question(
    "shape",
    """
    images = tf.ones([1, 6, 8, 3])
    y = tf.nn.space_to_depth(images, block_size=2)
    """,
    """Each side is halved, and each 2×2 block brings 4 pixels of 3 channels into one cell. There
    are 144 numbers before and after.""",
    misses={
        "1 3 4 6": "A block is 2×2, so it holds four pixels, not two.",
        "1 3 4 3": "That would lose three pixels in four, and this op loses nothing.",
    },
)

too_much_output_padding = Question(
    "shape",
    """
    layer = tf.keras.layers.Conv1DTranspose(4, 3, strides=2, padding="same", output_padding=2)
    y = layer(tf.ones([1, 5, 1]))
    """,
    """`output_padding` chooses among the legal sizes, and a stride of 2 has only two of them, 9 and
    10. A length of 11 would convolve to 6, not 5.""",
    misses={"1 11 4": "That is what the formula says. Would a length of 11 convolve back to 5?"},
)


def _up(x: Any, kernel: Any, length: int, stride: int, padding: str) -> tf.Tensor:
    y = tf.nn.conv1d_transpose(
        x[None, :, None], kernel[:, None, None], [1, length, 1], stride, padding
    )
    return y[0, :, 0]


@exercise(
    "Where could this have come from?",
    "warm-up",
    prompt="""
    A convolution made `n` outputs. List, in rising order, every input length that it could have
    had. These are the sizes that its transpose may be asked for.
    """,
    example='3, 3, 2, "VALID"',
    cases=lambda inputs: [
        (*case, padding)
        for case in [(1, 2, 1), (1, 4, 2), (2, 3, 3), (4, 2, 3), (60, 7, 4), *inputs.shapes(3, 3)]
        for padding in ("VALID", "SAME")
    ],
    hints=[
        "The last window starts at `(n - 1) * stride`. How much of it must lie on real cells, "
        "under VALID and under SAME?",
        "From the shortest length, you can add `stride - 1` cells before another window appears.",
    ],
    reasoning="""
    VALID needs the whole of the last window to fit, and SAME only needs the last stride to start
    inside the input. Either way the next `stride - 1` lengths give the same count.
    """,
    mistakes=[
        mistake(
            "same-as-valid",
            "SAME needs only one real cell for its last stride, not a whole kernel.",
            lambda n, k, s, padding: [(n - 1) * s + k + i for i in range(s)],
        ),
        mistake(
            "one-too-many",
            "The last length is one too many: it has room for another window.",
            lambda n, k, s, padding: [
                (n - 1) * s + (1 if padding == "SAME" else k) + i for i in range(s + 1)
            ],
        ),
    ],
)
def legal_lengths(n: int, kernel: int, stride: int, padding: str) -> list[int]:
    """Every length that this convolution turns into n."""
    shortest = (n - 1) * stride + (1 if padding == "SAME" else kernel)
    return list(range(shortest, shortest + stride))


def _blocks(image: Any, kernel: Any) -> tf.Tensor:
    factor = len(kernel)
    shape = [1, image.shape[0] * factor, image.shape[1] * factor, 1]
    y = tf.nn.conv2d_transpose(
        image[None, :, :, None], kernel[:, :, None, None], shape, factor, "VALID"
    )
    return y[0, :, :, 0]


@exercise(
    "Enlarge pixel art",
    "warm-up",
    prompt="""
    Enlarge a grey image so that each pixel becomes a square of `factor` by `factor` copies of
    itself. Choose a kernel and a stride that make a transposed convolution do it.
    """,
    example="tf.constant([[1.0, 2.0]]), 2",
    cases=lambda inputs: [
        (inputs.distinct(2, 3, dtype=tf.float32), 2),
        (inputs.fractions(1, 3), 1),
        (inputs.fractions(*inputs.lengths(2)), 3),
        (inputs.fractions(3, 2, least=-1000, most=1000), 4),
    ],
    rules=[
        using("tf.nn.conv2d_transpose", "Conv2DBackpropInput"),
        without("tf.repeat", "tf.image.resize", ops=["ResizeNearestNeighbor"]),
    ],
    hints=[
        "Each pixel stamps the kernel, times its own value. Which stamp is a square of copies?",
        "The stamps must touch and not overlap, so the stride equals the kernel's side.",
    ],
    reasoning="""
    A kernel of ones copies the pixel, and a stride as long as the kernel lays the copies edge to
    edge. Nearest-neighbour enlarging is thus one of the things that such a layer can learn.
    """,
    mistakes=[
        mistake(
            "averaged",
            "The copies are too faint. Each cell gets one stamp, so there is nothing to average.",
            lambda image, factor: _blocks(image, tf.ones([factor, factor]) / factor**2),
        ),
        mistake(
            "tiled",
            "The whole image is repeated, as by `tf.tile`. Each pixel should repeat in place.",
            lambda image, factor: tf.tile(image, [factor, factor]),
        ),
    ],
)
def enlarge(image: tf.Tensor, factor: int) -> tf.Tensor:
    """(height, width) to (height * factor, width * factor)."""
    height, width = image.shape
    kernel = tf.ones([factor, factor, 1, 1])
    shape = [1, height * factor, width * factor, 1]
    return tf.nn.conv2d_transpose(image[None, :, :, None], kernel, shape, factor, "VALID")[
        0, ..., 0
    ]


def _stamping_cases(inputs: Inputs) -> list[tuple[Any, ...]]:
    return vector_cases(
        inputs, (1, 3, 2), (2, 2, 1), (3, 2, 3), (4, 3, 2), (3, 1, 2), (inputs.number(3, 6), 5, 2)
    )


def _stamped(x: Any, kernel: Any, stride: int, place: Any) -> tf.Tensor:
    cells = tf.range(len(x))[:, None] * stride + tf.range(len(kernel))
    blank = tf.zeros([(len(x) - 1) * stride + len(kernel)])
    return place(blank, tf.reshape(cells, [-1, 1]), tf.reshape(x[:, None] * kernel, [-1]))


@exercise(
    "Stamp by hand",
    "core",
    prompt="""
    Write the VALID transposed convolution of two vectors, at its shortest legal length. Work out
    every stamp's values and every stamp's cells, and `tf.scatter_nd` can put the one into the
    other.
    """,
    example="tf.constant([1.0, 2, 3]), tf.constant([1.0, 10, 100]), 2",
    cases=_stamping_cases,
    rules=[without("tf.nn.conv1d_transpose", ops=["Conv2DBackpropInput"]), NO_LOOP],
    hints=[
        "`x[:, None] * kernel` has one stamp to a row.",
        "Row `i` lands on the cells `i * stride + tf.range(k)`. `tf.scatter_nd` wants each index "
        "in a last axis of length 1, and adds up values that share an index.",
    ],
    reasoning="""
    `cells` is the very matrix of indices that gathers the windows of a forward convolution. There
    we gathered, multiplied and summed; here we multiply and scatter. Scatter is the transpose of
    gather.
    """,
    mistakes=[
        mistake(
            "overwrites",
            "Where stamps overlap, the later one replaces the earlier. They should add up.",
            lambda x, kernel, s: _stamped(x, kernel, s, tf.tensor_scatter_nd_update),
        ),
        mistake(
            "flipped-kernel",
            "The stamps are reversed. Each is the kernel as it is written.",
            lambda x, kernel, s: _stamped(x, kernel[::-1], s, tf.tensor_scatter_nd_add),
        ),
        mistake(
            "no-stride",
            "The stamps are one cell apart. They should be `stride` apart.",
            lambda x, kernel, s: _stamped(x, kernel, 1, tf.tensor_scatter_nd_add),
        ),
    ],
)
def stamp(x: tf.Tensor, kernel: tf.Tensor, stride: int) -> tf.Tensor:
    """The VALID transposed convolution of two vectors."""
    cells = tf.range(len(x))[:, None] * stride + tf.range(len(kernel))
    length = (len(x) - 1) * stride + len(kernel)
    return tf.scatter_nd(cells[..., None], x[:, None] * kernel, [length])


def _blended(x: Any, kernel: list[float], padding: str) -> tf.Tensor:
    length = 2 * len(x) + (1 if padding == "VALID" else -1)
    return _up(x, tf.constant(kernel), length, 2, padding)


@exercise(
    "Fill in the midpoints",
    "core",
    prompt="""
    Double a signal's rate: keep every sample, and put the mean of each two neighbours between
    them. One transposed convolution does it, with the right kernel and the right size. Use only
    TensorFlow's ops, and not NumPy.
    """,
    example="tf.constant([2.0, 4.0, 10.0])",
    cases=lambda inputs: [
        (inputs.floats(1),),
        (2 * inputs.floats(2, least=1),),
        (inputs.fractions(4),),
        (inputs.fractions(7, least=-1000, most=1000),),
    ],
    observe=with_gradients,
    rules=[NO_LOOP],
    hints=[
        "Each sample gives all of itself to one cell, and half of itself to the cell on each side.",
        "The stamps cover `2 * n + 1` cells, and you want all but the two outermost. Which padding "
        "crops?",
    ],
    reasoning="""
    With the kernel `[0.5, 1, 0.5]` and stride 2, neighbouring stamps overlap in one cell, where
    their halves make a mean. The weights that land on each cell add up to 1, so this kernel makes
    no checkerboard although 2 does not divide 3. SAME at length `2 * n - 1` crops one cell from
    each end.
    """,
    mistakes=[
        mistake(
            "not-cropped",
            "Half a sample hangs off each end. Crop those two cells.",
            lambda x: _blended(x, [0.5, 1.0, 0.5], "VALID"),
        ),
        mistake(
            "sums-neighbours",
            "The midpoints hold the sum of their neighbours. Each should give only half.",
            lambda x: _blended(x, [1.0, 1.0, 1.0], "SAME"),
        ),
        mistake(
            "one-cell-late",
            "SAME at length `2 * n` crops only the end, so everything is one cell late.",
            lambda x: _up(x, tf.constant([0.5, 1.0, 0.5]), 2 * len(x), 2, "SAME"),
        ),
    ],
)
def midpoints(x: tf.Tensor) -> tf.Tensor:
    """n samples to 2 * n - 1, by straight lines between them."""
    kernel = tf.constant([0.5, 1.0, 0.5])[:, None, None]
    return tf.nn.conv1d_transpose(x[None, :, None], kernel, [1, 2 * len(x) - 1, 1], 2, "SAME")[
        0, :, 0
    ]


@exercise(
    "Cut an image into tokens",
    "core",
    prompt="""
    A vision transformer reads an image as a sequence. Cut each image into squares of `size` by
    `size` pixels, left to right and then down, and flatten each square into one vector. The sides
    are multiples of `size`, which is 2 or more.
    """,
    example="tf.reshape(tf.range(8), [1, 2, 4, 1]), 2",
    cases=lambda inputs: [
        (inputs.distinct(1, 4, 6, 1), 2),
        (inputs.distinct(2, 2, 4, 3), 2),
        (inputs.distinct(1, 6, 3, 2, least=-9, dtype=tf.float32) / 8, 3),
    ],
    rules=[NO_LOOP],
    hints=[
        "One op of this chapter already puts each square's pixels into the last axis.",
        "What is left is to merge the two axes that count the squares into one.",
    ],
    reasoning="""
    `space_to_depth` does the moving, and the reshape only merges two neighbouring axes, which moves
    nothing. A reshape alone has the right shape and the wrong contents: strips, not squares.
    """,
    mistakes=[
        mistake(
            "strips",
            "A reshape alone cuts the rows into strips. A square takes pixels from several rows.",
            lambda images, size: tf.reshape(images, [len(images), -1, size**2 * images.shape[3]]),
        ),
        mistake(
            "still-a-grid",
            "The squares are right, but still in a grid. Merge its two axes into one sequence.",
            tf.nn.space_to_depth,
        ),
    ],
)
def to_tokens(images: tf.Tensor, size: int) -> tf.Tensor:
    """(batch, height, width, channels) to (batch, squares, size * size * channels)."""
    grid = tf.nn.space_to_depth(images, size)
    batch, rows, columns, depth = grid.shape
    return tf.reshape(grid, [batch, rows * columns, depth])


def _skip_cases(inputs: Inputs) -> list[tuple[Any, ...]]:
    cases = []
    for height, width in [(2, 4), (3, 4), (4, 5), (5, 3), inputs.lengths(2, 5)]:
        deep, up, kept = inputs.lengths(3, 1) if height > 3 else (1, 1, 1)
        small = inputs.floats(1, -(-height // 2), -(-width // 2), deep, least=1, most=3)
        kernel = inputs.floats(3, 3, up, deep, least=0, most=2)
        cases.append((small, inputs.floats(1, height, width, kept), kernel))
    for window in [(4, 2), (2, 5)]:
        kernel = inputs.fractions(*window, 2, 3)
        cases.append((inputs.fractions(2, 3, 4, 3), inputs.fractions(2, 5, 8, 1), kernel))
    return cases


def _doubled(small: Any, kernel: Any) -> tf.Tensor:
    _, height, width, _ = small.shape
    shape = [1, 2 * height, 2 * width, kernel.shape[2]]
    return tf.nn.conv2d_transpose(small, kernel, shape, 2, "SAME")


def _fitted(small: Any, skip: Any, kernel: Any) -> tf.Tensor:
    return tf.nn.conv2d_transpose(small, kernel, [*skip.shape[:3], kernel.shape[2]], 2, "SAME")


@exercise(
    "Join a U-Net's skip connection",
    "hard",
    prompt="""
    A U-Net halves a feature map `skip` with a SAME convolution of stride 2, works on it, and gets
    `small`. On the way back up it enlarges `small` with the transpose of such a convolution, and
    joins the result to `skip` along the channels, the enlarged channels first. Write that step so
    that it works for odd and even sides alike. `kernel` is ready for `tf.nn.conv2d_transpose`.
    """,
    example="tf.ones([1, 2, 2, 1]), tf.zeros([1, 3, 4, 1]), tf.ones([3, 3, 1, 1])",
    cases=_skip_cases,
    hints=[
        "`small` cannot tell you whether a side was odd. Another argument can.",
        "The last entry of `output_shape` is the kernel's `out` axis, which for a transposed "
        "convolution is axis 2.",
    ],
    reasoning="""
    The size that the stride threw away is still there in `skip`, so read it from there. Doubling
    and then cropping the end gives the right shape, but on an odd side SAME crops one cell from
    *each* end: every feature would sit one pixel away from its partner in `skip`.
    """,
    mistakes=[
        mistake(
            "doubles-size",
            "Doubling works only for even sides. Take the height and width from `skip`.",
            lambda small, skip, kernel: tf.concat([_doubled(small, kernel), skip], -1),
        ),
        mistake(
            "crops-end",
            "Doubling and cropping the end shifts an odd side by a pixel. Ask for the size itself.",
            lambda small, skip, kernel: tf.concat(
                [_doubled(small, kernel)[:, : skip.shape[1], : skip.shape[2]], skip], -1
            ),
        ),
        mistake(
            "skip-first",
            "The channels of `skip` come first. The enlarged ones should.",
            lambda small, skip, kernel: tf.concat([skip, _fitted(small, skip, kernel)], -1),
        ),
    ],
)
def join_skip(small: tf.Tensor, skip: tf.Tensor, kernel: tf.Tensor) -> tf.Tensor:
    """`small`, enlarged to the sides of `skip`, with `skip` as further channels."""
    batch, height, width, _ = skip.shape
    shape = [batch, height, width, kernel.shape[2]]
    enlarged = tf.nn.conv2d_transpose(small, kernel, shape, strides=2, padding="SAME")
    return tf.concat([enlarged, skip], axis=-1)


def _spread_conv(x: Any, kernel: Any, stride: int, rim: int, trailing: bool = False) -> tf.Tensor:
    spread = tf.reshape(tf.pad(x[:, None], [[0, 0], [0, stride - 1]]), [-1])
    kept = spread if trailing else spread[: (len(x) - 1) * stride + 1]
    padded = tf.pad(kept, [[rim, rim]])[None, :, None]
    return tf.nn.conv1d(padded, kernel[:, None, None], 1, "VALID")[0, :, 0]


@exercise(
    "A transposed convolution from an ordinary one",
    "hard",
    prompt="""
    This op is also called a *fractionally strided* convolution. Find out why: get the same result
    as in "Stamp by hand" from an ordinary convolution with stride 1, on an input that you have
    spread out with zeros.
    """,
    example="tf.constant([1.0, 2, 3]), tf.constant([1.0, 10, 100]), 2",
    cases=_stamping_cases,
    rules=[
        using("tf.nn.conv1d", "Conv2D"),
        without(
            "tf.nn.conv1d_transpose", "tf.scatter_nd", ops=["Conv2DBackpropInput", "ScatterNd"]
        ),
        NO_LOOP,
    ],
    hints=[
        "Put `stride - 1` zeros between the samples: make `x` a column, pad it on the right, and "
        "flatten it.",
        "Pad both ends so that the first window just touches the first sample.",
        "Slide `[1, 10, 100]` over `[0, 0, 1, 0, 0]`. In what order do the weights come out?",
    ],
    reasoning="""
    A window that slides over a lone sample meets it with its last weight first, so it draws the
    kernel backwards; reversing the kernel puts that right. On the spread input, one step of the
    window is `1 / stride` of a step between samples, which gives the op its other name.
    """,
    mistakes=[
        mistake(
            "unflipped-kernel",
            "Each stamp is backwards. A sliding window reverses its kernel, so reverse it first.",
            lambda x, kernel, s: _spread_conv(x, kernel, s, len(kernel) - 1),
        ),
        mistake(
            "trailing-zeros",
            "There are extra zeros at the end. Zeros go between the samples, not after the last.",
            lambda x, kernel, s: _spread_conv(x, kernel[::-1], s, len(kernel) - 1, trailing=True),
        ),
    ],
)
def spread_and_convolve(x: tf.Tensor, kernel: tf.Tensor, stride: int) -> tf.Tensor:
    """The VALID transposed convolution of two vectors."""
    spread = tf.reshape(tf.pad(x[:, None], [[0, 0], [0, stride - 1]]), [-1])
    spread = spread[: (len(x) - 1) * stride + 1]
    padded = tf.pad(spread, [[len(kernel) - 1, len(kernel) - 1]])
    return tf.nn.conv1d(padded[None, :, None], kernel[::-1, None, None], 1, "VALID")[0, :, 0]


@exercise(
    "All of Part III: down and up again",
    "hard",
    prompt="""
    `images` is a batch, and `kernel` is `(size, size, channels, filters)`, with an odd size. Pad
    the height and the width by `size // 2` on every side, with a mirror that does not repeat the
    edge. Apply a VALID convolution with the `stride`. Then apply the transpose of that same
    convolution, and cut the padding off again. The result has the shape of `images`, whatever that
    is.
    """,
    example="tf.ones([1, 2, 3, 1]), tf.ones([3, 3, 1, 1]), 2",
    cases=lambda inputs: [
        (inputs.floats(*shape), inputs.floats(size, size, shape[3], filters, most=3), stride)
        for shape, size, filters, stride in [
            ((1, 3, 4, 1), 3, 2, 2),
            ((2, 5, 4, 2), 5, 1, 3),
            ((1, 2, 3, 2), 1, 3, 1),
        ]
    ],
    hints=[
        'The mirror is `"REFLECT"`. Leave the batch and the channels unpadded.',
        "The transposed convolution takes the same kernel, and the *padded* shape as its output.",
        "Slice from the margin for `height` rows. A slice to `-margin` is empty for a margin of 0.",
    ],
    reasoning="""
    This is an autoencoder in small. The stride loses the exact size, so the transposed convolution
    must be told it. Keeping the padded shape is easier than working it out again.
    """,
    mistakes=[
        mistake(
            "repeats-the-edge",
            'This mirror repeats the edge. Use `"REFLECT"`.',
            Change('"REFLECT"', '"SYMMETRIC"'),
        ),
        mistake(
            "cuts-the-end",
            "You cut all the padding from the end. Half of it is at the start.",
            Change("margin : margin + height, margin : margin + width", ":height, :width"),
        ),
    ],
)
def down_and_up(images: tf.Tensor, kernel: tf.Tensor, stride: int) -> tf.Tensor:
    """A batch of the same shape as `images`."""
    _, height, width, _ = images.shape
    margin = len(kernel) // 2
    padded = tf.pad(images, [[0, 0], [margin, margin], [margin, margin], [0, 0]], "REFLECT")
    small = tf.nn.conv2d(padded, kernel, stride, "VALID")
    large = tf.nn.conv2d_transpose(small, kernel, padded.shape, stride, "VALID")
    return large[:, margin : margin + height, margin : margin + width]
