"""Exercises and questions of chapter 11, Maths."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP, without

floor_of_a_debt = Question(
    "value",
    "y = tf.constant([7, -7]) // 3",
    "7 / 3 is 2.33, and -7 / 3 is -2.33. The whole numbers just below them are 2 and -3.",
    misses={
        "2 -2": "That drops the fraction, as a cast would. `//` goes down, even below zero.",
        "1 2": "Those are the remainders, which `%` gives.",
    },
)

mean_of_two_axes = Question(
    "shape",
    """
    photos = tf.ones([8, 4, 6, 3])  # (batch, height, width, channels)
    y = tf.reduce_mean(photos, axis=[1, 2])
    """,
    "The height and the width disappear. What remains is the average colour of each photo.",
    misses={
        "4 6": "Those are the axes that were named, and so the ones that disappear.",
        "8 1 1 3": "The right axes, but by default nothing is left in their place.",
    },
)

shares_of_a_square = Question(
    "value",
    """
    sales = tf.constant([[1.0, 1.0],
                         [2.0, 8.0]])
    y = (sales / tf.reduce_sum(sales, axis=1))[0]  # the first row
    """,
    """The totals are [2, 10]. As a vector they lie along each row, so the first day's second item
    is divided by the second day's total. There is no error, and the shares do not add up to 1.""",
    misses={
        "0.5 0.5": "That is what we wanted, and it needs `keepdims`. Which way does a vector lie?",
        "error": "The shapes (2, 2) and (2,) do broadcast. That is the danger.",
    },
)

matmul_of_a_stack = Question(
    "shape",
    """
    cafes = tf.ones([5, 3, 4])  # (cafés, days, items)
    y = cafes @ tf.ones([4, 2])
    """,
    "Each of five (3, 4) tables is multiplied by the same (4, 2) matrix, and gives a (3, 2) one.",
    misses={
        "error": "The ranks may differ. Only the inner lengths must match, and both are 4.",
        "3 2": "That is one café's result. The axis in front is not summed.",
        "5 3 4 2": "The axis that the two sides share is summed away.",
    },
)

softmax_of_large_logits = Question(
    "value",
    """
    powers = tf.exp([100.0, 100.0])
    y = tf.math.is_nan(powers / tf.reduce_sum(powers))  # True for "not a number"
    """,
    """On paper both shares are 0.5. But both exponentials overflow to infinity, and infinity
    divided by infinity has no value.""",
    misses={
        "False False": "On paper, yes. But the largest float32 is about e to the power of 88.",
        "error": "A float that overflows raises nothing. It becomes infinity.",
    },
)


def _hands(hours: Any, minutes: Any) -> tf.Tensor:
    return tf.stack([hours, minutes], axis=1)


@exercise(
    "Read the clock",
    "warm-up",
    prompt="""
    A till records each sale in minutes since midnight on Monday morning. Earlier sales are
    negative. Return what a 24-hour clock showed at each sale, as an int32 row of `[hour, minute]`.
    """,
    example="tf.constant([75, 1500, -10])",
    cases=lambda inputs: [
        (tf.constant([0, 59, 60, 1440]),),
        (tf.constant([-1, -60, -1440, -1441, 720, 1439]),),
        (inputs.ints(6, least=-1_000_000, most=1_000_000),),
        *[(inputs.ints(n, least=-3000, most=3000),) for n in (1, 3, 5)],
    ],
    hints=[
        "`//` gives the whole hours, and `%` the minutes that are left over.",
        "The hours wrap round too, at 24. Then stack the two vectors as columns.",
    ],
    reasoning="""
    Negative times need no special case. `-10 // 60` rounds down to -1, which `% 24` wraps round to
    23, and `-10 % 60` is 50.
    """,
    mistakes=[
        mistake(
            "no-wrap",
            "The hours run past 23 and below 0. Wrap them round with `%`.",
            lambda times: _hands(times // 60, times % 60),
        ),
        mistake(
            "truncates",
            "A cast rounds towards zero, so negative times are an hour late. `//` rounds down.",
            lambda times: _hands(tf.cast(times / 60, tf.int32) % 24, times % 60),
        ),
        mistake(
            "stacked-as-rows",
            "The hours and the minutes are rows. Stack along axis 1, for a row for each sale.",
            lambda times: tf.stack([times // 60 % 24, times % 60]),
        ),
    ],
)
def read_the_clock(times: tf.Tensor) -> tf.Tensor:
    """The (sales, 2) hours and minutes of a vector of times."""
    return tf.stack([times // 60 % 24, times % 60], axis=1)


@exercise(
    "Find the item that is hard to forecast",
    "warm-up",
    prompt="""
    A squared error is in squared buns. Its square root, the *root mean squared error*, is in buns
    again. Given two int32 tables of shape `(days, items)`, return that error for each item, as
    float32. A large bakery may miss by 100,000.
    """,
    example="tf.constant([[5, 2, 4], [9, 4, 4]]), tf.constant([[4, 5, 4], [2, 1, 4]])",
    cases=lambda inputs: [
        *[(inputs.ints(*s), inputs.ints(*s)) for s in [*inputs.shapes(2), (1, 5), (5, 1)]],
        (tf.constant([[100_000, 3], [0, 0], [7, 5]]), tf.constant([[0, 3], [60_000, 0], [9, 5]])),
    ],
    hints=[
        "Read the name backwards: error, squared, mean, root. Which axis must disappear?",
        "Cast first. A square of integers can overflow, and their mean loses its fraction.",
    ],
    reasoning="""
    One number for each item means that the days, axis 0, disappear. The root comes last. Taken
    before the mean, it would merely undo the square.
    """,
    mistakes=[
        mistake(
            "wrong-axis",
            "That is an error for each day. The axis that you name is the one that disappears.",
            lambda sold, forecast: tf.sqrt(
                tf.reduce_mean(tf.cast(sold - forecast, tf.float32) ** 2, axis=1)
            ),
        ),
        mistake(
            "integer-mean",
            "The mean was taken of integers, and lost its fraction. Cast before the mean.",
            lambda sold, forecast: tf.sqrt(
                tf.cast(tf.reduce_mean((sold - forecast) ** 2, axis=0), tf.float32)
            ),
        ),
        mistake(
            "int32-overflow",
            "The square of a large miss does not fit in an int32. Cast before you square.",
            lambda sold, forecast: tf.sqrt(
                tf.reduce_mean(tf.cast((sold - forecast) ** 2, tf.float32), axis=0)
            ),
        ),
        mistake(
            "mean-absolute",
            "That is the mean size of the misses. Square them, take the mean, and then the root.",
            lambda sold, forecast: tf.reduce_mean(
                tf.cast(abs(sold - forecast), tf.float32), axis=0
            ),
        ),
        mistake(
            "no-root",
            "That is the mean squared error. Its root is still to be taken.",
            lambda sold, forecast: tf.reduce_mean(
                tf.cast(sold - forecast, tf.float32) ** 2, axis=0
            ),
        ),
    ],
)
def error_by_item(sold: tf.Tensor, forecast: tf.Tensor) -> tf.Tensor:
    """The root mean squared error of each column."""
    misses = tf.cast(sold - forecast, tf.float32)
    return tf.sqrt(tf.reduce_mean(tf.square(misses), axis=0))


@exercise(
    "Merge two layers",
    "core",
    prompt="""
    A model runs two linear layers in a row: `(x @ w1 + b1) @ w2 + b2`. One layer can do the same
    job. Return its weights `w` and its bias `b`, a vector, so that `x @ w + b` gives the same
    result for every `x`.
    """,
    example=(
        "tf.constant([[1.0, 2]]), tf.constant([1.0, 0]),\n"
        "                 tf.constant([[1.0, 0, 2], [0, 3, 1]]), tf.constant([10.0, 20, 30])"
    ),
    cases=lambda inputs: [
        tuple(inputs.fractions(*shape) for shape in [(a, b), (b,), (b, c), (c,)])
        for a, b, c in [*inputs.shapes(3), (3, 3, 3), (4, 2, 1), (3, 1, 4)]
    ],
    hints=[
        "Multiply out the bracket. One term has `x` in it, and the others do not.",
        "`b1` is a vector, and `@` wants matrices. Give it an axis, or use `tf.einsum`.",
    ],
    reasoning="""
    Multiplied out, the model is `x @ (w1 @ w2) + (b1 @ w2 + b2)`. So a stack of linear layers,
    however deep, is one linear layer. That is why networks put a bend between them, such as the
    relu of the next chapter.
    """,
    mistakes=[
        mistake(
            "no-first-bias",
            "The first bias is lost. It passes through the second layer's weights too.",
            lambda w1, b1, w2, b2: (w1 @ w2, b2),
        ),
        mistake(
            "no-second-bias",
            "The second bias is lost. It is added at the very end.",
            lambda w1, b1, w2, b2: (w1 @ w2, (b1[None] @ w2)[0]),
        ),
        mistake(
            "matrix-bias",
            "The bias is still a matrix of one row. Take that row, to make it a vector.",
            lambda w1, b1, w2, b2: (w1 @ w2, b1[None] @ w2 + b2),
        ),
    ],
)
def merge_two_layers(
    w1: tf.Tensor, b1: tf.Tensor, w2: tf.Tensor, b2: tf.Tensor
) -> tuple[tf.Tensor, tf.Tensor]:
    """The (inputs, outputs) weights and the (outputs,) bias of the merged layer."""
    return w1 @ w2, tf.einsum("h,ho->o", b1, w2) + b2


def _baskets(inputs: Inputs) -> list[tuple[Any, ...]]:
    cases = [
        (inputs.floats(a, items, least=1), inputs.floats(b, items, least=1))
        for a, b, items in inputs.shapes(3)
    ]
    return [
        *cases,
        (tf.constant([[0.0, 0], [3, 4]]), tf.constant([[4.0, 3], [0, 0], [0, 2]])),
        (tf.constant([[0.125, 0.25], [2, -2]]), tf.constant([[3000.0, 4000], [-0.5, 0], [0, 1]])),
        (inputs.fractions(3, 4), inputs.fractions(1, 4)),
    ]


def _dots(new: Any, old: Any, scale: Any) -> tf.Tensor:
    return tf.matmul(scale(new), scale(old), transpose_b=True)


@exercise(
    "Compare tastes",
    "core",
    prompt="""
    Each row holds the kilos of each item that one customer has bought. A refund is negative. Two
    customers have the same taste if their rows point the same way, however much they buy. The
    *cosine similarity* measures that: divide each row by its L2 norm, then take the dot product.
    Return it for every new customer against every old one. A customer who has bought nothing has
    similarity 0 with everyone.
    """,
    example="tf.constant([[3.0, 4.0]]), tf.constant([[6.0, 8.0], [5.0, 0.0], [0.0, 0.0]])",
    cases=_baskets,
    rules=[NO_LOOP],
    hints=[
        "Scale each table first. Every row has its own norm, so you need `axis` and `keepdims`.",
        "All the dot products are one `tf.matmul`, once the items come first on the right.",
        "`tf.math.divide_no_nan` leaves a row of zeros as it is.",
    ],
    reasoning="""
    Once every row has size 1, a dot product depends only on direction. One matrix product then
    compares every pair, which is how a search by meaning compares a query with many documents.
    """,
    mistakes=[
        mistake(
            "zero-norm",
            "A row of zeros has norm 0, and 0 / 0 is nan. It should give 0.",
            lambda new, old: _dots(new, old, lambda m: m / tf.norm(m, axis=1, keepdims=True)),
        ),
        mistake(
            "whole-norm",
            "With no `axis`, `tf.norm` measures the whole table. Each row needs its own norm.",
            lambda new, old: _dots(new, old, lambda m: m / tf.norm(m)),
        ),
        mistake(
            "dot-products",
            "Those are plain dot products, which favour big spenders. Scale the rows first.",
            lambda new, old: _dots(new, old, tf.identity),
        ),
    ],
)
def compare_tastes(new: tf.Tensor, old: tf.Tensor) -> tf.Tensor:
    """The (new, old) similarities of a (new, items) and an (old, items) table."""
    new = tf.math.divide_no_nan(new, tf.norm(new, axis=1, keepdims=True))
    old = tf.math.divide_no_nan(old, tf.norm(old, axis=1, keepdims=True))
    return tf.matmul(new, old, transpose_b=True)


def _log_shares(logits: Any) -> tf.Tensor:
    return logits - tf.math.log(tf.reduce_sum(tf.exp(logits), axis=1, keepdims=True))


@exercise(
    "Take the log of a softmax",
    "hard",
    prompt="""
    Cross-entropy needs the logarithm of each probability. Return the log of the softmax of each
    row. Every result must be finite, even when the logits are huge, or so far apart that a
    probability rounds to 0.
    """,
    example="tf.constant([[0.0, 0.0], [120.0, 0.0]])",
    cases=lambda inputs: [
        *[(inputs.fractions(*shape, most=4),) for shape in [*inputs.shapes(2, 3), (5, 1)]],
        (inputs.floats(3, 4, most=4) + tf.constant([[110.0], [0.0], [-120.0]]),),
        # Each row has a clear winner, so that no way of adding up loses digits at this size.
        (tf.constant([[5000.0, 0, -5000], [-3000, -2000, -2500], [0, -1e30, 1e30]]),),
    ],
    rules=[without("tf.nn.log_softmax", "tf.reduce_logsumexp", ops=["LogSoftmax"])],
    hints=[
        "The log of `exp(x) / total` is `x - log(total)`. That needs no tiny probability.",
        "Subtract each row's own maximum first. How small, and how large, can the total then be?",
    ],
    reasoning="""
    After the maximum is subtracted, one exponential in each row is exactly 1 and none is larger.
    The total lies between 1 and the number of classes, so its log is safe. This is why losses
    prefer to be given logits, and not probabilities.
    """,
    mistakes=[
        mistake(
            "log-of-zero",
            "A tiny probability became 0 before you took its log. Simplify `log(exp(x) / total)`.",
            lambda logits: tf.math.log(tf.nn.softmax(logits)),
        ),
        mistake(
            "exp-overflows",
            "The formula is right, but `tf.exp` overflows. Subtract each row's maximum first.",
            _log_shares,
        ),
        mistake(
            "float64",
            "float64 only puts the overflow off. Subtract each row's maximum first.",
            lambda logits: tf.cast(_log_shares(tf.cast(logits, tf.float64)), tf.float32),
        ),
        mistake(
            "batch-maximum",
            "You subtracted the maximum of the whole batch, so a low row vanishes. Use each row's.",
            lambda logits: _log_shares(logits - tf.reduce_max(logits)),
        ),
    ],
)
def log_of_softmax(logits: tf.Tensor) -> tf.Tensor:
    """The log-probabilities of (batch, classes) logits."""
    lowered = logits - tf.reduce_max(logits, axis=1, keepdims=True)
    return lowered - tf.math.log(tf.reduce_sum(tf.exp(lowered), axis=1, keepdims=True))


def _attention_cases(inputs: Inputs) -> list[tuple[Any, ...]]:
    some = [
        (
            inputs.fractions(batch, asked, features, least=-1, most=1),
            inputs.fractions(batch, words, features, least=-1, most=1),
            inputs.fractions(batch, words, outputs),
            tf.sequence_mask([words - 1, *inputs.ints(batch - 1, most=words).numpy()], words),
        )
        for batch, asked, words, features, outputs in inputs.shapes(5, 3)
    ]
    # The real words score far above the filler for one query, and far below it for the other.
    extreme = (
        tf.constant([[[1.0], [-1.0]]]),
        tf.constant([[[8000.0], [8001], [7999], [-8000]]]),
        tf.constant([[[10.0], [20], [40], [90]]]),
        tf.constant([[True, True, True, False]]),
    )
    filled_in_front = tf.constant([[False, False, True], [True, True, True]])
    parts = [inputs.fractions(2, length, 2, least=-2, most=2) for length in (1, 3, 3)]
    return [*some, extreme, (*parts, filled_in_front)]


def _matches(queries: Any, keys: Any) -> tf.Tensor:
    return tf.matmul(queries, keys, transpose_b=True)


def _ones_where(real: Any) -> tf.Tensor:
    return tf.cast(real[:, None], tf.float32)


def _shared_among(real: Any, amounts: Any) -> tf.Tensor:
    kept = amounts * _ones_where(real)
    return kept / tf.reduce_sum(kept, axis=-1, keepdims=True)


@exercise(
    "Pay attention",
    "hard",
    prompt="""
    *Attention*, the heart of a language model, is a weighted mean. Each word of a sentence has a
    key and a value, both vectors. A query scores each word by its dot product with that word's key.
    A softmax over the words turns the scores into weights, and the answer is the weighted sum of
    the values.

    Do that for a batch of sentences, with several queries for each. The boolean mask `real` is
    `False` at words that only fill up a short sentence, at either end. They must get no weight, and
    the other weights must still add up to 1. Every sentence has a real word. Scores may run into
    the thousands, above or below 0.
    """,
    example=(
        "tf.constant([[[0.0], [1.0]]]), tf.constant([[[0.0], [2], [1]]]),\n"
        "              tf.constant([[[10.0], [20], [90]]]), tf.constant([[True, True, False]])"
    ),
    cases=_attention_cases,
    rules=[NO_LOOP],
    hints=[
        "The scores have shape `(batch, queries, words)`. Write them as an `einsum`.",
        "Which logit has an exponential of 0? Put it in with `tf.where`, before the softmax.",
        "The mask needs an axis of length 1 for the queries. Then sum the words away.",
    ],
    reasoning="""
    Attention is two matrix products with a softmax between them. A logit of minus infinity gets a
    weight of exactly 0, and adds nothing to the total, so the real words share all the weight.
    Real models also divide the scores by the square root of the number of features.
    """,
    mistakes=[
        mistake(
            "no-mask",
            "The filler words still get weight. Use the mask before the softmax.",
            lambda queries, keys, values, real: tf.nn.softmax(_matches(queries, keys)) @ values,
        ),
        mistake(
            "zero-logit",
            "A logit of 0 still has the exponential 1. A hidden word needs minus infinity.",
            lambda queries, keys, values, real: (
                tf.nn.softmax(_matches(queries, keys) * _ones_where(real)) @ values
            ),
        ),
        mistake(
            "exp-overflows",
            "The formula is right, but `tf.exp` overflows. Mask the scores, for `tf.nn.softmax`.",
            lambda queries, keys, values, real: (
                _shared_among(real, tf.exp(_matches(queries, keys))) @ values
            ),
        ),
        mistake(
            "filler-takes-all",
            "A filler with a high score takes all the weight, and leaves 0 / 0. Mask the scores.",
            lambda queries, keys, values, real: (
                _shared_among(real, tf.nn.softmax(_matches(queries, keys))) @ values
            ),
        ),
        mistake(
            "masks-afterwards",
            "You masked after the softmax, so the weights no longer add up to 1. Mask the scores.",
            lambda queries, keys, values, real: (
                (tf.nn.softmax(_matches(queries, keys)) * _ones_where(real)) @ values
            ),
        ),
    ],
)
def pay_attention(
    queries: tf.Tensor, keys: tf.Tensor, values: tf.Tensor, real: tf.Tensor
) -> tf.Tensor:
    """The (batch, queries, outputs) answers.

    queries: (batch, queries, features)    keys: (batch, words, features)
    values: (batch, words, outputs)        real: (batch, words)
    """
    scores = tf.einsum("bqf,bwf->bqw", queries, keys)
    weights = tf.nn.softmax(tf.where(real[:, None, :], scores, -float("inf")))
    return tf.einsum("bqw,bwo->bqo", weights, values)
