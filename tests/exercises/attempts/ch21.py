"""Answers to the exercises of chapter 21, Training a model."""

import itertools

import numpy as np
import tensorflow as tf

layers = tf.keras.layers


def std(rows):
    return tf.math.reduce_std(rows, 0)


def or_one(deviation, least=0.0):
    return tf.where(deviation > least, deviation, 1.0)


def scaled(divisor):
    return lambda training, new: (new - tf.reduce_mean(training, 0)) / divisor(training)


def by_moments(training, new):
    mean, variance = tf.nn.moments(training, [0])
    return (new - mean) * tf.math.rsqrt(variance + tf.cast(variance == 0, tf.float32))


def hidden_by(mask, places=lambda mask: tf.where(mask)[:, 0]):
    def answer(writers, strangers):
        held = mask(writers, strangers)
        return places(~held), places(held)

    return answer


def matches(writers, strangers):
    return tf.reduce_sum(tf.cast(writers[:, None] == strangers, tf.int32), 1)


def is_among(writers, strangers):
    return matches(writers, strangers) > 0


def stranger_by_stranger(writers, strangers):
    parts = [tf.where(writers == stranger)[:, 0] for stranger in strangers]
    test = tf.concat([tf.zeros([0], tf.int64), *parts], 0)
    return tf.where(~is_among(writers, strangers))[:, 0], test


def totalled(hits):
    def answer(batches, k):
        right = sum(int(tf.math.count_nonzero(hits(x, y, k))) for x, y in batches)
        return tf.constant(right / sum(len(labels) for _, labels in batches))

    return answer


def among_best(logits, labels, k):
    return tf.math.top_k(logits, k).indices == labels[:, None]


def all_at_once(batches, k):
    logits, labels = (tf.concat(parts, 0) for parts in zip(*batches, strict=True))
    return tf.reduce_mean(tf.cast(tf.math.in_top_k(labels, logits, k), tf.float32))


def by_first_size(batches, k):
    right = sum(tf.reduce_sum(tf.cast(among_best(x, y, k), tf.float32)) for x, y in batches)
    return right / (len(batches) * len(batches[0][1]))


def by_a_metric(batches, k):
    metric = tf.keras.metrics.SparseTopKCategoricalAccuracy(k)
    for logits, labels in batches:
        metric.update_state(labels, logits)
    return metric.result()


def residual(first="he_normal", second="he_normal", activation="relu", bias=False, axis=-1):
    class Block(layers.Layer):
        def __init__(self, hidden):
            super().__init__()
            self.first = layers.Dense(hidden, activation, bias, first)

        def build(self, shape):
            self.second = layers.Dense(shape[axis], None, bias, second)

        def call(self, x):
            return x + self.second(self.first(x))

    return lambda hidden: Block(hidden)


def stopping(lowest=np.inf, beats=lambda a, b: a < b, extra=0, most=None, copy=tf.identity):
    def answer(weights, run_epoch, patience):
        low, best, kept = lowest, 0, copy(weights)
        for epoch in itertools.islice(itertools.count(1), most):
            loss = run_epoch(weights)
            if beats(loss, low):
                low, best, kept = loss, epoch, copy(weights)
            elif epoch - best >= patience + extra:
                break
        weights.assign(kept)
        return best, epoch

    return answer


def from_the_history(weights, run_epoch, patience):
    losses, copies = [], []
    while not losses or len(losses) - 1 - np.argmin(losses) < patience:
        losses.append(run_epoch(weights))
        copies.append(weights.numpy())
    weights.assign(copies[np.argmin(losses)])
    return np.argmin(losses) + 1, len(losses)


def in_columns(depth):
    def answer(labels, every):
        rows = tf.one_hot(labels, depth(labels), dtype=tf.int32)
        return tf.reduce_sum(tf.cumsum(rows) * rows, 1) % every == 0

    return answer


def by_pairs(labels, every, lower=-1, upper=0):
    same = tf.cast(labels[:, None] == labels, tf.int32)
    return tf.reduce_sum(tf.linalg.band_part(same, lower, upper), 1) % every == 0


def as_if_sorted(labels, every):
    return (tf.range(len(labels)) - tf.searchsorted(labels, labels) + 1) % every == 0


def renumbered(labels, every):
    classes, numbers = tf.unique(labels)
    return in_columns(lambda _: len(classes))(numbers, every)


def descending(clip=tf.clip_by_norm, drop=False):
    def answer(x, y, batch_size, limit):
        weights = tf.Variable(tf.zeros(x.shape[1]))
        optimizer = tf.keras.optimizers.SGD(0.1, momentum=0.5)
        batches = tf.data.Dataset.from_tensor_slices((x, y)).batch(batch_size, drop)
        for rows, targets in batches.repeat(2):
            with tf.GradientTape() as tape:
                loss = tf.reduce_mean((tf.linalg.matvec(rows, weights) - targets) ** 2)
            optimizer.apply_gradients([(clip(tape.gradient(loss, weights), limit), weights)])
        return weights

    return answer


WRONG = {
    "normalize_like": {
        "never divides by less than 1": scaled(lambda t: tf.maximum(std(t), 1.0)),
        "adds an epsilon": scaled(lambda t: std(t) + 1e-7),
        "takes a small deviation for none": scaled(lambda t: or_one(std(t), 0.01)),
        "divides by the variance": scaled(lambda t: or_one(std(t) ** 2)),
        "subtracts two large squares": scaled(
            lambda t: or_one(tf.sqrt(tf.reduce_mean(t**2, 0) - tf.reduce_mean(t, 0) ** 2))
        ),
    },
    "split_by_writer": {
        "squeezes every axis": hidden_by(is_among, lambda mask: tf.squeeze(tf.where(mask))),
        "wants exactly one match": hidden_by(lambda w, s: matches(w, s) == 1),
        "knows ten writers": hidden_by(lambda w, s: is_among(w, s) & (w < 10)),
        "takes writer 0 for no match": hidden_by(lambda w, s: matches(w, s) * w > 0),
        "lists stranger by stranger": stranger_by_stranger,
    },
    "running_top_k": {
        "joins all the logits": all_at_once,
        "counts every batch as the first": by_first_size,
        "only the k-th place": totalled(lambda x, y, k: among_best(x, y, k)[:, -1]),
        "ranks by size": totalled(lambda x, y, k: among_best(tf.abs(x), y, k)),
        "ranks probabilities": totalled(lambda x, y, k: among_best(tf.nn.softmax(x), y, k)),
        "truncates the logits": totalled(lambda x, y, k: among_best(tf.cast(x, tf.int32), y, k)),
    },
    "residual_layer": {
        "both start at zero": residual("zeros", "zeros"),
        "the first starts at zero": residual(first="zeros"),
        "both start at one": residual("ones", "ones"),
        "has biases": residual(bias=True),
        "a leaky relu": residual(activation="leaky_relu"),
        "takes axis 1 for the width": residual(axis=1),
    },
    "stop_and_restore": {
        "starts from a loss of 1,000": stopping(lowest=1000),
        "ignores small gains": stopping(beats=lambda a, b: a < b - 1e-4),
        "takes a loss of 0 for none": stopping(lowest=None, beats=lambda a, b: not b or a < b),
        "waits one more": stopping(extra=1),
        "stops at 100 epochs": stopping(most=100),
        "keeps the variable itself": stopping(copy=lambda weights: weights),
    },
    "hold_out_by_class": {
        "knows ten classes": in_columns(lambda _: 10),
        "a column for each class present": in_columns(lambda y: len(tf.unique(y).y)),
        "loses the last class": in_columns(tf.reduce_max),
        "counts from the end": lambda labels, every: by_pairs(labels, every, 0, -1),
        "needs sorted labels": as_if_sorted,
    },
    "train_from_nothing": {
        "clips each cell": descending(clip=lambda g, limit: tf.clip_by_value(g, -limit, limit)),
        "drops the last batch": descending(drop=True),
    },
}

RIGHT = {
    "normalize_like": {
        "moments": by_moments,
        "compares the ends": scaled(
            lambda t: tf.where(tf.reduce_max(t, 0) == tf.reduce_min(t, 0), 1.0, std(t))
        ),
    },
    "split_by_writer": {
        "counts the matches": hidden_by(is_among),
        "masks a range": hidden_by(
            lambda w, s: np.isin(w, s), lambda mask: tf.range(len(mask), dtype=tf.int64)[mask]
        ),
    },
    "running_top_k": {"two passes, with top_k": totalled(among_best), "a metric": by_a_metric},
    "residual_layer": {
        "two dense layers": residual(),
        "the second starts at zero": residual(second="zeros"),
        "the first starts at one": residual(first="ones"),
    },
    "stop_and_restore": {"a break": stopping(), "a history": from_the_history},
    "hold_out_by_class": {"pairs": by_pairs, "renumbers the classes": renumbered},
    "train_from_nothing": {"returns the variable": descending()},
}
