"""Exercises and questions of chapter 10, Broadcasting."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP, without

three_axes_meet_two = Question(
    "shape",
    "y = tf.ones([2, 5, 3]) + tf.ones([5, 1])",
    """From the right: 1 stretches to 3, and 5 equals 5. The second shape has run out, so it gets a
    1, which stretches to 2.""",
    misses={
        "error": "Line them up from the right, not the left. The 5 then lies under the 5.",
        "2 5 1": "A length of 1 stretches to match the other. It never shrinks the other.",
        "5 3": "The result has as many axes as the longer shape.",
    },
)

one_value_for_each_row = Question(
    "shape",
    """
    cups = tf.ones([3, 4])  # shops, drinks
    free = tf.ones([3])     # shops
    y = cups - free
    """,
    "Lined up from the right, the 3 lies under the 4. They differ, and neither is 1.",
    misses={
        "3 4": "That is what we want. But line the shapes up from the right: what meets the 4?",
        "3 3": "Broadcasting never shortens an axis. What must be true of two lengths that meet?",
    },
)

column_meets_row = Question(
    "value",
    """
    column = tf.constant([[10],
                          [20]])
    y = column + tf.constant([1, 2, 3])
    """,
    """The shapes line up as `(2, 1)` and `(1, 3)`. Each 1 stretches, so `y` has the shape `(2, 3)`.
    Its first row is 10 plus each of the three, and its second is 20 plus each.""",
    misses={
        "error": "The 2 and the 3 never meet. From the right, the 3 lies under a 1.",
        "11 21 12 22 13 23": "The right sums, but the column has two rows, and so has `y`.",
    },
)

column_minus_vector = Question(
    "shape",
    """
    predicted = tf.zeros([4, 1])
    minutes = tf.zeros([4])
    y = predicted - minutes
    """,
    """The shape `(4,)` is filled out to `(1, 4)`. Against `(4, 1)`, each side has a 1 where the
    other has a 4, so both stretch.""",
    misses={
        "4": "That is what the loss assumes. But broadcasting never removes an axis.",
        "4 1": "The two 4s do not meet. From the right, the vector's 4 lies under the 1.",
        "error": "If only it were. In each position, one of the two lengths is 1.",
    },
)


@exercise(
    "Dim each picture",
    "warm-up",
    prompt="""
    To teach a model that light does not matter, we show it each picture at another brightness.
    `pictures` is a batch of grey pictures, of shape `(batch, height, width)`. Multiply each by its
    own number from the vector `gains`.
    """,
    example="tf.constant([[[2.0, 4, 6]], [[2, 4, 6]]]), tf.constant([1.0, 0.5])",
    cases=lambda inputs: [
        *[
            (inputs.floats(*shape, least=1), inputs.distinct(shape[0], dtype=tf.float32) / 4)
            for shape in [(2, 2, 2), *inputs.shapes(3, 3), (1, 2, 3)]
        ],
        (inputs.fractions(3, 2, 2, least=150, most=255), tf.constant([2.5, 0.0, 0.3])),
        (inputs.fractions(2, 4, 1, least=-1, most=1), tf.constant([0.7, 1.1])),
    ],
    rules=[NO_LOOP],
    hints=[
        "A gain depends on the picture, and not on the row or the column.",
        "So `gains` needs the shape `(batch, 1, 1)`.",
    ],
    reasoning="""
    Shapes line up from the right, so reaching axis 0 takes a 1 for every axis after it. Each gain
    then stretches over a whole picture.
    """,
    mistakes=[
        mistake(
            "meets-columns",
            "A plain vector meets the last axis, the columns. Aim it at axis 0.",
            lambda pictures, gains: pictures * gains,
        ),
        mistake(
            "meets-rows",
            "With one new axis, the gains meet the rows. They need a second, to reach the batch.",
            lambda pictures, gains: pictures * gains[:, None],
        ),
        mistake(
            "first-gain",
            "Every picture got the first gain. Each should get its own.",
            lambda pictures, gains: pictures * gains[0],
        ),
    ],
)
def dim_each_picture(pictures: tf.Tensor, gains: tf.Tensor) -> tf.Tensor:
    """The batch, with picture i multiplied by gains[i]."""
    return pictures * gains[:, tf.newaxis, tf.newaxis]


def _timetables(inputs: Inputs) -> list[tuple[Any, ...]]:
    cases = [
        (inputs.distinct(trains) * 7, inputs.distinct(buses) * 10, inputs.distinct(buses))
        for trains, buses in [*inputs.shapes(2, 3), (3, 3), (1, 2)]
    ]
    just_in_time = ([10, 11], [15, 15, 15], [4, 5, 6])
    no_walk_and_long_waits = ([600, 0, 1430], [1439, 600, 5], [9, 0, 6])
    return [*cases, *[tuple(map(tf.constant, c)) for c in (just_in_time, no_walk_and_long_waits)]]


@exercise(
    "Catch a connection",
    "warm-up",
    prompt="""
    Trains reach a station at the minutes in `trains`, and buses leave at the minutes in `buses`.
    Each bus has its own stop, and `walks` says how many minutes it takes to get there. Make a
    boolean table, with a row for each train and a column for each bus, of the connections that can
    be made. To reach the stop in the very minute that the bus leaves is enough.
    """,
    example="tf.constant([10, 25]), tf.constant([15, 30, 45]), tf.constant([5, 8, 2])",
    cases=_timetables,
    rules=[NO_LOOP],
    hints=[
        "Say of each of the three vectors whether it depends on the train or on the bus.",
        "Only `trains` runs down the table, so only it becomes a column: `(trains, 1)`.",
    ],
    reasoning="""
    Give each vector the axis that it depends on. A walk belongs to a bus, although it is added to a
    train's time, so `walks` stays a vector and meets the last axis. The sum is already a table, and
    the comparison broadcasts `buses` along its rows.
    """,
    mistakes=[
        mistake(
            "cell-by-cell",
            "Vectors meet cell by cell. For every pair, `trains` must be a column.",
            lambda trains, buses, walks: trains + walks <= buses,
        ),
        mistake(
            "walk-on-trains",
            "A walk belongs to a bus, and not to a train. Make the column first, and then add.",
            lambda trains, buses, walks: (trains + walks)[:, None] <= buses,
        ),
        mistake(
            "transposed",
            "The table has a row for each bus. It is `trains` that must be the column.",
            lambda trains, buses, walks: trains <= (buses - walks)[:, None],
        ),
        mistake(
            "strict-comparison",
            "Whoever reaches the stop just as the bus leaves still catches it. Use `<=`.",
            lambda trains, buses, walks: trains[:, None] + walks < buses,
        ),
    ],
)
def catch_connections(trains: tf.Tensor, buses: tf.Tensor, walks: tf.Tensor) -> tf.Tensor:
    """The (trains, buses) table of which connections can be made."""
    return trains[:, tf.newaxis] + walks <= buses


def _answers(inputs: Inputs) -> list[tuple[Any, ...]]:
    shapes = [([n, 1], [n]) for n in inputs.lengths(2, 3)]
    shapes += [([4], [4, 1]), ([3, 1], [3, 1]), ([5], [5]), ([1, 1], [1])]
    cases = [(inputs.distinct(*a), inputs.distinct(*b)) for a, b in shapes]
    by_class = tf.range(400) // 100
    return [
        *cases,
        (tf.constant([[1], [2], [3], [3]]), tf.constant([1, 2, 3, 0])),
        (tf.constant([0, 0, -1, 256, 7]), tf.constant([[0], [0], [1], [0], [7]])),
        (tf.constant([[1], [0], [1]]), tf.constant([[0], [1], [0]])),
        (tf.minimum(by_class, 2)[:, None], by_class),
    ]


def _matches(guesses: Any, labels: Any) -> tf.Tensor:
    return tf.reduce_sum(tf.cast(guesses == labels, tf.int32))


@exercise(
    "Count the right answers",
    "core",
    prompt="""
    A colleague reports that a model got 340 answers right, out of 100. Write a count that can be
    trusted. `guesses` and `labels` each hold `n` whole numbers, and **each may have the shape
    `(n,)` or `(n, 1)`**. Return how many guesses equal their own label, as an `int32` scalar.
    `tf.reduce_sum(x)` adds up every cell of `x`.
    """,
    example="tf.constant([[2], [0], [2]]), tf.constant([2, 2, 2])",
    cases=_answers,
    hints=[
        "Bring both tensors to the same shape before you compare them.",
        "`tf.reshape(x, [-1])` gives a vector from either shape.",
        "Booleans cannot be added. Cast them to `tf.int32`.",
    ],
    reasoning="""
    Your colleague compared a column with a vector, and so counted every pair of a guess and a label
    that happened to agree. Flattening both leaves nothing to stretch. It is safe here because each
    tensor has just one value for each example.
    """,
    mistakes=[
        mistake(
            "column-against-vector",
            "That is your colleague's bug: a column against a vector compares every pair.",
            _matches,
        ),
        mistake(
            "labels-not-flat",
            "The guesses are flat, but the labels may be a column too. Flatten both.",
            lambda guesses, labels: _matches(tf.reshape(guesses, [-1]), labels),
        ),
        mistake(
            "guesses-not-flat",
            "The labels are flat, but the guesses may be a column too. Flatten both.",
            lambda guesses, labels: _matches(guesses, tf.reshape(labels, [-1])),
        ),
    ],
)
def count_right_answers(guesses: tf.Tensor, labels: tf.Tensor) -> tf.Tensor:
    """How many of the n guesses are right."""
    right = tf.reshape(guesses, [-1]) == tf.reshape(labels, [-1])
    return tf.reduce_sum(tf.cast(right, tf.int32))


@exercise(
    "Build one-hot rows yourself",
    "core",
    prompt="""
    Turn `labels` into one-hot rows of `float32`, on a new last axis of length `depth`. `labels` is
    an `int32` tensor of **any rank**: a single label, a batch of them, or a batch of sentences.
    Every label is in range.
    """,
    example="tf.constant([2, 0]), 3",
    cases=lambda inputs: [
        *[
            (inputs.ints(*shape, least=0, most=depth - 1), depth)
            for shape, depth in [([3], 4), ([2, 3], 5), ([4], 4), ([], 3), ([2, 1, 3, 1], 1)]
        ],
        (inputs.ints(*inputs.lengths(3, 1), least=0, most=4), 6),
        (tf.constant([0, 0, 3, 3, 11]), 13),
    ],
    rules=[without("tf.one_hot", ops=["OneHot"]), NO_LOOP],
    hints=[
        "A cell is 1 where the number of its column equals the label. `tf.range` numbers columns.",
        "`labels[..., tf.newaxis]` adds a last axis at any rank.",
    ],
    reasoning="""
    The labels stretch along the new axis, and the column numbers stretch along all the others, so
    every label meets every column. Because shapes line up from the right, the same line works
    whatever axes come in front.
    """,
    mistakes=[
        mistake(
            "booleans",
            "The right cells are marked, but as booleans. Cast them to `tf.float32`.",
            lambda labels, depth: labels[..., None] == tf.range(depth),
        ),
        mistake(
            "vectors-only",
            "`[:, tf.newaxis]` adds the last axis only to a vector. Use `...` for any rank.",
            lambda labels, depth: tf.cast(labels[:, None] == tf.range(depth), tf.float32),
        ),
        mistake(
            "no-new-axis",
            "The labels meet the column numbers cell by cell. Give the labels a new last axis.",
            lambda labels, depth: tf.cast(labels == tf.range(depth), tf.float32),
        ),
    ],
)
def one_hot_by_hand(labels: tf.Tensor, depth: int) -> tf.Tensor:
    """The same as tf.one_hot(labels, depth)."""
    return tf.cast(labels[..., tf.newaxis] == tf.range(depth), tf.float32)


def _along(inputs: Inputs) -> list[tuple[Any, ...]]:
    shapes = [([2, 2], 0), ([3], 0), ([2, 1, 3, 2], 2)]
    shapes += [(inputs.lengths(rank), axis) for rank, axis in [(2, -1), (3, 0), (3, 1), (3, -2)]]
    shapes += [([2, 2, 2], 1), ([2, 2, 2], 2), ([2, 3], -2), ([1, 2, 2, 1], -3), ([2] * 5, 0)]
    some = [(inputs.ints(*s), inputs.distinct(s[axis]) * 100, axis) for s, axis in shapes]
    return [*some, (inputs.fractions(2, 3, 1, 3), inputs.fractions(3), 1)]


def _trailing(vector: Any, ones: int) -> tf.Tensor:
    return tf.reshape(vector, [-1] + [1] * ones)


@exercise(
    "Add a bias along any axis",
    "core",
    prompt="""
    Some libraries keep an image's channels on the last axis, and others on axis 1. Write one
    function for all of them. `bias` is a vector as long as the given `axis` of `x`. Add `bias[i]`
    to every cell whose index along that axis is `i`. Both hold integers, or both floats. `x` may
    have any rank from 1 up, and `axis` may be negative.
    """,
    example="tf.constant([[1, 2, 3], [4, 5, 6]]), tf.constant([100, 200]), 0",
    cases=_along,
    hints=[
        "`bias` needs a shape with its own length at `axis`, and 1 everywhere else.",
        "Build that shape as a Python list, starting from `[1] * x.ndim`, and reshape.",
    ],
    reasoning="""
    The list says in so many words that the bias depends on one axis and no other. A Python list
    counts negative indices from the end, just as TensorFlow counts axes, so they need no special
    care.
    """,
    mistakes=[
        mistake(
            "always-last",
            "A plain vector meets the last axis, whatever `axis` says. Reshape it first.",
            lambda x, bias, axis: x + bias,
        ),
        mistake(
            "always-first",
            "The bias is always aimed at axis 0. Its length belongs at `axis`.",
            lambda x, bias, axis: x + _trailing(bias, x.ndim - 1),
        ),
        mistake(
            "negative-axis",
            "A negative `axis` gets too many 1s. It counts from the end: try `axis % x.ndim`.",
            lambda x, bias, axis: x + _trailing(bias, x.ndim - 1 - axis),
        ),
    ],
)
def add_along_axis(x: tf.Tensor, bias: tf.Tensor, axis: int) -> tf.Tensor:
    """`x` plus a bias that varies along `axis` only."""
    shape = [1] * x.ndim
    shape[axis] = -1
    return x + tf.reshape(bias, shape)


def _discs(inputs: Inputs) -> list[tuple[Any, ...]]:
    some = [
        (inputs.ints(count, 2, least=0, most=3), inputs.distinct(count, least=0), *sides)
        for count, sides in zip([2, 3, 3], inputs.shapes(2, 3, 4), strict=True)
    ]
    # A small disc is also a diamond. It takes a radius of 3 or more to be round.
    large = (tf.constant([[1, 0], [6, 8]]), tf.constant([5, 7]), 7, 9)
    outside = (tf.constant([[-1, 1], [2, 5]]), tf.constant([2, 3]), 3, 4)
    return [(tf.constant([[0, 2]]), tf.constant([2]), 3, 4), *some, large, outside]


def _squared_distances(centres: Any, height: int, width: int) -> tf.Tensor:
    down = tf.range(height)[:, None] - centres[:, 0, None, None]
    across = tf.range(width) - centres[:, 1, None, None]
    return down**2 + across**2


@exercise(
    "Draw a batch of discs",
    "hard",
    prompt="""
    To train a model that finds round things, you need a mask for each one. `centres` has a
    `[row, column]` pair for each disc, and `radii` has its radius, all whole numbers. Return a
    boolean tensor of shape `(discs, height, width)`. A pixel is `True` if its straight-line
    distance from the centre is at most the radius. A centre may lie outside the picture.
    """,
    example="tf.constant([[0, 1]]), tf.constant([1]), 2, 3",
    cases=_discs,
    rules=[NO_LOOP, without("tf.meshgrid", "tf.tile")],
    hints=[
        "A pixel is inside if `down**2 + across**2 <= radius**2`. That needs no square root.",
        "Ask of each number which of the three axes it depends on. A radius depends only on the "
        "disc, so it has the shape `(discs, 1, 1)`.",
        "The row numbers have the shape `(height, 1)`, and the column numbers `(width,)`.",
    ],
    reasoning="""
    `down` does not depend on the column, and `across` does not depend on the row, so both stay
    thin. The full shape first appears when they are added. This is broadcasting at its best: three
    nested loops, with no input ever copied.
    """,
    mistakes=[
        mistake(
            "no-rim",
            'The pixels exactly on the rim are missing. "At most" is `<=`.',
            lambda centres, radii, height, width: (
                _squared_distances(centres, height, width) < radii[:, None, None] ** 2
            ),
        ),
        mistake(
            "radius-not-squared",
            "The distance is squared and the radius is not, so the larger discs are too small.",
            lambda centres, radii, height, width: (
                _squared_distances(centres, height, width) <= radii[:, None, None]
            ),
        ),
        mistake(
            "centres-swapped",
            "The centres are read as `[column, row]`. The row comes first.",
            lambda centres, radii, height, width: (
                _squared_distances(centres[:, ::-1], height, width) <= radii[:, None, None] ** 2
            ),
        ),
        mistake(
            "flat-radii",
            "`radii` is still a vector, so it meets the columns. Aim it at axis 0.",
            lambda centres, radii, height, width: (
                _squared_distances(centres, height, width) <= radii**2
            ),
        ),
    ],
)
def draw_discs(centres: tf.Tensor, radii: tf.Tensor, height: int, width: int) -> tf.Tensor:
    """A (discs, height, width) mask, True inside each disc."""
    row, column = tf.unstack(centres[:, tf.newaxis, tf.newaxis, :], axis=-1)  # discs, 1, 1
    down = tf.range(height)[:, tf.newaxis] - row  # discs, height, 1
    across = tf.range(width) - column  # discs, 1, width
    return down**2 + across**2 <= radii[:, tf.newaxis, tf.newaxis] ** 2
