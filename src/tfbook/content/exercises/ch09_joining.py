"""Exercises and questions of chapter 9, Joining and splitting."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP

concat_on_the_last_axis = Question(
    "shape",
    """
    photo = tf.zeros([8, 5])
    name = tf.zeros([8, 3])
    y = tf.concat([photo, name, name], axis=-1)
    """,
    "Along the last axis the lengths add up: 5 + 3 + 3. The 8 is the same in all, and stays.",
    misses={
        "8 8": "There are three tensors in the list. The second one is there twice.",
        "24 11": "Only the axis that you name gets longer.",
        "error": "The lengths may differ along the axis of the join. Do the others agree?",
    },
)

stack_in_the_middle = Question(
    "shape",
    """
    monday = tf.zeros([3, 4])
    tuesday = tf.ones([3, 4])
    y = tf.stack([monday, tuesday], axis=1)
    """,
    "Two tensors make a new axis of length 2. It becomes axis 1, between the 3 and the 4.",
    misses={
        "3 8": "That is `tf.concat`. A stack leaves the old lengths alone, and adds an axis.",
        "2 3 4": "That is `axis=0`. Here the new axis must be axis 1 of the result.",
        "3 4 2": "That is `axis=2`. The new axis takes place 1, and pushes the 4 to the right.",
    },
)

split_into_single_rows = Question(
    "shape",
    """
    monday = tf.zeros([3, 4])
    y = tf.split(monday, 3, axis=0)[0]
    """,
    "Three rows make three pieces of one row each. A split keeps the rank, so each is a matrix.",
    misses={
        "4": "That is what `tf.unstack` gives. A split only shortens the axis.",
        "3 4": "The 3 is the number of pieces, not the length of each.",
    },
)

one_hot_out_of_range = Question(
    "value",
    "y = tf.one_hot(4, depth=4)",
    "The columns are numbered 0 to 3. None of them is column 4, so none gets the 1.",
    misses={
        "0 0 0 1": "That is the label 3. The columns are counted from 0.",
        "0 0 0 0 1": "The row is always `depth` cells long.",
        "error": "An error would be kinder, but `tf.one_hot` does not check its labels.",
    },
)


@exercise(
    "Add a feature",
    "warm-up",
    prompt="""
    `table` has a row for each house, and a column for each thing that you know about it. You have
    just learned one more thing: `feature` is a vector with a value for each house. Both hold
    integers, or both floats. Return the table with `feature` as its last column.
    """,
    example="tf.constant([[1, 2], [3, 4], [5, 6]]), tf.constant([7, 8, 9])",
    cases=lambda inputs: [
        *[
            (inputs.distinct(rows, columns), inputs.distinct(rows, least=50))
            for rows, columns in [(1, 3), *inputs.shapes(2)]
        ],
        (inputs.fractions(3, 3), inputs.fractions(3)),
        (inputs.fractions(4, 1), inputs.fractions(4)),
    ],
    hints=[
        "The table has an axis for features already, so this is a concatenation along it.",
        "Both tensors need the same rank. Make `feature` a column of shape `(houses, 1)`.",
    ],
    reasoning="""
    The new axis turns the vector into a table with one column. The two tables then agree on the
    number of houses, and their columns add up.
    """,
    mistakes=[
        mistake(
            "flat-vector",
            "`tf.concat` cannot join a vector to a matrix. Make `feature` a column first.",
            lambda table, feature: tf.concat([table, feature], axis=1),
        ),
        mistake(
            "column-first",
            "The new column is first. The tensors are joined in the order of the list.",
            lambda table, feature: tf.concat([feature[:, None], table], axis=1),
        ),
        mistake(
            "feature-as-row",
            "`feature` has become a row. A column needs its new axis last: `[:, tf.newaxis]`.",
            lambda table, feature: tf.concat([table, feature[None]], axis=1),
        ),
    ],
)
def append_feature(table: tf.Tensor, feature: tf.Tensor) -> tf.Tensor:
    """A (houses, features) table with one more column."""
    return tf.concat([table, feature[:, tf.newaxis]], axis=1)


def _held_back(inputs: Inputs) -> list[tuple[Any, ...]]:
    sizes = [inputs.lengths(3, 1) for _ in range(3)] + [[3, 2, 0], [2, 0, 1]]
    some = [(inputs.distinct(sum(three), 2), *three[1:]) for three in sizes]
    return [*some, (inputs.fractions(3, 4), 0, 0), (inputs.fractions(7, 3), 1, 1)]


@exercise(
    "Hold some examples back",
    "warm-up",
    prompt="""
    A model is trained on most of the data, tuned on some more, and tested on the rest. Cut the rows
    of `examples` into those three tensors, in that order. The second has `tune` rows and the third
    has `test` rows. Either number may be 0.
    """,
    example="tf.constant([[1], [2], [3], [4], [5], [6]]), 2, 1",
    cases=_held_back,
    hints=[
        "`tf.split` takes a list with the length of each piece.",
        'You need not work out the first length. What stands for "the rest"?',
    ],
    reasoning="""
    With `-1` for the first length, every row lands in exactly one piece. Slices from the end are
    easier to get wrong: `examples[-test:]` is *all* the rows when `test` is 0.
    """,
    mistakes=[
        mistake(
            "minus-zero",
            "With `test` at 0, `[-test:]` means `[0:]`, which is every row.",
            lambda examples, tune, test: (
                examples[: -tune - test],
                examples[-tune - test : -test],
                examples[-test:],
            ),
        ),
        mistake(
            "lengths-swapped",
            "The last two lengths are swapped. The rows for tuning come before those for testing.",
            lambda examples, tune, test: tf.split(examples, [-1, test, tune]),
        ),
        mistake(
            "training-last",
            "The long piece is last. The rows for training come first.",
            lambda examples, tune, test: tf.split(examples, [tune, test, -1]),
        ),
    ],
)
def hold_back(examples: tf.Tensor, tune: int, test: int) -> tuple[tf.Tensor, ...]:
    """The rows for training, for tuning and for testing."""
    training, tuning, testing = tf.split(examples, [-1, tune, test], axis=0)
    return training, tuning, testing


def _woven(fields: Any, axis: int) -> tf.Tensor:
    return tf.reshape(tf.stack(fields, axis), [-1, fields[0].shape[1]])


@exercise(
    "Weave a television picture",
    "core",
    prompt="""
    Old television sent each picture in two halves: first rows 0, 2, 4 and so on, and then rows 1,
    3, 5. `even` and `odd` are those halves, two matrices of the same shape. Weave them into the
    whole picture.
    """,
    example="tf.constant([[1, 2, 3], [7, 8, 9]]), tf.constant([[4, 5, 6], [10, 11, 12]])",
    cases=lambda inputs: [
        *[
            (inputs.distinct(*shape), inputs.distinct(*shape, least=50))
            for shape in [*inputs.shapes(2), (1, 3)]
        ],
        (inputs.distinct(5, 1, least=-2), inputs.distinct(5, 1, least=-4)),
    ],
    rules=[NO_LOOP],
    hints=[
        "Stack the halves so that each even row lies just before its odd row in reading order.",
        "The axes should be `(pairs, 2, width)`. A reshape can then merge the first two.",
    ],
    reasoning="""
    Stacking on axis 1 makes a box for each pair of rows. The cells are then in the right reading
    order, and the reshape only takes the boxes away. To interleave along any axis, stack just after
    it, and merge the two.
    """,
    mistakes=[
        mistake(
            "concatenates",
            "All the even rows come before all the odd ones. They should take turns.",
            lambda even, odd: tf.concat([even, odd], axis=0),
        ),
        mistake(
            "weaves-cells",
            "Single cells take turns, where whole rows should. Stack on an earlier axis.",
            lambda even, odd: _woven([even, odd], -1),
        ),
        mistake(
            "odd-first",
            "The rows take turns, but an odd row is on top. Row 0 comes from `even`.",
            lambda even, odd: _woven([odd, even], 1),
        ),
        mistake(
            "not-merged",
            "The rows are paired correctly. Now merge the first two axes, to get a matrix.",
            lambda even, odd: tf.stack([even, odd], axis=1),
        ),
    ],
)
def weave_rows(even: tf.Tensor, odd: tf.Tensor) -> tf.Tensor:
    """One matrix, whose rows come from `even` and `odd` in turn."""
    pairs = tf.stack([even, odd], axis=1)  # pairs, 2, width
    return tf.reshape(pairs, [-1, even.shape[1]])


def _paired(people: Any, films: Any, for_people: Any, for_films: Any) -> tf.Tensor:
    return tf.concat([for_people(people, len(films)), for_films(films, len(people))], axis=1)


def _tiled(rows: Any, copies: int) -> tf.Tensor:
    return tf.tile(rows, [copies, 1])


def _repeated(rows: Any, copies: int) -> tf.Tensor:
    return tf.repeat(rows, copies, axis=0)


@exercise(
    "Pair everyone with every film",
    "core",
    prompt="""
    A model guesses how much a person will like a film. It reads one row: the person's features,
    and then the film's. `people` and `films` are matrices with a row for each, both of integers or
    both of floats. Return a row for every possible pair: first person 0 with each film in turn,
    then person 1, and so on.
    """,
    example="tf.constant([[1], [2]]), tf.constant([[10, 11], [20, 21], [30, 31]])",
    cases=lambda inputs: [
        *[
            (inputs.distinct(people, 2), inputs.distinct(films, width, least=50))
            for people, films, width in [(2, 2, 1), (1, 3, 2), (3, 1, 3), inputs.lengths(3)]
        ],
        (inputs.fractions(4, 3), inputs.fractions(2, 1)),
    ],
    rules=[NO_LOOP],
    hints=[
        "Build the left and the right columns apart. Each has `len(people) * len(films)` rows.",
        "Read down the example. On which side does a row stay for a while, and on which does the "
        "whole table come round again?",
    ],
    reasoning="""
    The two sides count like the digits of a clock. `tf.repeat` makes the slow digit, which holds
    each person for a whole round of films. `tf.tile` makes the fast one, which starts the films
    again for each person. With the same op on both sides the shape is right, but pairs can go
    missing.
    """,
    mistakes=[
        mistake(
            "both-tiled",
            "Both sides are tiled, so the person changes in every row. Repeat each person instead.",
            lambda people, films: _paired(people, films, _tiled, _tiled),
        ),
        mistake(
            "both-repeated",
            "Both sides are repeated, so a person misses some films. Tile the films instead.",
            lambda people, films: _paired(people, films, _repeated, _repeated),
        ),
        mistake(
            "grouped-by-film",
            "Every pair is there, but grouped by film. Swap `tf.tile` and `tf.repeat`.",
            lambda people, films: _paired(people, films, _tiled, _repeated),
        ),
    ],
)
def pair_with_films(people: tf.Tensor, films: tf.Tensor) -> tf.Tensor:
    """One row for each pair of a person and a film."""
    left = tf.repeat(people, len(films), axis=0)
    right = tf.tile(films, [len(people), 1])
    return tf.concat([left, right], axis=1)


def _prompts(inputs: Inputs) -> list[tuple[Any, ...]]:
    cases = [
        (tf.constant([[4, 0, 7, 0], [0, 5, 0, 0]]), tf.constant([3, 2])),
        (tf.constant([[900, 3, 900, 0, 0, 0]]), tf.constant([4])),  # the last real word is 0
    ]
    for lengths, width in [([2, 0, 3], 3), (inputs.lengths(3, 1), 5), (inputs.lengths(4, 1), 6)]:
        real = tf.sequence_mask(lengths, width, tf.int32)
        cases.append((inputs.distinct(len(lengths), width) * real, tf.constant(lengths)))
    return cases


@exercise(
    "Move the padding to the front",
    "hard",
    prompt="""
    A model that continues a text wants every sentence to *end* in the last column. Each row of
    `batch` holds `lengths[i]` word numbers and then zeros. Move the zeros to the front, and keep
    the words in their order. A real word may be 0 too.
    """,
    example="tf.constant([[1, 2, 3, 0], [4, 5, 0, 0]]), tf.constant([3, 2])",
    cases=_prompts,
    rules=[NO_LOOP],
    hints=[
        "`tf.reverse` puts the padding in front. What is then wrong with the words?",
        "Two reversals cancel. Can you reverse the words twice, and the padding only once?",
    ],
    reasoning="""
    The first reversal turns only the words. The second turns the whole row, which carries the words
    to the far end and puts them the right way round again. So each row moves by its own distance,
    with no index arithmetic.
    """,
    mistakes=[
        mistake(
            "words-backwards",
            "The padding is in front, but the words are backwards.",
            lambda batch, lengths: tf.reverse(batch, [1]),
        ),
        mistake(
            "only-reversed",
            "The words are backwards and have not moved. One more step will fix both.",
            lambda batch, lengths: tf.reverse_sequence(batch, lengths, 1, 0),
        ),
        mistake(
            "steps-swapped",
            "`tf.reverse_sequence` expects the words at the start of a row. Swap your two steps.",
            lambda batch, lengths: tf.reverse_sequence(tf.reverse(batch, [1]), lengths, 1, 0),
        ),
    ],
)
def padding_to_front(batch: tf.Tensor, lengths: tf.Tensor) -> tf.Tensor:
    """A (sentences, width) batch whose sentences all end in the last column."""
    backwards = tf.reverse_sequence(batch, lengths, seq_axis=1, batch_axis=0)
    return tf.reverse(backwards, axis=[1])


def _guesses(inputs: Inputs) -> list[tuple[Any, ...]]:
    cases = []
    for lengths, width, classes in [([1, 3], 3, 4), ([2, 0, 1], 4, 2), (inputs.lengths(2), 5, 3)]:
        weights = inputs.floats(len(lengths), width, classes, least=1)
        chances = weights / tf.reduce_sum(weights, axis=-1, keepdims=True)
        real = tf.sequence_mask(lengths, width, tf.int32)
        words = inputs.ints(len(lengths), width, least=0, most=classes - 1) * real
        cases.append((chances, words, tf.constant(lengths)))
    sure_and_wrong = tf.tile([[[1e-6, 1 - 1e-6]]], [2, 5, 1])
    words = tf.constant([[0, 0, 0, 0, 0], [0, 0, 0, 1, 1]])
    return [*cases, (sure_and_wrong, words, tf.constant([5, 4]))]


def _word_losses(chances: Any, words: Any) -> tf.Tensor:
    return -tf.math.log(tf.gather(chances, words, batch_dims=2))


def _real_total(chances: Any, words: Any, lengths: Any) -> tf.Tensor:
    real = tf.sequence_mask(lengths, words.shape[1])
    return tf.reduce_sum(_word_losses(chances, words)[real])


@exercise(
    "Score a language model",
    "hard",
    prompt="""
    A model has guessed every word of some padded sentences. `chances` has the shape
    `(sentences, width, classes)`. They go down to one in a million, and no lower. `words` holds the
    true labels, and only the first `lengths[i]` in row `i` are real. Return one number: the
    cross-entropy, averaged over all the real words. `tf.reduce_sum(x)` with no axis adds up every
    cell of `x`.
    """,
    example="tf.constant([[[0.5, 0.5], [0.1, 0.9]]]), tf.constant([[1, 0]]), tf.constant([1])",
    cases=_guesses,
    rules=[NO_LOOP],
    hints=[
        "First find a loss for every position, padding included: the shape `(sentences, width)`.",
        "`tf.sequence_mask` takes a `dtype`. A mask of 1.0 and 0.0 can multiply the losses.",
        "The sum of that mask is the number of real words.",
    ],
    reasoning="""
    The one-hot rows pick a class at each position, and the mask picks the positions. Dividing by
    the number of real words makes the loss the same however much padding the batch has. Without
    the mask, the model would be rewarded for predicting padding.
    """,
    mistakes=[
        mistake(
            "no-mask",
            "The padding is scored as if it were words. Mask it out.",
            lambda chances, words, lengths: tf.reduce_mean(_word_losses(chances, words)),
        ),
        mistake(
            "divides-by-all",
            "The sum is right, but you divided by all the positions. Count only the real words.",
            lambda chances, words, lengths: (
                _real_total(chances, words, lengths) / float(tf.size(words))
            ),
        ),
        mistake(
            "adds-epsilon",
            "Adding a little before the log changes the smallest chances. None is 0, so do not.",
            lambda chances, words, lengths: (
                _real_total(chances + 1e-7, words, lengths) / float(sum(lengths))
            ),
        ),
        mistake(
            "total",
            "That is the total. Divide it by the number of real words.",
            _real_total,
        ),
        mistake(
            "narrow-mask",
            "The mask is narrower than the batch when no sentence fills its row. Give `maxlen`.",
            lambda chances, words, lengths: (
                tf.reduce_sum(
                    _word_losses(chances, words) * tf.sequence_mask(lengths, dtype=tf.float32)
                )
                / float(sum(lengths))
            ),
        ),
    ],
)
def loss_per_word(chances: tf.Tensor, words: tf.Tensor, lengths: tf.Tensor) -> tf.Tensor:
    """The mean cross-entropy of the real words, as a scalar."""
    _, width, classes = chances.shape
    chance_of_truth = tf.reduce_sum(tf.one_hot(words, classes) * chances, axis=-1)
    real = tf.sequence_mask(lengths, width, dtype=tf.float32)
    return tf.reduce_sum(-tf.math.log(chance_of_truth) * real) / tf.reduce_sum(real)
