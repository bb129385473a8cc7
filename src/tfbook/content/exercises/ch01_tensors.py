"""Exercises and questions of chapter 1, Tensors."""

import math
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import without

list_times_two = Question(
    "value",
    """
    amounts = [1, 2, 3]
    y = tf.constant(amounts * 2)
    """,
    """`amounts * 2` is worked out first, while `amounts` is still a Python list, and a list times
    two is the list twice over. Only then does it become a tensor.""",
    misses={
        "2 4 6": "That is `tf.constant(amounts) * 2`. Here, is it a tensor that gets multiplied?",
        "1 1 2 2 3 3": "There are six values, but Python repeats a list as a whole.",
    },
)

count_the_brackets = Question(
    "shape",
    "y = tf.constant([[[1, 2, 3]], [[4, 5, 6]]])",
    """Three opening brackets mean three axes. The outer list holds 2 blocks, each block holds 1
    row, and each row holds 3 numbers.""",
    misses={
        "2 3": "Count the opening brackets. An axis of length 1 is still an axis.",
        "1 2 3": "Start from the outside. How many things does the outermost list hold?",
        "3 1 2": "A shape runs from the outermost list to the innermost.",
    },
)

one_photo_of_a_batch = Question(
    "shape",
    """
    photos = tf.constant(np.zeros((32, 48, 64, 3)))
    y = photos[5]
    """,
    """The index chooses one of the 32 photos along axis 0. That axis is used up, and what is left
    is one photo: its height, its width and its channels.""",
    misses={
        "1 48 64 3": "It is one photo, but an index removes its axis altogether.",
        "5 48 64 3": "That would be the first five photos. `photos[5]` is only one of them.",
        "32 48 64": "The first index belongs to the first axis, not the last.",
    },
)

add_to_an_alias = Question(
    "value",
    """
    x = tf.constant([1, 2, 3])
    y = x
    x += 10
    """,
    """`x += 10` makes a new tensor and moves the name `x` to it. The name `y` still refers to the
    old tensor, which has not changed.""",
    misses={
        "11 12 13": "That is what a NumPy array would do. Here `+=` makes a new tensor.",
        "error": "`x += 10` is allowed. On a tensor it means `x = x + 10`.",
    },
)


@exercise(
    "Convert some temperatures",
    "warm-up",
    prompt="""
    To turn degrees Celsius into Fahrenheit, multiply by 1.8 and then add 32. Do that to every cell
    of `celsius`, a float32 tensor of any rank, and return the new tensor.
    """,
    example="tf.constant([0.0, 20.0, 100.0])",
    cases=lambda inputs: [
        (tf.constant(20.0),),
        (tf.constant([-273.15, -40.0, -17.125, 36.6, 5500.0]),),
        *[(inputs.fractions(*inputs.lengths(rank), least=-10, most=40),) for rank in (2, 3, 4)],
    ],
    hints=[
        "Write the formula as you would for one number. Water freezes at 0, which must become 32.",
        "`*` and `+` work on every cell, whatever the rank. You need no loop and no brackets.",
    ],
    reasoning="""
    Arithmetic between a tensor and a number applies to every cell, so one line serves a single
    reading and a year of them alike. `celsius` itself is unchanged: the result is a new tensor.
    """,
    mistakes=[
        mistake(
            "adds-first",
            "The 32 is multiplied by 1.8 too. Multiply first, and add afterwards.",
            lambda celsius: (celsius + 32) * 1.8,
        ),
        mistake(
            "no-offset",
            "The degrees have the right size, but 0 should become 32. Add 32 at the end.",
            lambda celsius: celsius * 1.8,
        ),
        mistake(
            "wrong-direction",
            "That turns Fahrenheit into Celsius. The task goes the other way.",
            lambda celsius: (celsius - 32) / 1.8,
        ),
        mistake(
            "rounded",
            "The results are rounded to whole degrees. Keep their fractions.",
            lambda celsius: tf.round(celsius * 1.8 + 32),
        ),
    ],
)
def to_fahrenheit(celsius: tf.Tensor) -> tf.Tensor:
    """The same temperatures in degrees Fahrenheit."""
    return celsius * 1.8 + 32


@exercise(
    "Count frames and pixels",
    "warm-up",
    prompt="""
    A batch of video clips has the axes `(clips, frames, height, width, channels)`. Return two whole
    numbers: how many frames there are in the whole batch, and how many pixels there are in one
    frame. A pixel counts once, however many channels it has.
    """,
    example="tf.constant(np.zeros((2, 5, 4, 6, 3)))",
    cases=lambda inputs: [(tf.zeros(shape),) for shape in inputs.shapes(5, least=1)],
    hints=[
        "You need none of the values. Unpack `videos.shape` into five names.",
        "Every clip has the same number of frames. Return two numbers as `return a, b`.",
    ],
    reasoning="""
    Once the five lengths have names, the code says what it means. `videos.shape[2]` would work as
    well, but leaves the next reader to remember what axis 2 is.
    """,
    mistakes=[
        mistake(
            "one-clip",
            "That is the number of frames in one clip. The batch holds several clips.",
            lambda videos: (videos.shape[1], math.prod(videos.shape[2:4])),
        ),
        mistake(
            "counts-channels",
            "Each channel is counted as a pixel. A pixel's channels all belong to that one pixel.",
            lambda videos: (math.prod(videos.shape[:2]), math.prod(videos.shape[2:])),
        ),
        mistake(
            "swapped",
            "The two numbers are right, but the frames come first.",
            lambda videos: (math.prod(videos.shape[2:4]), math.prod(videos.shape[:2])),
        ),
    ],
)
def count_frames_and_pixels(videos: tf.Tensor) -> tuple[int, int]:
    """The frames in the whole batch, and the pixels in one frame."""
    clips, frames, height, width, _ = videos.shape
    return clips * frames, height * width


def _recipes(inputs: Inputs) -> list[tuple[Any, ...]]:
    forms = [
        inputs.ints(3),
        inputs.fractions(2, 3, least=0),
        inputs.ints(4, dtype=tf.int64).numpy(),
        inputs.fractions(3, 1, least=0).numpy().astype("float64"),
        inputs.ints(2, 3).numpy().tolist(),
        inputs.fractions(1, 4, least=0).numpy().tolist(),
        tuple(inputs.fractions(3, least=0).numpy().tolist()),
    ]
    return [([4, 0, 1], 1), *[(amounts, inputs.number(2, 5)) for amounts in forms]]


@exercise(
    "Scale any recipe",
    "core",
    prompt="""
    Multiply every amount in a recipe by the whole number `times`. Your callers are careless:
    `amounts` may be a list, a tuple, nested lists, a NumPy array or a tensor. Always return a
    tensor, of the same shape and with the dtype that TensorFlow gives those amounts.
    """,
    example="[200, 50, 3], 2",
    cases=_recipes,
    hints=[
        "What does `*` do when `amounts` is a list?",
        "One function turns anything tensor-like into a tensor. Call it before you multiply.",
    ],
    reasoning="""
    After `tf.convert_to_tensor`, the rest of the function has only one kind of input to think
    about. A tensor passes through it untouched. `tf.multiply(amounts, times)` also works, because
    an op converts its own inputs.
    """,
    mistakes=[
        mistake(
            "repeats-list",
            "A list is repeated instead of scaled. Make it a tensor before you multiply, not "
            "after.",
            lambda amounts, times: tf.convert_to_tensor(amounts * times),
        ),
        mistake(
            "needs-tensor",
            "That works only if `amounts` is a tensor already. Convert it first.",
            lambda amounts, times: amounts * times,
        ),
        mistake(
            "numpy-result",
            "The values are right, but they are in a NumPy array. Return a tensor.",
            lambda amounts, times: np.array(amounts) * times,
        ),
    ],
)
def scale_recipe(amounts: object, times: int) -> tf.Tensor:
    """Every amount multiplied by `times`, as a tensor."""
    return tf.convert_to_tensor(amounts) * times


def _ratings(inputs: Inputs) -> list[tuple[Any, ...]]:
    cases: list[tuple[Any, ...]] = [
        ([(1, 0, 2), (0, 1, 4)], 3, 4),
        ([(0, 0, 4)], 1, 2),
        ([(1, 2, 3), (0, 2, 3), (1, 0, 1), (1, 1, 5)], 3, 3),
    ]
    for viewers, films in inputs.shapes(2, 3):
        places = inputs.distinct(viewers * films, least=0).numpy().tolist()[:4]
        ratings = [(*divmod(place, films), inputs.number(1, 5)) for place in places]
        cases.append((ratings, viewers, films))
    return cases


def _sparse(ratings: Any, shape: Any) -> tf.SparseTensor:
    return tf.SparseTensor([r[:2] for r in ratings], [r[2] for r in ratings], shape)


def _table(ratings: Any, shape: Any) -> tf.Tensor:
    return tf.sparse.to_dense(_sparse(sorted(ratings), shape))


@exercise(
    "Fill a table of ratings",
    "core",
    prompt="""
    A website logs each rating as `(viewer, film, stars)`, in no particular order. Return a dense
    int32 tensor with a row for each of the `viewers` and a column for each of the `films`. It holds
    the stars, or 0 where there is no rating. There is at least one rating, and nobody rates a film
    twice.
    """,
    example="[(1, 2, 5), (0, 1, 3)], 2, 3",
    cases=_ratings,
    hints=[
        "You cannot assign to the cells of a tensor. Which kind of tensor is made from a list of "
        "indices and a list of values?",
        "Split the ratings into `[viewer, film]` pairs and stars, for a `tf.SparseTensor`.",
        "`tf.sparse.to_dense` needs the indices in order. `tf.sparse.reorder` sorts them.",
    ],
    reasoning="""
    The log is a sparse tensor in all but name. The shape must be given, since the last viewer or
    film may have no rating to reveal it. It is just as good to fill in nested lists, which can be
    changed, and call `tf.constant` at the end.
    """,
    mistakes=[
        mistake(
            "unsorted",
            "The ratings come in any order, and `to_dense` needs them sorted. Reorder them first.",
            lambda ratings, viewers, films: tf.sparse.to_dense(_sparse(ratings, [viewers, films])),
        ),
        mistake(
            "still-sparse",
            "The cells are right, but the tensor is still sparse. Make it dense.",
            lambda ratings, viewers, films: _sparse(ratings, [viewers, films]),
        ),
        mistake(
            "transposed",
            "The table has a row for each film. It should have a row for each viewer.",
            lambda ratings, viewers, films: tf.transpose(_table(ratings, [viewers, films])),
        ),
        mistake(
            "short-shape",
            "The table stops at the last rating. Its shape should come from `viewers` and `films`.",
            lambda ratings, viewers, films: _table(ratings, np.max(ratings, axis=0)[:2] + 1),
        ),
    ],
)
def ratings_table(ratings: list[tuple[int, int, int]], viewers: int, films: int) -> tf.Tensor:
    """The (viewers, films) table of stars."""
    indices = [[viewer, film] for viewer, film, _ in ratings]
    values = [stars for _, _, stars in ratings]
    sparse = tf.SparseTensor(indices, values, [viewers, films])
    return tf.sparse.to_dense(tf.sparse.reorder(sparse))


@exercise(
    "Read the brackets",
    "core",
    prompt="""
    Do what `tf.constant` does when it meets nested lists: work out their shape, in plain Python.
    Return a list of lengths. `nested` is rectangular, of any rank, and has no empty list in it. It
    may be a bare number, whose shape is `[]`.
    """,
    example="[[[1, 2, 3]], [[4, 5, 6]]]",
    cases=lambda inputs: [
        (0,),
        (2.5,),
        ([[0.0, 1.5], [2.5, 0.0]],),
        *[
            (inputs.ints(*shape).numpy().tolist(),)
            for shape in [[1], [2, 1], [1, 2, 1, 1, 3, 2], *inputs.shapes(3, 2, least=1)]
        ],
    ],
    rules=[without("tf.shape", ".shape", ".get_shape")],
    hints=[
        "`len(nested)` is the length of axis 0. Where would you look for the length of axis 1?",
        "Keep stepping into the first item, for as long as `isinstance(nested, list)`.",
    ],
    reasoning="""
    Each level of brackets is an axis. Because the lists are rectangular, the first item at each
    level speaks for all the others. A bare number has no level to step into, so it has no axes.
    """,
    mistakes=[
        mistake(
            "inside-out",
            "The lengths run from the inside out. Axis 0 is the outermost list.",
            lambda nested: list(np.shape(nested))[::-1],
        ),
        mistake(
            "drops-ones",
            "The axes of length 1 are missing. A list with one item is still an axis.",
            lambda nested: [length for length in np.shape(nested) if length != 1],
        ),
        mistake(
            "extra-one",
            "There is an extra 1 at the end. A bare number adds no axis.",
            lambda nested: [*np.shape(nested), 1],
        ),
    ],
)
def shape_of_lists(nested: object) -> list[int]:
    """The length of each axis, outermost first."""
    lengths = []
    while isinstance(nested, list):
        lengths.append(len(nested))
        nested = nested[0]
    return lengths


def _positions(inputs: Inputs) -> list[tuple[Any, ...]]:
    shapes = [inputs.lengths(rank) for rank in (1, 2, 3, 4, 5)]
    drawn = [(shape, inputs.number(0, math.prod(shape) - 1)) for shape in shapes]
    ends = [([3, 2], 0), ([2, 3, 4], 23), ([300, 400, 500], 59_999_999)]
    return [([2, 3], 3), ([3, 3, 3], 5), ([2, 1, 3, 2, 4], 38), *ends, *drawn]


def _unravelled(shape: list[int], position: int, order: Any = "C") -> list[int]:
    return [int(i) for i in np.unravel_index(position % math.prod(shape), shape, order)]


@exercise(
    "Find the broken cell",
    "hard",
    prompt="""
    A tool reports a bad value in a tensor, but says only how many cells are printed before it: its
    `position`, counting from 0. Given the tensor's `shape`, of rank 1 or more, return that cell's
    indices as a list, one for each axis. The picture of `nest` above is a good one to test on.
    """,
    example="[2, 3, 4], 17",
    cases=_positions,
    hints=[
        "Start with the shape `[2, 3]`. Which row and column is position 4? Try `//` and `%`.",
        "The last axis changes fastest, so the last index is `position % shape[-1]`.",
        "`position // shape[-1]` counts the whole rows before the cell. That is the same problem "
        "again, with one axis fewer.",
    ],
    reasoning="""
    It is like turning seconds into hours, minutes and seconds. Dividing by the last length leaves
    the last index as the remainder, and the quotient is carried to the axis before. TensorFlow
    keeps the cells in memory in this same order, which is the key to reshaping in chapter 8.
    """,
    mistakes=[
        mistake(
            "first-axis-fastest",
            "Your first axis changes fastest. In a printed tensor, the last one does.",
            lambda shape, position: _unravelled(shape, position, "F"),
        ),
        mistake(
            "reversed",
            "The indices are right, but in reverse. The one for axis 0 comes first.",
            lambda shape, position: _unravelled(shape, position)[::-1],
        ),
        mistake(
            "counts-from-one",
            "Every index is one too large. Indices count from 0.",
            lambda shape, position: [i + 1 for i in _unravelled(shape, position)],
        ),
    ],
)
def indices_of_position(shape: list[int], position: int) -> list[int]:
    """The indices of the cell that has `position` cells printed before it."""
    indices = []
    for length in reversed(shape):
        indices.append(position % length)
        position //= length
    return indices[::-1]
