"""Exercises and questions of chapter 28, Text and other sequences."""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.content.exercises.networks import with_weights
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.observers import as_layer, require_layer
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP
from tfbook.exercises.snapshots import Observed
from tfbook.messages import Message

the_length_of_a_word = Question(
    "value",
    """
    y = tf.strings.length("café")
    """,
    'In UTF-8, é takes two bytes. To count characters, pass `unit="UTF8_CHAR"`.',
    misses={"4": "It has four characters. But what does a string tensor hold?"},
)

the_largest_id = Question(
    "shape",
    """
    ids = tf.constant([[1, 5, 2]])
    table = tf.ones([tf.reduce_max(ids), 4])
    y = tf.function(tf.gather)(table, ids)
    """,
    """A table of 5 rows has the ids 0 to 4. It needs one row more than the largest id. On a GPU
    there is no error, and the missing row comes out as zeros.""",
    misses={"1 3 4": "That is the shape if every id has a row. Which ids do 5 rows have?"},
)

what_an_lstm_returns = Question(
    "shape",
    """
    x = tf.ones([2, 5, 3])
    y = tf.keras.layers.LSTM(4)(x)
    """,
    "By default it gives only its output after the last step, so the axis of steps is gone.",
    misses={
        "2 5 4": "That needs `return_sequences=True`.",
        "2 3": "The last axis is the number of units, and not of input features.",
    },
)


def _real_steps(lengths: list[int]) -> tf.Tensor:
    return tf.sequence_mask(lengths, max(lengths) + 1)


@exercise(
    "Count the characters",
    "warm-up",
    prompt="""
    `texts` is a vector of strings in UTF-8. Return a boolean vector that says which of them have at
    most `limit` characters.
    """,
    example='tf.constant(["café", "cafes", "你好"]), 4',
    cases=lambda inputs: [
        (tf.constant(["", "a" * inputs.number(3, 6), "ab"]), 2),
        (tf.constant(["né", "naïve", "Ångström", "a b c"]), 5),
        (tf.constant(["猫", "猫和狗", "猫和狗们"]), 3),
    ],
    hints=[
        "`tf.strings.length` counts bytes, unless you give it another `unit`.",
        'The unit is `"UTF8_CHAR"`. Or split with `unicode_split`, and take the `row_lengths()`.',
    ],
    reasoning="""
    A Chinese character takes three bytes, so a limit in bytes would allow a third of the text. And
    cutting a string at a byte can leave half a character, which is not valid text.
    """,
    mistakes=[
        mistake(
            "bytes",
            "You counted bytes. A character outside English takes two or more.",
            Change(', unit="UTF8_CHAR"', ""),
        ),
        mistake("strict", "A text of exactly `limit` characters fits.", Change("<=", "<")),
    ],
)
def short_enough(texts: tf.Tensor, limit: int) -> tf.Tensor:
    """Which texts fit."""
    return tf.strings.length(texts, unit="UTF8_CHAR") <= limit


def _sentences(inputs: Inputs) -> list[tuple[Any, ...]]:
    words = ["she", "was", "not", "very", "happy", "here"]

    def case(lengths: list[int], known: int) -> tuple[Any, ...]:
        texts = [" ".join(inputs.rng.choice(words, length)) for length in lengths]
        return tf.constant(texts), [str(word) for word in inputs.rng.permutation(words)[:known]]

    return [case([3], 6), case([2, 0, 5], 3), case([4, 6], 1)]


@exercise(
    "Turn words into ids",
    "core",
    prompt="""
    Split each of the `texts` at its spaces, and return a padded int32 matrix of ids, as wide as the
    longest text. Padding is 0, and an unknown word is 1. The words of the list `vocabulary` get 2,
    3 and so on, in its order. A text may be empty, and has only small letters and spaces.
    """,
    example='tf.constant(["she was here", "was"]), ["was", "she"]',
    cases=_sentences,
    hints=[
        "`TextVectorization` takes a ready list as `vocabulary=`, and adds the two special tokens.",
        "It gives int64, so cast the result.",
    ],
    reasoning="""
    Padding and unknown words need different ids. A mask hides the padding, but the model should
    know that there was a word, even one that it cannot read.
    """,
    mistakes=[
        mistake(
            "unknown-as-padding",
            "An unknown word gets 0, so a mask would hide it. It should get 1.",
            Change("vectorize(texts)", "tf.where(vectorize(texts) == 1, 0, vectorize(texts))"),
        ),
        mistake(
            "sorted",
            "The words are numbered in alphabetical order. Keep the order of `vocabulary`.",
            Change("vocabulary=vocabulary", "vocabulary=sorted(vocabulary)"),
        ),
    ],
)
def words_to_ids(texts: tf.Tensor, vocabulary: list[str]) -> tf.Tensor:
    """A matrix of ids, with one row for each text."""
    vectorize = tf.keras.layers.TextVectorization(vocabulary=vocabulary)
    return tf.cast(vectorize(texts), tf.int32)


@exercise(
    "Take the largest real value",
    "core",
    prompt="""
    `GlobalMaxPooling1D` ignores masks, so write your own. `vectors` is `(batch, steps, features)`,
    and `mask` is `(batch, steps)`, with `True` at the real steps. Return each feature's largest
    value over the real steps, as `(batch, features)`. A row with no real step gives zeros.
    """,
    example="tf.constant([[[-3.0], [-1], [9]]]), tf.constant([[True, True, False]])",
    cases=lambda inputs: [
        (inputs.fractions(2, 4, 3), _real_steps([3, 1])),
        (inputs.fractions(3, 3, 2, least=-900, most=-1), _real_steps([2, 0, 1])),
        (inputs.fractions(2, 3, 3), _real_steps([1, 2])[:, ::-1]),
    ],
    rules=[NO_LOOP],
    hints=[
        "Give the mask a last axis, and put a value that can never win in the padded steps.",
        "That is minus infinity, and not 0. Afterwards, replace the rows that had no real step.",
    ],
    reasoning="""
    What to put in the padding depends on the reduction: 0 for a sum, and minus infinity for a
    maximum. It must be the value that changes nothing.
    """,
    mistakes=[
        mistake(
            "zero-fill",
            "You put 0 in the padded steps. It wins whenever all the real values are negative.",
            Change("-np.inf", "0.0"),
        ),
        mistake(
            "empty-row",
            "A row with no real step gives minus infinity. It should give zeros.",
            Change("tf.where(has_steps, largest, 0)", "largest"),
        ),
    ],
)
def masked_max(vectors: tf.Tensor, mask: tf.Tensor) -> tf.Tensor:
    """The largest value of each feature, over the real steps."""
    largest = tf.reduce_max(tf.where(mask[..., None], vectors, -np.inf), axis=1)
    has_steps = tf.reduce_any(mask, axis=1, keepdims=True)
    return tf.where(has_steps, largest, 0)


_ON_PADDED_IDS = Message(
    "on-padded-ids", "the output for padded ids, with the same weights in both"
)


def _on_padded_ids(fn: Callable[..., Any], largest_id: int, width: int) -> Any:
    model = require_layer(fn(largest_id, width))
    ids = tf.constant([[largest_id, 1, 0, 0], [1, 1, largest_id, 1]])
    model(ids)
    return Observed({_ON_PADDED_IDS: with_weights(Inputs(0), model)(ids)})


@exercise(
    "An answer that depends on the batch",
    "core",
    prompt="""
    This model gives one logit for each row of ids, which are padded with 0. A sentence gets one
    answer by itself, and another when it shares a batch with a longer sentence.
    """,
    example="5, 3",
    cases=lambda inputs: [(inputs.number(2, 30), width) for width in (1, 2, 4)],
    observe=_on_padded_ids,
    bug="no-mask",
    hints=[
        "Run the chapter's `ignores_padding` on a model with enough ids.",
        "The pooling layer uses a mask if it gets one. Which layer should make it?",
    ],
    reasoning="""
    With no mask, the average includes a vector for each padded step. The more padding there is, the
    less the real words count.
    """,
    mistakes=[
        mistake(
            "no-mask",
            "The padding is averaged with the words. Give the embedding `mask_zero=True`.",
            Change(", mask_zero=True", ""),
        ),
    ],
)
def sentence_model(largest_id: int, width: int) -> tf.keras.Model:
    """A model that averages its words' vectors."""
    layers = tf.keras.layers
    embed = layers.Embedding(largest_id + 1, width, mask_zero=True)
    return tf.keras.Sequential([embed, layers.GlobalAveragePooling1D(), layers.Dense(1)])


@exercise(
    "A forecast that is too good",
    "core",
    prompt="""
    This should cut every possible window of `width` values from the vector `series`. Each window's
    label is the value that comes `ahead` steps after its last one, where `ahead` is 1 or more. With
    `ahead=1`, a model learns to forecast the weather with no error at all.
    """,
    example="tf.range(10, 15), 3, 1",
    cases=lambda inputs: [
        (inputs.distinct(length), width, ahead)
        for length, width, ahead in [(2, 1, 1), (7, 2, 3), (8, 4, 2)]
    ],
    bug="label-in-window",
    hints=[
        "Run it on the example, and look for each label in its own window.",
        "A frame must hold the window, and the `ahead` steps after it.",
    ],
    reasoning="""
    The frames were one step too short, so the label was the window's own last value. When a result
    seems too good, print one input beside its label.
    """,
    mistakes=[
        mistake(
            "label-in-window",
            "Each label is one step too early. With `ahead=1`, it is inside its own window.",
            Change("width + ahead", "width + ahead - 1"),
        ),
    ],
)
def forecast_windows(series: tf.Tensor, width: int, ahead: int) -> tuple[tf.Tensor, tf.Tensor]:
    """The windows, as `(count, width)`, and their labels, as `(count,)`."""
    frames = tf.signal.frame(series, width + ahead, 1)
    return frames[:, :width], frames[:, -1]


@exercise(
    "Stack two recurrent layers",
    "core",
    prompt="""
    Return a model that labels *every step* of a series. Its input is `(batch, steps, features)`. It
    has two `GRU` layers of `units` each, and then a `Dense` layer that gives `classes` logits for
    each step.
    """,
    example="2, 3",
    cases=lambda inputs: [(1, 2), (3, 1), (inputs.number(2, 3), 4)],
    observe=as_layer(lambda units, classes: [2, 3, 2]),
    hints=[
        "A recurrent layer drops the axis of steps, unless you tell it not to.",
        "`Dense` works on the last axis, so it needs no change.",
    ],
    reasoning="""
    Both layers return sequences: the first so that the second has steps to read, and the second so
    that each step gets its logits. For one label for the whole series, only the first would.
    """,
    mistakes=[
        mistake(
            "softmax",
            "These are probabilities. For logits, give the last layer no activation.",
            Change("Dense(classes)", 'Dense(classes, "softmax")'),
        ),
        mistake(
            "last-step-only",
            "There are logits for the last step only. The second GRU must return sequences too.",
            Change(
                "second = layers.GRU(units, return_sequences=True)", "second = layers.GRU(units)"
            ),
        ),
    ],
)
def step_labeller(units: int, classes: int) -> tf.keras.Model:
    """A model that gives `(batch, steps, classes)`."""
    layers = tf.keras.layers
    first = layers.GRU(units, return_sequences=True)
    second = layers.GRU(units, return_sequences=True)
    return tf.keras.Sequential([first, second, layers.Dense(classes)])


def _masked_series(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(mask: tf.Tensor, features: int, units: int) -> tuple[Any, ...]:
        shapes = [(*mask.shape, features), (features, units), (units, units)]
        x, kernel, recurrent = (inputs.fractions(*shape, least=-1, most=1) for shape in shapes)
        return x, mask, kernel, recurrent

    gaps = tf.constant([[False, True, False, True], [True, False, False, True]])
    return [case(_real_steps([2, 0, 3]), 2, 3), case(gaps, 3, 2), case(_real_steps([1]), 1, 4)]


@exercise(
    "Skip the masked steps",
    "hard",
    prompt="""
    Run a simple RNN with no bias over `x`, which is `(batch, steps, features)`. The state starts at
    zero, and a step makes it `tanh(step @ kernel + state @ recurrent)`. Where `mask` is `False`,
    the state of that row stays as it is. Masked steps can be anywhere. Return the last state.
    """,
    example="tf.constant([[[0.5], [9.0]]]), tf.constant([[True, False]]), tf.eye(1), tf.eye(1)",
    cases=_masked_series,
    hints=[
        "Loop over the steps, and compute the new state for the whole batch.",
        "Choose between the new state and the old with `tf.where`. The mask needs a last axis.",
    ],
    reasoning="""
    Setting a masked input to zero is not enough, because the state still goes through `recurrent`
    and the `tanh`. Keras's recurrent layers keep the old state in just this way.
    """,
    mistakes=[
        mistake(
            "no-mask",
            "The masked steps are read like the others.",
            Change("tf.where(mask[:, step, None], new, state)", "new"),
        ),
        mistake(
            "zero-input",
            "A masked step's input is zero, but its state still changes. Keep the old state.",
            Change("new, state)", "new, tf.tanh(state @ recurrent))"),
        ),
        mistake(
            "zero-state",
            "A masked step resets the state to zero. Keep the old state.",
            Change("new, state)", "new, 0.0)"),
        ),
    ],
)
def masked_rnn(x: tf.Tensor, mask: tf.Tensor, kernel: tf.Tensor, recurrent: tf.Tensor) -> tf.Tensor:
    """The last state, of shape `(batch, units)`."""
    state = tf.zeros([len(x), len(recurrent)])
    for step in range(x.shape[1]):
        new = tf.tanh(x[:, step] @ kernel + state @ recurrent)
        state = tf.where(mask[:, step, None], new, state)
    return state
