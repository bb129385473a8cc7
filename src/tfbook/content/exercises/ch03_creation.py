"""Exercises and questions of chapter 3, Creating tensors."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP

constant_with_too_few = Question(
    "value",
    "y = tf.constant([1, 2], shape=[2, 2])",
    """The shape has four cells and the list has two values. `tf.constant` takes either one value
    for each cell or one value for them all, and nothing in between.""",
    misses={
        "1 2 1 2": "A fair guess, but `tf.constant` never repeats a row.",
        "1 2 2 2": "TensorFlow 1 repeated the last value like that. TensorFlow 2 does not.",
        "1 2 0 0": "`tf.constant` does not make up values that you left out.",
    },
)

range_with_a_decimal_step = Question(
    "shape",
    "y = tf.range(1.0, 1.7, 0.1)",
    """On paper there are seven values, from 1.0 to 1.6. In float32, the limit is slightly more than
    seven steps away, so an eighth value is made, and it prints as 1.7.""",
    misses={
        "7": "That is right on paper. But are 1.7 and 0.1 exact in float32?",
        "6": "The start is included too. And are 1.7 and 0.1 exact in float32?",
    },
)

linspace_fence_posts = Question(
    "value",
    "y = tf.linspace(0.0, 12.0, 4)",
    "Four points that include both ends have three gaps between them, and 12 / 3 is 4.",
    misses={
        "0 3 6 9": "There are four points, but the last should be `stop` itself.",
        "0 3 6 9 12": "That is four gaps and five points. The 4 counts the points.",
        "0 4 8": "That is `tf.range` with a step of 4. Here the 4 counts the points.",
    },
)

meshgrid_default_shape = Question(
    "shape",
    "x, y = tf.meshgrid([1, 2, 3, 4], [10, 20, 30])",
    """Both results have the shape of the whole grid. The first argument runs across and the second
    runs down, so there are 3 rows of 4.""",
    misses={
        "4 3": "That is the order of the arguments. But the first runs across, as x does.",
        "3": "`y` has a cell for every point of the grid, not only for every row.",
    },
)


@exercise(
    "Mark everything as missing",
    "warm-up",
    prompt="""
    Before any readings arrive, their table should say "missing" everywhere. Return a tensor full of
    -1, with the shape and the dtype of `readings`. That dtype may be any float or signed integer,
    and the cells may hold anything, even infinity.
    """,
    example="tf.constant([[0.5, 0.0, 2.5], [1.0, 3.0, 4.5]])",
    cases=lambda inputs: [
        (tf.constant([1.5, float("inf"), -2.0], tf.float16),),
        (tf.constant([0, -128, 127], tf.int8),),
        *[
            (inputs.ints(*inputs.lengths(rank), least=-4, dtype=dtype),)
            for rank, dtype in [(1, tf.int32), (2, tf.float64), (3, tf.int64), (0, tf.float32)]
        ],
    ],
    hints=[
        "Which functions copy the dtype of a tensor as well as its shape?",
        "Arithmetic with a plain Python number keeps a tensor's dtype.",
    ],
    reasoning="""
    `tf.ones_like` matches both the shape and the dtype, and the minus sign changes neither.
    `tf.fill(readings.shape, tf.cast(-1, readings.dtype))` says the same at greater length.
    """,
    mistakes=[
        mistake(
            "always-int32",
            "The result is always int32. Its dtype should follow that of `readings`.",
            lambda readings: tf.fill(readings.shape, -1),
        ),
        mistake(
            "always-float32",
            "The result is always float32. Its dtype should follow that of `readings`.",
            lambda readings: -tf.ones(readings.shape),
        ),
        mistake(
            "from-zeros",
            "Every cell is 0, and zero times anything stays 0. Start from ones, or subtract.",
            lambda readings: tf.zeros_like(readings) * -1,
        ),
        mistake(
            "keeps-infinity",
            "Infinity times 0, or minus itself, is not 0. Start from a new tensor of zeros or "
            "ones.",
            lambda readings: readings * 0 - 1,
        ),
    ],
)
def all_missing(readings: tf.Tensor) -> tf.Tensor:
    """-1 everywhere, in the shape and dtype of `readings`."""
    return -tf.ones_like(readings)


@exercise(
    "Plan when to save",
    "warm-up",
    prompt="""
    A long job has `total` steps, numbered from 1, and saves its work after each `every` steps.
    Return the numbers of the steps at which it saves, as an int32 vector. The last step counts if
    it falls on a save. If the job is too short to save at all, the vector is empty.
    """,
    example="12, 4",
    cases=lambda inputs: [
        (10, 4),
        (2, 5),
        (3, 1),
        (5, 5),
        (11, 4),
        (1, 2),
        (100_000, 25_000),
        *[(inputs.number(10, 30), inputs.number(3, 7)) for _ in range(3)],
    ],
    hints=[
        "`tf.range` stops before its limit, and raises an error if it starts beyond it.",
        "The job saves `total // every` times. Count the saves from 1, then scale.",
    ],
    reasoning="""
    Counting the saves and scaling afterwards needs no special case. With no saves it is
    `tf.range(1, 1)`, which is empty. The direct `tf.range(every, total + 1, every)` fails when its
    start is beyond its limit.
    """,
    mistakes=[
        mistake(
            "short-job",
            "In a short job the range starts beyond its limit, which is an error. Return no steps.",
            lambda total, every: tf.range(every, total + 1, every),
        ),
        mistake(
            "no-last-step",
            "The range leaves out the last step, and is an error for a job too short to save.",
            lambda total, every: tf.range(every, total, every),
        ),
        mistake(
            "saves-at-zero",
            "There is a save at step 0, before any work is done. The first is at `every`.",
            lambda total, every: tf.range(0, total + 1, every),
        ),
    ],
)
def steps_to_save(total: int, every: int) -> tf.Tensor:
    """The multiples of `every`, from `every` up to and including `total`."""
    return every * tf.range(1, total // every + 1)


@exercise(
    "Find the middles of the bins",
    "core",
    prompt="""
    A histogram cuts the interval from `low` to `high`, both decimals, into `count` bins of equal
    width. Each bar is drawn at the middle of its bin. Return those middles in rising order, as a
    float32 vector. There may be only one bin.
    """,
    example="0.0, 8.0, 4",
    cases=lambda inputs: [
        (1.0, 1.7, 7),
        (2.0, 5.0, 1),
        (-7.5, -2.25, 3),
        (0.0, 0.01, 6),
        (100.0, 1000.0, 49),
        *[(inputs.number(-3, 0) / 2, inputs.number(1, 6) / 2, n) for n in inputs.lengths(3)],
    ],
    rules=[NO_LOOP],
    hints=[
        "Work out the width of one bin. How far from `low` is the first middle?",
        "Bin number `i`, counting from 0, has its middle `i + 0.5` widths above `low`.",
    ],
    reasoning="""
    The count is known, so it should set the length, and not be left to a decimal step. Here we
    count in whole numbers and scale. `tf.linspace(low + width / 2, high - width / 2, count)` is
    just as good.
    """,
    mistakes=[
        mistake(
            "end-to-end",
            "Your points run from end to end. The first middle is half a bin above `low`.",
            lambda low, high, count: tf.linspace(low, high, count),
        ),
        mistake(
            "edges",
            "Those are the edges of the bins, of which there is one more. Return the middles.",
            lambda low, high, count: tf.linspace(low, high, count + 1),
        ),
        mistake(
            "left-edges",
            "Those are the left edges of the bins. Move each by half a width.",
            lambda low, high, count: tf.linspace(low, high, count + 1)[:-1],
        ),
    ],
)
def bin_middles(low: float, high: float, count: int) -> tf.Tensor:
    """The middle of each of `count` equal bins."""
    width = (high - low) / count
    return low + width * (tf.range(count, dtype=tf.float32) + 0.5)


def _indices(rows: int, columns: int) -> Any:
    return tf.meshgrid(tf.range(rows), tf.range(columns), indexing="ij")


def _board(rows: int, columns: int, square: int) -> tf.Tensor:
    row, column = _indices(rows, columns)
    return (row // square + column // square) % 2


@exercise(
    "Draw a chessboard",
    "core",
    prompt="""
    A chessboard is a good test image, because any blur or shift shows at once. Return one as an
    int32 tensor of 0s and 1s with the shape `(rows, columns)`. Each square is `square` cells wide
    and high, and the one at the top left holds 0. Squares at the far edges may be cut short.
    """,
    example="4, 6, 2",
    cases=lambda inputs: [
        (2, 3, 1),
        (5, 7, 3),
        (1, 4, 1),
        (2, 3, 4),
        (11, 9, 4),
        *[(*shape, inputs.number(1, 3)) for shape in inputs.shapes(2, 3, 3)],
    ],
    rules=[NO_LOOP],
    hints=[
        'Get every cell\'s row and column from `tf.meshgrid`, with `indexing="ij"`.',
        "`row // square` says which row of squares a cell is in.",
        "One step to the next square, across or down, turns an even sum into an odd one.",
    ],
    reasoning="""
    Ask what one cell would need to know to choose its colour: which square it is in, down and
    across. Write that rule for a single cell, and the grid applies it to all of them.
    """,
    mistakes=[
        mistake(
            "xy-indexing",
            'The board is on its side. Give `tf.meshgrid` the rows first, with `indexing="ij"`.',
            lambda rows, columns, square: _board(columns, rows, square),
        ),
        mistake(
            "single-cells",
            "Each square is a single cell. It should be `square` cells wide and high.",
            lambda rows, columns, square: _board(rows, columns, 1),
        ),
        mistake(
            "stripes",
            "Those are diagonal stripes. Divide the row and the column separately, then add.",
            lambda rows, columns, square: sum(_indices(rows, columns)) // square % 2,
        ),
        mistake(
            "colours-swapped",
            "The colours are swapped. The square at the top left should hold 0.",
            lambda rows, columns, square: 1 - _board(rows, columns, square),
        ),
    ],
)
def draw_chessboard(rows: int, columns: int, square: int) -> tf.Tensor:
    """A (rows, columns) board of 0s and 1s."""
    row, column = tf.meshgrid(tf.range(rows), tf.range(columns), indexing="ij")
    return (row // square + column // square) % 2


def _band(length: int, least: int, most: int) -> tf.Tensor:
    row, column = _indices(length, length)
    return (row - column >= least) & (row - column <= most)


@exercise(
    "Look back a little way",
    "core",
    prompt="""
    To save work on long texts, some language models let each word look at only the last `window`
    words, counting itself. Return the boolean mask of shape `(length, length)` whose cell `[i, j]`
    is `True` if word `i` may look at word `j`. `window` is at least 1, and may exceed `length`.
    """,
    example="4, 2",
    cases=lambda inputs: [
        (3, 1),
        (3, 5),
        (1, 1),
        (4, 4),
        (9, 6),
        *[(length, inputs.number(2, 3)) for length in inputs.lengths(3, 4)],
    ],
    rules=[NO_LOOP],
    hints=[
        "With a grid of indices, `i - j` says how many words back `j` lies from `i`.",
        "That distance has a lower limit and an upper one. Join two comparisons with `&`.",
    ],
    reasoning="""
    The distance back is 0 on the diagonal, and negative for the future. The allowed distances are 0
    to `window - 1`, which is `window` of them. Because the grid is square, forgetting `"ij"` would
    raise no error. It would let every word see the future instead.
    """,
    mistakes=[
        mistake(
            "sees-future",
            "Each word sees the future, not the past. Are your rows and columns swapped?",
            lambda length, window: _band(length, 1 - window, 0),
        ),
        mistake(
            "window-too-long",
            "Each word sees one word too many. The window includes the word itself.",
            lambda length, window: _band(length, 0, window),
        ),
        mistake(
            "future-visible",
            "The far past is hidden, but the whole future is visible. Hide the cells where j > i.",
            lambda length, window: _band(length, -length, window - 1),
        ),
    ],
)
def look_back_mask(length: int, window: int) -> tf.Tensor:
    """Which words each word may look at."""
    i, j = tf.meshgrid(tf.range(length), tf.range(length), indexing="ij")
    return (j <= i) & (i - j < window)


def _blended(corners: Any, down: Any, across: Any) -> tf.Tensor:
    sides = corners[0] + down[:, None] * (corners[1] - corners[0])
    return sides[:, :1] + across * (sides[:, 1:] - sides[:, :1])


def _to_one(count: int) -> tf.Tensor:
    return tf.linspace(0.0, 1.0, count)


def _short_of_one(count: int) -> tf.Tensor:
    return tf.range(count, dtype=tf.float32) / count


@exercise(
    "Blend four corners",
    "hard",
    prompt="""
    Enlarge a float32 image of shape `(2, 2)` to `(height, width)`, both at least 2. The four values
    of `corners` stay in the four corners. In between, every row and every column changes in even
    steps from one of its ends to the other. Return float32.
    """,
    example="tf.constant([[1.0, 4.0], [5.0, 14.0]]), 3, 4",
    cases=lambda inputs: [
        (tf.constant([[-1.5, 2.25], [0.125, -3.0]]), 2, 2),
        (tf.constant([[0.0, 300.0], [1000.0, 0.0]]), 7, 3),
        *[(inputs.fractions(2, 2), *shape) for shape in inputs.shapes(2, 3)],
    ],
    rules=[NO_LOOP],
    hints=[
        "Make a grid that says how far down and how far across each cell is, from 0 to 1.",
        "The value a share `t` of the way from `a` to `b` is `a + t * (b - a)`.",
        "Blend across the top two corners, and across the bottom two. Then blend those downwards.",
    ],
    reasoning="""
    `tf.linspace` includes both ends, which puts the corners exactly in place. Two blends across and
    one down make *bilinear interpolation*, the usual way to resize an image. Since the ends of a
    linspace can be vectors, there is also a way with three calls of it and no grid.
    """,
    mistakes=[
        mistake(
            "stops-short",
            "The blend stops short of the far corners. The shares should reach 1 in the last cell.",
            lambda corners, height, width: _blended(
                corners, _short_of_one(height), _short_of_one(width)
            ),
        ),
        mistake(
            "corners-swapped",
            "The top right and bottom left corners have changed places. The first index is the "
            "row.",
            lambda corners, height, width: _blended(
                tf.transpose(corners), _to_one(height), _to_one(width)
            ),
        ),
        mistake(
            "xy-indexing",
            "The shape is (width, height). With the rows first, `tf.meshgrid` needs "
            '`indexing="ij"`.',
            lambda corners, height, width: tf.transpose(
                _blended(corners, _to_one(height), _to_one(width))
            ),
        ),
    ],
)
def blend_corners(corners: tf.Tensor, height: int, width: int) -> tf.Tensor:
    """A (height, width) image that fades evenly between four corner values."""
    down, across = tf.meshgrid(
        tf.linspace(0.0, 1.0, height), tf.linspace(0.0, 1.0, width), indexing="ij"
    )
    top = corners[0, 0] + across * (corners[0, 1] - corners[0, 0])
    bottom = corners[1, 0] + across * (corners[1, 1] - corners[1, 0])
    return top + down * (bottom - top)
