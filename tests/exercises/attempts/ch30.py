"""Answers to the exercises of chapter 30, Saving and exporting."""

import numpy as np
import tensorflow as tf

layers = tf.keras.layers


def rounding(saved=lambda step: {"step": step}, whole=tf.round):
    class Rounding(layers.Layer):
        def __init__(self, step=1.0, **options):
            super().__init__(**options)
            self.step = step

        def call(self, x):
            return whole(x / self.step) * self.step

        def get_config(self):
            return {**super().get_config(), **saved(self.step)}

    return Rounding


def limiting(saved):
    class Limit(layers.Layer):
        def __init__(self, high=1.0, low=0.0, **options):
            super().__init__(**options)
            self.low, self.high = low, high

        def call(self, x):
            return tf.clip_by_value(x, self.low, self.high)

        def get_config(self):
            return {**super().get_config(), **saved(self.low, self.high)}

    return lambda low, high: Limit(high, low)


def behind(first):
    return lambda model, mean, deviation: tf.keras.Sequential(
        [tf.keras.Input((3,)), first(mean, deviation), model]
    )


def by_arithmetic(model, mean, deviation):
    x = tf.keras.Input((3,))
    return tf.keras.Model(x, model((x - mean) / deviation))


def serving(shape):
    return lambda model: tf.function(
        lambda rows: tf.nn.softmax(model(rows)),
        input_signature=shape and [tf.TensorSpec(shape(model.input_shape[1]))],
    )


def quantizing(size=tf.abs, whole=tf.round):
    def answer(kernel):
        scales = tf.reduce_max(size(kernel), axis=0) / 127
        return tf.cast(whole(kernel / tf.where(scales == 0, 1, scales)), tf.int8), scales

    return answer


WRONG = {
    "outputs_agree": {
        "keeps the relative tolerance": lambda a, b, most: (
            a.shape == b.shape and np.allclose(a, b, atol=most)
        ),
        "looks for a large difference": lambda a, b, most: (
            a.shape == b.shape and not np.any(abs(a - b) > most)
        ),
    },
    "rounding_layer": {
        "leaves the step out": rounding(saved=lambda step: {}),
        "rounds down": rounding(whole=tf.floor),
    },
    "limiting_layer": {
        "saves low and forgets high": limiting(lambda low, high: {"low": low}),
        "takes low for minus high": limiting(lambda low, high: {"low": -high, "high": high}),
    },
    "with_preprocessing": {
        "the deviation as the variance": behind(
            lambda m, d: layers.Normalization(axis=None, mean=m, variance=d)
        ),
        "does not scale the offset": behind(lambda m, d: layers.Rescaling(1 / d, -m)),
    },
    "serving_function": {
        "takes two at a time": serving(lambda width: [2, width]),
        "drops the signature": serving(None),
    },
    "quantize_kernel": {
        "no absolute value": quantizing(size=tf.identity),
        "lets the cast round": quantizing(whole=tf.identity),
    },
}

RIGHT = {
    "outputs_agree": {
        "NumPy's test": lambda a, b, most: (
            a.shape == b.shape and np.allclose(a, b, rtol=0, atol=most)
        ),
    },
    "rounding_layer": {"a step with a default": rounding()},
    "limiting_layer": {"saves both": limiting(lambda low, high: {"low": low, "high": high})},
    "with_preprocessing": {"arithmetic on the input": by_arithmetic},
    "serving_function": {"any number of rows": serving(lambda width: [None, width])},
    "quantize_kernel": {"divides zeros by 1": quantizing()},
}
