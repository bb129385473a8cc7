"""Exercises and questions of chapter 5, Variables."""

from collections.abc import Callable
from typing import Any

import tensorflow as tf

from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.mistakes import Change, mistake
from tfbook.exercises.observers import RESULT
from tfbook.exercises.question import Question
from tfbook.exercises.snapshots import Observed
from tfbook.messages import Message

add_one_to_every_cell = Question(
    "value",
    """
    y = tf.Variable([5, 8, 2])
    y.assign_add(1)
    """,
    "The variable has the shape `(3,)` and the 1 is a scalar. `assign_add` wants equal shapes.",
    misses={
        "6 9 3": "That is what `y + 1` gives. `assign_add` is stricter about shapes.",
        "5 8 2 1": "`assign_add` does arithmetic. It does not append.",
    },
)

rebound_variable = Question(
    "value",
    """
    w = tf.Variable(1)
    model = {"w": w}
    w.assign_add(10)
    w = w + 100
    y = model["w"]
    """,
    """`assign_add` changed the variable that the model holds. `w + 100` made a new tensor, and `=`
    gave it the name `w`. The model never saw it.""",
    misses={
        "111": "That is what the name `w` now stands for. Did the model's variable get the 100?",
        "1": "The dict holds the variable itself, not a copy, so it sees `assign_add`.",
    },
)

history_of_a_variable = Question(
    "value",
    """
    w = tf.Variable(0)
    y = []
    for step in range(3):
        w.assign_add(1)
        y.append(w)
    """,
    "All three entries are the one variable, and by the end it holds 3.",
    misses={
        "1 2 3": "Those are the values that it held. Did the list get the values, or the variable?",
        "0 0 0": "`assign_add` does change the variable, and the list holds no copy of it.",
    },
)

assign_to_untrainable = Question(
    "value",
    """
    y = tf.Variable(5, trainable=False)
    y.assign_add(1)
    """,
    "A variable that is not trainable can still be assigned to. A counter would be useless if not.",
    misses={
        "5": "Training leaves this variable alone. Does that stop you from changing it?",
        "error": "The flag is a note for the training code. It does not make a constant.",
    },
)

variables_of_a_module = Question(
    "value",
    """
    line = tf.Module()
    line.slope = tf.Variable(2.0)
    line.offset = tf.Variable(1.0)

    network = tf.Module()
    network.stages = [line, line]
    network.gain = tf.Variable(1.0)
    network.limit = tf.constant(9.0)
    y = len(network.variables)
    """,
    """The slope, the offset and the gain. The line appears twice but has only two variables, and a
    constant is not a variable.""",
    misses={
        "5": "Both stages are the same object. How many different variables does it have?",
        "1": "A module also looks inside lists, and inside other modules.",
        "4": "`limit` is a constant, so it is not listed.",
        "6": "A constant is not listed, and a variable is listed only once.",
    },
)


def _cleared(meter: tf.Variable) -> tf.Variable:
    return meter.assign(tf.zeros_like(meter))


@exercise(
    "Read the meter and reset it",
    "warm-up",
    prompt="""
    A variable has been adding up a model's errors. Return what it holds, as a tensor, and set all
    its cells back to zero for the next round. It may have any shape, and any dtype of number,
    and a cell may have overflowed to infinity.
    """,
    example="tf.Variable([3, 1, 4])",
    cases=lambda inputs: [
        (tf.Variable(inputs.fractions()),),
        (tf.Variable(inputs.ints(4)),),
        (tf.Variable(inputs.ints(3, least=-9, most=-1, dtype=tf.int64)),),
        (tf.Variable([0.1, float("inf"), -2.5, 0.0], dtype=tf.float64),),
        (tf.Variable(inputs.fractions(*inputs.lengths(2))),),
    ],
    hints=[
        "`reading = meter` is only a second name. Take the value out before you reset it.",
        "`tf.zeros_like` makes zeros of the right shape and dtype.",
    ],
    reasoning="""
    `read_value` returns a tensor, which no later assignment can change. The zeros must match the
    variable in shape and dtype, and `tf.zeros_like` does both.
    """,
    mistakes=[
        mistake(
            "result-reset",
            "The result was reset too. Take the value out with `read_value()` before you assign.",
            _cleared,
        ),
        mistake(
            "rebinds-name",
            "The result is right, but the variable was not reset. `=` only moves a name.",
            lambda meter: meter.read_value(),
        ),
        mistake(
            "scalar-zero",
            "A single 0 fits only a scalar variable. Assign zeros of the variable's own shape.",
            lambda meter: (meter.read_value(), meter.assign(0))[0],
        ),
        mistake(
            "float-zeros",
            "`tf.zeros` makes float32 unless told otherwise. The zeros need the variable's dtype.",
            lambda meter: (meter.read_value(), meter.assign(tf.zeros(meter.shape)))[0],
        ),
        mistake(
            "keeps-infinity",
            "Infinity times 0, or minus itself, is not 0. Assign a new tensor of zeros.",
            lambda meter: (meter.read_value(), meter.assign(meter * 0))[0],
        ),
    ],
)
def read_and_reset(meter: tf.Variable) -> tf.Tensor:
    """What the variable held. It is left at zero."""
    reading = meter.read_value()
    meter.assign(tf.zeros_like(meter))
    return reading


@exercise(
    "Follow a noisy signal",
    "warm-up",
    prompt="""
    A running average smooths a noisy signal without storing its past. Move the float32 variable
    `average` the share `rate` of the way towards `reading`, which has the same shape. A `rate` of 0
    leaves it where it is, and 1 takes it all the way. Return the step that it took: the new value
    minus the old.
    """,
    example="tf.Variable([0.0, 8.0]), tf.constant([4.0, 0.0]), 0.25",
    cases=lambda inputs: [
        (tf.Variable(inputs.fractions(*shape)), inputs.fractions(*shape, least=-9), rate)
        for shape, rate in [([], 0.25), ([3], 0.0), ([4], 1.0), (inputs.lengths(2), 0.9)]
    ],
    hints=[
        "The whole way is `reading - average`. The step is a share of that.",
        "Work out the step once, before you change the variable, and give it to `assign_add`.",
    ],
    reasoning="""
    The step is an ordinary tensor, worked out from the old value, so it stays as it is when the
    variable moves. Models keep averages of this kind in variables that are not trainable.
    """,
    mistakes=[
        mistake(
            "not-assigned",
            "The step is right, but the variable did not move. Use `assign_add`, and not `=`.",
            lambda average, reading, rate: rate * (reading - average),
        ),
        mistake(
            "returns-value",
            "The variable is right, but you returned its new value. Return the step that it took.",
            lambda average, reading, rate: average.assign_add(rate * (reading - average)),
        ),
        mistake(
            "aliased-old-value",
            "The variable is right, but the step is zero. Was your old value the variable itself?",
            lambda average, reading, rate: average.assign_add(rate * (reading - average)) - average,
        ),
    ],
)
def follow_reading(average: tf.Variable, reading: tf.Tensor, rate: float) -> tf.Tensor:
    """Moves `average` towards `reading`, and returns the step."""
    step = rate * (reading - average)
    average.assign_add(step)
    return step


_COPIES = Message("copies", "your copies, after 1 was added to every original")


def _after_more_training(fn: Callable[..., Any], variables: list[tf.Variable]) -> Observed:
    originals = list(variables)
    copies = fn(variables)
    for variable in originals:
        variable.assign(variable + 1)
    return Observed({_COPIES: copies})


@exercise(
    "Keep the best weights",
    "core",
    prompt="""
    Your model has just had its best score, and training is about to go on. Given a list of its
    variables, return a list of new variables with the same values and dtypes, in the same order.
    They must not follow the originals when those change, and none of them may be trainable.
    """,
    example="[tf.Variable([1.0, 2.0]), tf.Variable(7, trainable=False)]",
    cases=lambda inputs: [
        ([tf.Variable(inputs.floats(3))],),
        ([tf.Variable(inputs.fractions(2).numpy().astype("float64")) for _ in range(2)],),
        ([tf.Variable(inputs.fractions(*shape)) for shape in inputs.shapes(2, 3)],),
        ([tf.Variable(inputs.ints(2, dtype=tf.int64), trainable=False), tf.Variable(0.5)],),
    ],
    observe=_after_more_training,
    hints=[
        "A copy of the list is not enough: it would hold the same variables.",
        "A variable can take its first value from another. Does it take `trainable` from it too?",
    ],
    reasoning="""
    `tf.Variable(v)` reads `v` once, and keeps the value in a new box. It is trainable unless you
    say otherwise. If such copies were stored on the model and left trainable, they would turn up
    in its `trainable_variables`.
    """,
    mistakes=[
        mistake(
            "same-variables",
            "These are the original variables, so they changed with them. Make new ones.",
            list,
        ),
        mistake(
            "trainable",
            "The copies are independent, but trainable. Pass `trainable=False`.",
            lambda variables: [tf.Variable(v) for v in variables],
        ),
        mistake(
            "tensors",
            "The values are safe, but in tensors, which cannot be updated later. Make variables.",
            lambda variables: [v.read_value() for v in variables],
        ),
    ],
)
def frozen_copies(variables: list[tf.Variable]) -> list[tf.Variable]:
    """An independent copy of each variable, not trainable."""
    return [tf.Variable(v, trainable=False) for v in variables]


class _Model(tf.Module):
    """A module that already has weights, in a list, and variables that are not trainable."""

    def __init__(self, shapes: Any) -> None:
        super().__init__()
        self.earlier = [tf.Variable(tf.ones(shape)) for shape in shapes]
        self.calls = tf.Variable(0, trainable=False)
        self.average = tf.Variable([0.5, 1.5], trainable=False)

    def __repr__(self) -> str:
        return f"a module with weights of the shapes {[tuple(v.shape) for v in self.earlier]}"


_NO_ATTRIBUTE = Message(
    "no-attribute", "The module has no `{name}`. Store it there, as `model.{name} = ...`."
)
_ATTRIBUTE = Message("attribute", "`model.{name}`")


def _with_attributes(fn: Callable[..., Any], model: tf.Module, width: int) -> Observed:
    count = fn(model, width)
    seen = Observed()
    for name in ("gain", "shift", "seen"):
        if not hasattr(model, name):
            raise WrongAnswerError(_NO_ATTRIBUTE.filled(name=name))
        seen[_ATTRIBUTE.filled(name=name)] = getattr(model, name)
    return Observed({**seen, RESULT: count})


def _cells(variables: Any) -> int:
    return sum(int(tf.size(v)) for v in variables)


def _fitted(model: tf.Module, width: int, trainable_count: bool = False) -> tf.Module:
    model.gain = tf.Variable(tf.ones([width]))
    model.shift = tf.Variable(tf.zeros([width]))
    model.seen = tf.Variable(0, dtype=tf.int64, trainable=trainable_count)
    return model


@exercise(
    "Extend a model and size it up",
    "core",
    prompt="""
    Give the module `model` three new variables, as attributes. `gain` and `shift` are float32
    vectors of length `width` that are to be learned, and start as ones and as zeros. `seen` is an
    int64 scalar that starts at 0 and counts examples, and is not to be learned. Then return, as an
    integer, how many numbers the whole model has to learn: the cells of all its trainable
    variables, including any that it had before.
    """,
    example="tf.Module(), 3",
    cases=lambda inputs: [
        (_Model([[2, 3], []]), 4),
        (_Model([]), 1),
        (_Model([[3, 3, 2, 4], [4], [4]]), 4),
        (_Model(inputs.shapes(2, 3)), inputs.number(2, 6)),
    ],
    observe=_with_attributes,
    hints=[
        "`model.gain = tf.Variable(...)` is all that it takes for the module to find it.",
        "Pass `dtype=` and `trainable=` by keyword.",
        "Add up `tf.size(v)` over `model.trainable_variables`.",
    ],
    reasoning="""
    The module finds the old variables and the new, wherever they are stored, so the count needs to
    know nothing about the model. This is the figure that people mean when they say that a model
    has a million *parameters*.
    """,
    mistakes=[
        mistake(
            "counts-variables",
            "You counted the variables. Count the cells in them, with `tf.size`.",
            lambda model, width: len(_fitted(model, width).trainable_variables),
        ),
        mistake(
            "counts-frozen",
            "The count includes variables that are not learned. Use `trainable_variables`.",
            lambda model, width: _cells(_fitted(model, width).variables),
        ),
        mistake(
            "only-new-weights",
            "The count leaves out the weights that the model had before. Ask the module for them.",
            lambda model, width: _cells([_fitted(model, width).gain, model.shift]),
        ),
        mistake(
            "seen-trainable",
            "`seen` is trainable, as any variable is by default. Pass `trainable=False`.",
            lambda model, width: _cells(_fitted(model, width, True).trainable_variables),
        ),
    ],
)
def extend_model(model: tf.Module, width: int) -> int:
    """Adds `gain`, `shift` and `seen`, and returns the number of trainable cells."""
    model.gain = tf.Variable(tf.ones([width]))
    model.shift = tf.Variable(tf.zeros([width]))
    model.seen = tf.Variable(0, dtype=tf.int64, trainable=False)
    return sum(int(tf.size(v)) for v in model.trainable_variables)


def _memories(inputs: Inputs) -> list[tuple[Any, ...]]:
    sizes = [(4, 1, 2), (3, 7, 1), (3, 2, 5), (4, 2, 0), (5, inputs.number(0, 12), 3)]
    sizes += [(3, 1, 10), (3, 0, 0), (3, 0, 3), (1, 4, 2)]
    cases = [(tf.Variable([0, -4, 0, 0, 0]), tf.Variable(2), tf.constant([-4, 0]))]
    for slots, count, new in sizes:
        used = tf.cast(tf.range(slots) < count, tf.int32)
        memory = tf.Variable(inputs.distinct(slots) * used)
        cases.append((memory, tf.Variable(count), inputs.distinct(new, least=11)))
    return cases


def _written(memory: Any, start: Any, readings: Any) -> Any:
    for offset, reading in enumerate(readings):
        memory[(start + offset) % memory.shape[0]].assign(reading)
    return memory


def _stored(memory: Any, count: Any, readings: Any) -> Any:
    _written(memory, count, readings)
    count.assign_add(len(readings))
    return memory


@exercise(
    "A memory that forgets",
    "hard",
    prompt="""
    A program that learns from experience keeps its latest readings in a vector variable of fixed
    length, `memory`. The scalar variable `count` says how many it has ever stored. Reading number
    `n`, counting from 0, goes in slot `n % slots`, where `slots` is the length of `memory`, so the
    newest overwrites the oldest.

    Store the vector `readings` in order, and bring `count` up to date. Return the slots that have
    been used so far, in slot order, as a tensor. There may be no readings, or more than there are
    slots. Everything is int32, and a loop is fine.
    """,
    example="tf.Variable([5, 6, 0]), tf.Variable(2), tf.constant([7, 8])",
    cases=_memories,
    hints=[
        "Take one reading at a time. `count` is the number of that reading, until you add 1 to it.",
        "`memory[slot].assign(reading)` changes one cell. For the length, use `.shape[0]`.",
        "A slice may run past the end, as in NumPy, so `memory[:count]` is right even when full.",
    ],
    reasoning="""
    This is a *ring buffer*. It never changes shape, so it needs no `None` axis, and does not grow
    however long the program runs. `count` must be a variable too: the next call has to know where
    this one stopped, and `count = count + 1` would be forgotten on return.
    """,
    mistakes=[
        mistake(
            "count-unchanged",
            "The readings are stored, but `count` has not changed. Use `assign_add`, and not `=`.",
            lambda memory, count, readings: _written(memory, count, readings)[
                : count + len(readings)
            ],
        ),
        mistake(
            "unused-slots",
            "The variables are right, but the result includes slots that were never used.",
            _stored,
        ),
        mistake(
            "starts-at-zero",
            "Every call starts again at slot 0. Start at the slot that `count` points to.",
            lambda memory, count, readings: _written(memory, 0, readings)[
                : count.assign_add(len(readings))
            ],
        ),
        mistake(
            "counts-first",
            "Each reading is one slot too far on. Store it first, and count it afterwards.",
            lambda memory, count, readings: _written(memory, count + 1, readings)[
                : count.assign_add(len(readings))
            ],
        ),
    ],
)
def store_in_ring(memory: tf.Variable, count: tf.Variable, readings: tf.Tensor) -> tf.Tensor:
    """Stores the readings, counts them, and returns the used part of `memory`."""
    slots = memory.shape[0]
    for reading in readings:
        memory[count % slots].assign(reading)
        count.assign_add(1)
    return memory[:count]


def _loads(inputs: Inputs) -> list[tuple[Any, ...]]:
    def variables(*shapes: list[int]) -> list[tf.Variable]:
        return [
            tf.Variable(inputs.distinct(*shape, least=10 * place, dtype=tf.float32))
            for place, shape in enumerate(shapes, 1)
        ]

    pair, three = variables([2], [2]), variables([3], [3], [3])
    shape = inputs.lengths(2)

    def offered(wanted: list[list[int]], offers: list[list[int]]) -> tuple[Any, ...]:
        return variables(*wanted), [inputs.fractions(*lengths) for lengths in offers]

    return [
        (pair, pair[::-1]),
        (three, [*three[1:], three[0]]),
        offered([[2], [3]], [[2], [4]]),
        offered([[2, 3], [2]], [[3, 2], [2]]),
        offered([[2], [2, 3], [2]], [[2], [2, 4], [2]]),
        offered([[2], [3]], [[2], [3, 1]]),
        offered([[2], [3]], [[2], []]),
        offered([[2], [3]], [[3], [2]]),
        offered([shape, []], [shape, []]),
    ]


def _all_fit(variables: Any, values: Any) -> bool:
    return all(v.shape == value.shape for v, value in zip(variables, values, strict=True))


def _loaded_in_turn(variables: Any, values: Any) -> bool:
    for variable, value in zip(variables, values, strict=True):
        if variable.shape != value.shape:
            return False
        variable.assign(value)
    return True


@exercise(
    "Load weights, all or nothing",
    "hard",
    prompt="""
    Give each of `variables` the value at the same place in `values`, and return `True`. But if any
    value has the wrong shape, return `False` and change nothing: a half-loaded model is worse than
    an old one. The lists are equally long, and everything is float32.

    A value may be a tensor or a variable, even one of those being loaded, and what counts is what
    it held when the call began. So `load_all_or_nothing([a, b], [b, a])` swaps `a` and `b`.
    """,
    example="[tf.Variable([1.0, 2.0]), tf.Variable(3.0)], [tf.ones([2]), tf.constant(9.0)]",
    cases=_loads,
    hints=[
        "Compare all the shapes before you assign anything. `==` works on shapes.",
        "After `a.assign(b)`, the old value of `a` is gone. Read them all before you write.",
        "A tensor has no `read_value`, but `tf.convert_to_tensor` accepts tensors and variables.",
    ],
    reasoning="""
    Check, read, write, and finish each before you start the next. An assignment cannot be undone,
    so everything that can fail comes first. Reading turns each variable into a tensor, which the
    writes cannot reach.
    """,
    mistakes=[
        mistake(
            "overwrites-before-reading",
            "A variable was overwritten before its old value was read. Read all the values first.",
            lambda variables, values: (
                _all_fit(variables, values) and _loaded_in_turn(variables, values)
            ),
        ),
        mistake(
            "checks-late",
            "Some variables had changed by the time you met the wrong shape. Check them all first.",
            lambda variables, values: _loaded_in_turn(variables, [tf.identity(v) for v in values]),
        ),
        mistake(
            "assigns-as-it-goes",
            "You assign as you go, which spoils a swap and can leave the model half loaded.",
            _loaded_in_turn,
        ),
        mistake(
            "rebinds-name",
            "The result is right, but no variable changed. Use `assign`, and not `=`.",
            _all_fit,
        ),
    ],
)
def load_all_or_nothing(variables: list[tf.Variable], values: list[tf.Tensor]) -> bool:
    """Assigns every value, or none. Returns whether it did."""
    if [v.shape for v in variables] != [value.shape for value in values]:
        return False
    tensors = [tf.convert_to_tensor(value) for value in values]
    for variable, tensor in zip(variables, tensors, strict=True):
        variable.assign(tensor)
    return True


def _cameras(inputs: Inputs) -> list[tuple[Any, ...]]:
    def case(shape: tuple[int, ...], seen: int) -> tuple[Any, ...]:
        mean, count = tf.Variable(inputs.fractions(*shape, least=0, most=1)), tf.Variable(seen)
        picture = inputs.ints(*shape, least=0, most=255, dtype=tf.uint8)
        return mean, count, picture, inputs.number(1, 99)

    return [case((2, 3), 0), case((4,), 3), case((1, 2, 3), 10)]


@exercise(
    "All of Part I: a noisy camera",
    "hard",
    prompt="""
    A camera keeps the `mean` of the pictures that it has taken, and their `count`, in a float32 and
    an int32 variable. Update both for one more `uint8` `picture`. First turn it into floats from 0
    to 1, and add noise from `tf.random.stateless_normal`, with a deviation of 0.1 and the seed
    `[seed, 0]`. Return the mean as it was *before* this picture.
    """,
    example="tf.Variable([0.5]), tf.Variable(1), tf.constant([255], tf.uint8), 7",
    cases=_cameras,
    hints=[
        "Take a copy of the mean first. Chapter 2 has the cast, and chapter 4 the stateless op.",
        "The new mean is the old one, plus the new value's difference from it over the new count.",
        "The count is an integer, so cast it before you divide.",
    ],
    reasoning="""
    Every chapter of this part has a line here: a dtype and its range, a tensor made to match a
    shape, a seed that replays, and variables that change while a copy does not.
    """,
    mistakes=[
        mistake(
            "no-copy",
            "You return the variable itself, which has changed. Take a copy before you assign.",
            Change("mean.read_value()", "mean"),
        ),
        mistake(
            "not-scaled",
            "The pixels still run to 255. A cast alone does not change the range.",
            Change(" / 255", ""),
        ),
        mistake(
            "count-not-assigned",
            "The variable `count` has not changed. `count + 1` only makes a new tensor.",
            Change("count.assign_add(1)", "count + 1"),
        ),
    ],
)
def record_picture(
    mean: tf.Variable, count: tf.Variable, picture: tf.Tensor, seed: int
) -> tf.Tensor:
    """Updates both variables, and returns the earlier mean."""
    before = mean.read_value()
    noise = tf.random.stateless_normal(picture.shape, [seed, 0], stddev=0.1)
    noisy = tf.cast(picture, tf.float32) / 255 + noise
    seen = tf.cast(count.assign_add(1), tf.float32)
    mean.assign_add((noisy - mean) / seen)
    return before
