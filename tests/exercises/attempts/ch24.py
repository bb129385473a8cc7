"""Answers to the exercises of chapter 24, Three ways to build a model."""

import keras
import numpy as np
import tensorflow as tf
from keras import layers, ops


def cells(weights):
    return sum(weight.numpy().size for weight in weights)


def stack(width, hidden, classes, last=None):
    middle = [layers.Dense(size, "relu") for size in hidden]
    return keras.Sequential([keras.Input((width,)), *middle, layers.Dense(classes, last)])


def lowered(width, units, axis):
    readings = keras.Input((width,))
    x = readings - ops.min(readings, axis=axis, keepdims=True)
    return keras.Model(readings, layers.Dense(units)(x))


def joined(width, deep, order=1):
    features = x = keras.Input((width,))
    for layer in deep:
        x = layer(x)
    return keras.Model(features, layers.Dense(1)(ops.concatenate([features, x][::order], axis=1)))


def two_layers(units):
    return [layers.Dense(units, "relu") for _ in range(2)]


def layer_by_layer(model, name, x):
    for layer in model.layers:
        if not isinstance(layer, layers.InputLayer):
            x = layer(x)
        if layer.name == name:
            break
    return x


class Gain(layers.Layer):
    def __init__(self, make):
        super().__init__()
        self.gain = make(self)

    def call(self, x):
        return x * self.gain


def distance(width, first, second, reduce):
    pairs = keras.Input((2, width))
    return keras.Model(pairs, reduce(first(pairs[:, 0]) - second(pairs[:, 1])))


def absolute_sum(x):
    return ops.sum(ops.abs(x), axis=1)


WRONG = {
    "count_parameters": {
        "counts the tensors": lambda m: (len(m.trainable_weights), len(m.non_trainable_weights)),
        "counts the variables": lambda m: (
            cells(m.trainable_variables),
            cells(m.non_trainable_variables),
        ),
    },
    "dense_stack": {
        "ends with a softmax": lambda w, hidden, k: stack(w, hidden, k, "softmax"),
        "has no input": lambda w, hidden, k: keras.Sequential(
            [*[layers.Dense(size, "relu") for size in hidden], layers.Dense(k)]
        ),
    },
    "above_the_lowest": {
        "the lowest of the batch": lambda w, units: lowered(w, units, None),
        "the lowest of each column": lambda w, units: lowered(w, units, 0),
    },
    "wide_and_deep": {
        "puts the input last": lambda w, units: joined(w, two_layers(units), -1),
        "has no second relu": lambda w, n: joined(w, [layers.Dense(n, "relu"), layers.Dense(n)]),
    },
    "inner_output": {
        "calls the layer alone": lambda model, name, x: model.get_layer(name)(x),
        "ignores the branches": layer_by_layer,
    },
    "learned_gain": {
        "one gain for all": lambda w: Gain(lambda self: self.add_weight((), "ones")),
        "says trainable": lambda w: Gain(lambda _: tf.Variable(tf.ones([w]), trainable=True)),
    },
    "pair_distance": {
        "two layers": lambda w, units: distance(w, *two_layers(units), absolute_sum),
        "sums first": lambda w, units: distance(
            w, *[layers.Dense(units, "relu")] * 2, lambda x: ops.abs(ops.sum(x, axis=1))
        ),
    },
}

RIGHT = {
    "count_parameters": {
        "subtracts from the total": lambda m: (
            cells(m.trainable_weights),
            m.count_params() - cells(m.trainable_weights),
        ),
    },
    "dense_stack": {"a list": stack},
    "above_the_lowest": {"the last axis": lambda w, units: lowered(w, units, -1)},
    "wide_and_deep": {"a loop": lambda w, units: joined(w, two_layers(units))},
    "inner_output": {
        "a second model": lambda m, name, x: keras.Model(m.inputs[0], m.get_layer(name).output)(x),
    },
    "learned_gain": {
        "a Keras variable": lambda w: Gain(lambda _: keras.Variable(np.ones(w, "float32"))),
    },
    "pair_distance": {
        "slices": lambda w, units: distance(w, *[layers.Dense(units, "relu")] * 2, absolute_sum),
    },
}
