"""Answers to the exercises of chapter 32, From Keras 2 to Keras 3."""

import tensorflow as tf

layers, ops = tf.keras.layers, tf.keras.ops


def pooling(pools):
    def answer(steps, width):
        x = tf.keras.Input((steps, width))
        return tf.keras.Model(x, layers.Dense(1)(layers.Concatenate()(pools(x))))

    return answer


def leaking(last):
    return lambda width, slope: tf.keras.Sequential(
        [tf.keras.Input((width,)), layers.Rescaling(0.5), layers.Dense(4), last(slope)]
    )


def penalizing(is_chosen):
    return lambda model, word: sum(
        (tf.reduce_sum(tf.square(w)) for w in model.trainable_weights if is_chosen(w, word)),
        tf.constant(0.0),
    )


def penalty_by_layers(model, word):
    kernels = [x.kernel for x in model.layers if word in x.name and hasattr(x, "kernel")]
    return sum((tf.reduce_sum(kernel**2) for kernel in kernels), tf.constant(0.0))


class Enlarge(layers.Layer):
    def __init__(self, factor, **options):
        super().__init__(**options)
        self.factor = factor

    def call(self, x):
        return tf.nn.depth_to_space(x, self.factor)


def enlarging(last):
    return lambda factor: tf.keras.Sequential(
        [tf.keras.Input((3, 4, 1)), layers.Conv2D(factor**2, 3, padding="same"), last(factor)]
    )


def loading(key=lambda layer, w: f"{layer.name}/{w.name}:0", of=lambda layer: layer.weights):
    def answer(model, old):
        pairs = [(key(layer, w), w) for layer in model.layers for w in of(layer)]
        for name, weight in pairs:
            if name in old:
                weight.assign(old[name])
        return sum(name not in old for name, _ in pairs)

    return answer


WRONG = {
    "port_pooling": {
        "the maximum first": pooling(lambda x: [ops.max(x, 1), ops.mean(x, 1)]),
        "pools the last axis": pooling(lambda x: [ops.mean(x, -1), ops.max(x, -1)]),
    },
    "port_arguments": {
        "the default slope": leaking(lambda slope: layers.LeakyReLU()),
        "keeps alpha": leaking(lambda slope: layers.LeakyReLU(alpha=slope)),
    },
    "kernel_penalty": {
        "takes the biases too": penalizing(lambda w, word: word in w.path),
        "takes every layer": penalizing(lambda w, word: w.name == "kernel"),
    },
    "copy_of_weights": {
        "does not copy": lambda model: {w.path: w.value for w in model.weights},
        "only the trainable": lambda model: {
            w.path: tf.constant(w.numpy()) for w in model.trainable_weights
        },
    },
    "port_enlarger": {
        "only reshapes": enlarging(lambda n: layers.Reshape((3 * n, 4 * n, 1))),
        "always doubles": enlarging(lambda n: Enlarge(2)),
    },
    "load_by_name": {
        "uses the whole path": loading(key=lambda layer, w: f"{w.path}:0"),
        "only the trainable": loading(of=lambda layer: layer.trainable_weights),
    },
}

RIGHT = {
    "port_pooling": {
        "pooling layers": pooling(
            lambda x: [layers.GlobalAveragePooling1D()(x), layers.GlobalMaxPooling1D()(x)]
        ),
    },
    "port_arguments": {"a relu with a slope": leaking(lambda s: layers.ReLU(negative_slope=s))},
    "kernel_penalty": {"goes by layers": penalty_by_layers},
    "copy_of_weights": {
        "by path": lambda model: {w.path: tf.identity(w.value) for w in model.weights},
    },
    "port_enlarger": {"a layer of its own": enlarging(Enlarge)},
    "load_by_name": {"goes by layers": loading()},
}
