"""Exercises and questions of chapter 13, Padding."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP, without

NO_PAD = without("tf.pad", ops=["Pad", "PadV2", "MirrorPad"])

which_side = Question(
    "value",
    """
    m = tf.constant([[1, 2, 3],
                     [4, 5, 6]])
    y = tf.pad(m, [[1, 0], [0, 0]])
    """,
    """The first pair belongs to axis 0, which counts rows. One cell before the rows is a whole new
    row on top.""",
    misses={
        "0 1 2 3 0 4 5 6": "That is a new column. Which axis does the first pair belong to?",
        "1 2 3 4 5 6 0 0 0": "The right axis, but the first number of a pair is the width before.",
    },
)

padded_cube = Question(
    "shape",
    """
    x = tf.ones([2, 1, 4])
    y = tf.pad(x, [[0, 1], [2, 2], [0, 0]])
    """,
    "Each axis adds its own pair, and no other: 0 + 2 + 1, then 2 + 1 + 2, then 0 + 4 + 0.",
    misses={
        "3 3 4": "Axis 1 gets both numbers of its pair: two before and two after.",
        "2 5 5": "You read the pairs from the last axis, as PyTorch does. Here axis 0 is first.",
    },
)

reflect_by_two = Question(
    "value",
    'y = tf.pad([5, 6, 7, 8], [[2, 1]], mode="REFLECT")',
    """Walking outwards from the 5, the mirror shows 6 and then 7. Walking outwards from the 8, it
    shows 7. Neither edge value appears twice.""",
    misses={
        "6 5 5 6 7 8 8": "That is SYMMETRIC. REFLECT does not repeat the edge value.",
        "6 7 5 6 7 8 7": "The right two values in front, but a mirror reverses their order.",
    },
)

reflect_one_row = Question(
    "shape",
    """
    row = tf.constant([[1, 2, 3]])
    y = tf.pad(row, [[1, 1], [1, 1]], mode="REFLECT")
    """,
    """Axis 0 has a single row. That row is the edge, which REFLECT does not copy, so there is
    nothing to put above it. SYMMETRIC would work.""",
    misses={"3 5": "That is what CONSTANT would give. What could REFLECT copy into the top row?"},
)


@exercise(
    "Frame a picture",
    "warm-up",
    prompt="""
    Put a frame of the value 9 around a grey picture, `width` cells thick on every side.
    """,
    example="tf.constant([[1, 2, 3]]), 1",
    cases=lambda inputs: [
        *[
            (inputs.ints(*shape, most=8), width)
            for shape, width in zip(inputs.shapes(2), [2, 1, 0, 3], strict=True)
        ],
        (tf.constant([[0, 9, 255], [300, -1, 0]]), 1),
    ],
    hints=[
        "A picture has two axes, so `paddings` has two pairs.",
        "The value of the new cells is the argument `constant_values`.",
    ],
    reasoning="""
    Both axes get `width` cells before and `width` after. The corners need no thought: they lie in
    the padding of both axes, and are filled like the rest.
    """,
    mistakes=[
        mistake(
            "zero-fill",
            "The frame is in the right place, but it holds zeros. Say what to fill it with.",
            lambda picture, width: tf.pad(picture, [[width, width]] * 2),
        ),
        mistake(
            "rows-only",
            "Only the top and the bottom are framed. The second pair pads the columns.",
            lambda picture, width: tf.pad(picture, [[width, width], [0, 0]], constant_values=9),
        ),
        mistake(
            "one-cell-thick",
            "The frame is always one cell thick. It should be `width` cells thick.",
            lambda picture, width: tf.pad(picture, [[1, 1], [1, 1]], constant_values=9),
        ),
    ],
)
def add_frame(picture: tf.Tensor, width: int) -> tf.Tensor:
    """A (height, width) picture inside a frame of 9s."""
    return tf.pad(picture, [[width, width], [width, width]], constant_values=9)


def _signals(inputs: Inputs) -> list[tuple[Any, ...]]:
    cases = [(inputs.distinct(*s), inputs.number(1, s[1] - 1)) for s in inputs.shapes(2, 3)]
    cases += [(inputs.distinct(2, 4), 0), (inputs.distinct(2, 3), 5)]
    return [*cases, *[(inputs.distinct(3, 3, least=-6), steps) for steps in (1, 3, 7)]]


@exercise(
    "Delay a signal",
    "warm-up",
    prompt="""
    A model that predicts the next sample must see only the past, so its input is the target moved
    later in time. Move every row of `signals` to the right by `steps`. Zeros come in from the left,
    and the shape stays the same. `steps` may be 0, or longer than the signal.
    """,
    example="tf.constant([[1, 2, 3, 4]]), 1",
    cases=_signals,
    hints=[
        "Pad one side of axis 1. The rows are now too long.",
        "Slice the padded rows back to the length `signals.shape[1]`.",
    ],
    reasoning="""
    Padding makes room at the front, and the slice drops what was pushed off the end. Slicing to
    the old length is safer than `[:, :-steps]`, which keeps nothing when `steps` is 0.
    """,
    mistakes=[
        mistake(
            "rows-grow",
            "The zeros are right, but the rows grew. Cut them back to their old length.",
            lambda signals, steps: tf.pad(signals, [[0, 0], [steps, 0]]),
        ),
        mistake(
            "minus-zero",
            "With `steps` at 0, `[:-steps]` means `[:0]`, which keeps nothing.",
            lambda signals, steps: tf.pad(signals, [[0, 0], [steps, 0]])[:, :-steps],
        ),
        mistake(
            "wrong-direction",
            "The signal moved to the left, which shows the future. Pad before it, not after.",
            lambda signals, steps: tf.pad(signals, [[0, 0], [0, steps]])[:, steps:],
        ),
        mistake(
            "wraps-round",
            "The end of the signal wrapped round to the front. The new cells should be zeros.",
            lambda signals, steps: tf.roll(signals, steps, 1),
        ),
    ],
)
def delay(signals: tf.Tensor, steps: int) -> tf.Tensor:
    """Each row of a (batch, time) tensor, `steps` later."""
    length = signals.shape[1]
    return tf.pad(signals, [[0, 0], [steps, 0]])[:, :length]


def _grown(images: Any, extra: Any, before: bool = False) -> tf.Tensor:
    pairs = [[extra(n), 0] if before else [0, extra(n)] for n in images.shape[1:3]]
    return tf.pad(images, [[0, 0], *pairs, [0, 0]])


@exercise(
    "Round an image up",
    "core",
    prompt="""
    A network that halves its images three times needs sides that are multiples of 8. Add zeros at
    the bottom and on the right of a batch of images, as few as make the height and the width
    multiples of `multiple`.
    """,
    example="tf.ones([1, 3, 4, 1]), 2",
    cases=lambda inputs: [
        (inputs.floats(2, 3, 6, 1, least=1), 3),
        (inputs.floats(1, 4, 8, 3, least=1), 4),
        (inputs.floats(1, 2, 5, 1, least=1), 1),
        *[(inputs.floats(*shape, least=1), inputs.number(2, 8)) for shape in inputs.shapes(4, 3)],
        (inputs.fractions(1, 7, 4, 1), 3),
        (inputs.fractions(1, 3, 9, 1), 8),
    ],
    hints=[
        "There are four axes, and two of them get the pair `[0, 0]`.",
        "A side of 13 needs 3 more to reach a multiple of 8, and a side of 16 needs none. "
        "Try `-13 % 8` and `-16 % 8`.",
    ],
    reasoning="""
    `-n % multiple` is the distance up to the next multiple, and is 0 when `n` is one already.
    Padding only at the end keeps every pixel at its old index, so that `[:, :height, :width]`
    undoes it later.
    """,
    mistakes=[
        mistake(
            "extra-block",
            "A side that is a multiple already gets a whole extra block. It needs no padding.",
            lambda images, multiple: _grown(images, lambda n: multiple - n % multiple),
        ),
        mistake(
            "adds-remainder",
            "You added the remainder, `n % multiple`. Add what is missing to the next multiple.",
            lambda images, multiple: _grown(images, lambda n: n % multiple),
        ),
        mistake(
            "pads-before",
            "The widths are right, but the zeros are on top and on the left. Pad after, not "
            "before.",
            lambda images, multiple: _grown(images, lambda n: -n % multiple, before=True),
        ),
    ],
)
def pad_to_multiple(images: tf.Tensor, multiple: int) -> tf.Tensor:
    """(batch, height, width, channels) images, with both sides rounded up."""
    _, height, width, _ = images.shape
    return tf.pad(images, [[0, 0], [0, -height % multiple], [0, -width % multiple], [0, 0]])


def _batch(sentences: Any, fill: int = -1, front: bool = False) -> tf.Tensor:
    longest = max(map(len, sentences))
    widths = [[longest - len(s), 0] if front else [0, longest - len(s)] for s in sentences]
    pairs = zip(sentences, widths, strict=True)
    return tf.stack([tf.pad(s, [pair], constant_values=fill) for s, pair in pairs])


def _sentences(inputs: Inputs) -> list[tuple[Any, ...]]:
    groups = [[3], [2, 0, 1], [2, 2], inputs.lengths(3, 1), inputs.lengths(4, 1)]
    some = [([inputs.ints(n, least=0, most=4) for n in lengths],) for lengths in groups]
    edges = [[], [0, 0], [50_000, 300, 0], []]
    return [*some, ([tf.constant(words, tf.int32) for words in edges],)]


@exercise(
    "Batch some sentences",
    "core",
    prompt="""
    In this vocabulary 0 is a real word. Take a list of sentences, each a vector of word numbers,
    and return two tensors: the batch, padded at the end with -1, and a boolean mask that is `True`
    at the real words. A sentence may be empty.
    """,
    example="[tf.constant([4, 0, 2]), tf.constant([7])]",
    cases=_sentences,
    hints=[
        "Find the longest length, pad each sentence up to it, then `tf.stack` the results.",
        "No word has the number -1, so the mask can be read off the padded batch.",
    ],
    reasoning="""
    Each sentence lacks a different number of cells, so each gets its own `tf.pad`. A fill value
    that no word can have makes the mask a single comparison. Where no such value exists, build the
    mask from the lengths with `tf.sequence_mask`.
    """,
    mistakes=[
        mistake(
            "hides-zero",
            "The mask hides the real word 0. Only -1 is padding.",
            lambda sentences: (_batch(sentences), _batch(sentences) > 0),
        ),
        mistake(
            "inverted-mask",
            "The mask is inverted. It should be `True` at the real words.",
            lambda sentences: (_batch(sentences), _batch(sentences) == -1),
        ),
        mistake(
            "pads-in-front",
            "The padding is in front of the words. It belongs at the end.",
            lambda sentences: (_batch(sentences, front=True), _batch(sentences, front=True) != -1),
        ),
        mistake(
            "zero-fill",
            "The padding is 0, which is a real word here. Fill with -1.",
            lambda sentences: (_batch(sentences, 0), _batch(sentences) != -1),
        ),
    ],
)
def batch_sentences(sentences: list[tf.Tensor]) -> tuple[tf.Tensor, tf.Tensor]:
    """The (sentences, longest) batch, and its mask."""
    longest = max(len(words) for words in sentences)
    batch = tf.stack(
        [tf.pad(words, [[0, longest - len(words)]], constant_values=-1) for words in sentences]
    )
    return batch, batch != -1


def _averaged(padded: Any) -> tf.Tensor:
    return (padded[:-2] + padded[1:-1] + padded[2:]) / 3


@exercise(
    "Smooth without sagging",
    "core",
    prompt="""
    Replace each reading by the mean of itself and its two neighbours. At the two ends, let the end
    reading stand in for the neighbour that is missing, so that a steady signal stays steady.
    """,
    example="tf.constant([3.0, 6.0, 12.0, 6.0])",
    cases=lambda inputs: [
        *[(3 * inputs.distinct(n, dtype=tf.float32),) for n in (2, 3, 5)],
        *[(inputs.fractions(n),) for n in (6, 9)],
    ],
    rules=[NO_LOOP],
    hints=[
        "Which mode puts a copy of the edge value next to the edge?",
        "After padding by one on each side, `padded[:-2]` holds every reading's left neighbour.",
    ],
    reasoning="""
    SYMMETRIC by one cell repeats each end. Three slices of the padded signal are then the left
    neighbours, the readings and the right neighbours, all of the original length. This is a
    convolution with the kernel `[1/3, 1/3, 1/3]`, which the next chapter does in one call.
    """,
    mistakes=[
        mistake(
            "zero-padding",
            "The ends are averaged with a zero, so they sag. Pad with the end readings instead.",
            lambda readings: _averaged(tf.pad(readings, [[1, 1]])),
        ),
        mistake(
            "reflect",
            "REFLECT skips the end reading and copies its neighbour. The task repeats the end.",
            lambda readings: _averaged(tf.pad(readings, [[1, 1]], "REFLECT")),
        ),
        mistake(
            "no-padding",
            "The two end readings are lost. Pad first, so that they have two neighbours too.",
            _averaged,
        ),
    ],
)
def smooth(readings: tf.Tensor) -> tf.Tensor:
    """A vector's moving average over three cells, of the same length."""
    padded = tf.pad(readings, [[1, 1]], mode="SYMMETRIC")
    return (padded[:-2] + padded[1:-1] + padded[2:]) / 3


def _mirror_cases(inputs: Inputs) -> list[tuple[Any, ...]]:
    some = [(n, inputs.number(0, n - 1), inputs.number(0, n - 1)) for n in inputs.lengths(3, 4)]
    shapes = [(3, 2, 2), (3, 0, 0), (4, 3, 1), (4, 0, 2), *some]
    cases = [(inputs.distinct(n) * 10, before, after) for n, before, after in shapes]
    return [*cases, (tf.constant([5, -20]), 1, 1), (tf.constant([7, 0, -3, 7]), 2, 3)]


@exercise(
    "Build REFLECT yourself",
    "hard",
    prompt="""
    A mirror only copies cells, so it is a `tf.gather` with the right indices. Work out those
    indices, and pad a vector as REFLECT does. `before` and `after` are within REFLECT's limit.
    """,
    example="tf.constant([10, 20, 30]), 2, 1",
    cases=_mirror_cases,
    rules=[NO_PAD, NO_LOOP],
    hints=[
        "Start from `tf.range(-before, n + after)`: the positions as if the vector went on.",
        "Position -2 should read cell 2. Which function does that to every negative number?",
        "At the far end, measure the distance from the last cell, `n - 1`, and fold that too.",
    ],
    reasoning="""
    `tf.abs` folds the positions at 0, the first mirror. Measuring from the last cell and folding
    again makes the second. Each fold is *on* a cell, which is why that cell is not repeated.
    """,
    mistakes=[
        mistake(
            "symmetric",
            "The edge values appear twice, which is SYMMETRIC. REFLECT folds on the edge cell.",
            lambda x, before, after: tf.pad(x, [[before, after]], "SYMMETRIC"),
        ),
        mistake(
            "repeats-edge",
            "The indices stop at the edges, so the edge value repeats. They should turn back.",
            lambda x, before, after: tf.gather(
                x, tf.clip_by_value(tf.range(-before, len(x) + after), 0, len(x) - 1)
            ),
        ),
        mistake(
            "wraps-round",
            "The indices wrap round to the other end. They should turn back at the edge.",
            lambda x, before, after: tf.gather(x, tf.range(-before, len(x) + after) % len(x)),
        ),
    ],
)
def reflect(x: tf.Tensor, before: int, after: int) -> tf.Tensor:
    """The same as tf.pad(x, [[before, after]], "REFLECT"), for a vector."""
    last = len(x) - 1
    positions = tf.abs(tf.range(-before, last + 1 + after))
    return tf.gather(x, last - tf.abs(last - positions))


def _wrapped(world: Any, width: int, rows: Any) -> tf.Tensor:
    around = tf.gather(world, tf.range(-width, world.shape[1] + width) % world.shape[1], axis=1)
    return rows(around)


@exercise(
    "Pad a map of the world",
    "hard",
    prompt="""
    On a weather map, what lies east of the last column is the first column. Nothing lies north of
    the top row, so the top row is repeated, and so is the bottom row. `tf.pad` has neither mode.
    Pad a map by `width` on all four sides in this way. `width` may be larger than the map.
    """,
    example="tf.constant([[1, 2, 3], [4, 5, 6]]), 1",
    cases=lambda inputs: [
        (inputs.distinct(2, 4), 2),
        (inputs.distinct(3, 2), 0),
        (inputs.distinct(3, 2), 4),
        (inputs.distinct(3, 3, least=-4), 7),
        (inputs.distinct(1, 7), 2),
        (inputs.distinct(7, 1), 2),
        *[(inputs.distinct(*shape), inputs.number(1, 3)) for shape in inputs.shapes(2, 2, 3)],
    ],
    rules=[NO_LOOP],
    hints=[
        "Pad one axis at a time, each with a `tf.gather`. The corners then come out right.",
        "`%` makes positions wrap round, and `tf.clip_by_value` makes them stop at the edge.",
    ],
    reasoning="""
    Any padding that copies cells is a rule that sends an outside position to an inside one.
    Clipping repeats the edge, and the remainder wraps round. Neither can leave the map, so neither
    has a limit on `width`.
    """,
    mistakes=[
        mistake(
            "rows-wrap",
            "The rows wrap round too, so the south pole lies above the north. Repeat the edge "
            "rows.",
            lambda world, width: tf.transpose(
                _wrapped(tf.transpose(_wrapped(world, width, tf.identity)), width, tf.identity)
            ),
        ),
        mistake(
            "symmetric-rows",
            "SYMMETRIC repeats the top row only once, then goes on mirroring. Keep repeating it.",
            lambda world, width: _wrapped(
                world, width, lambda m: tf.pad(m, [[width, width], [0, 0]], "SYMMETRIC")
            ),
        ),
    ],
)
def pad_world(world: tf.Tensor, width: int) -> tf.Tensor:
    """A (rows, columns) map: columns wrap round, and the edge rows repeat."""
    rows, columns = world.shape
    north_south = tf.clip_by_value(tf.range(-width, rows + width), 0, rows - 1)
    east_west = tf.range(-width, columns + width) % columns
    return tf.gather(tf.gather(world, north_south, axis=0), east_west, axis=1)
