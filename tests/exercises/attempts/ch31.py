"""Answers to the exercises of chapter 31, Debugging a training run."""

import numpy as np
import tensorflow as tf

Dataset = tf.data.Dataset


def not_finite(x):
    return ~tf.math.is_finite(x)


def examples_with(is_bad):
    return lambda x: tf.where(tf.reduce_any(is_bad(tf.reshape(x, [len(x), -1])), axis=1))[:, 0]


def share(flags):
    return tf.reduce_mean(tf.cast(flags, tf.float32))


def searching(is_bad=not_finite, chained=True):
    def answer(steps, x):
        for position, step in enumerate(steps):
            output = step(x)
            if np.any(is_bad(output)):
                return position
            x = output if chained else x
        return -1

    return answer


def error_of_the_kept(targets, predicted):
    known = tf.math.is_finite(targets)
    return tf.reduce_mean((predicted[known] - targets[known]) ** 2)


def error_with_zeros(targets, predicted):
    return tf.reduce_mean((predicted - tf.where(not_finite(targets), 0, targets)) ** 2)


def error_over_all(targets, predicted):
    return tf.reduce_mean(tf.where(not_finite(targets), 0, predicted - targets) ** 2)


def stepping(is_bad=not_finite):
    def answer(weights, gradients, scale):
        if any(np.any(is_bad(gradient)) for gradient in gradients):
            return scale / 2
        for weight, gradient in zip(weights, gradients, strict=True):
            weight.assign_sub(0.5 * gradient / scale)
        return scale

    return answer


def step_until_bad(weights, gradients, scale):
    for weight, gradient in zip(weights, gradients, strict=True):
        if np.any(not_finite(gradient)):
            return scale / 2
        weight.assign_sub(0.5 * gradient / scale)
    return scale


def combining(portion):
    def answer(weights, parts):
        total = 0
        for x, y in parts:
            with tf.GradientTape() as tape:
                loss = tf.reduce_mean((tf.linalg.matvec(x, weights) - y) ** 2)
            total += tape.gradient(loss, weights) * portion(len(y), [len(y) for _, y in parts])
        return total

    return answer


WRONG = {
    "bad_examples": {
        "misses infinity": examples_with(tf.math.is_nan),
        "once for each cell": lambda x: tf.where(not_finite(x))[:, 0],
    },
    "dead_share": {
        "counts cells": lambda x: share(x == 0),
        "reduces only the batch": lambda x: share(tf.reduce_all(x == 0, axis=0)),
    },
    "first_bad_step": {
        "misses infinity": searching(tf.math.is_nan),
        "gives each step the input": searching(chained=False),
    },
    "error_where_known": {
        "takes missing targets for 0": error_with_zeros,
        "divides by all": error_over_all,
    },
    "shuffled_examples": {
        "does not shuffle": lambda x, y: Dataset.from_tensor_slices((x, y)),
        "shuffles only the examples": lambda x, y: Dataset.zip(
            Dataset.from_tensor_slices(x).shuffle(len(x)), Dataset.from_tensor_slices(y)
        ),
    },
    "scaled_step": {
        "misses infinity": stepping(tf.math.is_nan),
        "updates until a bad gradient": step_until_bad,
    },
    "gradient_from_parts": {
        "adds the means": combining(lambda size, sizes: 1),
        "averages the means": combining(lambda size, sizes: 1 / len(sizes)),
    },
}

RIGHT = {
    "bad_examples": {"flattens each example": examples_with(not_finite)},
    "dead_share": {
        "sums each unit": lambda x: share(tf.reduce_sum(tf.reshape(x, [-1, x.shape[-1]]), 0) == 0),
    },
    "first_bad_step": {"a loop": searching()},
    "error_where_known": {"keeps the known": error_of_the_kept},
    "shuffled_examples": {
        "shuffles pairs": lambda x, y: Dataset.from_tensor_slices((x, y)).shuffle(len(x)),
    },
    "scaled_step": {"looks first": stepping()},
    "gradient_from_parts": {"weighs the means": combining(lambda size, sizes: size / sum(sizes))},
}
