"""Exercises and questions of chapter 24, Three ways to build a model."""

from collections.abc import Callable
from typing import Any

import tensorflow as tf

from tfbook.content.exercises.networks import network, trial_batch, with_weights
from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.observers import as_layer, observe_layer, require_layer
from tfbook.exercises.question import Question
from tfbook.exercises.snapshots import Observed
from tfbook.messages import Message

a_second_width = Question(
    "shape",
    """
    layer = tf.keras.layers.Dense(2, name="dense")
    layer(tf.ones([4, 3]))
    y = layer(tf.ones([4, 5]))
    """,
    "The first call built a kernel with 3 rows. From then on, the last axis must be 3 long.",
    misses={"4 2": "A new layer would give that. What shape did the first call give the kernel?"},
)

one_layer_called_twice = Question(
    "value",
    """
    layer = tf.keras.layers.Dense(2)
    a, b = tf.keras.Input((3,)), tf.keras.Input((3,))
    model = tf.keras.Model([a, b], layer(a) - layer(b))
    y = model.count_params()
    """,
    "One layer has one kernel of 3 by 2 and one bias of 2, however often it is called.",
    misses={
        "16": "That would be two layers. Weights belong to the layer, and not to each call.",
        "6": "That is the kernel. The layer has a bias too.",
        "2": "It has two weights. `count_params` counts their cells.",
    },
)

a_plain_variable_on_a_layer = Question(
    "value",
    """
    class Scale(tf.keras.layers.Layer):
        def __init__(self):
            super().__init__()
            self.gain = tf.Variable(1.0)
            self.shift = self.add_weight(shape=[])

    y = len(Scale().trainable_weights)
    """,
    "Only `shift` is listed. Keras 3 does not look for a plain `tf.Variable`.",
    misses={
        "2": "One of the two is not a variable of Keras's own.",
        "0": "`add_weight` makes its weight at once, even outside `build`.",
    },
)

freezing_a_shared_layer = Question(
    "value",
    """
    shared = tf.keras.layers.Dense(3)
    start = tf.keras.Input((3,))
    small = tf.keras.Model(start, shared(start))
    last = tf.keras.layers.Dense(1)
    large = tf.keras.Model(start, last(shared(start)))
    small.trainable = False
    y = len(large.trainable_weights)
    """,
    "Freezing `small` froze `shared`. The kernel and the bias of `last` are left.",
    misses={
        "4": "The two models hold the same layer, and the layer is what gets frozen.",
        "1": "One layer is left. How many weights does a `Dense` layer have?",
        "0": "`last` is not a part of `small`.",
    },
)


def _partly_frozen(inputs: Inputs) -> list[tuple[Any, ...]]:
    layers = tf.keras.layers
    a, b, c = inputs.lengths(3)
    return [
        (network(inputs, (a,), layers.Dense(b, trainable=False), layers.Dense(c)),),
        (network(inputs, (b,), layers.Dense(c), layers.BatchNormalization(), layers.Dropout(0.5)),),
        (network(inputs, (5, 5, a), layers.Conv2D(b, 3, trainable=False)),),
    ]


@exercise(
    "Count what is trained",
    "warm-up",
    prompt="""
    The end of a `summary` gives two totals. Work them out for a built `model`. Return the number
    of parameters that training changes, and the number of all its other parameters.
    """,
    example="tf.keras.Sequential([tf.keras.Input((3,)), tf.keras.layers.Dense(2)])",
    cases=_partly_frozen,
    hints=[
        "A parameter is one cell of a weight. `tf.size` counts the cells.",
        "Add up over `model.trainable_weights`, and over `model.non_trainable_weights`.",
    ],
    reasoning="""
    Ask the weights, and not the layers. One layer can have both kinds: batch normalization has two
    weights that are trained, and two that are not.
    """,
    mistakes=[
        mistake(
            "counts-weights",
            "You counted the weights. Count the cells in them.",
            lambda model: (len(model.trainable_weights), len(model.non_trainable_weights)),
        ),
        mistake(
            "all-trained",
            "Your first number includes the weights that are not trained.",
            Change("model.trainable_weights", "model.weights"),
        ),
    ],
)
def count_parameters(model: tf.keras.Model) -> tuple[int, int]:
    """The numbers of trainable and of non-trainable parameters."""
    trained = sum(int(tf.size(weight)) for weight in model.trainable_weights)
    return trained, model.count_params() - trained


_NOT_BUILT = Message(
    "not-built", "The model has no weights until its first call. Start it with `tf.keras.Input`."
)


def _built_at_once(fn: Callable[..., Any], width: int, *others: Any) -> Any:
    model = require_layer(fn(width, *others))
    if not model.weights:
        raise WrongAnswerError(_NOT_BUILT)
    return observe_layer(model, [4, width])


@exercise(
    "Stack some layers",
    "warm-up",
    prompt="""
    Return a model for examples of `width` numbers. It has a `Dense` layer with a relu for each size
    in the list `hidden`, which may be empty. A last `Dense` layer gives `classes` logits. The model
    must have its weights before it sees any data.
    """,
    example="4, [8, 5], 3",
    cases=lambda inputs: [
        (inputs.number(2, 5), [], 2),
        (1, [inputs.number(3, 6)], 4),
        (5, inputs.lengths(3, least=3), 2),
    ],
    observe=_built_at_once,
    hints=[
        "`tf.keras.Sequential` takes a list, which you can make with a loop.",
        "Put `tf.keras.Input((width,))` first. Logits have no activation.",
    ],
    reasoning="""
    With an `Input`, each layer is built as it is added, so `summary` works at once. The last layer
    has no activation, because the loss applies the softmax.
    """,
    mistakes=[
        (_NOT_BUILT, Change("tf.keras.Input((width,)), ", "")),
        mistake(
            "no-relu",
            "The hidden layers have no relu, so the whole model is linear.",
            Change('size, "relu"', "size"),
        ),
        mistake(
            "softmax",
            "These are probabilities. For logits, give the last layer no activation.",
            Change("Dense(classes)", 'Dense(classes, "softmax")'),
        ),
    ],
)
def dense_stack(width: int, hidden: list[int], classes: int) -> tf.keras.Model:
    """A built model that gives logits."""
    middle = [tf.keras.layers.Dense(size, "relu") for size in hidden]
    return tf.keras.Sequential([tf.keras.Input((width,)), *middle, tf.keras.layers.Dense(classes)])


def _two_sizes(inputs: Inputs) -> list[tuple[Any, ...]]:
    return [tuple(shape) for shape in inputs.shapes(2, count=3, least=3)]


@exercise(
    "Compute between layers",
    "core",
    prompt="""
    A sensor gives `width` readings, all shifted by an unknown amount. Return a functional model
    that subtracts from each example its own smallest reading, and then applies one `Dense` layer
    with `units` outputs.
    """,
    example="3, 2",
    cases=_two_sizes,
    observe=_built_at_once,
    hints=[
        "`tf.reduce_min` refuses a symbolic tensor. Look in `tf.keras.ops`, under NumPy's name.",
        "Reduce the last axis, and keep it, so that the result broadcasts.",
    ],
    reasoning="""
    The symbolic tensor has the batch axis too, as `None`. A reduction with no `axis` would mix the
    examples, and each answer would then depend on the rest of its batch.
    """,
    mistakes=[
        mistake(
            "whole-batch",
            "You take the smallest reading of the whole batch. Each example needs its own.",
            Change("axis=1, ", ""),
        ),
        mistake(
            "batch-axis",
            "You reduce axis 0, which is the batch. The readings lie along axis 1.",
            Change("axis=1", "axis=0"),
        ),
    ],
)
def above_the_lowest(width: int, units: int) -> tf.keras.Model:
    """A model that ignores a shift of all the readings."""
    readings = tf.keras.Input((width,))
    lowest = tf.keras.ops.min(readings, axis=1, keepdims=True)
    return tf.keras.Model(readings, tf.keras.layers.Dense(units)(readings - lowest))


@exercise(
    "A layer that went missing",
    "core",
    prompt="""
    This model should apply two `Dense` layers with relus, one after the other. It should join their
    result to the input, with the input first, and give one number from that. It runs, but its
    summary shows a layer too few.
    """,
    example="3, 4",
    cases=_two_sizes,
    observe=_built_at_once,
    bug="skips-a-layer",
    hints=[
        "Call the function, and look at `summary()`. Which layer is not there?",
        "On each line, check the tensor in the *second* pair of brackets.",
    ],
    reasoning="""
    A functional model keeps only the layers on a path from its input to its output. A layer whose
    output is never used disappears without a word.
    """,
    mistakes=[
        mistake(
            "skips-a-layer",
            "The second layer is called on the input, so the first one's output is never used.",
            Change('"relu")(x)', '"relu")(features)'),
        ),
    ],
)
def wide_and_deep(width: int, units: int) -> tf.keras.Model:
    """A model whose last layer sees both the input and what two layers made of it."""
    features = tf.keras.Input((width,))
    x = tf.keras.layers.Dense(units, "relu")(features)
    x = tf.keras.layers.Dense(units, "relu")(x)
    x = tf.keras.layers.Concatenate()([features, x])
    return tf.keras.Model(features, tf.keras.layers.Dense(1)(x))


def _models_to_open(inputs: Inputs) -> list[tuple[Any, ...]]:
    def branched() -> Any:
        layers, start = tf.keras.layers, tf.keras.Input((3,))
        left, right = layers.Dense(2, name="left")(start), layers.Dense(2, name="right")(start)
        total = layers.Add(name="total")([left, right])
        return with_weights(inputs, tf.keras.Model(start, layers.Dense(1, name="end")(total)))

    return [(branched(), name, inputs.floats(2, 3)) for name in ["right", "total", "end"]]


@exercise(
    "Look at an inner layer",
    "core",
    prompt="""
    `model` is a built Sequential or functional model with one input. It may have branches. Return
    the tensor that its layer called `name` gives when the batch `x` goes through the model.
    """,
    example="""tf.keras.Sequential([
    tf.keras.Input((2,)),
    tf.keras.layers.Rescaling(10, name="grow"),
    tf.keras.layers.ReLU(name="cut"),
    tf.keras.layers.Rescaling(-1, name="flip"),
]), "cut", tf.constant([[-1.0, 2.0]])""",
    cases=_models_to_open,
    hints=[
        "`model.get_layer(name).output` is a symbolic tensor. Make a model that ends there.",
        "Start it at `model.inputs[0]`, and then call it on `x`.",
    ],
    reasoning="""
    The new model follows the recorded connections, so it is right for branches too. A loop over
    `model.layers` is right only for a single chain.
    """,
    mistakes=[
        mistake(
            "last-output",
            "This is the output of the whole model. End the new model at the named layer.",
            lambda model, name, x: model(x),
        ),
    ],
)
def inner_output(model: tf.keras.Model, name: str, x: tf.Tensor) -> tf.Tensor:
    """What the named layer gives for `x`."""
    return tf.keras.Model(model.inputs[0], model.get_layer(name).output)(x)


_AT_THE_START = Message("at-the-start", "the output of a new layer")


def _new_and_trained(fn: Callable[..., Any], width: int) -> Any:
    trained = observe_layer(require_layer(fn(width)), [4, width])
    return Observed(trained | {_AT_THE_START: fn(width)(trial_batch(2, width))})


@exercise(
    "A gain that never learns",
    "core",
    prompt="""
    This layer should multiply each of its `width` columns by a gain of its own, which is learned,
    and starts at 1. A model that uses it trains with no error, but the gains never change.
    """,
    example="3",
    cases=lambda inputs: [(1,), (2,), (inputs.number(4, 9),)],
    observe=_new_and_trained,
    bug="plain-variable",
    hints=[
        "Call the function, and print the layer's `trainable_weights`.",
        "Keras lists only variables of its own. A layer has a method that makes one.",
    ],
    reasoning="""
    `add_weight` makes a Keras variable, and registers it with the layer. Only registered variables
    are trained and saved.
    """,
    mistakes=[
        mistake(
            "plain-variable",
            "Keras does not track a `tf.Variable`, so nothing is trained. Use `self.add_weight`.",
            Change(
                'self.add_weight(shape=[width], initializer="ones")',
                "tf.Variable(tf.ones([width]))",
            ),
        ),
    ],
)
def learned_gain(width: int) -> tf.keras.layers.Layer:
    """A layer that scales each column."""

    class Gain(tf.keras.layers.Layer):
        def __init__(self) -> None:
            super().__init__()
            self.gain = self.add_weight(shape=[width], initializer="ones")

        def call(self, x: tf.Tensor) -> tf.Tensor:
            return x * self.gain

    return Gain()


@exercise(
    "Compare two examples",
    "hard",
    prompt="""
    Return a model that measures how different two examples are. Its input is a batch of pairs, of
    shape `(batch, 2, width)`. Both members of a pair go through the *same* `Dense` layer, with
    `units` outputs and a relu. The output is the sum of the absolute differences between the two
    results, of shape `(batch,)`.
    """,
    example="3, 4",
    cases=_two_sizes,
    observe=as_layer(lambda width, units: [4, 2, width]),
    hints=[
        "`pairs[:, 0]` and `pairs[:, 1]` work on a symbolic tensor.",
        "Make the layer once, keep it under a name, and call it twice.",
        "`tf.keras.ops` has `abs` and `sum`.",
    ],
    reasoning="""
    With one shared layer, equal examples always get a distance of 0, and swapping a pair changes
    nothing. Two separate layers would have to learn that. Such a model is called *Siamese*.
    """,
    mistakes=[
        mistake(
            "two-layers",
            "Each member has a layer of its own, so there are twice the parameters. Share one.",
            Change("encode(pairs[:, 1])", 'tf.keras.layers.Dense(units, "relu")(pairs[:, 1])'),
        ),
        mistake(
            "no-abs",
            "Differences of opposite signs cancel. Take their absolute values before the sum.",
            Change("tf.keras.ops.abs(gaps)", "gaps"),
        ),
    ],
)
def pair_distance(width: int, units: int) -> tf.keras.Model:
    """A model that gives one distance for each pair."""
    pairs = tf.keras.Input((2, width))
    encode = tf.keras.layers.Dense(units, "relu")
    gaps = encode(pairs[:, 0]) - encode(pairs[:, 1])
    return tf.keras.Model(pairs, tf.keras.ops.sum(tf.keras.ops.abs(gaps), axis=1))
