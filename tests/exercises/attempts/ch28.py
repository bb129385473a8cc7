"""Answers to the exercises of chapter 28, Text and other sequences."""

import keras
import tensorflow as tf
from keras import layers


def vectorized(texts, vocabulary, standardize=None):
    layer = layers.TextVectorization(vocabulary=vocabulary, standardize=standardize)
    return tf.cast(layer(texts), tf.int32)


def padded_as_words(texts, vocabulary):
    words = tf.strings.split(texts).to_tensor()
    matches = tf.cast(words[..., None] == tf.constant(vocabulary), tf.int32)
    return 1 + tf.reduce_sum(matches * tf.range(1, len(vocabulary) + 1), axis=-1)


def largest(vectors, mask, filler=-1e30):
    return tf.reduce_max(tf.where(mask[..., None], vectors, filler), axis=1)


def largest_or_zero(vectors, mask):
    return tf.where(tf.reduce_any(mask, axis=1, keepdims=True), largest(vectors, mask), 0.0)


def averaged(rows, width):
    embed = layers.Embedding(rows, width, mask_zero=True)
    return keras.Sequential([embed, layers.GlobalAveragePooling1D(), layers.Dense(1)])


def masked_too_late(largest_id, width):
    embed = layers.Embedding(largest_id + 1, width)
    pool = layers.GlobalAveragePooling1D()
    return keras.Sequential([embed, layers.Masking(), pool, layers.Dense(1)])


def framed(series, width, length, label=-1):
    frames = tf.signal.frame(series, length, 1)
    return frames[:, :width], frames[:, label]


def stacked(units, classes, every_step=True, activation=None):
    first = layers.GRU(units, return_sequences=True)
    second = layers.GRU(units, return_sequences=every_step)
    return keras.Sequential([first, second, layers.Dense(classes, activation)])


def recurring(update):
    def run(x, mask, kernel, recurrent):
        state = tf.zeros([len(x), len(recurrent)])
        for i in range(x.shape[1]):
            real = tf.cast(mask[:, i, None], tf.float32)
            state = update(x[:, i] @ kernel, state @ recurrent, state, real)
        return state

    return run


WRONG = {
    "short_enough": {
        "counts bytes": lambda texts, limit: tf.strings.length(texts) <= limit,
        "fewer than": lambda texts, limit: tf.strings.length(texts, "UTF8_CHAR") < limit,
    },
    "words_to_ids": {
        "padding is an unknown word": padded_as_words,
        "sorts the vocabulary": lambda texts, vocabulary: vectorized(texts, sorted(vocabulary)),
    },
    "masked_max": {
        "fills with zeros": lambda vectors, mask: largest(vectors, mask, 0.0),
        "forgets the empty row": largest,
    },
    "sentence_model": {
        "masks after the embedding": masked_too_late,
        "masks, and loses a row": averaged,
    },
    "forecast_windows": {
        "always one ahead": lambda x, width, ahead: framed(x, width, width + 1),
        "the label after the window": lambda x, w, ahead: framed(x, w, w + ahead, label=w),
    },
    "step_labeller": {
        "only the last step": lambda units, classes: stacked(units, classes, every_step=False),
        "ends in a softmax": lambda units, classes: stacked(units, classes, activation="softmax"),
    },
    "masked_rnn": {
        "zeroes the input": recurring(lambda new, old, state, real: tf.tanh(real * new + old)),
        "zeroes the state": recurring(lambda new, old, state, real: real * tf.tanh(new + old)),
    },
}

RIGHT = {
    "short_enough": {
        "splits": lambda texts, n: tf.strings.unicode_split(texts, "UTF-8").row_lengths() <= n,
    },
    "words_to_ids": {
        "Keras's layer": vectorized,
        "drops capitals and punctuation": lambda texts, vocabulary: vectorized(
            texts, vocabulary, "lower_and_strip_punctuation"
        ),
    },
    "masked_max": {"fills with a very low number": largest_or_zero},
    "sentence_model": {"mask_zero": lambda largest_id, width: averaged(largest_id + 1, width)},
    "forecast_windows": {"longer frames": lambda x, width, ahead: framed(x, width, width + ahead)},
    "step_labeller": {"a Sequential": stacked},
    "masked_rnn": {
        "mixes by the mask": recurring(
            lambda new, old, state, real: real * tf.tanh(new + old) + (1 - real) * state
        ),
    },
}
