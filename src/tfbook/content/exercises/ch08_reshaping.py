"""Exercises and questions of chapter 8, Reshaping."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP

minus_one_in_the_middle = Question(
    "shape",
    """
    x = tf.zeros([4, 6, 5])
    y = tf.reshape(x, [3, -1, 10])
    """,
    "There are 4 × 6 × 5 = 120 cells. The given lengths account for 3 × 10, and 120 / 30 is 4.",
    misses={
        "3 12 10": "That would be 360 cells. Divide the size by both of the given lengths.",
        "3 6 10": "-1 does not keep the old length. It stands for whatever makes the size fit.",
        "error": "The new lengths need not match the old ones. Only the size must be the same.",
    },
)

reshape_to_the_turned_shape = Question(
    "value",
    """
    marks = tf.constant([[1, 2, 3],
                         [4, 5, 6]])
    y = tf.reshape(marks, [3, 2])
    """,
    "The line of cells is 1 to 6, before and after. It is now cut after every second cell.",
    misses={
        "1 4 2 5 3 6": "That is what you wanted, but it changes the order, and a reshape cannot.",
        "error": "Both shapes have six cells, and that is all that a reshape checks.",
    },
)

perm_is_a_shopping_list = Question(
    "shape",
    """
    x = tf.zeros([5, 6, 7])
    y = tf.transpose(x, perm=[2, 0, 1])
    """,
    "Old axis 2 comes first, with its length 7. Then come old axis 0 and old axis 1.",
    misses={
        "6 7 5": "You sent axis 0 to place 2. The list says where each axis comes from.",
        "7 6 5": "That reverses the axes, which is `perm=[2, 1, 0]`.",
    },
)

squeeze_a_batch_of_one = Question(
    "shape",
    """
    predictions = tf.constant([[0.5]])  # batch, 1
    y = tf.squeeze(predictions)
    """,
    "Both axes have length 1, so both go. What is left is a scalar, with no batch axis at all.",
    misses={
        "1": "That is what was meant. But how would `tf.squeeze` know which axis is the batch?",
        "1 1": "That is the shape before. With no `axis`, every axis of length 1 is removed.",
    },
)


def _whole_days(readings: Any, per_day: int) -> tf.Tensor:
    return readings[: len(readings) // per_day * per_day]


@exercise(
    "A row for each day",
    "warm-up",
    prompt="""
    A sensor takes `per_day` readings a day, and logs them in one long vector that starts on the
    first morning. Return a matrix with a row for each day. If the last day is unfinished, leave it
    out. There is at least one whole day.
    """,
    example="tf.constant([1, 2, 3, 4, 5, 6, 7]), 3",
    cases=lambda inputs: [
        (inputs.distinct(7), 3),
        (inputs.distinct(8), 2),
        (inputs.distinct(4), 4),
        (inputs.distinct(7, least=-3), 4),
        (inputs.fractions(3), 1),
        (inputs.distinct(inputs.number(11, 20)), inputs.number(2, 5)),
    ],
    hints=[
        "A reshape cannot drop cells, so slice off the unfinished day first.",
        "There are `len(readings) // per_day` whole days.",
    ],
    reasoning="""
    The slice makes the size a multiple of `per_day`. A day's readings are neighbours in the line,
    so they belong on the last axis, and the reshape only has to split one axis in two.
    """,
    mistakes=[
        mistake(
            "unfinished-day",
            "This fails when the last day is unfinished. Slice it off before you reshape.",
            lambda readings, per_day: tf.reshape(readings, [-1, per_day]),
        ),
        mistake(
            "lengths-swapped",
            "The lengths are the wrong way round. Each row should have `per_day` cells.",
            lambda readings, per_day: tf.reshape(_whole_days(readings, per_day), [per_day, -1]),
        ),
        mistake(
            "drops-start",
            "The spare readings were dropped from the start. The unfinished day is the last one.",
            lambda readings, per_day: tf.reshape(
                readings[len(readings) % per_day :], [-1, per_day]
            ),
        ),
    ],
)
def row_for_each_day(readings: tf.Tensor, per_day: int) -> tf.Tensor:
    """The whole days of a vector, as (days, per_day)."""
    days = len(readings) // per_day
    return tf.reshape(readings[: days * per_day], [days, per_day])


@exercise(
    "Hand a picture to PyTorch",
    "warm-up",
    prompt="""
    You have one picture of shape `(height, width, channels)`. A colleague's model wants a batch of
    shape `(batch, channels, height, width)`. Make it a batch of one, with every pixel intact.
    """,
    example="tf.constant([[[1, 2], [3, 4], [5, 6]]])",
    cases=lambda inputs: [
        *[(inputs.distinct(*shape),) for shape in [[2, 4, 3], [2, 3, 1], *inputs.shapes(3, 2)]],
        (inputs.fractions(2, 2, 2),),
        (inputs.ints(3, 1, 5, least=0, most=999),),
    ],
    hints=[
        "The axes change their order, so a reshape will not do.",
        "`perm` lists the old axes in the order that you want. Then add an axis in front.",
    ],
    reasoning="""
    The channels are old axis 2, so `perm` starts with 2, and the height and the width follow in
    their old order. The batch axis has length 1 and moves no cell.
    """,
    mistakes=[
        mistake(
            "reshapes",
            "The shape is right, but the cells kept their old order. Moving an axis is a "
            "transpose.",
            lambda picture: tf.reshape(picture, [1, picture.shape[2], *picture.shape[:2]]),
        ),
        mistake(
            "sides-swapped",
            "The channels are first, but the height and the width have changed places too.",
            lambda picture: tf.transpose(picture)[None],
        ),
        mistake(
            "inverse-perm",
            "The width came first. `perm` says where each axis comes from, not where it goes.",
            lambda picture: tf.transpose(picture, [1, 2, 0])[None],
        ),
        mistake(
            "no-batch-axis",
            "The picture is right, but it is not in a batch. Add an axis of length 1 in front.",
            lambda picture: tf.transpose(picture, [2, 0, 1]),
        ),
    ],
)
def channels_first_batch(picture: tf.Tensor) -> tf.Tensor:
    """A (height, width, channels) picture as (1, channels, height, width)."""
    return tf.expand_dims(tf.transpose(picture, [2, 0, 1]), axis=0)


@exercise(
    "Untangle a sound file",
    "core",
    prompt="""
    A stereo file stores its samples in turn: left, right, left, right. A recording with more
    microphones does the same, with one sample from each in every round. Given such a vector, return
    a matrix with a row for each microphone. Every round is complete.
    """,
    example="tf.constant([1, 10, 2, 20, 3, 30]), 2",
    cases=lambda inputs: [
        *[
            (inputs.distinct(rounds * microphones), microphones)
            for rounds, microphones in [[3, 2], [4, 1], [1, 3], *inputs.shapes(2, 2)]
        ],
        (inputs.fractions(15), 5),
    ],
    rules=[NO_LOOP],
    hints=[
        "Which samples are neighbours in the line: those of one microphone, or of one round?",
        "Reshape to the shape that the file really has. Then change the order of the axes.",
    ],
    reasoning="""
    The microphone changes fastest along the line, so it must be the *last* axis of the reshape.
    Always reshape to the layout that the data has, and then transpose to the one that you want.
    """,
    mistakes=[
        mistake(
            "still-mixed",
            "Each row is a stretch of the file, with the microphones still mixed. Transpose too.",
            lambda samples, microphones: tf.reshape(samples, [microphones, -1]),
        ),
        mistake(
            "columns",
            "You have a column for each microphone. One more step makes them rows.",
            lambda samples, microphones: tf.reshape(samples, [-1, microphones]),
        ),
        mistake(
            "wrong-first-cut",
            "The first cut is wrong. Neighbours form a round, so cut rows of length `microphones`.",
            lambda samples, microphones: tf.transpose(tf.reshape(samples, [microphones, -1])),
        ),
    ],
)
def untangle_microphones(samples: tf.Tensor, microphones: int) -> tf.Tensor:
    """A vector of samples taken in turn, as (microphones, rounds)."""
    return tf.transpose(tf.reshape(samples, [-1, microphones]))


def _rejoined(heads: Any, perm: list[int]) -> tf.Tensor:
    return tf.reshape(tf.transpose(heads, perm), [heads.shape[0], heads.shape[2], -1])


@exercise(
    "Put the heads back together",
    "core",
    prompt="""
    The heads of a transformer have done their work, on a whole batch of sentences. Their results
    have the shape `(batch, heads, words, features)`. Give each word one vector again: its features
    from head 0, then those from head 1, and so on. Return `(batch, words, heads * features)`.
    """,
    example="tf.constant([[[[1, 2], [3, 4], [5, 6]], [[10, 20], [30, 40], [50, 60]]]])",
    cases=lambda inputs: [
        *[(inputs.distinct(*s),) for s in [[1, 2, 3, 2], [2, 3, 2, 4], *inputs.shapes(4, 2, 1)]],
        (inputs.fractions(3, 2, 2, 2),),
    ],
    hints=[
        "A reshape can merge only axes that are next to each other.",
        "Transpose to `(batch, words, heads, features)` first.",
    ],
    reasoning="""
    This is `share_out` backwards: the transpose first, and then the reshape. Of the two axes that
    are merged, the later one changes faster, so `heads` must come before `features`.
    """,
    mistakes=[
        mistake(
            "reshapes",
            "The cells kept their order, so words are mixed. Bring `heads` next to `features` "
            "first.",
            lambda heads: _rejoined(heads, [0, 1, 2, 3]),
        ),
        mistake(
            "heads-alternate",
            "Each word has its own features, but the heads alternate. Put `heads` before "
            "`features`.",
            lambda heads: _rejoined(heads, [0, 2, 3, 1]),
        ),
        mistake(
            "not-merged",
            "The axes are in the right order. Now merge the last two.",
            lambda heads: tf.transpose(heads, [0, 2, 1, 3]),
        ),
    ],
)
def rejoin_heads(heads: tf.Tensor) -> tf.Tensor:
    """(batch, heads, words, features) as (batch, words, heads * features)."""
    batch, _, words, _ = heads.shape
    by_word = tf.transpose(heads, [0, 2, 1, 3])  # batch, words, heads, features
    return tf.reshape(by_word, [batch, words, -1])


def _with_unknown_lengths(fn: Any, clips: tf.Tensor) -> Any:
    signature = [tf.TensorSpec([None] * 4, clips.dtype)]
    return tf.function(lambda x: fn(x), autograph=False).get_concrete_function(*signature)(clips)


def _clips(inputs: Inputs) -> list[tuple[Any, ...]]:
    shapes = [[2, 3, 1, 2], [1, 2, 3, 4], [2, 1, 2, 3], [1, 1, 4, 5], *inputs.shapes(4, 2, least=1)]
    return [*[(inputs.distinct(*shape),) for shape in shapes], (inputs.fractions(3, 2, 2, 2),)]


@exercise(
    "Lengths that nobody knows yet",
    "core",
    prompt="""
    A batch of grey video clips has the shape `(clips, frames, height, width)`. A model for single
    pictures wants a matrix with a row for each frame, holding that frame's pixels in reading order.
    The frames of the first clip come first. The check runs your function inside a `tf.function`
    where **all four lengths are `None`**. Do not add the decorator yourself.
    """,
    example="tf.reshape(tf.range(12), [2, 2, 1, 3])",
    cases=_clips,
    observe=_with_unknown_lengths,
    hints=[
        "`clips.shape` holds only `None`, and `-1` can stand for only one of the two new lengths.",
        "`tf.shape(clips)[2]` is the height as a tensor. You can multiply such tensors.",
    ],
    reasoning="""
    Both merges join neighbours, so one reshape does it. `-1` finds one length, and the other has to
    be measured on each call, with `tf.shape`. Index that tensor: a stand-in cannot in general be
    unpacked into names, as a static shape can.
    """,
    mistakes=[
        mistake(
            "row-per-clip",
            "You have a row for each clip. Each frame should have a row of its own.",
            lambda clips: tf.reshape(clips, [tf.shape(clips)[0], -1]),
        ),
        mistake(
            "row-per-line",
            "Each row is one line of pixels. It should hold a whole frame, `height * width` cells.",
            lambda clips: tf.reshape(clips, [-1, tf.shape(clips)[3]]),
        ),
        mistake(
            "clips-not-merged",
            "The frames are flat, but the clips still have an axis. Merge it with the frames.",
            lambda clips: tf.reshape(clips, [tf.shape(clips)[0], tf.shape(clips)[1], -1]),
        ),
    ],
)
def frames_as_rows(clips: tf.Tensor) -> tf.Tensor:
    """(clips, frames, height, width) as (clips * frames, height * width)."""
    shape = tf.shape(clips)
    return tf.reshape(clips, [-1, shape[2] * shape[3]])


def _sheet(pictures: Any, columns: int, grid: list[int], perm: list[int]) -> tf.Tensor:
    _, height, width = pictures.shape
    cells = tf.transpose(tf.reshape(pictures, [*grid, height, width]), perm)
    return tf.reshape(cells, [-1, columns * width])


def _batches(inputs: Inputs) -> list[tuple[Any, ...]]:
    grids = [[2, 2, 2, 3], [1, 2, 2, 1], [2, 3, 3, 2], [3, 1, 2, 2], inputs.lengths(4, 1)]
    some = [(inputs.distinct(rows * columns, *sides), columns) for rows, columns, *sides in grids]
    return [*some, (inputs.fractions(6, 2, 2), 2)]


@exercise(
    "Make a contact sheet",
    "hard",
    prompt="""
    To look at a batch, lay it out as one big picture. `pictures` has the shape
    `(count, height, width)`. Place them edge to edge in a grid that is `columns` pictures wide,
    from left to right and then downwards. `count` is a multiple of `columns`. Return one matrix.
    """,
    example="tf.reshape(tf.range(16), [4, 2, 2]), 2",
    cases=_batches,
    rules=[NO_LOOP],
    hints=[
        "Split the first axis, to get `(rows, columns, height, width)`.",
        "Read the sheet as a page. Which of the four indices changes fastest, and which next?",
        "The sheet's axes are `rows * height` and `columns * width`. Make those pairs neighbours.",
    ],
    reasoning="""
    Split, transpose, merge. One line of the sheet runs through the width of a picture and then on
    to the next column, so those two axes go last. Run backwards, the same three steps cut an image
    into patches.
    """,
    mistakes=[
        mistake(
            "reshapes",
            "The cells kept their order, so each picture is unrolled. A transpose is missing.",
            lambda pictures, columns: _sheet(pictures, columns, [-1, columns], [0, 1, 2, 3]),
        ),
        mistake(
            "runs-downwards",
            "The pictures are whole, but run downwards first. They should run left to right.",
            lambda pictures, columns: _sheet(pictures, columns, [columns, -1], [1, 2, 0, 3]),
        ),
        mistake(
            "woven",
            "Neighbouring pictures are woven together. `columns` must come before `width`.",
            lambda pictures, columns: _sheet(pictures, columns, [-1, columns], [0, 2, 3, 1]),
        ),
    ],
)
def contact_sheet(pictures: tf.Tensor, columns: int) -> tf.Tensor:
    """(count, height, width) pictures as one (rows * height, columns * width) picture."""
    _, height, width = pictures.shape
    grid = tf.reshape(pictures, [-1, columns, height, width])  # rows, columns, height, width
    lines = tf.transpose(grid, [0, 2, 1, 3])  # rows, height, columns, width
    return tf.reshape(lines, [-1, columns * width])
