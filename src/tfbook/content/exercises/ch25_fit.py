"""Exercises and questions of chapter 25, What fit does."""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.content.exercises.networks import network, trial_batch, with_weights
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.observers import require_layer
from tfbook.exercises.question import Question
from tfbook.exercises.rules import without
from tfbook.exercises.snapshots import Observed
from tfbook.messages import Message

steps_in_two_epochs = Question(
    "value",
    """
    model = tf.keras.Sequential([tf.keras.layers.Dense(1)])
    model.compile("sgd", "mse")
    x = tf.ones([100, 3])
    model.fit(x, x[:, :1], epochs=2, verbose=0)
    y = int(model.optimizer.iterations)
    """,
    "A batch is 32 examples by default. So an epoch has three full batches and one of 4.",
    misses={
        "200": "A step takes a batch, and not one example. The default batch size is 32.",
        "2": "`fit` cuts the examples into batches, of 32 by default.",
        "6": "The four examples that are left over make a step too.",
        "4": "That is one epoch.",
    },
)

which_rows_are_held_out = Question(
    "value",
    """
    labels = np.array([0, 0, 0, 0, 0, 0, 1, 1.0])
    # The model always says 0.
    layer = tf.keras.layers.Dense(1, use_bias=False)
    model = tf.keras.Sequential([layer])
    model.compile("sgd", "mae")
    run = model.fit(np.zeros([8, 1]), labels,
                    validation_split=0.25, verbose=0)
    y = run.history["val_loss"][0]
    """,
    """It takes the last quarter, before any shuffling. Both of those rows are of class 1, so the
    mean error is 1, and training never sees that class.""",
    misses={
        "0.25": "That is what a fair sample would give, on average. `fit` takes no sample.",
        "0": "That would be the first two rows.",
    },
)

binary_accuracy_on_logits = Question(
    "value",
    """
    accuracy = tf.keras.metrics.BinaryAccuracy()
    y = accuracy([[1], [0]], [[0.3], [-2.0]])
    """,
    """The metric expects probabilities, and says yes above 0.5. So it takes the logit 0.3 for a no.
    With logits, write `BinaryAccuracy(threshold=0.0)`.""",
    misses={"1": "A logit above 0 means yes. But does the metric know that these are logits?"},
)

a_weighted_loss = Question(
    "value",
    """
    loss = tf.keras.losses.MeanAbsoluteError()
    y = loss(tf.constant([[0.0], [0.0]]),
             tf.constant([[2.0], [4.0]]),
             sample_weight=tf.constant([3.0, 1.0]))
    """,
    """It is (3 * 2 + 1 * 4) / 2. Keras divides by the number of examples, and not by the sum of the
    weights. So keep the weights' mean near 1, or the whole loss grows with them.""",
    misses={
        "2.5": "That is the weighted mean. Keras does not divide by the sum of the weights.",
        "10": "That is the weighted sum. It is then divided by something.",
        "3": "That is the loss with no weights.",
    },
)


@exercise(
    "Weigh the rare classes",
    "warm-up",
    prompt="""
    `labels` holds int32 class numbers, from 0 up. Some numbers may not occur. Return a float32
    sample weight for each example. Examples of one class weigh the same, every class that occurs
    has the same total weight, and the mean of all the weights is 1.
    """,
    example="tf.constant([0, 0, 0, 1])",
    cases=lambda inputs: [
        (inputs.ints(9, least=0, most=2),),
        (tf.constant([4, 0, 4, 4, 4, 7, 7]),),
        (inputs.ints(1, most=3),),
    ],
    hints=[
        (
            "`tf.math.bincount` counts each class, and `tf.gather` gives each example its "
            "class's count."
        ),
        "One over that count gives each class a total of 1. Then divide by the mean.",
    ],
    reasoning="""
    Keras divides the weighted losses by the number of examples. With a mean weight of 1, the loss
    stays about as large as before, and the learning rate can stay too.
    """,
    mistakes=[
        mistake(
            "not-rescaled",
            "The classes are balanced, but the mean of the weights is not 1.",
            Change("weights / tf.reduce_mean(weights)", "weights"),
        ),
        mistake(
            "common-heavier",
            "The common classes got the larger weights. Divide by the counts.",
            Change("1 / tf.gather", "tf.gather"),
        ),
    ],
)
def balancing_weights(labels: tf.Tensor) -> tf.Tensor:
    """A weight for each example."""
    counts = tf.cast(tf.math.bincount(labels), tf.float32)
    weights = 1 / tf.gather(counts, labels)
    return weights / tf.reduce_mean(weights)


def _tables_with_gaps(inputs: Inputs) -> list[tuple[Any, ...]]:
    def table(rows: int, columns: int) -> tf.Tensor:
        gaps = np.add.outer(np.arange(rows), np.arange(columns)) % 3 == 1
        return tf.where(gaps, np.nan, inputs.fractions(rows, columns))

    return [(table(4, 2), table(3, 2)), (table(5, 3), table(1, 3)), (table(2, 4), table(4, 4))]


@exercise(
    "Fill the gaps in a table",
    "core",
    prompt="""
    A missing measurement is NaN. Replace each NaN in `new` with the mean of the known values in the
    same column of `training`. Every column of `training` has at least one.
    """,
    example="tf.constant([[1.0, 10], [3, np.nan]]), tf.constant([[np.nan, np.nan], [7, 8]])",
    cases=_tables_with_gaps,
    hints=[
        "One NaN makes a whole mean NaN. Put 0 in the gaps, sum, and divide by a count.",
        "Count the known values of each column with `tf.math.is_nan`.",
    ],
    reasoning="""
    The means are learned from data, so they come from the training rows, like those of `adapt`. If
    being missing may itself say something, add a column of 0s and 1s that records it.
    """,
    mistakes=[
        mistake(
            "counts-the-gaps",
            "You divide by the number of rows. Divide by the number of known values.",
            Change("tf.reduce_sum(tf.cast(known, tf.float32), axis=0)", "len(training)"),
        ),
        mistake(
            "nan-mean",
            "A column with a gap has a mean of NaN. Leave the gaps out of the mean.",
            Change("tf.where(known, training, 0)", "training"),
        ),
    ],
)
def fill_gaps(training: tf.Tensor, new: tf.Tensor) -> tf.Tensor:
    """`new`, with no NaN left."""
    known = ~tf.math.is_nan(training)
    totals = tf.reduce_sum(tf.where(known, training, 0), axis=0)
    means = totals / tf.reduce_sum(tf.cast(known, tf.float32), axis=0)
    return tf.where(tf.math.is_nan(new), means, new)


def _tasks(inputs: Inputs) -> list[tuple[Any, ...]]:
    return [
        ("class", inputs.ints(4, least=0, most=2), inputs.fractions(4, 3)),
        ("class", tf.one_hot(inputs.ints(2, least=0, most=3), 4), inputs.fractions(2, 4)),
        ("tags", inputs.floats(3, 1, least=0, most=1), inputs.fractions(3, 1)),
        ("tags", tf.constant([[1.0, 0, 0], [0, 0, 1]]), inputs.fractions(2, 3)),
        ("quantity", inputs.fractions(3, 1), inputs.fractions(3, 1)),
    ]


@exercise(
    "Pick the loss",
    "core",
    prompt="""
    `outputs` comes from a last layer with no activation. `task` is `"class"`, `"tags"` or
    `"quantity"`. For `"class"`, the labels may be integers or one-hot rows. A yes-or-no task is
    `"tags"` with one tag. Return the batch's loss as a scalar, by the chapter's table.
    """,
    example='"class", tf.constant([0]), tf.constant([[0.0, 0.0]])',
    cases=_tasks,
    hints=[
        "The rank of `labels` tells integers from one-hot rows.",
        "Make the loss object, with `from_logits=True` where it has that, then call it.",
    ],
    reasoning="""
    One-hot labels and tags can be the very same tensor. Only you know whether an example may have
    two, so Keras cannot choose between a softmax and sigmoids for you.
    """,
    mistakes=[
        mistake(
            "not-from-logits",
            "The tags' logits are taken for probabilities. Pass `from_logits=True`.",
            Change("BinaryCrossentropy(from_logits=True)", "BinaryCrossentropy()"),
        ),
        mistake(
            "softmax-for-tags",
            "Tags do not compete with each other, so each needs the binary loss.",
            Change("losses.BinaryCrossentropy", "losses.CategoricalCrossentropy"),
        ),
    ],
)
def matching_loss(task: str, labels: tf.Tensor, outputs: tf.Tensor) -> tf.Tensor:
    """The mean loss of the batch."""
    losses = tf.keras.losses
    if task == "quantity":
        return losses.MeanSquaredError()(labels, outputs)
    if task == "tags":
        return losses.BinaryCrossentropy(from_logits=True)(labels, outputs)
    if labels.ndim == 1:
        return losses.SparseCategoricalCrossentropy(from_logits=True)(labels, outputs)
    return losses.CategoricalCrossentropy(from_logits=True)(labels, outputs)


@exercise(
    "One price for everything",
    "core",
    prompt="""
    `prices` has the shape `(n,)`, and is above 0. `predicted` is a model's output, of shape
    `(n, 1)`. This loss should give each example's error as a share of its price. A model that is
    trained with it predicts the same price for everything.
    """,
    example="tf.constant([10.0, 20.0]), tf.constant([[10.0], [25.0]])",
    cases=lambda inputs: [
        (inputs.fractions(n, least=1), inputs.fractions(n, 1)) for n in (1, 3, 5)
    ],
    bug="broadcasts",
    hints=[
        "Try it with perfect predictions. Then print the shape of `errors`.",
        "Give the two tensors the same shape before you subtract.",
    ],
    reasoning="""
    `(n,)` and `(n, 1)` broadcast to `(n, n)`, so each prediction was compared with every price. The
    mean over the last axis then hid that, by giving the right shape again.
    """,
    mistakes=[
        mistake(
            "broadcasts",
            "Each prediction is compared with all the prices: `(n,)` and `(n, 1)` make `(n, n)`.",
            Change("tf.cast(prices, tf.float32)[:, None]", "tf.cast(prices, tf.float32)"),
        ),
    ],
)
def relative_error(prices: tf.Tensor, predicted: tf.Tensor) -> tf.Tensor:
    """One loss for each example, of shape `(n,)`."""
    prices = tf.cast(prices, tf.float32)[:, None]
    errors = tf.abs(predicted - prices) / prices
    return tf.reduce_mean(errors, axis=-1)


def _normalizing_models(inputs: Inputs) -> list[tuple[Any, ...]]:
    layers = tf.keras.layers
    return [
        (
            network(inputs, (width,), layers.BatchNormalization(), *extra, layers.Dense(1)),
            inputs.fractions(rows, width),
            inputs.fractions(rows, 1),
        )
        for rows, width, extra in [(1, 2, []), (3, 4, []), (5, 2, [layers.Dropout(0.5, seed=1)])]
    ]


@exercise(
    "A score that depends on the batch",
    "core",
    prompt="""
    This function should give the mean absolute error that `model.evaluate` would report for the
    rows `x` and the labels `y`. It gives other numbers. And after each call, the model's
    predictions have changed a little.
    """,
    example="""tf.keras.Sequential([tf.keras.layers.BatchNormalization(epsilon=0)]),
    tf.constant([[1.0], [5.0]]), tf.constant([[1.0], [4.0]])""",
    cases=_normalizing_models,
    bug="training-mode",
    hints=[
        "Which layers behave differently inside `fit` and inside `evaluate`?",
        "This line was copied from a training step.",
    ],
    reasoning="""
    With `training=True`, batch normalization uses the batch's own statistics, and adds them to its
    moving averages. So the validation rows leak into the model.
    """,
    mistakes=[
        mistake(
            "training-mode",
            "The model is called with `training=True`, which is only for a training step.",
            Change("training=False", "training=True"),
        ),
    ],
)
def validation_error(model: tf.keras.Model, x: tf.Tensor, y: tf.Tensor) -> tf.Tensor:
    """The mean absolute error, as a scalar."""
    predicted = model(x, training=False)
    return tf.reduce_mean(tf.abs(predicted - y))


def _weighted_epochs(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(rows: int, batch_size: int, *first: Any) -> tuple[Any, ...]:
        model = network(inputs, (2,), *first, tf.keras.layers.Dense(1))
        x, y = inputs.fractions(rows, 2, least=-2, most=2), inputs.fractions(rows, 1)
        return model, x, y, inputs.fractions(rows, least=0, most=3), batch_size

    return [case(2, 4), case(5, 2), case(6, 3, tf.keras.layers.BatchNormalization())]


def _as_tensors(fn: Callable[..., Any], *case: Any) -> Any:
    result = fn(*case)
    return [tf.convert_to_tensor(part) for part in result] if isinstance(result, list) else result


@exercise(
    "Write fit yourself",
    "hard",
    prompt="""
    Do what `model.fit(x, y, sample_weight=weights, batch_size=batch_size, shuffle=False)` does in
    one epoch, with the mean squared error and `SGD(0.1)`. `y` has the shape `(n, 1)`. The model may
    have batch normalization, and has no regularizers. Return all its weights afterwards, as a list
    of tensors or arrays.
    """,
    example="""tf.keras.Sequential([tf.keras.layers.Dense(1, kernel_initializer="zeros")]),
    tf.constant([[1.0], [2.0]]), tf.constant([[5.0], [5.0]]), tf.constant([2.0, 0.0]), 2""",
    cases=_weighted_epochs,
    observe=_as_tensors,
    rules=[without("model.fit", "model.train_on_batch")],
    hints=[
        "Batch the three tensors together, in order, and keep the short batch at the end.",
        "A Keras loss object takes the weights as its third argument.",
        "Remember the `training` argument.",
    ],
    reasoning="""
    That is all there is to a step of `fit`. The rest of it is metrics, callbacks, and running the
    step as a graph.
    """,
    mistakes=[
        mistake(
            "no-weights",
            "The sample weights are not used.",
            Change("predicted, weights_part)", "predicted)"),
        ),
        mistake(
            "drops-last",
            "The last, short batch is left out. `fit` trains on it too.",
            Change(".batch(batch_size)", ".batch(batch_size, drop_remainder=True)"),
        ),
        mistake(
            "not-training",
            "Batch normalization acts as it does in a prediction. Pass `training=True`.",
            Change(", training=True", ""),
        ),
    ],
)
def one_epoch(
    model: tf.keras.Model, x: tf.Tensor, y: tf.Tensor, weights: tf.Tensor, batch_size: int
) -> list[tf.Tensor]:
    """The model's weights after one epoch."""
    optimizer, loss = tf.keras.optimizers.SGD(0.1), tf.keras.losses.MeanSquaredError()
    batches = tf.data.Dataset.from_tensor_slices((x, y, weights)).batch(batch_size)
    for x_part, y_part, weights_part in batches:
        with tf.GradientTape() as tape:
            predicted = model(x_part, training=True)
            value = loss(y_part, predicted, weights_part)
        optimizer.apply(tape.gradient(value, model.trainable_weights), model.trainable_weights)
    return [tf.constant(weight) for weight in model.get_weights()]


_WEIGHTS_AFTER = Message("weights-after", "the weights after one step")
_OUTPUT_AFTER = Message("output-after", "the output after one step")


def _after_a_step(fn: Callable[..., Any], layers: list[Any]) -> Any:
    model, x = require_layer(fn(layers)), trial_batch(4, 3) * [1, 1, 0]  # some gradients are 0
    model(x)
    with_weights(Inputs(0), model)
    model.compile(tf.keras.optimizers.SGD(0.25), "mse")
    model.train_step((x, trial_batch(4, 1)))
    return Observed({_WEIGHTS_AFTER: model.get_weights(), _OUTPUT_AFTER: model(x)})


def _layer_lists(inputs: Inputs) -> list[tuple[Any, ...]]:
    layers = tf.keras.layers
    hidden = layers.Dense(inputs.number(2, 5), "tanh")
    hidden.build((None, 3))
    return [
        ([with_weights(inputs, hidden), layers.Dense(1)],),
        ([layers.BatchNormalization(), layers.Dense(1)],),
        ([layers.Dense(2, trainable=False), layers.Dense(1)],),
    ]


@exercise(
    "Write a training step",
    "hard",
    prompt="""
    Return a Sequential model of the given `layers`, with a `train_step` of your own. It hands the
    optimizer only the *sign* of each gradient: -1, 0 or 1. Otherwise it is the usual step, for
    batches of `(x, y)`. The check compiles your model, and trains it on one batch.
    """,
    example="[tf.keras.layers.Dense(1)]",
    cases=_layer_lists,
    observe=_after_a_step,
    hints=[
        "Start from the chapter's `Noisy`. Define the class inside the function.",
        "`tape.gradient` gives a list. Apply `tf.sign` to each of its tensors.",
    ],
    reasoning="""
    Every weight now moves by the same distance, however steep its slope is. The loss and the
    optimizer still come from `compile`, and `fit` still runs its callbacks.
    """,
    mistakes=[
        mistake(
            "usual-step",
            "This is the usual step. Is your method called `train_step`, and does it use the "
            "signs?",
            lambda layers: tf.keras.Sequential(layers),
        ),
        mistake(
            "not-training",
            "Batch normalization acts as it does in a prediction. Pass `training=True`.",
            Change(", training=True", ""),
        ),
    ],
)
def sign_trainer(layers: list[tf.keras.layers.Layer]) -> tf.keras.Model:
    """A model that trains on the signs of its gradients."""

    class SignTrainer(tf.keras.Sequential):
        def train_step(self, data: tuple[tf.Tensor, tf.Tensor]) -> dict[str, tf.Tensor]:
            x, y = data
            with tf.GradientTape() as tape:
                loss = self.compute_loss(y=y, y_pred=self(x, training=True))
            gradients = tape.gradient(loss, self.trainable_weights)
            self.optimizer.apply([tf.sign(g) for g in gradients], self.trainable_weights)
            return {"loss": loss}

    return SignTrainer(layers)
