"""Answers to the exercises of chapter 23, Migrating to TensorFlow 2."""

import numpy as np
import tensorflow as tf


def muting(peaks=lambda clips: tf.reduce_max(abs(clips), 1), limit=lambda least: least):
    return lambda clips, least: clips * tf.cast(peaks(clips) >= limit(least), tf.float32)[:, None]


def planning(filler, given=lambda doses: doses):
    def answer(doses, weeks):
        rest = tf.fill([7 * weeks - len(doses)], filler(given(doses)))
        return tf.reshape(tf.concat([given(doses), rest], 0), [weeks, 7])

    return answer


def by_places(doses, weeks):
    return tf.gather(doses, tf.minimum(tf.reshape(tf.range(7 * weeks), [-1, 7]), len(doses) - 1))


def network(penalty=lambda a, b: (tf.nn.l2_loss(a) + tf.nn.l2_loss(b)) / 2, act=tf.nn.relu):
    return lambda rows, first, second: (act(act(rows @ first) @ second), penalty(first, second))


def as_a_model(rows, first, second):
    dense = [
        tf.keras.layers.Dense(k.shape[1], "relu", kernel_regularizer=tf.keras.regularizers.L2(0.25))
        for k in (first, second)
    ]
    model = tf.keras.Sequential([tf.keras.Input(rows.shape[1:]), *dense])
    model.set_weights([first, np.zeros(first.shape[1]), second, np.zeros(second.shape[1])])
    return model(rows), sum(model.losses)


def over(divisor, weigh=lambda weights: weights):
    def answer(labels, guesses, weights):
        errors = weigh(weights) * (labels - guesses) ** 2
        return tf.reduce_sum(errors) / max(float(divisor(weights, errors)), 1)

    return answer


def present(weights, _):
    return np.count_nonzero(weights)


def mean_of_the_present(labels, guesses, weights):
    errors = (weights * tf.math.squared_difference(labels, guesses))[weights != 0]
    return tf.reduce_mean(errors) if len(errors) else tf.constant(0.0)


def settling(epsilon=0.001, ddof=0, start=1.0, arrange=lambda batches: batches):
    def answer(batches, rows):
        mean, variance = 0.0, start
        for batch in arrange(batches.numpy()):
            mean, variance = (mean + batch.mean(0)) / 2, (variance + batch.var(0, ddof=ddof)) / 2
        return (rows - mean) / np.sqrt(variance + epsilon)

    return answer


def with_a_scale(batches, rows):
    norm = tf.keras.layers.BatchNormalization(momentum=0.5)
    for batch in batches:
        norm(batch, training=True)
    return norm(rows)


def slowing(halvings=lambda step: step // 2, slope=lambda misses: 2 * misses, nesterov=False):
    def answer(target, steps):
        w = velocity = 0 * target
        for step in range(steps):
            gradient = slope(w - target)
            velocity = velocity / 2 + gradient
            w -= (gradient + velocity / 2 if nesterov else velocity) / 2 ** (2 + halvings(step))
        return w

    return answer


def scaled_from_one(target, steps):
    """The rule is linear, so one run towards 1 serves for every target."""
    return target * slowing()(1.0, steps)


def scripted(penalty=tf.nn.l2_loss, reduce=tf.reduce_mean):
    def answer(rows, targets, steps):
        w = tf.Variable([1.0, 1.0])
        for _ in range(steps):
            with tf.GradientTape() as tape:
                loss = reduce((tf.linalg.matvec(rows, w) - targets) ** 2) + penalty(w)
            w.assign_sub(0.125 * tape.gradient(loss, w))
        return 2 * tf.linalg.matvec(rows, w)

    return answer


WRONG = {
    "mute_quiet_clips": {
        "forgets the sign": muting(lambda clips: tf.reduce_max(clips, 1)),
        "the size of the largest": muting(lambda clips: abs(tf.reduce_max(clips, 1))),
        "the mean loudness": muting(lambda clips: tf.reduce_mean(abs(clips), 1)),
        "truncates the limit": muting(limit=int),
        "rounds the peaks": muting(lambda clips: tf.round(tf.reduce_max(abs(clips), 1))),
    },
    "weekly_plan": {
        "the smallest dose": planning(tf.reduce_min),
        "the first dose": planning(lambda doses: doses[0]),
        "whole doses only": planning(lambda doses: doses[-1], lambda d: tf.cast(d, tf.int32)),
        "the last dose above 0": planning(lambda doses: doses[doses > 0][-1]),
        "fills column by column": lambda doses, weeks: tf.transpose(
            tf.reshape(by_places(doses, weeks), [7, weeks])
        ),
    },
    "contrib_network": {
        "the last penalty only": network(lambda a, b: tf.nn.l2_loss(b) / 2),
        "means of the squares": network(lambda a, b: tf.reduce_mean(a**2) + tf.reduce_mean(b**2)),
        "norms": network(lambda a, b: (tf.norm(a) + tf.norm(b)) / 4),
        "truncates": network(act=lambda x: tf.floor(tf.nn.relu(x))),
    },
    "weighted_error": {
        "counts the errors that are not 0": over(lambda _, errors: np.count_nonzero(errors)),
        "counts weights of 1 or more": over(lambda weights, _: np.sum(weights >= 1)),
        "overlooks small weights": over(lambda weights, _: np.sum(weights > 0.01)),
        "one fewer than the examples": over(lambda weights, _: len(weights) - 1),
        "takes the weights for a mask": over(present, tf.sign),
    },
    "settle_batch_norm": {
        "PyTorch's epsilon": settling(epsilon=1e-5),
        "divides by n - 1": settling(ddof=1),
        "the variance starts at 0": settling(start=0.0),
        "the last batch only": settling(arrange=lambda batches: batches[-1:]),
        "one large batch": settling(arrange=lambda batches: [np.concatenate(batches)]),
    },
    "slowing_momentum": {
        "halves a step early": slowing(halvings=lambda step: (step + 1) // 2),
        "halves twice at most": slowing(halvings=lambda step: min(step // 2, 2)),
        "a mean for the sum": slowing(slope=lambda misses: 2 * misses / len(misses)),
        "half the gradient": slowing(slope=lambda misses: misses),
        "Nesterov's rule": slowing(nesterov=True),
        "positive targets only": lambda target, steps: slowing()(abs(target), steps),
    },
    "whole_script": {
        "does not halve the penalty": scripted(penalty=lambda w: tf.reduce_sum(w**2)),
        "sums the errors": scripted(reduce=tf.reduce_sum),
    },
}

RIGHT = {
    "mute_quiet_clips": {
        "multiplies by a mask": muting(),
        "lays the clips on their side": lambda clips, least: tf.transpose(
            tf.where(tf.reduce_all(abs(clips) < least, 1), 0.0, tf.transpose(clips))
        ),
    },
    "weekly_plan": {"joins": planning(lambda doses: doses[-1]), "gathers": by_places},
    "contrib_network": {"plain ops": network(), "a model": as_a_model},
    "weighted_error": {"divides by 1 at least": over(present), "a mask": mean_of_the_present},
    "settle_batch_norm": {"by hand": settling(), "with a scale of 1": with_a_scale},
    "slowing_momentum": {"no tape": slowing(), "one run, scaled": scaled_from_one},
    "whole_script": {"no optimizer": scripted()},
}
