"""Exercises and questions of chapter 31, Debugging a training run."""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.observers import with_gradients
from tfbook.exercises.question import Question
from tfbook.exercises.rules import without
from tfbook.exercises.snapshots import Observed, elements
from tfbook.messages import Message

relu_of_nan = Question(
    "value",
    """
    x = tf.constant(np.nan)
    y = tf.where(x > 0, x, 0)
    """,
    "Every comparison with NaN is `False`, so the 0 is chosen, and the NaN is gone.",
    misses={"nan": "Arithmetic would pass it on. But is NaN greater than 0?"},
)

the_slope_of_a_distance = Question(
    "value",
    """
    difference = tf.Variable([0.0, 0.0])
    with tf.GradientTape() as tape:
        distance = tf.sqrt(tf.reduce_sum(difference**2))
    y = tape.gradient(distance, difference)[0]
    """,
    "At 0 the root's slope is infinite, and the square's slope is 0. Their product is NaN.",
    misses={
        "0": "The square's slope is 0. What is the slope of the root, at 0?",
        "inf": "That is the root's slope. The chain rule multiplies it by the square's.",
    },
)

a_graph_for_each_step = Question(
    "value",
    """
    @tf.function
    def step(x, number):
        return x * number

    for number in range(4):
        step(tf.ones([3]), number)
    y = step.experimental_get_tracing_count()
    """,
    "Each new Python number is traced anew, and every graph is kept. Pass `tf.constant(number)`.",
    misses={"1": "That holds for tensors of one shape. `number` is a Python int."},
)


def _with_values(tensor: tf.Tensor, *placed: tuple[list[int], float]) -> tf.Tensor:
    places, values = zip(*placed, strict=True)
    return tf.tensor_scatter_nd_update(tensor, places, values)


@exercise(
    "Find the bad examples",
    "warm-up",
    prompt="""
    `x` is a float32 batch with two axes or more. Return the positions of the examples that hold a
    NaN or an infinity anywhere, each once, as an int64 vector in rising order.
    """,
    example="tf.constant([[1.0, 2], [np.nan, np.nan], [3, np.inf]])",
    cases=lambda inputs: [
        (inputs.fractions(3, 2) * 1e37,),
        (_with_values(inputs.floats(4, 3), ([0, 2], -np.inf), ([3, 0], np.nan)),),
        (_with_values(inputs.floats(3, 2, 4), ([1, 0, 3], np.nan), ([1, 1, 0], np.inf)),),
    ],
    hints=[
        "`tf.math.is_finite` finds both kinds.",
        "Reshape to one row for each example, reduce each row, and use `tf.where`.",
    ],
    reasoning="""
    Positions lead you back to the files or the rows of the table, where the cause is. Dropping the
    examples without looking can hide a fault that also spoiled others.
    """,
    mistakes=[
        mistake(
            "nan-only",
            "You find NaN, and miss infinity.",
            Change("~tf.math.is_finite(rows)", "tf.math.is_nan(rows)"),
        ),
        mistake(
            "all-cells",
            "You find only the examples in which every value is bad. One is enough.",
            Change("reduce_any", "reduce_all"),
        ),
    ],
)
def bad_examples(x: tf.Tensor) -> tf.Tensor:
    """The positions of the examples that are not all finite."""
    rows = tf.reshape(x, [len(x), -1])
    return tf.where(tf.reduce_any(~tf.math.is_finite(rows), axis=1))[:, 0]


def _activations(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(alive: list[int], *shape: int) -> tuple[Any, ...]:
        some = tf.cast(inputs.distinct(*shape, 1) % 2, tf.float32)
        return (inputs.fractions(*shape, len(alive), least=0) * alive * some / 1024,)

    return [case([1, 0, 0, 1, 1], 4), case([0, 1, 1], 2, 4, 2), case([1, 1], 3, 2)]


@exercise(
    "Count the dead units",
    "warm-up",
    prompt="""
    `outputs` is what a relu layer gave for a batch. Its last axis is the units, or the channels of
    a convolution. A unit is dead if it gave 0 everywhere. Return the share of the units that are
    dead, as a float32 scalar.
    """,
    example="tf.constant([[0.0, 0, 3, 0], [0, 2, 0, 1]])",
    cases=_activations,
    hints=[
        "Reshape to `(-1, units)`, so that any rank works.",
        "Ask of each column whether all its values are 0. Then take the mean.",
    ],
    reasoning="""
    A healthy relu gives 0 about half of the time, so the share of zeros says little. A unit is lost
    only when no example wakes it.
    """,
    mistakes=[
        mistake(
            "share-of-zeros",
            "This is the share of the *values* that are 0. A dead unit is 0 for every example.",
            Change("tf.reduce_all(rows == 0, axis=0)", "rows == 0"),
        ),
        mistake(
            "by-example",
            "You look for examples that are all 0. Reduce over the examples, and keep the units.",
            Change("axis=0", "axis=1"),
        ),
    ],
)
def dead_share(outputs: tf.Tensor) -> tf.Tensor:
    """The share of units that never gave more than 0."""
    rows = tf.reshape(outputs, [-1, outputs.shape[-1]])
    return tf.reduce_mean(tf.cast(tf.reduce_all(rows == 0, axis=0), tf.float32))


def _chains(inputs: Inputs) -> list[tuple[Any, ...]]:
    x = _with_values(inputs.fractions(2, 3, least=1, most=4), ([1, 1], 200.0))
    return [
        ([tf.sqrt, tf.negative, tf.abs], x),
        ([tf.negative, tf.abs, tf.exp, tf.tanh], x),
        ([tf.sqrt, tf.exp], _with_values(x, ([0, 2], -1.0))),
        ([tf.abs, tf.negative, tf.sqrt, tf.exp], x),
    ]


@exercise(
    "Find where it starts",
    "core",
    prompt="""
    `steps` is a list of layers or functions, which are applied one after the other to the finite
    batch `x`. Return the position of the first whose output holds a NaN or an infinity, or -1 if
    none does.
    """,
    example="[tf.negative, tf.math.log, tf.exp], tf.constant([1.0, -1.0])",
    cases=_chains,
    hints=[
        "Apply the steps in a loop, each to the output of the one before.",
        "Test each output at once. A later step can hide an infinity again.",
    ],
    reasoning="""
    The last output is not enough: the `tanh` of infinity is a harmless 1, though its gradient may
    not be. The step that you find is where the NaN is made. Its *input* usually shows why.
    """,
    mistakes=[
        mistake(
            "nan-only",
            "You find NaN, and miss infinity.",
            Change("tf.math.is_finite(x)", "~tf.math.is_nan(x)"),
        ),
        mistake(
            "all-cells",
            "You wait until every value is bad. One is enough.",
            Change("reduce_all", "reduce_any"),
        ),
    ],
)
def first_bad_step(steps: list[tf.keras.layers.Layer], x: tf.Tensor) -> int:
    """The position of the first step that gives a value that is not finite."""
    for position, step in enumerate(steps):
        x = step(x)
        if not tf.reduce_all(tf.math.is_finite(x)):
            return position
    return -1


def _targets_with_gaps(inputs: Inputs) -> list[tuple[Any, ...]]:
    return [
        (inputs.fractions(3), inputs.fractions(3)),
        (_with_values(inputs.fractions(4), ([1], np.nan), ([2], np.nan)), inputs.fractions(4)),
        (_with_values(inputs.fractions(2, 3), ([1, 0], np.nan)), inputs.fractions(2, 3)),
    ]


def _gradient_for_predictions(fn: Callable[..., Any], targets: Any, predicted: Any) -> Any:
    return with_gradients(lambda _, values: fn(targets, values), None, predicted)


@exercise(
    "A finite loss, and then NaN",
    "core",
    prompt="""
    Some `targets` are missing, and are NaN. This should be the mean squared error over the others,
    of which there is at least one. The first step's loss is right. In the second step it is NaN.
    """,
    example="tf.constant([1.0, np.nan]), tf.constant([3.0, 5.0])",
    cases=_targets_with_gaps,
    observe=_gradient_for_predictions,
    bug="nan-gradient",
    hints=[
        "Take the gradient for `predicted` on the example.",
        "The slope of the square is twice the error, which is NaN. And 0 times NaN is NaN.",
        "Remove the NaN before the square.",
    ],
    reasoning="""
    `tf.where` sends a gradient of 0 down the side that it did not choose. The square then
    multiplies that 0 by its NaN input. So a NaN must go before any step whose slope depends on it.
    """,
    mistakes=[
        mistake(
            "nan-gradient",
            "The value is right, but the gradient is NaN. The NaN is squared before it is removed.",
            Change(
                "tf.where(known, predicted - targets, 0) ** 2",
                "tf.where(known, (predicted - targets) ** 2, 0)",
            ),
        ),
    ],
)
def error_where_known(targets: tf.Tensor, predicted: tf.Tensor) -> tf.Tensor:
    """The mean squared error of the known targets."""
    known = tf.math.is_finite(targets)
    squares = tf.where(known, predicted - targets, 0) ** 2
    return tf.reduce_sum(squares) / tf.reduce_sum(tf.cast(known, tf.float32))


_PAIRS = Message("pairs", "the pairs of an example and its label, sorted")
_NOT_SHUFFLED = Message(
    "not-shuffled", "The order is hardly changed. Shuffle with a buffer for all the pairs."
)


_PARTED = Message("parted", "Some examples arrive with another example's label. Shuffle the pairs.")


def _pairs_in(fn: Callable[..., Any], x: Any, y: Any) -> Any:
    dataset = fn(x, y)
    if not isinstance(dataset, tf.data.Dataset):
        return dataset
    examples, labels = (np.array(part) for part in zip(*elements(dataset), strict=True))
    if sorted(examples.ravel().tolist()) != sorted(x.numpy().tolist()) or examples.ndim != 1:
        return Observed({_PAIRS: (examples, labels)})
    places = np.argmax(examples[:, None] == x.numpy(), axis=1)
    if (labels != y.numpy()[places]).any():
        raise WrongAnswerError(_PARTED)
    # A small buffer can bring an example forward by only a few places.
    if (places - np.arange(len(places))).max() <= 3:
        raise WrongAnswerError(_NOT_SHUFFLED)
    order = np.argsort(places)
    return Observed({_PAIRS: (examples[order], labels[order])})


@exercise(
    "One batch works, and the run does not",
    "core",
    prompt="""
    This should give the pairs of an example and its label, one by one, in a random order. A model
    can overfit one batch of them. On all the data, it never does better than guessing.
    """,
    example="tf.range(20.0), tf.range(20)",
    cases=lambda inputs: [
        (inputs.distinct(size, dtype=tf.float32), inputs.distinct(size)) for size in (20, 24, 30)
    ],
    observe=_pairs_in,
    shows_example=False,
    bug="parted",
    hints=[
        "Pass `tf.range(20)` as both arguments, and print a few pairs.",
        "Join first, and shuffle once.",
    ],
    reasoning="""
    A model can memorize any one batch, even with random labels. So this bug passes the second step
    of the method. The first step finds it: look at some examples *with* their labels.
    """,
    mistakes=[
        (
            _PARTED,
            Change(
                "zip(examples, labels).shuffle(len(x))",
                "zip(examples.shuffle(len(x)), labels.shuffle(len(y)))",
            ),
        ),
        (_NOT_SHUFFLED, Change(".shuffle(len(x))", "")),
    ],
)
def shuffled_examples(x: tf.Tensor, y: tf.Tensor) -> tf.data.Dataset:
    """A dataset of `(example, label)` pairs."""
    examples = tf.data.Dataset.from_tensor_slices(x)
    labels = tf.data.Dataset.from_tensor_slices(y)
    return tf.data.Dataset.zip(examples, labels).shuffle(len(x))


def _scaled_steps(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(scale: float, first: float, last: float) -> tuple[Any, ...]:
        weights = [tf.Variable(inputs.floats(2, 3)), tf.Variable(inputs.floats(2))]
        gradients = [
            _with_values(inputs.fractions(2, 3), ([1, 2], first)),
            _with_values(inputs.fractions(2), ([0], last)),
        ]
        return weights, gradients, scale

    return [case(8.0, 1, 2), case(16.0, np.inf, 2), case(5.0, 1, np.nan), case(0.5, 3, -1)]


def _step_until_bad(weights: Any, gradients: Any, scale: float) -> float:
    for weight, gradient in zip(weights, gradients, strict=True):
        if not np.isfinite(gradient).all():
            return scale / 2
        weight.assign_sub(0.5 * gradient / scale)
    return scale


@exercise(
    "Scale the loss",
    "hard",
    prompt="""
    Do the work of a `LossScaleOptimizer`. The loss was multiplied by `scale`, and `gradients` has a
    gradient of that scaled loss for each of the variables in `weights`. If they are all finite,
    take a step of gradient descent on the *true* loss, with a rate of 0.5, and return `scale`. If
    not, change no weight at all, and return half of `scale`.
    """,
    example="[tf.Variable([1.0])], [tf.constant([8.0])], 4.0",
    cases=_scaled_steps,
    hints=[
        "Check all the gradients before you change the first weight.",
        "Divide each gradient by `scale`, and use `assign_sub`.",
    ],
    reasoning="""
    An overflow only means that the scale was too large for this batch. Skipping one step costs
    nothing, and one NaN in a weight would cost the whole run. The real optimizer also doubles the
    scale again, after many good steps.
    """,
    mistakes=[
        mistake(
            "still-scaled",
            "The step is `scale` times too long. Divide the gradients by it.",
            Change("gradient / scale", "gradient"),
        ),
        mistake(
            "first-only",
            "Only the first gradient is checked. A bad value in any of them must stop the whole "
            "step.",
            Change("for g in gradients", "for g in gradients[:1]"),
        ),
        mistake(
            "changes-some",
            "Some weights change before the bad gradient is found. Check them all first.",
            _step_until_bad,
        ),
    ],
)
def scaled_step(weights: list[tf.Variable], gradients: list[tf.Tensor], scale: float) -> float:
    """Updates the weights if it is safe to, and returns the next scale."""
    if not all(tf.reduce_all(tf.math.is_finite(g)) for g in gradients):
        return scale / 2
    for weight, gradient in zip(weights, gradients, strict=True):
        weight.assign_sub(0.5 * gradient / scale)
    return scale


def _split_batches(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(sizes: list[int], width: int) -> tuple[Any, ...]:
        parts = [(inputs.fractions(n, width, most=4), inputs.fractions(n)) for n in sizes]
        return tf.Variable(inputs.floats(width, most=3)), parts

    return [case([3], 2), case([2, 2], 3), case([4, 3, 1], 2)]


@exercise(
    "One gradient from several parts",
    "hard",
    prompt="""
    A batch is too large for one device, so it comes as a list of `(x, y)` parts, of any sizes. The
    model predicts `tf.linalg.matvec(x, weights)`. Return the gradient for `weights` of the mean
    squared error over the *whole* batch. Use a new tape for each part.
    """,
    example="""tf.Variable([0.0]),
    [(tf.ones([3, 1]), tf.ones([3])), (tf.ones([1, 1]), tf.constant([5.0]))]""",
    cases=_split_batches,
    rules=[without("tf.concat", ops=["ConcatV2"])],
    hints=[
        "The gradient of a sum is the sum of the gradients.",
        "Give each part the *sum* of its squared errors, divided by the size of the whole batch.",
    ],
    reasoning="""
    This is what replicas do side by side. Done one after the other, it is called *gradient
    accumulation*, and gives a large batch's step with a small batch's memory.
    """,
    mistakes=[
        mistake(
            "sum-of-means",
            "You add up the parts' means, so the gradient is too large. Divide by the whole size.",
            Change(" / size", " / len(y)"),
        ),
        mistake(
            "mean-of-means",
            "Each part counts the same, so an example in a small part counts for too much.",
            Change(" / size", " / len(y) / len(parts)"),
        ),
    ],
)
def gradient_from_parts(
    weights: tf.Variable, parts: list[tuple[tf.Tensor, tf.Tensor]]
) -> tf.Tensor:
    """The gradient of the whole batch's mean squared error."""
    size = sum(len(y) for _, y in parts)
    total = tf.zeros_like(weights)
    for x, y in parts:
        with tf.GradientTape() as tape:
            loss = tf.reduce_sum((tf.linalg.matvec(x, weights) - y) ** 2) / size
        total += tape.gradient(loss, weights)
    return total
