"""Exercises and questions of chapter 32, From Keras 2 to Keras 3."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.content.exercises.networks import network
from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.observers import as_layer, observe_layer, require_layer
from tfbook.exercises.question import Question
from tfbook.exercises.snapshots import Observed
from tfbook.messages import Message

is_a_weight_a_variable = Question(
    "value",
    """
    layer = tf.keras.layers.Dense(2)
    layer.build((None, 3))
    y = [isinstance(layer.kernel, tf.Variable),
         isinstance(layer.kernel.value, tf.Variable)]
    """,
    "A weight is now a `keras.Variable`. The `tf.Variable` that it wraps is its `value`.",
    misses={"True True": "That was so in Keras 2. Keras 3 has a class of its own."},
)

a_reshape_layer_given_the_batch_axis = Question(
    "shape",
    """
    x = tf.ones([5, 8, 8])
    # It was tf.reshape(x, [-1, 64]).
    y = tf.keras.layers.Reshape([-1, 64])(x)
    """,
    "The layer's shape is that of one example. So the -1 becomes a new axis, of length 1.",
    misses={"5 64": "That is what `tf.reshape` gave. The layer keeps the batch axis by itself."},
)

a_name_where_the_shape_goes = Question(
    "shape",
    """
    layer = tf.keras.layers.Layer()
    y = layer.add_weight("kernel", shape=[3, 2])
    """,
    'The first argument is now the shape, and a name is refused there. Write `name="kernel"`.',
    misses={"3 2": "That is what Keras 2 gave. Which argument comes first now?"},
)


@exercise(
    "Port the ops",
    "warm-up",
    prompt="""
    Return this Keras 2 model, written for Keras 3.

    ```python
    x = tf.keras.Input((steps, width))
    pooled = tf.concat([tf.reduce_mean(x, 1), tf.reduce_max(x, 1)], -1)
    model = tf.keras.Model(x, tf.keras.layers.Dense(1)(pooled))
    ```
    """,
    example="4, 3",
    cases=lambda inputs: [tuple(shape) for shape in inputs.shapes(2, count=3)],
    observe=as_layer(lambda steps, width: [3, steps, width]),
    hints=[
        "Each of the three `tf` functions has a twin in `tf.keras.ops`, under NumPy's name.",
        "They are `concatenate`, `mean` and `max`. Keep the axes and the order.",
    ],
    reasoning="""
    The order inside the join matters as soon as you load old weights: each row of the kernel
    belongs to one of these numbers.
    """,
    mistakes=[
        mistake(
            "order",
            "The maxima come before the means, so old weights would meet the wrong numbers.",
            Change("[ops.mean(x, 1), ops.max(x, 1)]", "[ops.max(x, 1), ops.mean(x, 1)]"),
        ),
    ],
)
def port_pooling(steps: int, width: int) -> tf.keras.Model:
    """The same model, in Keras 3."""
    ops = tf.keras.ops
    x = tf.keras.Input((steps, width))
    pooled = ops.concatenate([ops.mean(x, 1), ops.max(x, 1)], -1)
    return tf.keras.Model(x, tf.keras.layers.Dense(1)(pooled))


_WARNS = Message("warns", "It works, but Keras warns of an old argument: {warning}")


def _without_warnings(fn: Callable[..., Any], width: int, slope: float) -> Any:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        model = fn(width, slope)
    for warning in caught:
        if warning.category is UserWarning:
            raise WrongAnswerError(_WARNS.filled(warning=str(warning.message)))
    return observe_layer(require_layer(model), [3, width])


@exercise(
    "Port the arguments",
    "warm-up",
    prompt="""
    Return this Keras 2 model, written for Keras 3, so that it gives no warning.

    ```python
    layers = tf.keras.layers
    model = tf.keras.Sequential([
        layers.experimental.preprocessing.Rescaling(0.5, input_shape=(width,)),
        layers.Dense(4),
        layers.LeakyReLU(alpha=slope),
    ])
    ```
    """,
    example="3, 0.1",
    cases=lambda inputs: [(inputs.number(2, 6), slope) for slope in (0.0, 0.25, 0.5)],
    observe=_without_warnings,
    hints=[
        "Three things have changed: where a layer lives, how the input is given, and one name.",
        "All three are in the chapter's section on renamed arguments.",
    ],
    reasoning="""
    When an argument is refused, find its new name. Deleting it makes the error go away too, and
    silently gives you the default.
    """,
    mistakes=[
        mistake(
            "default-slope",
            "The slope is the default, 0.3. Pass it as `negative_slope`.",
            Change("negative_slope=slope", ""),
        ),
    ],
)
def port_arguments(width: int, slope: float) -> tf.keras.Model:
    """The same model, in Keras 3."""
    layers = tf.keras.layers
    leaky = layers.LeakyReLU(negative_slope=slope)
    return tf.keras.Sequential(
        [tf.keras.Input((width,)), layers.Rescaling(0.5), layers.Dense(4), leaky]
    )


def _named_network(inputs: Inputs, *names: str) -> Any:
    return network(inputs, (3,), *[tf.keras.layers.Dense(3, name=name) for name in names])


@exercise(
    "A penalty that is always zero",
    "core",
    prompt="""
    This should add up the squares of the kernels, and not the biases, of the layers that have
    `word` in their names. In Keras 2 it did. In Keras 3 it gives 0, and the model overfits.
    """,
    example="""tf.keras.Sequential([
    tf.keras.Input((3,)), tf.keras.layers.Dense(2, kernel_initializer="ones", name="head")
]), "head\"""",
    cases=lambda inputs: [
        (_named_network(inputs, "body_1", "body_2", "head"), word)
        for word in ("body", "head", "tail")
    ],
    bug="by-name",
    hints=[
        "Print each weight's `name`.",
        "The layer's name is now in another attribute of the weight.",
    ],
    reasoning="""
    A filter that matches nothing raises nothing. When you choose weights by their names, assert
    that you found some.
    """,
    mistakes=[
        mistake(
            "by-name",
            "A weight's `name` no longer has its layer's name in it. Use `path`.",
            Change("word in weight.path", "word in weight.name"),
        ),
        mistake(
            "biases-too",
            "The biases are added too. Keep the test for a kernel.",
            Change(' and "kernel" in weight.name', ""),
        ),
    ],
)
def kernel_penalty(model: tf.keras.Model, word: str) -> tf.Tensor:
    """The sum of the squares of the chosen kernels."""
    total = tf.constant(0.0)
    for weight in model.trainable_weights:
        if word in weight.path and "kernel" in weight.name:
            total += tf.reduce_sum(tf.square(weight))
    return total


def _after_more_training(fn: Callable[..., Any], model: Any) -> Any:
    copies = fn(model)
    for weight in model.weights:
        weight.assign(weight + 1)
    return copies


@exercise(
    "A copy with most of the weights missing",
    "core",
    prompt="""
    This should give a dict with a copy of *every* weight of the model, under a key such as
    `net/head/kernel`. In Keras 2 it did. Now, for a model of twenty `Dense` layers, it has two
    entries.
    """,
    example="""tf.keras.Sequential([
    tf.keras.Input((1,)), tf.keras.layers.Dense(1, kernel_initializer="ones", name="head")
], name="net")""",
    cases=lambda inputs: [
        (_named_network(inputs, "only"),),
        (_named_network(inputs, "first", "second"),),
        (network(inputs, (2,), tf.keras.layers.BatchNormalization(name="norm")),),
    ],
    observe=_after_more_training,
    bug="names-collide",
    hints=[
        "Print the keys. What does a dict do when it gets the same key again?",
        "One attribute of a weight has the names of its model and its layer too.",
    ],
    reasoning="""
    Each later kernel replaced the one before. Restoring from such a dict would give every layer the
    last layer's weights, and where the shapes are equal, nothing would be raised.
    """,
    mistakes=[
        mistake(
            "names-collide",
            "Every kernel is now called just `kernel`, so they replace each other. Use `path`.",
            Change("weight.path", "weight.name"),
        ),
        mistake(
            "live-variables",
            "These are the variables themselves, which go on changing. Keep copies.",
            Change("tf.constant(weight.numpy())", "weight.value"),
        ),
    ],
)
def copy_of_weights(model: tf.keras.Model) -> dict[str, tf.Tensor]:
    """A tensor with the present value of each weight."""
    return {weight.path: tf.constant(weight.numpy()) for weight in model.weights}


@exercise(
    "Port an op that has no twin",
    "core",
    prompt="""
    This Keras 2 model makes a picture `factor` times as large, by moving channels into pixels.
    Return it, written for Keras 3. Keep `tf.nn.depth_to_space`.

    ```python
    image = tf.keras.Input((3, 4, 1))
    maps = tf.keras.layers.Conv2D(factor**2, 3, padding="same")(image)
    model = tf.keras.Model(image, tf.nn.depth_to_space(maps, factor))
    ```
    """,
    example="2",
    cases=lambda inputs: [(3,), (4,), (inputs.number(2, 5),)],
    observe=as_layer(lambda factor: [2, 3, 4, 1]),
    hints=[
        "A `tf` function works inside the `call` of a layer.",
        "Define a small subclass of `tf.keras.layers.Layer`, and call an instance on `maps`.",
    ],
    reasoning="""
    Keras finds the new layer's output shape by tracing its `call`. This works for any TensorFlow
    op, and ties the model to TensorFlow, which `keras.ops` does not.
    """,
    mistakes=[
        mistake(
            "plain-reshape",
            "A reshape gives the right shape, and puts the pixels in other places.",
            Change("Enlarge()(maps)", "tf.keras.layers.Reshape((3 * factor, 4 * factor, 1))(maps)"),
        ),
    ],
)
def port_enlarger(factor: int) -> tf.keras.Model:
    """The same model, in Keras 3."""

    class Enlarge(tf.keras.layers.Layer):
        def call(self, maps: tf.Tensor) -> tf.Tensor:
            return tf.nn.depth_to_space(maps, factor)

    image = tf.keras.Input((3, 4, 1))
    maps = tf.keras.layers.Conv2D(factor**2, 3, padding="same")(image)
    return tf.keras.Model(image, Enlarge()(maps))


def _old_weights(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(model: Any, left_out: str, *extra: str) -> tuple[Any, ...]:
        old = {
            f"{layer.name}/{weight.name}:0": inputs.fractions(*weight.shape).numpy()
            for layer in reversed(model.layers)
            for weight in layer.weights
            if layer.name != left_out
        }
        return model, {name: np.zeros(3, "float32") for name in extra} | old

    normalizing = network(inputs, (2,), tf.keras.layers.BatchNormalization(name="norm"))
    return [
        case(_named_network(inputs, "first", "second"), ""),
        case(_named_network(inputs, "dense", "dense_1", "head"), "dense", "old_head/bias:0"),
        case(normalizing, "", "Adam/iteration:0"),
    ]


_MISSING = Message("missing", "the number of weights that were not found")
_LOADED = Message("loaded", "the model's weights afterwards")


@exercise(
    "Load weights by name",
    "hard",
    prompt="""
    `old` is a dict of arrays from Keras 2, with keys such as `"hidden/kernel:0"`: a layer's name, a
    weight's name, and `:0`. It is in any order, and may have entries that you do not need. Give
    each weight of the Sequential `model` its old value, if it has one. Return the number of the
    model's weights that had none.
    """,
    example="""tf.keras.Sequential([
    tf.keras.Input((1,)), tf.keras.layers.Dense(1, kernel_initializer="ones", name="hidden")
]), {"hidden/kernel:0": np.array([[2.0]], "float32")}""",
    cases=_old_weights,
    observe=lambda fn, model, old: Observed(
        {_MISSING: fn(model, old), _LOADED: model.get_weights()}
    ),
    hints=[
        "In a Sequential model, `path` starts with the model's own name. Build each key yourself.",
        "Loop over `model.layers`, and over each layer's `weights`, trainable or not.",
    ],
    reasoning="""
    Matching by name survives a changed order and a new head. The count is the important part: a
    loader that skips silently can leave a whole model at its random start.
    """,
    mistakes=[
        mistake(
            "by-path",
            "Nothing matches. Here a weight's `path` starts with the name of the model.",
            Change("{layer.name}/{weight.name}", "{weight.path}"),
        ),
        mistake(
            "trainable-only",
            "The moving mean and variance are not loaded. They are weights too, though not "
            "trainable.",
            Change("layer.weights", "layer.trainable_weights"),
        ),
    ],
)
def load_by_name(model: tf.keras.Model, old: dict[str, tf.Tensor]) -> int:
    """Assigns the old values, and returns the number of weights that had none."""
    missing = 0
    for layer in model.layers:
        for weight in layer.weights:
            key = f"{layer.name}/{weight.name}:0"
            if key in old:
                weight.assign(old[key])
            else:
                missing += 1
    return missing
