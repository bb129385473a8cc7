"""Answers to the exercises of chapter 5, Variables."""

import tensorflow as tf

from tests.exercises.attempts.ch02 import floats, ints


def resetting(read=tf.identity, zeros=tf.zeros_like):
    return lambda meter: (read(meter), meter.assign(zeros(meter)))[0]


def following(new_value, returned=lambda step: step):
    def answer(average, reading, rate):
        old = average.read_value()
        average.assign(new_value(old, reading, rate))
        return returned(average - old)

    return answer


def mixed(old, reading, rate):
    return (1 - rate) * old + rate * reading


def copying(value):
    return lambda variables: [tf.Variable(value(v), trainable=False) for v in variables]


def cells(variables):
    return sum(v.shape.num_elements() for v in variables)


def extending(count=cells, **others):
    def answer(model, width):
        model.gain = tf.Variable([1.0] * width)
        model.shift = tf.Variable([0.0] * width)
        model.seen = tf.Variable(tf.zeros([], tf.int64), trainable=False)
        for name, make in others.items():
            setattr(model, name, make(model))
        return count(model.trainable_variables)

    return answer


def ring(kept=lambda readings, slots: readings, used=lambda memory, count: memory[:count]):
    def answer(memory, count, readings):
        values = memory.numpy()
        for number, reading in enumerate(kept(readings, len(values)), int(count)):
            values[number % len(values)] = reading
        memory.assign(values)
        count.assign_add(len(readings))
        return used(memory, count)

    return answer


def newest_only(memory, count, readings):
    slots = memory.shape[0]
    places = (count + tf.range(len(readings))) % slots
    memory.scatter_nd_update(places[-slots:, None], readings[-slots:])
    return memory[: count.assign_add(len(readings))]


def loading(fits=lambda v, value: v.shape == value.shape, verdict=all, read=tf.identity):
    def answer(variables, values):
        if not verdict(list(map(fits, variables, values))):
            return False
        for variable, value in zip(variables, list(map(read, values)), strict=True):
            variable.assign(value)
        return True

    return answer


def rolled_back(variables, values):
    old, new = ([tf.identity(v) for v in group] for group in (variables, values))
    try:
        for variable, value in zip(variables, new, strict=True):
            variable.assign(value)
    except ValueError:
        for variable, value in zip(variables, old, strict=True):
            variable.assign(value)
        return False
    return True


def recording(top=255, read=tf.identity):
    def answer(mean, count, picture, seed):
        before = read(mean)
        noisy = floats(picture) / top + 0.1 * tf.random.stateless_normal(picture.shape, [seed, 0])
        mean.assign((mean * floats(count) + noisy) / floats(count + 1))
        count.assign_add(1)
        return before

    return answer


WRONG = {
    "read_and_reset": {
        "a second name": resetting(lambda meter: meter),
        "the total": resetting(tf.reduce_sum),
        "rounded": resetting(tf.round),
        "its size": resetting(tf.abs),
        "times zero, which keeps a NaN": resetting(zeros=lambda meter: meter * 0),
        "only two dtypes": resetting(
            zeros=lambda v: tf.zeros(v.shape, tf.float32 if v.dtype.is_floating else tf.int32)
        ),
    },
    "follow_reading": {
        "the rate as a decay": following(lambda old, reading, rate: mixed(old, reading, 1 - rate)),
        "adds a share of the reading": following(lambda old, reading, rate: old + rate * reading),
        "the size of the step": following(mixed, tf.abs),
        "old minus new": following(mixed, tf.negative),
        "whole readings": following(lambda old, x, rate: mixed(old, tf.round(x), rate)),
    },
    "frozen_copies": {
        "float32": copying(floats),
        "through a list": copying(lambda v: v.numpy().tolist()),
        "zeros": copying(tf.zeros_like),
        "rounded": copying(tf.round),
        "only the trainable": lambda vs: copying(tf.identity)([v for v in vs if v.trainable]),
        "inherits the flag": lambda vs: [tf.Variable(v, trainable=v.trainable) for v in vs],
    },
    "extend_model": {
        "an int32 count": extending(seen=lambda m: tf.Variable(0, trainable=False)),
        "a constant gain": extending(gain=lambda m: tf.identity(m.gain)),
        "adds the lengths": extending(lambda vs: sum(sum(v.shape) for v in vs)),
        "first lengths": extending(lambda vs: sum(v.shape[0] for v in vs)),
        "two axes at most": extending(lambda vs: sum(v.shape[:2].num_elements() for v in vs)),
    },
    "store_in_ring": {
        "the slots that are not zero": ring(used=lambda memory, count: memory[memory != 0]),
        "wraps the count": ring(used=lambda memory, count: memory[: count % memory.shape[0]]),
        "oldest first": ring(used=lambda memory, n: tf.roll(memory[:n], -n, 0)),
        "as many as fit": ring(lambda readings, slots: readings[:slots]),
        "the last that fit, in the wrong slots": ring(lambda readings, slots: readings[-slots:]),
        "goes round twice at most": ring(lambda readings, slots: readings[: 2 * slots]),
    },
    "load_all_or_nothing": {
        "compares sizes": loading(lambda v, value: tf.size(v) == tf.size(value)),
        "compares first lengths": loading(lambda v, value: v.shape[:1] == value.shape[:1]),
        "ignores rank": loading(lambda v, x: all(map(int.__eq__, v.shape, x.shape))),
        "ignores axes of length 1": loading(
            lambda v, x: tf.squeeze(v).shape == tf.squeeze(x).shape
        ),
        "any fit will do": loading(verdict=any),
        "checks the two ends": loading(verdict=lambda fits: fits[0] and fits[-1]),
        "whole values": loading(read=lambda value: floats(ints(value))),
    },
    "record_picture": {
        "divides by 256": recording(top=256),
        "returns the variable": recording(read=lambda mean: mean),
    },
}

RIGHT = {
    "read_and_reset": {
        "identity": resetting(),
        "through NumPy": resetting(lambda v: tf.constant(v.numpy())),
        "zeros of its dtype": resetting(zeros=lambda v: tf.zeros(v.shape, v.dtype)),
    },
    "follow_reading": {
        "a weighted mean": following(mixed),
        "back from the reading": following(lambda old, x, rate: x - (1 - rate) * (x - old)),
    },
    "frozen_copies": {
        "read first": copying(lambda v: v.read_value()),
        "through NumPy": copying(lambda v: v.numpy()),
    },
    "extend_model": {
        "from shapes": extending(),
        "a tensor": extending(lambda vs: tf.add_n([tf.size(v) for v in vs])),
    },
    "store_in_ring": {"through NumPy": ring(), "scatters the newest": newest_only},
    "load_all_or_nothing": {
        "through NumPy": loading(read=lambda value: value.numpy()),
        "rolls back": rolled_back,
    },
    "record_picture": {"through the total": recording()},
}
