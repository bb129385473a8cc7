"""Answers to the exercises of chapter 12, Sorting and selecting."""

import numpy as np
import tensorflow as tf


def floats(x):
    return tf.cast(x, tf.float32)


def margin(scores):
    return tf.sort(scores)[:, -1] - tf.sort(scores)[:, -2]


def margin_by_hiding(scores, fill):
    best = tf.range(scores.shape[1], dtype=tf.int64) == tf.argmax(scores, axis=1)[:, None]
    return tf.reduce_max(scores, axis=1) - tf.reduce_max(tf.where(best, fill, scores), axis=1)


def winner(counts):
    return tf.argmax(counts, output_type=tf.int32)


def vote_in_order(votes):
    classes, _, counts = tf.unique_with_counts(tf.sort(votes))
    return classes[winner(counts)]


def recalls(scores, labels, classes=None, dtype=tf.int64):
    labels, guesses = tf.cast(labels, dtype), tf.cast(tf.argmax(scores, axis=1), dtype)
    right, labels = floats(guesses == labels), tf.cast(labels, tf.int32)
    return tf.math.unsorted_segment_mean(right, labels, classes or scores.shape[1])


def recalls_by_one_hot(scores, labels):
    members = tf.one_hot(labels, scores.shape[1])
    hits = members * tf.one_hot(tf.argmax(scores, axis=1), scores.shape[1])
    return tf.reduce_sum(hits, axis=0) / tf.maximum(tf.reduce_sum(members, axis=0), 1)


def walk(share, order=2):
    def answer(places, goals, reach):
        far = tf.norm(goals - places, ord=order, axis=1, keepdims=True)
        return places + (goals - places) * share(far, reach)

    return answer


def walk_or_arrive(places, goals, reach):
    far = tf.norm(goals - places, axis=1, keepdims=True)
    return tf.where(far <= reach, goals, places + reach * (goals - places) / far)


def chance(scores, labels, k, share=lambda left, level: tf.clip_by_value(left / level, 0, 1)):
    own = tf.reduce_sum(scores * tf.one_hot(tf.cast(labels, tf.int32), scores.shape[1]), axis=1)
    ranked, own = tf.sort(scores), own[:, None]
    start, end = tf.searchsorted(ranked, own), tf.searchsorted(ranked, own, side="right")
    return share(floats(k - scores.shape[1] + end), floats(end - start))[:, 0]


def chance_by_places(scores, labels, k):
    own = tf.gather(scores, tf.cast(labels, tf.int32)[:, None], batch_dims=1)
    level = floats(tf.sort(scores, direction="DESCENDING") == own)
    return tf.reduce_sum(level[:, :k], axis=1) / tf.reduce_sum(level, axis=1)


def shortlist(chances, p):
    likelier = chances[:, None] * floats(chances[:, None] > chances[..., None])
    return tf.reduce_sum(likelier, axis=2) < p


def shortlist_by_threshold(chances, p):
    ranked = tf.sort(chances, direction="DESCENDING")
    last = tf.argmax(tf.cumsum(ranked, axis=1) >= p, axis=1)
    return chances >= tf.gather(ranked, last, batch_dims=1)[:, None]


def asking(size=tf.square, classes=lambda labels: tf.reduce_max(labels) + 1):
    def answer(known, labels, new, k):
        distances = tf.reduce_sum(size(new[:, None] - known), axis=[2, 3])
        votes = tf.gather(labels, tf.argsort(distances)[:, :k])
        return tf.argmax(tf.reduce_sum(tf.one_hot(votes, classes(labels)), axis=1), axis=1)

    return answer


WRONG = {
    "winning_margin": {
        "zeroes the best": lambda x: margin_by_hiding(x, 0.0),
        "hides the best at -100": lambda x: margin_by_hiding(x, -100.0),
        "truncates": lambda x: margin(x // 1),
        "rounds to two places": lambda x: tf.round(100 * margin(x)) / 100,
        "the first two columns": lambda x: abs(x[:, 0] - x[:, 1]),
    },
    "take_a_vote": {
        "the median": lambda votes: tf.sort(votes)[(len(votes) - 1) // 2],
        "knows ten classes": lambda votes: winner(tf.reduce_sum(tf.one_hot(votes, 10), axis=0)),
        "has no class 0": lambda votes: winner(tf.math.bincount(votes, minlength=2)[1:]) + 1,
        "gives a tie to the highest": lambda votes: -vote_in_order(-votes),
    },
    "mark_each_class": {
        "counts classes by the labels": lambda x, y: recalls(x, y, int(np.max(y)) + 1),
        "compares bytes": lambda x, y: recalls(x, y, dtype=tf.uint8),
        "does not cast the labels": recalls_by_one_hot,
        "goes by the size of a score": lambda x, y: recalls(abs(x), y),
        "truncates the scores": lambda x, y: recalls(x // 1, y),
    },
    "walk_towards": {
        "walks the streets": walk(lambda far, reach: tf.minimum(reach / far, 1), order=1),
        "divides 0 by 0": walk(lambda far, reach: tf.minimum(far, reach) / far),
        "a distance of at least 1": walk(lambda far, r: tf.minimum(far, r) / tf.maximum(far, 1)),
        "a whole reach": walk(lambda far, reach: tf.minimum(int(reach) / far, 1)),
        "jumps or stays": walk(lambda far, reach: floats(far <= reach)),
    },
    "chance_in_top_k": {
        "one place for a tie": lambda x, y, k: chance(
            x, y, k, lambda left, level: tf.where(left >= level, 1.0, floats(left > 0) / level)
        ),
        "has no floor": lambda x, y, k: chance(x, y, k, lambda a, b: tf.minimum(a / b, 1)),
        "rounds the scores": lambda x, y, k: chance(tf.round(100 * x), y, k),
        "has no negative scores": lambda x, y, k: chance(tf.nn.relu(x), y, k),
        "takes labels as bytes": lambda x, y, k: chance(x, tf.cast(y, tf.uint8), k),
    },
    "shortlist_words": {
        "does not sort": lambda x, p: tf.cumsum(x, axis=1, exclusive=True) < p,
        "a threshold on each word": lambda x, p: x >= 1 - p,
        "looks at five words": lambda x, p: shortlist(x, p) & (tf.argsort(tf.argsort(-x)) < 5),
        "rounds p": lambda x, p: shortlist(x, round(p, 2)),
        "keeps all at 1": lambda x, p: shortlist(x, p) | (p == 1),
    },
    "ask_the_neighbours": {
        "absolute differences": asking(size=tf.abs),
        "counts the distinct labels": asking(classes=lambda labels: len(tf.unique(labels).y)),
    },
}

RIGHT = {
    "winning_margin": {"sorts": margin, "hides the best": lambda x: margin_by_hiding(x, -np.inf)},
    "take_a_vote": {"sorts": vote_in_order, "bincount": lambda x: winner(tf.math.bincount(x))},
    "mark_each_class": {
        "segments": recalls,
        "two one-hot tables": lambda x, y: recalls_by_one_hot(x, tf.cast(y, tf.int32)),
    },
    "walk_towards": {
        "a share of the way": walk(lambda far, reach: tf.minimum(reach / (far + 1e-8), 1)),
        "arrives or walks": walk_or_arrive,
    },
    "chance_in_top_k": {"searches the sorted row": chance, "counts places": chance_by_places},
    "shortlist_words": {"compares every pair": shortlist, "a threshold": shortlist_by_threshold},
    "ask_the_neighbours": {"sorts the distances": asking()},
}
