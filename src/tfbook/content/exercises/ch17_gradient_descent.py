"""Exercises and questions of chapter 17, Gradient descent."""

from collections.abc import Callable
from typing import Any

import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.question import Question
from tfbook.exercises.rules import without

second_step_downhill = Question(
    "value",
    """
    y = tf.Variable(0.0)
    for _ in range(2):
        with tf.GradientTape() as tape:
            loss = tf.square(y - 3)
        y.assign_sub(0.25 * tape.gradient(loss, y))
    """,
    "At 1.5 the gradient is only -3, so the second step is 0.75, half as long as the first.",
    misses={
        "3": "That would be two steps of 1.5. Is the slope at 1.5 as steep as it was at 0?",
        "1.5": "That is where the first step ends. The loop takes another.",
        "0.75": "That is the length of the second step. Add it to the first.",
        "0.5": "The rate is not the length of a step. It multiplies the gradient.",
    },
)

hundred_steps_at_rate_one = Question(
    "value",
    """
    y = tf.Variable(0.0)
    for _ in range(100):
        with tf.GradientTape() as tape:
            loss = tf.square(y - 3)
        y.assign_sub(1.0 * tape.gradient(loss, y))
    """,
    """The first step goes from 0 to 6, where the slope is as steep the other way. The second goes
    back to 0, and so does every even step.""",
    misses={
        "3": "Work out the first step: the gradient at 0 is -6. Then work out the second.",
        "6": "That is where every odd step ends.",
    },
)

three_steps_with_momentum = Question(
    "value",
    """
    y = tf.Variable(0.0)
    optimizer = tf.keras.optimizers.SGD(learning_rate=1.0, momentum=0.5)
    for gradient in [-4.0, 0.0, 0.0]:
        optimizer.apply_gradients([(tf.constant(gradient), y)])
    """,
    "The first move is 4. With no gradient, each later move is half of the one before: 4 + 2 + 1.",
    misses={
        "4": "Plain descent would stop there. Momentum repeats a share of the last move.",
        "8": "Each move keeps half of the move just before it, and not half of the first.",
        "-7": "A step goes against the gradient, and this gradient is negative.",
        "3.5": "The new gradient counts in full. Only the last move is halved.",
    },
)

one_clipped_step = Question(
    "value",
    """
    y = tf.Variable(0.0)
    optimizer = tf.keras.optimizers.SGD(learning_rate=0.25, global_clipnorm=2.0)
    optimizer.apply_gradients([(tf.constant(-1024.0), y)])
    """,
    "The gradient is clipped to -2 first, and then multiplied by the rate.",
    misses={
        "2": "The limit is on the gradient, and not on the move. The rate comes afterwards.",
        "256": "That is the move without clipping.",
        "-0.5": "Clipping keeps the sign, and a step goes against the gradient.",
    },
)


def _rides(inputs: Inputs) -> list[tuple[Any, ...]]:
    tidy = [
        (
            tf.Variable(inputs.floats(least=1, most=3)),
            tf.Variable(inputs.floats()),
            inputs.distinct(count, dtype=tf.float32),
            inputs.floats(count, least=30, most=40),
            rate,
        )
        for count, rate in [(1, 0.125), (4, 0.0), (4, 0.0625), (inputs.number(2, 6), 0.03125)]
    ]
    falling = tf.Variable(inputs.fractions(most=0)), tf.Variable(inputs.fractions())
    return [*tidy, (*falling, inputs.fractions(4), inputs.fractions(4), 0.01)]


def _line_loss(slope: Any, offset: Any, x: Any, y: Any) -> tf.Tensor:
    return tf.reduce_mean(tf.square(slope * x + offset - y)) + tf.square(slope)


def _penalized_late(slope: Any, offset: Any, x: Any, y: Any, rate: float) -> Any:
    missed = 2 * slope
    loss = _stepped(slope, offset, x, y, rate)
    slope.assign_add(rate * missed)
    return loss


def _stepped(slope: Any, offset: Any, x: Any, y: Any, rate: float, moving: Any = None) -> Any:
    with tf.GradientTape() as tape:
        loss = _line_loss(slope, offset, x, y)
    moving = [slope, offset] if moving is None else moving
    for variable, gradient in zip(moving, tape.gradient(loss, moving), strict=True):
        variable.assign_sub(rate * gradient)
    return loss


def _stepped_in_turn(slope: Any, offset: Any, x: Any, y: Any, rate: float) -> Any:
    loss = _stepped(slope, offset, x, y, rate, [slope])
    _stepped(slope, offset, x, y, rate, [offset])
    return loss


@exercise(
    "Nudge a line",
    "warm-up",
    prompt="""
    A model predicts `slope * x + offset`. Its loss is the mean squared error against `y`, plus a
    *penalty*, the square of `slope`, which makes it prefer a gentle line. Take one step of gradient
    descent on both variables, by hand. Return the loss from before the step.
    """,
    example="tf.Variable(1.0), tf.Variable(0.0), tf.constant([1.0, 2]), tf.constant([3.0, 6]), 0.1",
    cases=_rides,
    rules=[without("tf.keras.optimizers", "apply_gradients")],
    hints=[
        "Compute the whole loss inside a tape, and ask it for the gradients of `[slope, offset]`.",
        "Each variable needs an `assign_sub` of `rate` times its own gradient.",
    ],
    reasoning="""
    Both gradients are measured at the same place, before anything moves. The penalty adds
    `2 * slope` to one of them, so each step also shrinks the slope a little, which is called
    *weight decay*. Training loops report the loss from before the step, because a fresh one would
    mean running the model again.
    """,
    mistakes=[
        mistake(
            "uphill",
            "You stepped uphill. The gradient points to a higher loss, so subtract it.",
            lambda slope, offset, x, y, rate: _stepped(slope, offset, x, y, -rate),
        ),
        mistake(
            "not-assigned",
            "The loss is right, but the variables did not move. Use `assign_sub`, and not `=`.",
            lambda slope, offset, x, y, rate: _line_loss(slope, offset, x, y),
        ),
        mistake(
            "penalty-outside-tape",
            "The penalty is in your loss, but not in its gradient. Add it inside the tape's block.",
            _penalized_late,
        ),
        mistake(
            "gradients-in-turn",
            "The second gradient was measured after `slope` had moved. Get both from one tape.",
            _stepped_in_turn,
        ),
        mistake(
            "loss-after-step",
            "The step is right, but that is the loss after it. Return the one that you recorded.",
            lambda slope, offset, x, y, rate: (
                _stepped(slope, offset, x, y, rate),
                _line_loss(slope, offset, x, y),
            )[1],
        ),
    ],
)
def nudge_line(
    slope: tf.Variable, offset: tf.Variable, x: tf.Tensor, y: tf.Tensor, rate: float
) -> tf.Tensor:
    """Takes one step, and returns the loss from before it."""
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(slope * x + offset - y)) + tf.square(slope)
    for_slope, for_offset = tape.gradient(loss, [slope, offset])
    slope.assign_sub(rate * for_slope)
    offset.assign_sub(rate * for_offset)
    return loss


@exercise(
    "Arrive in one step",
    "warm-up",
    prompt="""
    A model with a single weight predicts `w * x`, and its loss is the mean squared error. One
    learning rate takes `w` to the minimum in a single step, wherever it starts and whatever the
    targets are. Return that rate, as a scalar tensor. The vector `x` is not all zeros.
    """,
    example="tf.constant([1.0, 3.0])",
    cases=lambda inputs: [
        (tf.constant([0.5]),),
        (tf.constant([-2.0, 0.0, 2.0]),),
        (inputs.distinct(inputs.number(3, 6), least=-2, dtype=tf.float32),),
        (inputs.floats(4, least=1) / 16,),
        (inputs.fractions(5) / 100_000,),
    ],
    hints=[
        "A step multiplies the gap by `1 - rate * curvature`. Which rate makes that 0?",
        "The section on the taxi gives the curvature for a weight that multiplies `x`.",
    ],
    reasoning="""
    The gradient is the mean of `2 * x * (w * x - y)`. Raising `w` by 1 raises it by twice the mean
    of `x` squared, so that is the curvature, and the targets play no part in it. The best rate is
    one over the curvature, which is half of the rate at which descent stops working.
    """,
    mistakes=[
        mistake(
            "limit",
            "That is the limit, at which `w` bounces for ever. The best rate is half of it.",
            lambda x: 1 / tf.reduce_mean(tf.square(x)),
        ),
        mistake(
            "sum-curvature",
            "The loss is a mean over the examples, so its curvature is a mean too, and not a sum.",
            lambda x: 1 / (2 * tf.reduce_sum(tf.square(x))),
        ),
        mistake(
            "returns-curvature",
            "That is the curvature. The sharper the curve, the smaller the rate must be.",
            lambda x: 2 * tf.reduce_mean(tf.square(x)),
        ),
    ],
)
def one_step_rate(x: tf.Tensor) -> tf.Tensor:
    """The learning rate that reaches the minimum at once."""
    curvature = 2 * tf.reduce_mean(tf.square(x))
    return 1 / curvature


def _fitted(
    x: Any,
    y: Any,
    rate: float,
    momentum: float,
    steps: int,
    reduce: Callable[..., Any] = tf.reduce_mean,
    column: bool = False,
) -> tf.Tensor:
    w, move = tf.zeros([x.shape[1]]), 0.0
    for _ in range(steps):
        with tf.GradientTape() as tape:
            tape.watch(w)
            predicted = x @ w[:, None]
            loss = reduce(tf.square((predicted if column else predicted[:, 0]) - y))
        move = momentum * move - rate * tape.gradient(loss, w)
        w = w + move
    return w


@exercise(
    "Fit with momentum",
    "core",
    prompt="""
    `x` has a row of features for each example, and the vector `y` has the targets. A model predicts
    the dot product of each row with a vector of weights, which starts at zero. Take `steps` steps
    on the mean squared error, with the given rate and momentum. Return the weights as a tensor.
    """,
    example="tf.constant([[1.0, 0], [0, 2], [1, 1]]), tf.constant([3.0, 6, 6]), 0.125, 0.5, 2",
    cases=lambda inputs: [
        (inputs.floats(rows, columns) / 8, inputs.fractions(rows), rate, momentum, steps)
        for rows, columns, rate, momentum, steps in [
            (2, 3, 0.125, 0.5, 0),
            (4, 1, 0.25, 0.0, 3),
            (5, 3, 0.125, 0.75, inputs.number(3, 6)),
            (3, 3, 0.01, 0.9, 2),
        ]
    ],
    hints=[
        "Make the variable and the optimizer once, and a new tape for each step.",
        "`tf.linalg.matvec(x, w)` gives a vector of predictions, with the same shape as `y`.",
        "`w.read_value()` is a tensor.",
    ],
    reasoning="""
    The last move lives inside the optimizer, so the optimizer must live as long as the training
    does. The tape is the opposite: it describes one place on the loss, and is of no use once the
    weights have left it.
    """,
    mistakes=[
        mistake(
            "no-momentum",
            "These are the steps of plain descent. Pass `momentum=`, and make the optimizer once.",
            lambda x, y, rate, momentum, steps: _fitted(x, y, rate, 0.0, steps),
        ),
        mistake(
            "sum-loss",
            "The steps are too long, as if the loss were a sum. Take the mean.",
            lambda x, y, rate, momentum, steps: _fitted(
                x, y, rate, momentum, steps, reduce=tf.reduce_sum
            ),
        ),
        mistake(
            "broadcast-column",
            "A column of predictions was broadcast against the vector `y`. Give them one shape.",
            lambda x, y, rate, momentum, steps: _fitted(x, y, rate, momentum, steps, column=True),
        ),
    ],
)
def fit_with_momentum(
    x: tf.Tensor, y: tf.Tensor, rate: float, momentum: float, steps: int
) -> tf.Tensor:
    """The weights after `steps` steps from zero."""
    w = tf.Variable(tf.zeros([x.shape[1]]))
    optimizer = tf.keras.optimizers.SGD(learning_rate=rate, momentum=momentum)
    for _ in range(steps):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.square(tf.linalg.matvec(x, w) - y))
        optimizer.apply_gradients([(tape.gradient(loss, w), w)])
    return w.read_value()


@exercise(
    "Clip them together",
    "core",
    prompt="""
    Clip a list of gradients by their global norm, and return the new list. They may have any
    shapes, and may all be zero. `limit` is above zero.
    """,
    example="[tf.constant([2.0, -4.0]), tf.constant(4.0)], 3.0",
    cases=lambda inputs: [
        ([tf.zeros([2]), tf.zeros([])], 1.0),
        ([inputs.floats(3, least=1), inputs.floats(2)], 50.0),
        ([inputs.floats(*inputs.lengths(2), least=2)], 2.0),
        ([inputs.floats(2, 3), inputs.floats(3) / 16, inputs.floats(least=5)], 1.5),
        ([tf.constant([-3.0]), tf.constant([[4.0]])], 5.5),
        ([inputs.fractions(2, 1, 3) / 100, tf.constant(-0.25)], 0.125),
    ],
    rules=[without("tf.clip_by_global_norm", "tf.linalg.global_norm")],
    hints=[
        "Add up the squares of all the cells of all the gradients, and take one square root.",
        "Every gradient is multiplied by one factor: `limit / norm`, but never more than 1.",
        "Dividing by `tf.maximum(norm, limit)` deals with small norms and with zero at once.",
    ],
    reasoning="""
    The list is one long vector that happens to be stored in pieces. Multiplying every piece by one
    factor changes that vector's length and keeps its direction. Within the limit, the factor is
    `limit / limit`, so nothing changes and nothing is divided by zero.
    """,
    mistakes=[
        mistake(
            "clips-each",
            "Each gradient was clipped by its own norm, which turns the step. Use one norm for "
            "all.",
            lambda gradients, limit: [tf.clip_by_norm(g, limit) for g in gradients],
        ),
        mistake(
            "enlarges",
            "Gradients within the limit were enlarged, or divided by zero. Leave those as they "
            "are.",
            lambda gradients, limit: [
                g * limit / tf.linalg.global_norm(gradients) for g in gradients
            ],
        ),
        mistake(
            "adds-norms",
            "You added the norms. Add their squares, and then take the root.",
            lambda gradients, limit: [
                g * limit / tf.maximum(sum(map(tf.norm, gradients)), limit) for g in gradients
            ],
        ),
    ],
)
def clip_together(gradients: list[tf.Tensor], limit: float) -> list[tf.Tensor]:
    """The gradients, scaled down if need be to a global norm of `limit`."""
    norm = tf.sqrt(sum(tf.reduce_sum(tf.square(g)) for g in gradients))
    factor = limit / tf.maximum(norm, limit)
    return [g * factor for g in gradients]


def _batches_in_pieces(inputs: Inputs) -> list[tuple[Any, ...]]:
    def small(*shape: int) -> tf.Tensor:
        return inputs.fractions(*shape, least=-2, most=3)

    return [
        (
            tf.Variable(small(width)),
            [(small(rows, width), small(rows)) for rows in sizes],
            rate,
        )
        for width, sizes, rate in [
            (2, [3], 0.125),
            (3, [2, 2], 0.03125),
            (2, [4, 1, 3], 0.1),
            (3, inputs.lengths(2), 0.03125),
        ]
    ]


def _mean_gradient(w: Any, x: Any, y: Any) -> tf.Tensor:
    return 2 * tf.linalg.matvec(x, tf.linalg.matvec(x, w) - y, transpose_a=True) / len(y)


def _step_for_each_piece(w: Any, pieces: Any, rate: float) -> tf.Tensor:
    for x, y in pieces:
        w.assign_sub(rate * _mean_gradient(w, x, y))
    return w.read_value()


def _step_on_means(w: Any, pieces: Any, rate: float) -> tf.Tensor:
    return w.assign_sub(rate * sum(_mean_gradient(w, x, y) for x, y in pieces)).read_value()


@exercise(
    "One step from several pieces",
    "hard",
    prompt="""
    A batch is too large for the memory, so it comes as a list of pieces `(x, y)`, which may differ
    in length. The model is `tf.linalg.matvec(x, w)`. Move the variable `w` by exactly the one step
    that the mean squared error of the whole batch would give. Return the new weights as a tensor.
    """,
    example=(
        "tf.Variable([0.0]), "
        "[(tf.ones([3, 1]), tf.fill([3], 2.0)), (tf.ones([1, 1]), tf.constant([6.0]))], 0.25"
    ),
    cases=_batches_in_pieces,
    rules=[without("tf.concat")],
    hints=[
        "Give each piece a tape of its own, and add up the gradients before you move `w`.",
        "An example in a short piece must count no more than an example in a long one.",
        "Let each piece's loss be a sum, and divide once, by the number of examples in all.",
    ],
    reasoning="""
    This is *gradient accumulation*, and it is how large models train on small machines. Only one
    piece is on a tape at a time. A mean of the pieces' means is right only when the pieces are
    equally long, and the last piece of a batch seldom is.
    """,
    mistakes=[
        mistake(
            "step-per-piece",
            "You took a step for each piece. Measure all the gradients at the same `w`, then step.",
            _step_for_each_piece,
        ),
        mistake(
            "equal-pieces",
            "Each piece counts equally, however short it is. Each example should count equally.",
            lambda w, pieces, rate: _step_on_means(w, pieces, rate / len(pieces)),
        ),
        mistake(
            "adds-means",
            "You added up the pieces' means, so the step grows with the number of pieces.",
            _step_on_means,
        ),
    ],
)
def step_in_pieces(
    w: tf.Variable, pieces: list[tuple[tf.Tensor, tf.Tensor]], rate: float
) -> tf.Tensor:
    """Takes the whole batch's step, and returns the new weights."""
    total, examples = tf.zeros_like(w), 0
    for x, y in pieces:
        with tf.GradientTape() as tape:
            loss = tf.reduce_sum(tf.square(tf.linalg.matvec(x, w) - y))
        total += tape.gradient(loss, w)
        examples += len(y)
    w.assign_sub(rate * total / examples)
    return w.read_value()


def _count_loss(w: Any, counts: Any) -> tf.Tensor:
    return tf.reduce_sum(w - counts * tf.math.log(w))


def _tried(
    w: Any, counts: Any, rate: float, accept: Callable[[Any, Any], Any], undo: bool = True
) -> float:
    start = w.read_value()
    before, gradient = _count_loss(w, counts), 1 - counts / w
    for _ in range(10):
        w.assign_sub(rate * gradient)
        if accept(_count_loss(w, counts), before):
            return rate
        if undo:
            w.assign(start)
        rate /= 2
    return 0.0


@exercise(
    "A step that never climbs",
    "hard",
    prompt="""
    When you do not know the curvature, you can feel for it. The variable `w` holds guesses at some
    `counts`, and the loss is `tf.reduce_sum(w - counts * tf.math.log(w))`. A long step can make a
    guess negative, and the loss `nan`.

    Try a step at `rate`. If that does not make the loss strictly lower, try half the rate from the
    same start, and so on, for ten tries in all. Keep the first step that works, and return its
    rate. If none works, leave `w` where it began and return `0.0`.
    """,
    example="tf.Variable([4.0]), tf.constant([2.0]), 12.0",
    cases=lambda inputs: [
        (tf.Variable(inputs.floats(2, least=5)), inputs.floats(2, least=1, most=3), 0.5),
        (tf.Variable([1.0]), tf.constant([2.0]), 8.0),  # too long, but never nan
        (tf.Variable([2.0, 4.0]), tf.constant([2.0, 4.0]), 1.0),  # already at the minimum
        (tf.Variable([2.0078125]), tf.constant([2.0]), 0.5),  # only a little lower
        (tf.Variable([4.0]), tf.constant([2.0]), 2560.0),  # only the tenth try works
        (tf.Variable([4.0]), tf.constant([2.0]), 5120.0),
        (tf.Variable(inputs.floats(3, least=5)), inputs.floats(3, least=1, most=3), 41.0),
    ],
    hints=[
        "One gradient serves all the tries, since they all start at the same place.",
        "Keep the start with `w.read_value()`. Each try is `start - rate * gradient`.",
        "Both `<` and `>=` are false for `nan`. Which of them is the safe one to ask?",
    ],
    reasoning="""
    This is a *backtracking line search*. Halving soon brings any rate below the local limit, and
    asking `new < old` rejects a tie and a `nan` alike. Each try costs a run of the model, which is
    why large models make do with a planned rate and clipping.
    """,
    mistakes=[
        mistake(
            "not-undone",
            "A failed step was not undone, so the next try began in the wrong place.",
            lambda w, counts, rate: _tried(w, counts, rate, tf.less, undo=False),
        ),
        mistake(
            "accepts-equal",
            "You accepted a step that left the loss as it was. It must be strictly lower.",
            lambda w, counts, rate: _tried(w, counts, rate, tf.less_equal),
        ),
        mistake(
            "accepts-nan",
            "You accepted a loss of `nan`, for which `>=` is false. Test with `<` instead.",
            lambda w, counts, rate: _tried(w, counts, rate, lambda new, old: not new >= old),
        ),
    ],
)
def cautious_step(w: tf.Variable, counts: tf.Tensor, rate: float) -> float:
    """Takes the first step that lowers the loss, and returns its rate."""

    def loss() -> tf.Tensor:
        return tf.reduce_sum(w - counts * tf.math.log(w))

    start = w.read_value()
    with tf.GradientTape() as tape:
        before = loss()
    gradient = tape.gradient(before, w)
    for _ in range(10):
        w.assign(start - rate * gradient)
        if loss() < before:
            return rate
        rate /= 2
    w.assign(start)
    return 0.0
