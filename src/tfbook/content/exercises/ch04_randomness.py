"""Exercises and questions of chapter 4, Randomness.

A right answer fails an exercise less than once in a million times, all its checks taken together.
"""

import itertools
import math
from collections.abc import Callable
from statistics import NormalDist
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.observers import CALL, repeated
from tfbook.exercises.question import Question
from tfbook.exercises.rules import without
from tfbook.exercises.snapshots import Observed
from tfbook.messages import Message

highest_roll = Question(
    "value",
    """
    rolls = tf.random.uniform([10_000], minval=1, maxval=6, dtype=tf.int32)
    y = rolls.numpy().max()
    """,
    "`maxval` itself is never drawn, so this die has only the faces 1 to 5.",
    misses={"6": "Python's `random.randint(1, 6)` can give a 6. Can `tf.range(1, 6)`?"},
)

categorical_shape = Question(
    "shape",
    """
    scores = tf.zeros([2, 5])
    y = tf.random.categorical(scores, num_samples=3)
    """,
    """Each of the 2 rows gets 3 draws. The 5 options leave no axis behind: they only decide that
    every value lies between 0 and 4.""",
    misses={
        "2 5": "That is the shape of the scores. The result holds the choices that were made.",
        "3 2": "The rows stay on axis 0, and the draws for each run along axis 1.",
        "2 5 3": "A draw is a single position. It does not need a cell for each option.",
        "3": "Each row is a decision of its own, and gets its own three draws.",
    },
)

option_with_zero = Question(
    "value",
    """
    choices = tf.random.categorical([[0.0, 1.0]], num_samples=10_000)
    y = choices.numpy().min()
    """,
    """Option 0 comes up more than a quarter of the time. The numbers are not probabilities, and a
    score of 0 does not mean never.""",
    misses={"1": "That would be right if the op read these numbers as probabilities."},
)

same_op_seed_twice = Question(
    "value",
    """
    a = tf.random.normal([100], seed=1)
    b = tf.random.normal([100], seed=1)
    y = np.array_equal(a, b)
    """,
    "Both calls draw from the stream that seed 1 chose, and the second carries on from the first.",
    misses={"True": "Both calls use the same stream. Where has the first call left it?"},
)

_STUCK = Message(
    "stuck", "Every call gives the same result. Each should make new draws, so do not fix a seed."
)
_LINKED = Message(
    "linked",
    "The draws are not independent: one of them tells you something about another. Do not sort, "
    "repeat or reuse them.",
)
_QUOTA = Message(
    "quota",
    "The shares hardly differ from one call to the next. With independent draws they would vary a "
    "little more.",
)
_MANY = 2500
"""From this many draws in a call, their distribution is judged."""


def _stacked(results: Any) -> Any:
    return np.stack([np.asarray(result) for result in results])


def _near(shares: Any, chances: Any, draws: int) -> bool:
    """By Chernoff's bound, a fair share strays further less than once in 10**10 times."""
    shares, chances = np.asarray(shares, float), np.clip(chances, 1e-12, 1 - 1e-12)
    divergence = sum(
        seen * np.log(np.maximum(seen, 1e-12) / expected)
        for seen, expected in [(shares, chances), (1 - shares, 1 - chances)]
    )
    return bool(np.all(draws * divergence <= 25))


def _dependence(hits: Any, chance: float) -> Message | None:
    """What shows that these coins, a row of thousands for each call, are not independent."""
    coins = hits.ravel() - chance
    # For each distance, the sum of the products of the coins that lie so far apart.
    spectrum = np.fft.rfft(coins, 1 << (2 * coins.size).bit_length())
    agreement = np.fft.irfft(np.abs(spectrum) ** 2)[1 : coins.size]
    # By Azuma's inequality, chance passes this limit less than once in 10**15 times a distance.
    if np.abs(agreement).max() > max(chance, 1 - chance) * math.sqrt(18 * coins.size):
        return _LINKED
    return None if np.ptp(hits.reshape(len(hits), -1).sum(axis=1)) > 1 else _QUOTA


def _dependence_of_choices(choices: Any, chances: Any) -> Message | None:
    """Makes each choice a coin, by cutting the options into two groups of about equal chance."""
    up_to = np.cumsum(chances)
    cut = np.abs(up_to - 0.5).argmin()
    return _dependence(choices <= cut, up_to[cut])


def _die(count: int, least: int = 1, beyond: int = 7) -> tf.Tensor:
    return tf.random.uniform([count], least, beyond, tf.int32)


_NO_SUCH_TOTAL = Message(
    "no-such-total", "Some totals are below 2 or above 12. The faces of a die run from 1 to 6."
)
_NO_TWELVE = Message(
    "no-twelve", "Thousands of throws gave no 12. Remember that `maxval` itself is never drawn."
)
_ALL_EVEN = Message(
    "all-even",
    "Every total is even, as if one die were counted twice. Each die needs its own draw.",
)
_WRONG_ODDS = Message(
    "wrong-odds", "The odds are wrong. With two dice, a 7 comes up six times as often as a 2."
)


def _dice_flaw(calls: Observed, count: int) -> Message | None:
    totals = _stacked(calls.values())
    if totals.min() < 2 or totals.max() > 12:
        return _NO_SUCH_TOTAL
    if count < _MANY:
        return None
    if (totals == totals[0]).all():
        return _STUCK
    if totals.max() < 12:
        return _NO_TWELVE
    if not (totals % 2).any():
        return _ALL_EVEN
    # Draws that are used twice, in any order, have an even sum. Luck does that once in 2**32 times.
    if not (totals.sum(axis=1) % 2).any():
        return _LINKED
    shares = np.bincount(totals.ravel())[2:] / totals.size
    chances = (6 - abs(np.arange(2, 13) - 7)) / 36
    if not _near(shares, chances, totals.size):
        return _WRONG_ODDS
    return _dependence_of_choices(totals - 2, chances)


@exercise(
    "Throw two dice",
    "warm-up",
    prompt="""
    Throw a pair of fair six-sided dice `count` times, and return the total of each throw, as an
    int32 vector. For example, `throw_two_dice(4)` might give `[7, 11, 4, 7]`. Every call makes new
    throws. The check asks for many thousands, so draw them together, not one at a time.
    """,
    example="4",
    cases=lambda inputs: [(1,), (inputs.number(5, 30),), (inputs.number(7000, 8000),)],
    observe=repeated(32),
    properties=_dice_flaw,
    hints=[
        "One die is `tf.random.uniform` with an integer dtype. Which bounds give 1 to 6?",
        "Draw a vector for each die. `+` adds two vectors cell by cell.",
    ],
    reasoning="""
    Each die is uniform, but their total is not: six pairs of faces make 7, and only one makes 2.
    So the two dice need two draws. Add more dice and the totals come ever closer to a bell, which
    is why the normal distribution turns up so often.
    """,
    mistakes=[
        (_NO_TWELVE, lambda count: _die(count, 1, 6) + _die(count, 1, 6)),
        (_NO_SUCH_TOTAL, lambda count: _die(count, 0, 6) + _die(count, 0, 6)),
        (_ALL_EVEN, lambda count: 2 * _die(count)),
        (_WRONG_ODDS, lambda count: _die(count, 2, 13)),
        (_LINKED, lambda count: tf.sort(_die(count) + _die(count))),
    ],
)
def throw_two_dice(count: int) -> tf.Tensor:
    """The totals of `count` throws of two dice."""
    first = tf.random.uniform([count], 1, 7, tf.int32)
    second = tf.random.uniform([count], 1, 7, tf.int32)
    return first + second


_PARTED = Message(
    "parted",
    "Some rows do not come with their own label. Draw the positions once, and use them twice.",
)
_TWICE = Message(
    "twice", "An example appears twice in one batch. Separate draws can collide; a shuffle cannot."
)
_NEVER_CHOSEN = Message(
    "never-chosen",
    "Some examples are never chosen. Shuffle all the positions before you keep a few.",
)
_IN_ORDER = Message(
    "in-order",
    "The examples tend to keep their old order, or its reverse. The order should be random.",
)
_BUNCHED = Message(
    "bunched",
    "A batch favours one part of the data, so on sorted data it would miss whole classes. Shuffle "
    "all the positions before you keep a few.",
)


def _batch_flaw(calls: Observed, features: Any, labels: Any, size: int) -> Message | None:
    def examples(rows: Any, answers: Any) -> list[tuple[float, ...]]:
        return [tuple(row) for row in np.column_stack([rows, answers]).tolist()]

    places = {example: place for place, example in enumerate(examples(features, labels))}
    chosen = np.array([[places.get(e, -1) for e in examples(*batch)] for batch in calls.values()])
    count = len(places)
    if (chosen < 0).any():
        return _PARTED
    if any(len(set(batch)) < size for batch in chosen):
        return _TWICE
    # Each of the next two is held against an answer only where luck cannot explain it.
    if (chosen == chosen[0]).all() and math.perm(count, size) ** (len(calls) - 1) > 10**9:
        return _IN_ORDER if np.array_equal(chosen[0], range(count)) else _STUCK
    if len(np.unique(chosen)) < count and count * (1 - size / count) ** len(calls) < 1e-9:
        return _NEVER_CHOSEN
    if size < 100:
        return None
    rises = chosen[:, :-1:2] < chosen[:, 1::2]
    if not _near(rises.mean(), 0.5, rises.size):
        return _IN_ORDER
    quarters = np.eye(4)[4 * chosen // count]
    in_each_batch, at_the_front = quarters.mean(axis=1), quarters[:, : size // 4].mean(axis=(0, 1))
    spread = _near(in_each_batch, 0.25, size) and _near(at_the_front, 0.25, chosen.size // 4)
    return None if spread else _BUNCHED


def _rows_at(positions: tf.Tensor, *tensors: tf.Tensor) -> list[tf.Tensor]:
    return [tf.gather(tensor, positions) for tensor in tensors]


@exercise(
    "Draw a batch",
    "core",
    prompt="""
    A model learns from a few examples at a time, called a batch. `features` has one row for each
    example, and `labels` has one value for each. Choose `size` different examples at random, and
    return two tensors: their rows and their labels, in the same random order. Each keeps its
    dtype, and every call makes a new choice. `size` is from 1 to the number of examples.
    """,
    example="tf.constant([[1.0, 2], [3, 4], [5, 6], [7, 8]]), tf.constant([0, 1, 2, 3]), 3",
    cases=lambda inputs: [
        (inputs.distinct(3, 1, dtype=tf.float32), inputs.distinct(3), 1),
        (inputs.distinct(4, 3, dtype=tf.float32) / 4, inputs.fractions(4), 4),
        # Two shuffles with one op seed stay in step by luck, unless their dtypes are the same.
        (inputs.distinct(5, 2), inputs.distinct(5), 3),
        # The next two are sorted by class. The first shows an example that is never chosen.
        (inputs.distinct(20, 2, dtype=tf.float32), tf.range(20, dtype=tf.int64) // 10, 19),
        (inputs.distinct(240, 2, dtype=tf.float32), tf.range(240) // 60, 120),
    ],
    observe=repeated(8),
    properties=_batch_flaw,
    hints=[
        "Shuffle the positions of all the examples, and keep the first `size` with `[:size]`.",
        "Give those same positions to `tf.gather` twice.",
    ],
    reasoning="""
    The front of a shuffled list is a fair sample with no repeats. There is only one draw, so the
    rows and the labels cannot disagree. The rest of the list, `[size:]`, holds the examples that
    were not chosen, so the same idea splits a data set in two.
    """,
    mistakes=[
        (
            _PARTED,
            lambda features, labels, size: (
                tf.random.shuffle(features, seed=1)[:size],
                tf.random.shuffle(labels, seed=1)[:size],
            ),
        ),
        (
            _TWICE,
            lambda features, labels, size: _rows_at(
                tf.random.uniform([size], 0, len(labels), tf.int32), features, labels
            ),
        ),
        (
            _NEVER_CHOSEN,
            lambda features, labels, size: _rows_at(
                tf.random.shuffle(tf.range(size)), features, labels
            ),
        ),
    ],
)
def draw_random_batch(
    features: tf.Tensor, labels: tf.Tensor, size: int
) -> tuple[tf.Tensor, tf.Tensor]:
    """The rows and the labels of `size` different examples."""
    chosen = tf.random.shuffle(tf.range(len(labels)))[:size]
    return tf.gather(features, chosen), tf.gather(labels, chosen)


_NOT_SCALED = Message(
    "not-scaled", "The cells that survive have the wrong values. Each is divided by `1 - rate`."
)
_ONE_COIN = Message(
    "one-coin", "Whole rows or columns are dropped together. Every cell needs a draw of its own."
)
_WRONG_SHARE = Message(
    "wrong-share", "The share of zeros is not `rate`, which is the chance that a cell is dropped."
)


def _dropout_flaw(calls: Observed, x: Any, rate: float) -> Message | None:
    results = _stacked(calls.values())
    dropped = results == 0
    if not (dropped | np.isclose(results, np.asarray(x) / (1 - rate), rtol=1e-4)).all():
        return _NOT_SCALED
    if not rate:  # a uniform float32 is exactly 0 now and then, which `>` would drop
        return _WRONG_SHARE if dropped.sum() > 1 else None
    if dropped[0].size < _MANY:
        return None
    if dropped.all() or not dropped.any():
        return _WRONG_SHARE
    if (dropped == dropped[0]).all():
        return _STUCK
    if any(not np.diff(dropped, axis=axis).any() for axis in range(1, dropped.ndim)):
        return _ONE_COIN
    return _dependence(dropped, rate) if _near(dropped.mean(), rate, dropped.size) else _WRONG_SHARE


def _kept(shape: Any, rate: float) -> tf.Tensor:
    return tf.cast(tf.random.uniform(shape) >= rate, tf.float32)


@exercise(
    "Drop cells at random",
    "core",
    prompt="""
    *Dropout* stops a model from leaning on any one of its numbers. Set each cell of the float32
    tensor `x` to zero with the chance `rate`, independently and anew on every call. Divide the
    cells that survive by `1 - rate`, so that on average nothing changes. With a `rate` of 0.5,
    `[1, 2, 3, 4]` might become `[2, 0, 0, 8]`. `x` may have any rank, and `rate` is at least 0 and
    below 1.
    """,
    example="tf.constant([[1.0, 2, 3], [4, 5, 6]]), 0.25",
    cases=lambda inputs: [
        (inputs.fractions(), 0.5),
        (inputs.fractions(9), 0.5),
        (inputs.fractions(2, 4), 0.0),
        (inputs.fractions(10, 15, 20), inputs.choice(0.75, 0.85)),
        (inputs.fractions(50, 80), inputs.choice(0.15, 0.25)),
    ],
    rules=[without("tf.nn.dropout")],
    observe=repeated(8),
    properties=_dropout_flaw,
    hints=[
        "Toss a biased coin for every cell: compare `tf.random.uniform(x.shape)` with `rate`.",
        "Cast the booleans to float32. Multiplying by 1 keeps a cell, and by 0 drops it.",
    ],
    reasoning="""
    A uniform draw is below `rate` with the chance `rate`, so a cell is kept when its draw is not
    below it. Only `1 - rate` of the cells survive on average, and the division makes up for the
    rest. That is why a trained model can be used without dropout, and see values of the same size.
    """,
    mistakes=[
        (_NOT_SCALED, lambda x, rate: x * _kept(x.shape, rate)),
        (_ONE_COIN, lambda x, rate: x * _kept(x.shape[-1:], rate) / (1 - rate)),
        (_WRONG_SHARE, lambda x, rate: x * (1 - _kept(x.shape, rate)) / (1 - rate)),
    ],
)
def drop_at_random(x: tf.Tensor, rate: float) -> tf.Tensor:
    """`x` with a random share `rate` of its cells at zero, and the others scaled up."""
    kept = tf.random.uniform(x.shape) >= rate
    return x * tf.cast(kept, tf.float32) / (1 - rate)


_COUNTS_AS_LOGITS = Message(
    "counts-as-logits",
    "The commonest word comes up far too often, as if the counts were logits. Take their "
    "logarithm.",
)
_CHANCES_AS_LOGITS = Message(
    "chances-as-logits",
    "The words come up too evenly, as if probabilities were logits. Take their logarithm.",
)
_NO_SUCH_WORD = Message(
    "no-such-word", "Some of the results are not positions in `counts`. The first word is word 0."
)
_UNSEEN_WORD = Message(
    "unseen-word", "A word with a count of 0 was drawn. It should never come up."
)
_OUT_OF_PROPORTION = Message(
    "out-of-proportion", "The words do not come up in proportion to their counts."
)


def _words_flaw(calls: Observed, counts: Any, draws: int) -> Message | None:
    words, counts = _stacked(calls.values()), np.asarray(counts)
    if words.min() < 0 or words.max() >= len(counts):
        return _NO_SUCH_WORD
    shares = np.bincount(words.ravel(), minlength=len(counts)) / words.size
    chances = counts / counts.sum()
    if draws >= _MANY:
        if (words == words[0]).all() and np.ptp(words):
            return _STUCK
        for flaw, logits in {_COUNTS_AS_LOGITS: counts, _CHANCES_AS_LOGITS: chances}.items():
            weights = np.exp(logits - logits.max())
            if _near(shares, weights / weights.sum(), words.size):
                return flaw
        if not _near(shares[counts > 0], chances[counts > 0], words.size):
            return _OUT_OF_PROPORTION
    if shares[counts == 0].any():
        return _UNSEEN_WORD
    return _dependence_of_choices(words, chances) if draws >= _MANY else None


def _drawn(logits: Any, draws: int) -> tf.Tensor:
    return tf.random.categorical([tf.cast(logits, tf.float32)], draws)[0]


@exercise(
    "Choose the next word",
    "core",
    prompt="""
    `counts` is an int32 vector that says how often each word has followed "the" in some text. Draw
    `draws` words independently, each with a chance in proportion to its count, and return their
    positions as an int64 vector. For the counts `[6, 0, 3, 1]`, about 60% of the results are 0, and
    none is 1. At least one count is above zero, and every call makes new draws. The check asks for
    thousands, so draw them together, not one at a time.
    """,
    example="tf.constant([6, 0, 3, 1]), 3000",
    cases=lambda inputs: [
        (tf.constant([0, 0, 5, 0, 0]), 7),
        (tf.constant([0, 1, 0, 0, 0, 0]), 1),
        (tf.constant([1, 0, 1]), 3001),
        (inputs.distinct(5), inputs.number(3000, 3500)),
        (tf.constant([9000, 90, 0, 7000, 400, 400]), inputs.number(9000, 9500)),
    ],
    observe=repeated(8),
    properties=_words_flaw,
    hints=[
        "`tf.random.categorical` takes logits, and `tf.math.log` takes floats.",
        "Put the vector in a list to make a matrix of one row, and take row `[0]` of the result.",
    ],
    reasoning="""
    The op raises $e$ to each logit, which turns the logarithms back into counts, and then makes the
    chances proportional to them. So there is no need to divide by the total. A count of 0 becomes
    minus infinity, and that word is never drawn.
    """,
    mistakes=[
        (_COUNTS_AS_LOGITS, _drawn),
        (_CHANCES_AS_LOGITS, lambda counts, draws: _drawn(counts / tf.reduce_sum(counts), draws)),
        mistake(
            "vector-logits",
            "The logits must be a matrix, even for one decision. Make the vector its only row.",
            lambda counts, draws: tf.random.categorical(
                tf.math.log(tf.cast(counts, tf.float32)), draws
            ),
        ),
    ],
)
def draw_next_words(counts: tf.Tensor, draws: int) -> tf.Tensor:
    """`draws` positions in `counts`, each chosen in proportion to its count."""
    logits = tf.math.log(tf.cast(counts, tf.float32))
    return tf.random.categorical([logits], draws)[0]


_TWO_WINDOWS = Message(
    "two-windows",
    "The picture and the outline are cut in different places. Draw the position once.",
)
_SHORT_OF_EDGE = Message(
    "short-of-edge",
    "The window never reaches the bottom, or never the right edge. Remember that `maxval` is "
    "never drawn.",
)
_MISSING_WINDOWS = Message(
    "missing-windows",
    "Some windows never come up. The row and the column each need a draw, from 0.",
)
_UNEVEN = Message(
    "uneven",
    "Some windows come up more often than others. Draw integers: a float that is rounded or "
    "clipped gives the edges an unfair share.",
)


_CORNERS = Message("corners", "the corners of many more crops")


def _corners(outline: Any, side: int) -> list[tuple[int, ...]]:
    return list(itertools.product(*(range(length - side + 1) for length in outline.shape)))


def _cropped_often(fn: Callable[..., Any], picture: Any, outline: Any, side: int) -> Observed:
    """So often that luck hides one of the windows less than once in 10**7 times."""
    corners, wholes = _corners(outline, side), (np.asarray(picture), np.asarray(outline))
    corner_of = {
        whole[top : top + side, left : left + side].tobytes(): (top, left)
        for whole in wholes
        for top, left in corners
    }
    every = [fn(picture, outline, side) for _ in range(5 * len(corners) ** 2)]
    found = np.full([len(every), 2, 2], -1)
    for number, pair in enumerate(every):
        if isinstance(pair, tuple | list) and len(pair) == 2:
            found[number] = [corner_of.get(np.asarray(c).tobytes(), (-1, -1)) for c in pair]
    first = {CALL.filled(number=number): result for number, result in enumerate(every[:5], 1)}
    return Observed(first | {_CORNERS: found})


_NOT_A_WINDOW = Message(
    "not-a-window",
    "A result is not a window of its input. The cells should keep their values and order.",
)


def _window_flaw(crops: Observed, picture: Any, outline: Any, side: int) -> Message | None:
    corners, found = _corners(outline, side), crops[_CORNERS]
    if (found < 0).any():
        return _NOT_A_WINDOW
    if (found[:, 0] != found[:, 1]).any():
        return _TWO_WINDOWS
    starts, last = found[:, 0], np.array(corners[-1])
    shares = np.array([(starts == corner).all(axis=1).mean() for corner in corners])
    if len(corners) > 1 and shares[1:].max() == 1:
        return _STUCK
    if not shares.all():
        return _SHORT_OF_EDGE if (starts.max(axis=0) < last).any() else _MISSING_WINDOWS
    at_an_edge = (starts == 0) | (starts == last)
    edge_chance = np.minimum(2 / (last + 1), 1).mean()
    even = _near(shares, 1 / len(corners), len(starts))
    return None if even and _near(at_an_edge.mean(), edge_chance, starts.size) else _UNEVEN


def _outlined(inputs: Inputs) -> list[tuple[Any, ...]]:
    sizes = [(3, 3, 2, 3), (5, 3, 1, 3), (2, 4, 3, 2), (4, 4, 3, 2)]
    return [
        (inputs.distinct(h, w, channels, dtype=tf.float32) - 4.5, inputs.distinct(h, w), side)
        for h, w, channels, side in sizes
    ]


def _windows(picture: Any, outline: Any, side: int, top: Any, left: Any) -> list[tf.Tensor]:
    return [whole[top : top + side, left : left + side] for whole in (picture, outline)]


@exercise(
    "Crop a picture and its outline",
    "hard",
    prompt="""
    `picture` is float32, with the shape `(height, width, channels)`. `outline` is int32, with the
    shape `(height, width)`, and says which object each pixel belongs to. Cut the same random square
    of `side` by `side` pixels from both, and return the two crops in that order, with their dtypes
    and ranks unchanged. Every call makes a new choice, in which all the squares that fit are
    equally likely. `side` may be the whole height or width. Tensors can be sliced as NumPy arrays
    are.
    """,
    example="""
    tf.constant([[[1.0], [2], [3]], [[4], [5], [6]], [[7], [8], [9]]]),
    tf.constant([[1, 2, 3], [4, 5, 6], [7, 8, 9]]),
    2
    """,
    cases=_outlined,
    observe=_cropped_often,
    properties=_window_flaw,
    hints=[
        "Two calls to `tf.image.random_crop` pick two windows. Draw the top left corner yourself.",
        "A scalar has the shape `[]`. The top row can be anything from 0 to `height - side`, "
        "both included.",
        "`picture[top : top + side, left : left + side]` keeps all the channels.",
    ],
    reasoning="""
    The corner is drawn once and used twice. There are `height - side + 1` places for the top row.
    Without the `+ 1` the model would never see the bottom row of any picture, and a square as tall
    as the picture would be an error.
    """,
    mistakes=[
        (
            _TWO_WINDOWS,
            lambda picture, outline, side: (
                tf.image.random_crop(picture, [side, side, picture.shape[2]], seed=1),
                tf.image.random_crop(outline, [side, side], seed=1),
            ),
        ),
        (
            _SHORT_OF_EDGE,
            lambda picture, outline, side: _windows(
                picture, outline, side, *[_die(1, 0, n - side)[0] for n in outline.shape]
            ),
        ),
        (
            _MISSING_WINDOWS,
            lambda picture, outline, side: _windows(
                picture, outline, side, *[_die(1, 0, min(outline.shape) - side + 1)[0]] * 2
            ),
        ),
    ],
)
def crop_with_outline(
    picture: tf.Tensor, outline: tf.Tensor, side: int
) -> tuple[tf.Tensor, tf.Tensor]:
    """One random square, cut from both tensors."""
    height, width = outline.shape
    top = tf.random.uniform([], 0, height - side + 1, tf.int32)
    left = tf.random.uniform([], 0, width - side + 1, tf.int32)
    return (
        picture[top : top + side, left : left + side],
        outline[top : top + side, left : left + side],
    )


_NOT_REPLAYED = Message(
    "not-replayed",
    "The same arguments gave different noise. Only a stateless seed fixes the value.",
)
_IGNORED = Message(
    "ignored", "Changing one of `run`, `epoch` and `index` left the noise as it was. Use all three."
)
_RELATED = Message(
    "related",
    "The noise is not independent: part of it can be told from another part, or from the noise of "
    "a nearby `run`, `epoch` or `index`. Give each set of three a stateless seed of its own.",
)
# Numbers that one might multiply an argument by, to pack two arguments into one integer.
_FACTORS = [*range(2, 38), 50, 64, 97, 99, 100, 101, 127, 128, 255, 256, 500, 512, 997, 999]


_COLLISION = Message(
    "collision",
    "With `run`, `epoch` and `index` at {one} and at {other}, the noise is the same. Those two "
    "need different seeds.",
)


_REWINDS = Message(
    "rewinds",
    "Your function rewinds the global stream, so the rest of the program would get the same "
    "numbers again and again. Do without `tf.random.set_seed`.",
)
_FIRST_CALL = Message("first-call", "the first call")
_SAME_CALL = Message("same-call", "the same call again")
_OTHER_CALL = Message("other-call", "the call with run {run}, epoch {epoch} and index {index}")


def _with_neighbours(fn: Callable[..., Any], *arguments: int) -> Observed:
    """Two calls with these arguments, and one with each set of arguments that lies near them."""
    *place, length = arguments
    seen = Observed()
    afterwards = []
    for name in (_FIRST_CALL, _SAME_CALL):
        seen[name] = fn(*arguments)
        afterwards.append(tf.random.uniform([8]))
    if np.array_equal(*afterwards):
        raise WrongAnswerError(_REWINDS)
    for run, epoch, index in _neighbours(*place)[1:]:
        seen[_OTHER_CALL.filled(run=run, epoch=epoch, index=index)] = fn(run, epoch, index, length)
    return seen


def _neighbours(run: int, epoch: int, index: int) -> list[tuple[int, ...]]:
    """The place itself, three that differ from it in one number, and then others."""
    place = (run, epoch, index)
    steps = [(run + 1, epoch, index), (run, epoch + 1, index), (run, epoch, index + 1)]
    carried = [(run, epoch + 1, index - base) for base in (10, 100) if index >= base]
    others = [*itertools.permutations(place), *carried]
    if not any(place):
        for numbers in [(1, 1, 11), *[(0, 0, factor) for factor in _FACTORS]]:
            others += itertools.permutations(numbers)
    return list(dict.fromkeys([place, *steps, *others]))


_NOT_STANDARD = Message(
    "not-standard", "The noise should have a mean of 0 and a standard deviation of 1."
)
_NOT_A_BELL = Message(
    "not-a-bell", "The mean and the deviation are right, but the draws do not form a normal bell."
)


def _noise_flaw(calls: Observed, run: int, epoch: int, index: int, length: int) -> Message | None:
    first, again, *others = _stacked(calls.values())
    if not np.array_equal(first, again):
        return _NOT_REPLAYED
    if any(np.array_equal(first, other) for other in others[:3]):
        return _IGNORED
    places: dict[bytes, tuple[int, ...]] = {}
    for place, noise in zip(_neighbours(run, epoch, index), [first, *others], strict=True):
        if (earlier := places.setdefault(noise.tobytes(), place)) != place:
            return _COLLISION.filled(one=earlier, other=place)
    if length < _MANY:
        return None
    # Both limits are seven standard errors.
    if abs(first.mean()) > 7 / length**0.5 or abs(first.std() - 1) > 5 / length**0.5:
        return _NOT_STANDARD
    edges = [-math.inf, -2.5, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 2.5, math.inf]
    chances = np.diff([NormalDist().cdf(edge) for edge in edges])
    if not _near(np.histogram(first, edges)[0] / length, chances, length):
        return _NOT_A_BELL
    return _RELATED if _dependence(np.stack([first, *others]) > 0, 0.5) else None


@exercise(
    "Noise that you can replay",
    "hard",
    prompt="""
    You add noise to every example that a model sees, and want to be able to get any of it back.
    Return a float32 vector of `length` normal draws, with mean 0 and standard deviation 1, for
    example number `index`, in pass number `epoch` over the data, in the experiment `run`. All three
    are Python integers from 0 to 999. The same three must always give the same noise, and any other
    three must give independent noise. Leave the global seed alone: the rest of the program is using
    it.
    """,
    example="1, 2, 3, 4",
    cases=lambda inputs: [
        (0, 0, 0, 6),
        (inputs.number(0, 9), inputs.number(10, 99), inputs.number(100, 998), 5),
        (998, 998, 998, 7),
        (*inputs.lengths(3), inputs.number(12_000, 14_000)),
    ],
    observe=_with_neighbours,
    properties=_noise_flaw,
    hints=[
        "Which kind of op gives the same value for the same seed? Its normal form is "
        "`tf.random.stateless_normal`.",
        "Its seed holds two integers, and you have three. Adding two of them will not do: epoch 1 "
        "of example 2 would be epoch 2 of example 1.",
        "Use the fact that `index` is below 1000, or look for `fold_in` in the toolbox.",
    ],
    reasoning="""
    A stateless op turns a seed into numbers, so the task is to give every place in the experiment
    a seed of its own. Since `index` is below 1000, no two places share `1000 * epoch + index`. For
    numbers with no such limit there is `tf.random.fold_in([run, epoch], index)`, with which a
    shared seed is very rare, though not impossible. The noise no longer depends on the order in
    which the examples are handled, so they can be prepared side by side.
    """,
    mistakes=[
        (
            _NOT_REPLAYED,
            lambda run, epoch, index, length: tf.random.normal(
                [length], seed=1_000_000 * run + 1000 * epoch + index
            ),
        ),
        (
            _IGNORED,
            lambda run, epoch, index, length: tf.random.stateless_normal([length], [run, index]),
        ),
        (
            _COLLISION.filled(one=(1, 3, 3), other=(1, 2, 4)),
            lambda run, epoch, index, length: tf.random.stateless_normal(
                [length], [run, epoch + index]
            ),
        ),
    ],
)
def replayable_noise(run: int, epoch: int, index: int, length: int) -> tf.Tensor:
    """A vector of normal noise that depends on these arguments alone."""
    return tf.random.stateless_normal([length], [run, 1000 * epoch + index])
