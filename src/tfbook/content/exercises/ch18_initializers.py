"""Exercises and questions of chapter 18, Initializers.

A spread may be 5% out on 10,000 draws or more, and 2% on 100,000: over seven standard errors.
"""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import mistake
from tfbook.exercises.observers import CALL, repeated
from tfbook.exercises.question import Question
from tfbook.exercises.rules import without
from tfbook.exercises.snapshots import Observed
from tfbook.messages import Message

gradient_of_a_zero_start = Question(
    "value",
    """
    first = tf.Variable(tf.zeros([2, 3]))
    second = tf.Variable(tf.zeros([3, 1]))
    with tf.GradientTape() as tape:
        loss = tf.square(tf.ones([1, 2]) @ first @ second - 5)
    gradients = tape.gradient(loss, [first, second])
    y = sum(tf.math.count_nonzero(g) for g in gradients)
    """,
    """None of the nine weights has a gradient. A change to `first` is multiplied by the zeros of
    `second`, and a change to `second` by the zeros that come out of `first`.""",
    misses={
        "9": "The loss is large, but would changing any one weight alone change the prediction?",
        "3": "The gradient of `second` is in proportion to its input. What does `first` put out?",
        "6": "The gradient of `first` comes back through `second`. What does `second` hold?",
    },
)

spread_of_400_terms = Question(
    "value",
    """
    x = tf.random.normal([1000, 400])
    kernel = tf.random.normal([400, 900])
    y = round(float(tf.math.reduce_std(x @ kernel)))
    """,
    "Each output is a sum of 400 terms of variance 1. Its variance is 400, and the root is 20.",
    misses={
        "400": "That is the variance. The terms have both signs, and mostly cancel.",
        "1": "Each single product has a spread of 1, but an output adds up many of them.",
        "30": "That is the root of the number of outputs. How many terms go into one output?",
        "0": "The mean is 0. The question is how far from it a typical output lies.",
    },
)

fan_in_of_a_window = Question(
    "value",
    """
    images = tf.ones([1, 8, 8, 40])
    kernel = tf.ones([3, 3, 40, 60])
    y = tf.nn.conv2d(images, kernel, 1, "VALID")[0, 0, 0, 0]
    """,
    "With ones everywhere, an output counts its own terms: 3 × 3 pixels of 40 channels each.",
    misses={
        "40": "That is one pixel's channels. The window covers more than one pixel.",
        "9": "Each of the nine pixels has 40 channels, and they all go into the sum.",
        "540": "The 60 filters make separate outputs. One output sums over the input channels.",
        "21600": "That is the whole kernel. One output uses only one of its 60 filters.",
    },
)

one_initializer_twice = Question(
    "value",
    """
    initializer = tf.keras.initializers.GlorotUniform()  # no seed
    y = np.array_equal(initializer([4, 4]), initializer([4, 4]))
    """,
    "A Keras initializer picks a seed when it is made, and uses that same seed on every call.",
    misses={"False": "That would be so for a `tf.random` op. When does this object get its seed?"},
)


@exercise(
    "Count the fans",
    "warm-up",
    prompt="""
    Given the shape of a kernel as a list, return its fan-in and its fan-out, as two integers. It
    may belong to a dense layer, or to an ordinary convolution over one, two or three axes.
    """,
    example="[5, 2, 8]",
    cases=lambda inputs: [
        ([1, 1, 3, 7],),
        ([3, 3, 3, 64],),
        *[(inputs.lengths(rank),) for rank in (2, 3, 4, 5)],
    ],
    hints=[
        "The last two axes are the inputs and the outputs. Any before them are the window.",
        "Multiply the lengths in `shape[:-2]` together. For a dense layer that leaves 1.",
    ],
    reasoning="""
    An output reads every input channel at every place in the window, and an input reaches every
    output channel from every place in the window. A dense layer is the case of a window with a
    single place, so it needs no rule of its own.
    """,
    mistakes=[
        mistake(
            "channels-only",
            "You counted the channels alone. Each is met once for every place in the window.",
            lambda shape: (shape[-2], shape[-1]),
        ),
        mistake(
            "fan-out-without-window",
            "The fan-in is right. The fan-out includes the window too.",
            lambda shape: (math.prod(shape[:-1]), shape[-1]),
        ),
        mistake(
            "swapped",
            "The two are swapped. A kernel's shape ends with the inputs and then the outputs.",
            lambda shape: (math.prod(shape[:-2]) * shape[-1], math.prod(shape[:-1])),
        ),
    ],
)
def count_fans(shape: list[int]) -> tuple[int, int]:
    """The fan-in and the fan-out of a kernel."""
    *window, inputs, outputs = shape
    places = int(np.prod(window))
    return places * inputs, places * outputs


_MANY = 10_000
_OFF_CENTRE = Message(
    "off-centre", "The weights are not centred on 0. They should be negative as often as positive."
)
_SAME_EACH_CALL = Message(
    "same-each-call", "Every call gives the same weights. Each should make new draws."
)


def _has_spread(values: Any, stddev: float) -> bool:
    return bool(abs(np.std(values) / stddev - 1) < (0.05 if values.size < 10 * _MANY else 0.02))


def _is_centred(values: Any) -> bool:
    return bool(abs(values.mean()) <= 7 * values.std() / math.sqrt(values.size))


_WRONG_SPREAD = Message("wrong-spread", "The standard deviation is {got:.3g}, not {expected:.3g}.")


def _draws_flaw(calls: Observed, stddev: float, others: dict[Message, float]) -> Message | None:
    """What is wrong with two large draws. `others` has the spread that each usual slip gives."""
    first, second = (np.asarray(draws) for draws in calls.values())
    if first.size < _MANY:
        return None
    if not _is_centred(first):
        return _OFF_CENTRE
    if not _has_spread(first, stddev):
        slips = (flaw for flaw, spread in others.items() if _has_spread(first, spread))
        return next(slips, _WRONG_SPREAD.filled(got=float(first.std()), expected=stddev))
    return _SAME_EACH_CALL if np.array_equal(first, second) else None


_LIMIT_AS_SPREAD = Message(
    "limit-as-spread", "You used `stddev` as the limit. Most draws lie well inside it, so go wider."
)
_NOT_FLAT = Message(
    "not-flat", "The spread is about right, but the draws are not uniform between the right limits."
)
_REPEATS = Message(
    "repeats", "Many weights are the same as one another. Each should be a float32 draw of its own."
)


def _flat_flaw(calls: Observed, shape: list[int], stddev: float) -> Message | None:
    first_call = calls[CALL.filled(number=1)]
    if math.prod(shape) >= _MANY and len(np.unique(first_call)) < 0.9 * math.prod(shape):
        return _REPEATS
    if flaw := _draws_flaw(calls, stddev, {_LIMIT_AS_SPREAD: stddev / 3**0.5}):
        return flaw
    first, second = (np.sort(draws, axis=None) / (3**0.5 * stddev) for draws in calls.values())
    if first.size < _MANY:
        return None
    # Sorted uniform draws stray 0.06 from a straight line less than once in 10**7.
    strays = np.abs(first - np.linspace(-1, 1, first.size)).max() > 0.06
    if strays or abs(np.abs(first).max() - 1) > 0.005:
        return _NOT_FLAT
    return _SAME_EACH_CALL if np.array_equal(first, second) else None


@exercise(
    "Uniform with a given spread",
    "warm-up",
    prompt="""
    A paper says that its weights were "uniform around zero, with a standard deviation of 0.02".
    Return a float32 tensor of such weights, for any `shape` and `stddev`. Every call makes new
    draws.
    """,
    example="[100, 120], 0.02",
    cases=lambda inputs: [
        ([2, 3], 0.5),
        ([], 0.001),
        ([inputs.number(12_000, 13_000)], 2.0),
        ([3, 3, 40, inputs.number(41, 50)], inputs.choice(0.01, 0.1)),
    ],
    observe=repeated(2),
    properties=_flat_flaw,
    hints=[
        "A uniform initializer takes limits. What spread do the limits `-a` and `a` give?",
        "The spread is the limit divided by the square root of 3. Turn that round.",
    ],
    reasoning="""
    What a layer does to its signal depends on the spread of its weights, and hardly at all on their
    distribution. So any rule for a normal initializer becomes a rule for a uniform one with this
    factor. It is where the 6 in Glorot's limit comes from: 3 times the 2 of the variance.
    """,
    mistakes=[
        (_LIMIT_AS_SPREAD, lambda shape, stddev: tf.random.uniform(shape, -stddev, stddev)),
        (_OFF_CENTRE, lambda shape, stddev: tf.random.uniform(shape, 0, 12**0.5 * stddev)),
        (_NOT_FLAT, lambda shape, stddev: tf.random.normal(shape, stddev=stddev)),
    ],
)
def uniform_weights(shape: list[int], stddev: float) -> tf.Tensor:
    """Uniform draws with mean 0 and the standard deviation `stddev`."""
    limit = 3**0.5 * stddev
    return tf.random_uniform_initializer(-limit, limit)(shape)


_LEAK_IGNORED = Message(
    "leak-ignored", "That is the spread for a plain relu. The leak lets more through, so use less."
)
_LEAK_NOT_SQUARED = Message(
    "leak-not-squared",
    "The negative half is multiplied by `leak`, so its squares get `leak` squared.",
)
_BY_FAN_OUT = Message(
    "by-fan-out", "You divided by the fan-out. An output is a sum over the inputs."
)


def _leaky_flaw(calls: Observed, inputs: int, outputs: int, leak: float) -> Message | None:
    others = {
        _LEAK_IGNORED: math.sqrt(2 / inputs),
        _LEAK_NOT_SQUARED: math.sqrt(2 / (1 + leak) / inputs),
        _BY_FAN_OUT: math.sqrt(2 / (1 + leak**2) / outputs),
    }
    return _draws_flaw(calls, math.sqrt(2 / (1 + leak**2) / inputs), others)


def _normal(rows: int, columns: int, variance: float) -> tf.Tensor:
    return tf.random.normal([rows, columns], stddev=variance**0.5)


@exercise(
    "The gain of a leaky relu",
    "core",
    prompt="""
    A *leaky relu* keeps a positive value, and multiplies a negative one by `leak`, which is from 0
    to 1. Return a random float32 kernel of shape `(inputs, outputs)`, centred on 0, such that the
    layer and its leaky relu together keep the mean square of their input. Any distribution will do.
    Every call makes new draws.
    """,
    example="200, 600, 0.5",
    cases=lambda inputs: [
        (3, 2, 0.25),
        (inputs.number(600, 700), 200, 0.0),
        (4, inputs.number(30_000, 31_000), 1.0),
        (inputs.number(600, 700), 250, inputs.choice(0.25, 0.3)),
    ],
    observe=repeated(2),
    properties=_leaky_flaw,
    hints=[
        "Half of the values keep their squares. What happens to the squares of the other half?",
        "The activation keeps the share `(1 + leak**2) / 2` of the mean square. Make up for that.",
        "`VarianceScaling` does the rest, given the right `scale`.",
    ],
    reasoning="""
    The scale is one over the share that the activation keeps. Check the two ends: with no leak this
    is a relu, and the scale is He's 2. With a leak of 1 the activation does nothing, and the scale
    is LeCun's 1.
    """,
    mistakes=[
        (_LEAK_IGNORED, lambda inputs, outputs, leak: _normal(inputs, outputs, 2 / inputs)),
        (
            _LEAK_NOT_SQUARED,
            lambda inputs, outputs, leak: _normal(inputs, outputs, 2 / (1 + leak) / inputs),
        ),
        (
            _BY_FAN_OUT,
            lambda inputs, outputs, leak: _normal(inputs, outputs, 2 / (1 + leak**2) / outputs),
        ),
    ],
)
def leaky_kernel(inputs: int, outputs: int, leak: float) -> tf.Tensor:
    """A kernel whose spread suits a leaky relu."""
    scale = 2 / (1 + leak**2)
    return tf.keras.initializers.VarianceScaling(scale, "fan_in")([inputs, outputs])


_TWINS = Message(
    "twins", "Two layers start with the same draws. Each needs a seed of its own, or a moving one."
)
_NOT_REPEATED = Message(
    "not-repeated", "The same `seed` gave other kernels the second time. Let it decide every draw."
)
_SHARED_BY_RUNS = Message(
    "shared-by-runs",
    "Another seed gives some of the same draws. Keep the runs apart: `seed + layer` does not, and "
    "nor does `tf.random.Generator.from_seed`, whose neighbouring seeds overlap.",
)
_NOT_HE = Message(
    "not-he", "A kernel does not have He's spread: mean 0, and a variance of 2 over its own fan-in."
)
_KERNELS = Message("kernels", "the kernels")
_KERNELS_AGAIN = Message("kernels-again", "the kernels from a second call")
_KERNELS_FOR_SEED = Message("kernels-for-seed", "the kernels for seed {seed}")


def _several_runs(fn: Callable[..., Any], widths: list[int], seed: int) -> Observed:
    runs = {_KERNELS: fn(widths, seed), _KERNELS_AGAIN: fn(widths, seed)}
    # A deep stack is where sums such as `seed + 100 * layer` meet.
    gaps = (1, 1000) if len(widths) > 10 else (1,)
    return Observed(
        runs | {_KERNELS_FOR_SEED.filled(seed=seed + n): fn(widths, seed + n) for n in gaps}
    )


def _same_draws(a: Any, b: Any) -> bool:
    """Whether either begins with draws of the other. Signs alone are blind to any scaling."""
    first, second = (a > 0).tobytes(), (b > 0).tobytes()
    return first[:80] in second or second[:80] in first


_SEED_IGNORED = Message(
    "seed-ignored", "Another `seed` gives the same kernels. Let it decide every draw."
)


def _stack_flaw(runs: Observed, widths: list[int], seed: int) -> Message | None:
    kernels, again, *others = ([np.asarray(kernel) for kernel in run] for run in runs.values())
    for kernel in kernels:
        he = _is_centred(kernel) and _has_spread(kernel, math.sqrt(2 / len(kernel)))
        if kernel.size >= _MANY and not he:
            return _NOT_HE
    if not all(map(np.array_equal, kernels, again)):
        return _NOT_REPEATED
    if any(_same_draws(a, b) for a, b in itertools.combinations(kernels, 2)):
        return _TWINS
    if all(map(np.array_equal, kernels, others[0])):
        return _SEED_IGNORED
    shared = any(_same_draws(a, b) for run in others for a, b in itertools.product(kernels, run))
    return _SHARED_BY_RUNS if shared else None


def _seeded(widths: list[int], seed_of: Callable[[int], Any], name: str = "HeNormal") -> Any:
    kind = getattr(tf.keras.initializers, name)
    return [kind(seed=seed_of(i))(shape) for i, shape in enumerate(itertools.pairwise(widths))]


@exercise(
    "Start a stack that you can repeat",
    "core",
    prompt="""
    `widths` holds the number of inputs of a relu network, and then the number of units in each
    layer. Return a list of its kernels, as float32 tensors with He's spread. So the widths
    `[100, 200, 150]` give the shapes `(100, 200)` and `(200, 150)`.

    The same `seed` must always give the same kernels. No two kernels may share their draws, either
    within a network or between the networks of two seeds.
    """,
    example="[100, 200, 150], 7",
    cases=lambda inputs: [
        ([inputs.number(110, 130), 100], inputs.number(1, 99)),
        ([110, 110, 110, 110], 0),
        ([160, inputs.number(100, 120), 140], inputs.number(100, 999)),
        ([12] * 12, inputs.number(1, 99)),
    ],
    rules=[without("tf.random.set_seed", "tf.keras.utils.set_random_seed")],
    observe=_several_runs,
    properties=_stack_flaw,
    hints=[
        "Layer `i` has the shape `widths[i : i + 2]`.",
        "With an integer seed, an initializer makes the same draws on every call.",
        "A `tf.keras.random.SeedGenerator` moves on with each call. Make one inside the function.",
    ],
    reasoning="""
    The generator starts again for each network, so the network repeats, and it moves on for each
    layer, so the layers differ. `seed + i` looks as good, but then layer 1 of one experiment is
    layer 0 of the next, and runs that you took for independent are not.
    """,
    mistakes=[
        (_TWINS, lambda widths, seed: _seeded(widths, lambda i: seed)),
        (_NOT_REPEATED, lambda widths, seed: _seeded(widths, lambda i: None)),
        (_SHARED_BY_RUNS, lambda widths, seed: _seeded(widths, lambda i: seed + i)),
        (_NOT_HE, lambda widths, seed: _seeded(widths, lambda i: 9 * seed + i, "GlorotUniform")),
    ],
)
def start_stack(widths: list[int], seed: int) -> list[tf.Tensor]:
    """The kernels of a relu network, decided by `seed`."""
    initializer = tf.keras.initializers.HeNormal(seed=tf.keras.random.SeedGenerator(seed))
    return [initializer(widths[i : i + 2]) for i in range(len(widths) - 1)]


def _uncalibrated(inputs: Inputs) -> list[tuple[Any, ...]]:
    def drawn(*shape: int) -> tf.Tensor:
        values = inputs.rng.normal(size=shape)
        values[:, 0] = np.abs(values[:, 0]) + 1  # so that a relu always leaves something
        values[0] = np.abs(values[0]) + 1
        return tf.constant(values, tf.float32)

    networks = [
        (drawn(rows, widths[0]), [size * drawn(*pair) for pair in itertools.pairwise(widths)])
        for rows, widths, size in [
            (4, [2, 3], 1),
            (5, [3, 4, 2], 10),
            (5, [2, 4, 3], 1e-7),
            (6, [4, 3, 5, 2], 0.125),
        ]
    ]
    far_from_zero = tf.constant([[20.0], [21], [25]]), [drawn(1, 1), drawn(1, 2)]
    return [*networks, far_from_zero]


def _rescaled(
    x: Any,
    kernels: Any,
    spread: Callable[..., Any] = tf.math.reduce_std,
    activation: Callable[..., Any] = tf.nn.relu,
    stale: bool = False,
) -> list[tf.Tensor]:
    scaled = []
    for kernel in kernels:
        scaled.append(kernel / spread(x @ kernel))
        x = activation(x @ (kernel if stale else scaled[-1]))
    return scaled


@exercise(
    "Let the data set the scale",
    "hard",
    prompt="""
    The formulas assume tidy inputs. You can measure instead. Each layer of a network computes
    `tf.nn.relu(x @ kernel)`. Multiply each kernel by one positive number, so that when the batch
    `x` runs through the new network, every `x @ kernel` has a standard deviation of exactly 1, over
    all its cells. Return the list of new kernels.
    """,
    example="tf.constant([[2.0], [-2.0]]), [tf.constant([[5.0]]), tf.constant([[3.0]])]",
    cases=_uncalibrated,
    hints=[
        "Dividing a kernel by a number divides `x @ kernel`, and its spread, by that number.",
        "Go from the first layer to the last. Each must see what the scaled layer before it gives.",
    ],
    reasoning="""
    Scaling a layer changes the input of every later one, so the order matters, and one pass from
    the front is enough. The method needs no gain and no fan, and so it works for any activation
    and for inputs of any size.
    """,
    mistakes=[
        mistake(
            "old-outputs",
            "Later layers were measured on the old kernels' outputs. Pass on the scaled output.",
            lambda x, kernels: _rescaled(x, kernels, stale=True),
        ),
        mistake(
            "no-relu",
            "The relu between the layers is missing. Apply it before you measure the next layer.",
            lambda x, kernels: _rescaled(x, kernels, activation=tf.identity),
        ),
        mistake(
            "divides-by-variance",
            "You divided by the variance. Divide by the standard deviation.",
            lambda x, kernels: _rescaled(x, kernels, tf.math.reduce_variance),
        ),
        mistake(
            "measures-after-relu",
            "You measured after the relu. It is `x @ kernel` that should have a spread of 1.",
            lambda x, kernels: _rescaled(x, kernels, lambda z: tf.math.reduce_std(tf.nn.relu(z))),
        ),
    ],
)
def calibrate_kernels(x: tf.Tensor, kernels: list[tf.Tensor]) -> list[tf.Tensor]:
    """The kernels, each rescaled to give a spread of 1 on this batch."""
    scaled = []
    for kernel in kernels:
        scaled.append(kernel / tf.math.reduce_std(x @ kernel))
        x = tf.nn.relu(x @ scaled[-1])
    return scaled


_OUTPUT_CHANGED = Message(
    "output-changed",
    "The wider network gives other outputs. The new units must add nothing, as yet.",
)
_NEVER_ON = Message(
    "never-on", "A new unit has only zeros coming in. Its relu never opens, so it gets no gradient."
)
_CLONES = Message(
    "clones", "Two new units are copies, or multiples, of each other. They would stay so for ever."
)
_OLD_UNITS_CHANGED = Message(
    "old-units-changed", "The old units should come first, and keep their weights."
)


def _widened_flaw(kernels: Any, first: Any, second: Any, extra: int) -> Message | None:
    into, out_of = (np.asarray(kernel) for kernel in kernels)
    old = len(second)
    if not (np.allclose(into[:, :old], first) and np.allclose(out_of[:old], second)):
        return _OLD_UNITS_CHANGED
    x = np.random.default_rng(0).normal(size=(50, len(into)))
    active = np.maximum(x @ into[:, old:], 0)
    # New units may cancel one another, up to rounding.
    if not (np.abs(active @ out_of[old:]) <= 1e-5 * active @ np.abs(out_of[old:])).all():
        return _OUTPUT_CHANGED
    if not into[:, old:].any(axis=0).all():
        return _NEVER_ON
    units = np.hstack([into.T, out_of])[old:].astype(float)
    directions = units / np.linalg.norm(units, axis=1, keepdims=True)
    alike = (np.abs(a - b).max() < 2e-7 for a, b in itertools.combinations(directions, 2))
    return _CLONES if any(alike) else None


def _widened(into: Callable[..., Any], out_of: Callable[..., Any]) -> Callable[..., Any]:
    return lambda first, second, extra: (
        tf.concat([first, into([len(first), extra])], axis=1),
        tf.concat([second, out_of([extra, second.shape[1]])], axis=0),
    )


@exercise(
    "Widen a trained network",
    "hard",
    prompt="""
    A trained network computes `tf.nn.relu(x @ first) @ second`, and turns out to be too small. Add
    `extra` units, one or more, to its middle, after the old ones, which keep their weights. Return
    the two new kernels as tensors. With `extra=2`, the shapes `(2, 3)` and `(3, 1)` become `(2, 5)`
    and `(5, 1)`.

    The wider network must give the same outputs as before, for every `x`. Yet each new unit must be
    able to learn, and to learn something different from the other new ones.
    """,
    example="tf.constant([[1.0, 2, 3], [4, 5, 6]]), tf.constant([[1.0], [-1], [2]]), 2",
    cases=lambda inputs: [
        (inputs.fractions(a, b), inputs.fractions(b, c), extra)
        for extra, (a, b, c) in zip([1, 3, 7], inputs.shapes(3, 3, least=3), strict=True)
    ],
    properties=_widened_flaw,
    hints=[
        "A new unit is a new column of `first` and a new row of `second`.",
        "Zeros on one side are enough to silence a unit. Which side leaves it a gradient?",
        "The gradient of a row of `second` is in proportion to that unit's activation.",
    ],
    reasoning="""
    Random weights coming in make the units active and different. Zeros going out hide them from the
    output. On the first step those zeros get gradients, a different one for each unit, and from
    then on the gradient reaches `first` too. Large models are given new parts in just this way.
    """,
    mistakes=[
        (_OUTPUT_CHANGED, _widened(tf.random.normal, tf.random.normal)),
        (_NEVER_ON, _widened(tf.zeros, tf.random.normal)),
        (_CLONES, _widened(tf.ones, tf.zeros)),
    ],
)
def widen_network(first: tf.Tensor, second: tf.Tensor, extra: int) -> tuple[tf.Tensor, tf.Tensor]:
    """The two kernels, with `extra` more units between them."""
    coming_in = tf.keras.initializers.HeNormal()([first.shape[0], extra])
    going_out = tf.zeros([extra, second.shape[1]])
    return tf.concat([first, coming_in], axis=1), tf.concat([second, going_out], axis=0)
