"""Exercises and questions of chapter 21, Training a model."""

import gc
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.exercises.bytecode import written_function
from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.observers import as_layer
from tfbook.exercises.question import Question
from tfbook.exercises.rules import NO_LOOP
from tfbook.messages import Message

pixel_that_never_changes = Question(
    "value",
    """
    pixels = tf.constant([[0.0, 2.0],
                          [0.0, 6.0]])
    mean = tf.reduce_mean(pixels, axis=0)
    deviation = tf.math.reduce_std(pixels, axis=0)
    y = tf.math.is_nan((pixels - mean) / deviation)[0]
    """,
    "The first pixel is 0 in every image, so its deviation is 0, and 0 / 0 is NaN.",
    misses={
        "False False": "What is the deviation of a pixel that never changes?",
        "error": "A float divided by zero raises nothing. What does it give?",
    },
)

weights_before_the_first_call = Question(
    "value",
    """
    layer = tf.keras.layers.Dense(3)
    before = len(layer.weights)
    layer(tf.ones([2, 5]))
    y = [before, len(layer.weights)]
    """,
    """Until it sees an input, the layer cannot know how many rows its kernel needs. The first call
    builds two weights: the kernel and the bias.""",
    misses={
        "2 2": "What shape would the kernel have, before the layer has seen any input?",
        "0 18": "18 is the number of cells. `weights` is a list of variables.",
    },
)

mean_of_batch_means = Question(
    "value",
    """
    right = tf.constant([1.0, 1, 1, 1, 0])
    batches = tf.data.Dataset.from_tensor_slices(right).batch(4)
    y = tf.reduce_mean([tf.reduce_mean(batch) for batch in batches])
    """,
    "The batches score 1 and 0. The single example in the second counts as much as the other four.",
    misses={"0.8": "That is the true accuracy. This code gives each batch one vote."},
)

dropout_without_the_flag = Question(
    "value",
    """
    dropout = tf.keras.layers.Dropout(0.5)
    y = tf.reduce_min(dropout(tf.ones([1000])))
    """,
    "Without `training=True`, a dropout layer passes its input on unchanged.",
    misses={"0": "That happens in training. Has anything told the layer that it is training?"},
)


def _standardized(rows: Any, by: Any, axis: int | None = 0) -> tf.Tensor:
    deviation = tf.math.reduce_std(by, axis)
    return (rows - tf.reduce_mean(by, axis)) / tf.where(deviation > 0, deviation, 1.0)


def _tables(inputs: Inputs) -> list[tuple[Any, ...]]:
    def table(rows: int, columns: int) -> tf.Tensor:
        return inputs.distinct(rows, columns, dtype=tf.float32)

    return [
        (table(4, 2), inputs.fractions(1, 2)),
        (inputs.fractions(1, 3), inputs.fractions(2, 3)),
        (table(2, 3) / -8, inputs.fractions(4, 3)),
        (table(4, 2) * [1, 2**-12] + [50_000, 0], table(3, 2) * [1, 2**-12] + [50_000, 0]),
        (tf.pad(table(4, 2), [[0, 0], [1, 0]], constant_values=3), inputs.floats(2, 3)),
    ]


@exercise(
    "Normalize new rows",
    "warm-up",
    prompt="""
    In a table of ages and incomes, each column needs a mean and a deviation of its own. Normalize
    the rows of `new` by the columns of `training`: subtract the mean, and divide by the standard
    deviation. A column that never changes has a deviation of 0: subtract its mean, and divide by 1.
    """,
    example="tf.constant([[1.0, 5], [5, 5]]), tf.constant([[7.0, 6], [3, 5]])",
    cases=_tables,
    hints=[
        "Reduce `training` over axis 0, with `tf.reduce_mean` and `tf.math.reduce_std`.",
        "`tf.where` can put a 1 in place of each deviation that is 0.",
    ],
    reasoning="""
    Nothing is measured on `new`. So a row comes out the same whatever other rows arrive with it,
    and even a single row can be normalized. A constant column is replaced before the division, so
    no NaN is made. On real data, treat a tiny deviation as 0 too: rounding can give a column of
    0.1s a deviation of `1e-8`.
    """,
    mistakes=[
        mistake(
            "measures-new",
            "You measured `new`. The mean and the deviation must come from `training`.",
            lambda training, new: _standardized(new, new),
        ),
        mistake(
            "all-columns",
            "One mean and one deviation serve all the columns. Reduce over axis 0 only.",
            lambda training, new: _standardized(new, training, None),
        ),
        mistake(
            "constant-column",
            "A column that never changes is divided by 0. Divide it by 1.",
            lambda training, new: (
                (new - tf.reduce_mean(training, 0)) / tf.math.reduce_std(training, 0)
            ),
        ),
    ],
)
def normalize_like(training: tf.Tensor, new: tf.Tensor) -> tf.Tensor:
    """The rows of `new`, on the scale of the columns of `training`."""
    mean = tf.reduce_mean(training, axis=0)
    deviation = tf.math.reduce_std(training, axis=0)
    return (new - mean) / tf.where(deviation > 0, deviation, 1.0)


def _positions(held: Any) -> tuple[tf.Tensor, tf.Tensor]:
    return tf.where(~held)[:, 0], tf.where(held)[:, 0]


def _among(values: Any, chosen: Any) -> tf.Tensor:
    return tf.reduce_any(values[:, None] == chosen, axis=1)


@exercise(
    "Test on strangers",
    "warm-up",
    prompt="""
    Suppose that we did know who wrote each image. `writers` has the number of each image's writer,
    and `strangers` lists the writers whom the model must never meet in training. Return two int64
    vectors, both in rising order: the positions of the training images, and those of the test
    images. `strangers` may be empty, name someone twice, or name someone who wrote nothing.
    """,
    example="tf.constant([7, 3, 7, 5, 3, 5]), tf.constant([3, 5])",
    cases=lambda inputs: [
        (inputs.ints(5, most=3), tf.zeros([0], tf.int32)),
        (inputs.ints(7, most=3), tf.constant([9, 2])),
        (inputs.ints(9, most=5), inputs.distinct(5)[:3]),
        (inputs.distinct(4, least=0), tf.constant([0])),
        (inputs.distinct(6) % 3 + 700, tf.constant([702, 700, 702])),
        (tf.constant([4, 4]), tf.constant([4])),
    ],
    hints=[
        "Compare a column of writers with the row of strangers, and reduce with `tf.reduce_any`.",
        "`tf.where(mask)[:, 0]` gives the positions at which a vector is `True`.",
    ],
    reasoning="""
    One mask and its opposite put every image in exactly one split. All the images by one person go
    the same way, so the test measures how well the model reads a new hand. Split by patient, by
    customer or by day for the same reason.
    """,
    mistakes=[
        mistake(
            "writers-as-positions",
            "You held out the images at those positions. `strangers` holds writers, not positions.",
            lambda writers, strangers: _positions(_among(tf.range(len(writers)), strangers)),
        ),
        mistake(
            "swapped",
            "The two results are swapped. The training positions come first.",
            lambda writers, strangers: _positions(~_among(writers, strangers)),
        ),
        mistake(
            "first-stranger-only",
            "Only the first stranger is held out. Compare each writer with all of them.",
            lambda writers, strangers: _positions(_among(writers, strangers[:1])),
        ),
    ],
)
def split_by_writer(writers: tf.Tensor, strangers: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """The positions of the training images, and of the test images."""
    held = tf.reduce_any(writers[:, None] == strangers, axis=1)
    return tf.where(~held)[:, 0], tf.where(held)[:, 0]


def _scored_batches(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(sizes: list[int], k: int, classes: int, step: float) -> tuple[Any, ...]:
        def batch(size: int) -> tuple[tf.Tensor, tf.Tensor]:
            logits = inputs.distinct(size, classes, least=-size * classes // 2, dtype=tf.float32)
            return logits * step, inputs.ints(size, least=0, most=classes - 1)

        return [batch(size) for size in sizes], k

    return [
        case([3], 1, 4, 1),
        case([2, 1], 4, 4, 1),
        case([5, 5, 2], 2, 4, 1 / 64),
        case([6, 3], 3, 7, 200),
        # A softmax would round the three smaller logits to a tie.
        ([(tf.constant([[900.0, 0, 200, 400]]), tf.constant([1]))], 2),
        case([4, 4, 4, 4, 4, 1], 2, 3, 1),
    ]


class _Stream(list[Any]):
    """Batches that are made as they are asked for, so that it shows how many are kept."""

    def __iter__(self) -> Iterator[Any]:
        served: list[weakref.ref[Any]] = []

        def too_many() -> bool:
            return sum(reference() is not None for reference in served) > 3

        for logits, labels in super().__iter__():
            if too_many():
                gc.collect()
            if too_many():
                raise WrongAnswerError(_HOARDED)
            fresh = logits + 0
            served.append(weakref.ref(fresh))
            yield fresh, labels


_HOARDED = Message(
    "hoarded",
    "You keep the logits of earlier batches, which would not fit. Keep only running totals.",
)


def _streamed(fn: Callable[..., Any], batches: Any, k: int) -> Any:
    # A graph would hold on to every tensor that it was traced with.
    return fn(_Stream(batches) if written_function(fn) is fn else batches, k)


def _hits(batches: Any, k: int) -> list[tf.Tensor]:
    return [tf.cast(tf.math.in_top_k(labels, logits, k), tf.float32) for logits, labels in batches]


@exercise(
    "Score batch by batch",
    "core",
    prompt="""
    With a million images and a thousand classes, all the logits would not fit in one tensor.
    `batches` yields one or more `(logits, labels)` pairs, each with one or more examples. No tie
    decides a result. Return the top-`k` accuracy of all the examples together as a float32 scalar,
    keeping only running totals as you go.
    """,
    example="[(tf.eye(3), tf.constant([0, 1, 2])), (tf.eye(1, 3), tf.constant([2]))], 1",
    cases=_scored_batches,
    observe=_streamed,
    hints=[
        "Keep two totals: the examples that were right, and the examples that were seen.",
        "`tf.math.in_top_k(labels, logits, k)` marks the right ones. Divide once, at the end.",
    ],
    reasoning="""
    Sums can be added up across batches, and means cannot, unless the batches are all of one size.
    A Keras metric is this pair of totals in two variables, which is why it must be reset before
    each epoch.
    """,
    mistakes=[
        mistake(
            "mean-of-batches",
            "You averaged the accuracies of the batches, so a short batch counts for too much.",
            lambda batches, k: tf.reduce_mean([tf.reduce_mean(h) for h in _hits(batches, k)]),
        ),
        mistake(
            "last-batch",
            "This is the accuracy of the last batch alone. Add up the totals across all of them.",
            lambda batches, k: tf.reduce_mean(_hits(batches, k)[-1]),
        ),
        (_HOARDED, lambda batches, k: tf.reduce_mean(tf.concat(_hits([*batches], k), 0))),
        mistake(
            "top-one",
            "This is the top-1 accuracy. A label anywhere among the best `k` counts as right.",
            lambda batches, k: tf.reduce_mean(tf.concat(_hits(batches, 1), 0)),
        ),
    ],
)
def running_top_k(batches: list[tuple[tf.Tensor, tf.Tensor]], k: int) -> tf.Tensor:
    """The share of all the examples whose label is among their `k` largest logits."""
    right, seen = tf.constant(0.0), 0
    for logits, labels in batches:
        right += tf.reduce_sum(tf.cast(tf.math.in_top_k(labels, logits, k), tf.float32))
        seen += len(labels)
    return right / seen


def _block(hidden: int, rule: Callable[..., Any], start: str = "glorot_uniform") -> Any:
    class Block(tf.keras.layers.Layer):
        def build(self, shape: Any) -> None:
            self.first = self.add_weight(shape=[shape[-1], hidden], initializer=start)
            self.second = self.add_weight(shape=[hidden, shape[-1]], initializer=start)

        def call(self, x: tf.Tensor) -> tf.Tensor:
            return rule(x, self.first, self.second)

    return Block()


def _corrected(x: tf.Tensor, first: Any, second: Any) -> tf.Tensor:
    return x + tf.nn.relu(x @ first) @ second


def _batch_shape(hidden: int) -> list[int]:
    return [4, hidden % 4 + 5] if hidden < 4 else [2, 3, hidden % 4 + 5]


_NO_GRADIENT = Message(
    "no-gradient",
    "Where `first` starts at zero, the relu gives 0 and neither weight gets a gradient, so "
    "nothing is ever learned. Start it at random.",
)
_ALL_ALIKE = Message(
    "all-alike",
    "The hidden units start alike, so they get the same gradients and stay alike. Start the "
    "weights at random.",
)


def _able_to_learn(fn: Callable[..., Any], hidden: int) -> Any:
    """What `as_layer` sees, once a second layer has shown that its own start would do."""
    seen = as_layer(_batch_shape)(fn, hidden)
    layer, shape = fn(hidden), _batch_shape(hidden)
    layer(tf.ones(shape))
    weights = [weight.numpy() for weight in layer.trainable_weights]
    if [weight.shape for weight in weights] == [(shape[-1], hidden), (hidden, shape[-1])]:
        first, second = weights
        if not first.any(axis=0).all():
            raise WrongAnswerError(_NO_GRADIENT)
        if len(np.unique(np.hstack([first.T, second]), axis=0)) < hidden:
            raise WrongAnswerError(_ALL_ALIKE)
    return seen


@exercise(
    "Write a residual layer",
    "core",
    prompt="""
    Very deep networks are made of layers that add a correction to their input. Return a Keras layer
    that computes `x + relu(x @ first) @ second`, with no biases. `first` and `second` are trainable
    weights, made in that order, with a start from which every hidden unit can learn something of
    its own. `first` has `hidden` columns. `x` has two axes or more. Its width, the length of the
    last, is not known until the first call, and the output has that same width.
    """,
    example="3",
    cases=lambda inputs: [(1,), (2,), (inputs.number(4, 9),)],
    observe=_able_to_learn,
    hints=[
        "Define a subclass of `tf.keras.layers.Layer` inside the function, and return an instance.",
        "In `build`, the width is `shape[-1]`. `second` must lead from `hidden` back to it.",
    ],
    reasoning="""
    `build` learns the width from the first input, so one class serves anywhere in a network. With
    no initializer named, `add_weight` starts float weights at random. The `x +` gives the gradient
    a path that no weight can shrink, which helps against the vanishing gradients of chapter 17.
    """,
    mistakes=[
        mistake(
            "no-skip",
            "This is the correction alone. Add the input to it.",
            lambda hidden: _block(hidden, lambda x, a, b: tf.nn.relu(x @ a) @ b),
        ),
        (_NO_GRADIENT, lambda hidden: _block(hidden, _corrected, "zeros")),
        (_ALL_ALIKE, lambda hidden: _block(hidden, _corrected, "ones")),
        mistake(
            "no-relu",
            "The relu is missing, so the whole layer is linear.",
            lambda hidden: _block(hidden, lambda x, a, b: x + x @ a @ b),
        ),
        mistake(
            "relu-last",
            "The relu comes after both products. It belongs between them.",
            lambda hidden: _block(hidden, lambda x, a, b: x + tf.nn.relu(x @ a @ b)),
        ),
    ],
)
def residual_layer(hidden: int) -> tf.keras.layers.Layer:
    """A layer that adds a learned correction to its input."""

    class Residual(tf.keras.layers.Layer):
        def build(self, shape: tuple[int, ...]) -> None:
            self.first = self.add_weight(shape=[shape[-1], hidden])
            self.second = self.add_weight(shape=[hidden, shape[-1]])

        def call(self, x: tf.Tensor) -> tf.Tensor:
            return x + tf.nn.relu(x @ self.first) @ self.second

    return Residual()


def _runs(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(losses: list[float], patience: int) -> tuple[Any, ...]:
        def run_epoch(weights: tf.Variable) -> float:
            done = int(weights.assign_add([1.0, 0.5]).numpy()[0])
            return float(losses[done - 1] if done <= len(losses) else max(losses) + 1)

        return tf.Variable([0.0, inputs.number(1, 9)]), run_epoch, patience

    return [
        case([4, 5, 1], 1),
        case([5, 3, 3, 3, 1], 2),
        case([8, 9, 7, 9, 6, 9, 8, 1], 2),
        case(inputs.distinct(8).numpy().tolist(), 3),
        case([3e12, 2e12, 4e12, 1e12], 1),
        case([0.5, 0.25, 0.25 - 2**-24, 0.3, 0.0, 0.125, 0.25, -0.5, 0.0, -1.5, -1.0], 3),
        case([0.5, 0.0, 0.25, 0.125], 2),
        case([1 / epoch for epoch in range(1, 1006)], 2),
    ]


def _stopped(
    weights: Any, run_epoch: Any, patience: int, *, restore: bool = True, slip: str = ""
) -> tuple[int, int]:
    lowest, best, epoch, waited, kept = float("inf"), 0, 0, 0, weights.read_value()
    while waited < patience:
        epoch, loss = epoch + 1, run_epoch(weights)
        if loss < lowest or (slip == "ties" and loss == lowest):
            lowest, best, kept = loss, epoch, weights.read_value()
            waited = waited if slip == "no reset" else 0
        else:
            waited += 1
    if restore:
        weights.assign(kept)
    return best, epoch


@exercise(
    "Stop and go back",
    "hard",
    prompt="""
    `run_epoch(weights)` trains the variable `weights` for one epoch, and returns the validation
    loss. Call it until `patience` epochs in a row have failed to beat the lowest loss so far. A tie
    does not beat it. Then put the best epoch's values back into `weights`, with no file. Return the
    number of the best epoch and the number of epochs that you ran, counting from 1.
    """,
    example="tf.Variable(0.0), lambda w: abs(float(w.assign_add(1)) - 3), 2",
    cases=_runs,
    hints=[
        "Remember three things from the best epoch: its loss, its number and its weights.",
        "`kept = weights` is only a second name for the variable. Use `weights.read_value()`.",
        "Go on while `epoch - best_epoch < patience`.",
    ],
    reasoning="""
    Measuring the wait from the best epoch means that there is no counter to forget to reset. The
    strict `<` matters: a model that has stopped changing ties for ever, and would never be stopped.
    This is what `EarlyStopping(restore_best_weights=True)` does in Keras.
    """,
    mistakes=[
        mistake(
            "not-restored",
            "The numbers are right, but `weights` holds the last epoch. Keep a copy, and assign "
            "it.",
            lambda *arguments: _stopped(*arguments, restore=False),
        ),
        mistake(
            "tie-improves",
            "A tie was taken for an improvement. Compare with `<`.",
            lambda *arguments: _stopped(*arguments, slip="ties"),
        ),
        mistake(
            "no-reset",
            "You counted all the bad epochs. The count starts again after each new best.",
            lambda *arguments: _stopped(*arguments, slip="no reset"),
        ),
    ],
)
def stop_and_restore(
    weights: tf.Variable, run_epoch: tf.types.experimental.Callable, patience: int
) -> tuple[int, int]:
    """The best epoch and the last. `weights` is left as it was after the best."""
    lowest, best_epoch, epoch = float("inf"), 0, 0
    kept = weights.read_value()
    while epoch - best_epoch < patience:
        epoch += 1
        loss = run_epoch(weights)
        if loss < lowest:
            lowest, best_epoch, kept = loss, epoch, weights.read_value()
    weights.assign(kept)
    return best_epoch, epoch


def _places_in_class(labels: Any) -> Any:
    rows = tf.one_hot(labels, tf.reduce_max(labels) + 1, dtype=tf.int32)
    return tf.gather(tf.cumsum(rows), labels, batch_dims=1)


@exercise(
    "Hold out every class fairly",
    "hard",
    prompt="""
    With a rare class, a random split may leave the validation set without a single example of it.
    A *stratified* split takes the same share of each class. The int32 `labels` are 0 or more. Go
    through them in order, and hold out every `every`-th example of each class: with 3, its third,
    its sixth, and so on. Return a boolean mask that is `True` for the examples held out.
    """,
    example="tf.constant([0, 1, 0, 0, 1, 2, 0]), 2",
    cases=lambda inputs: [
        (inputs.ints(inputs.number(9, 14), least=0, most=2), 2),
        (inputs.ints(inputs.number(15, 24), least=0, most=3), 3),
        (inputs.ints(inputs.number(3, 6), least=4, most=7), 1),
        (tf.sort(inputs.ints(13, least=0, most=2)), 4),
        (inputs.ints(9, least=0, most=2) * 1100, 2),
        (tf.constant([5]), 2),
    ],
    hints=[
        "Each example needs its place within its own class: first, second, third.",
        "One-hot rows have a column for each class. What does `tf.cumsum` count down a column?",
        "From each row of running counts, pick the column of that row's own label.",
    ],
    reasoning="""
    The running sum of the one-hot rows says how many of each class have been seen so far. Each
    example reads its own column, and so learns its place in its class. Shuffle the examples first,
    and this is a random split in which every class keeps its share.
    """,
    rules=[NO_LOOP],
    mistakes=[
        mistake(
            "counts-together",
            "You count all the examples together. Count each class by itself.",
            lambda labels, every: tf.range(1, tf.size(labels) + 1) % every == 0,
        ),
        mistake(
            "holds-first",
            "You hold out the first of each class, so a class of one is never trained on.",
            lambda labels, every: (_places_in_class(labels) - 1) % every == 0,
        ),
        mistake(
            "holds-one",
            "You hold out only one example of each class. Go on to the end.",
            lambda labels, every: _places_in_class(labels) == every,
        ),
    ],
)
def hold_out_by_class(labels: tf.Tensor, every: int) -> tf.Tensor:
    """A mask of the examples to hold out."""
    rows = tf.one_hot(labels, tf.reduce_max(labels) + 1, dtype=tf.int32)
    places = tf.gather(tf.cumsum(rows), labels, batch_dims=1)
    return places % every == 0


@exercise(
    "All of Part IV: train from nothing",
    "hard",
    prompt="""
    Fit `tf.linalg.matvec(x, weights)` to the vector `y`, with weights that start at zero. Run two
    epochs over batches of `batch_size`, in order, with no example left out. In each step, take the
    gradient of the mean squared error, and clip its norm to `limit`. Hand it to Keras's `SGD`, with
    a learning rate of 0.1 and a momentum of 0.5. Return the weights.
    """,
    example="tf.constant([[1.0]]), tf.constant([5.0]), 1, 2.0",
    cases=lambda inputs: [
        (inputs.fractions(rows, width, least=-2, most=2), inputs.fractions(rows), size, limit)
        for rows, width, size, limit in [(2, 3, 2, 99.0), (5, 2, 2, 3.0), (4, 3, 3, 0.5)]
    ],
    hints=[
        "Make the variable, the optimizer and the dataset once, before the loops.",
        "A step is a tape, `tf.clip_by_norm` and `apply_gradients`.",
    ],
    reasoning="""
    The optimizer is made once because it remembers the momentum, across batches and across epochs.
    Swap the one line of the model for a network, and this is a whole training program.
    """,
    mistakes=[
        mistake(
            "clips-each-value",
            "Each cell of the gradient is clipped by itself. Clip the norm of the whole.",
            Change("tf.clip_by_norm(gradient, limit)", "tf.clip_by_value(gradient, -limit, limit)"),
        ),
        mistake(
            "no-momentum",
            "The momentum has no effect. Is it set, and is the optimizer made only once?",
            Change(", momentum=0.5", ""),
        ),
    ],
)
def train_from_nothing(x: tf.Tensor, y: tf.Tensor, batch_size: int, limit: float) -> tf.Tensor:
    """The weights after two epochs."""
    weights = tf.Variable(tf.zeros([x.shape[1]]))
    optimizer = tf.keras.optimizers.SGD(0.1, momentum=0.5)
    for rows, targets in tf.data.Dataset.from_tensor_slices((x, y)).batch(batch_size).repeat(2):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean((tf.linalg.matvec(rows, weights) - targets) ** 2)
        gradient = tape.gradient(loss, weights)
        optimizer.apply_gradients([(tf.clip_by_norm(gradient, limit), weights)])
    return weights.read_value()
