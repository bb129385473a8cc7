"""The judge on every kind of answer, with exercises made for the purpose."""

import itertools
import random

import numpy as np
import pytest
import tensorflow as tf

import tfbook
from tfbook.exercises import catalog, observers
from tfbook.exercises.exercise import exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.rules import NO_LOOP


def made(reference, example="tf.constant([[1.0, 2, 4], [8, 9, 3]])", **parts):
    reference.__doc__ = "A trial."
    defaults = {
        "cases": lambda inputs: [
            (inputs.distinct(*s, dtype=tf.float32),) for s in inputs.shapes(2)
        ],
        "prompt": "",
        "hints": ["a", "b"],
        "reasoning": "",
        "mistakes": {},
    }
    return exercise("Trial", "core", example=example, **defaults | parts)(reference)


def place(verdict):
    return tuple(map(str, verdict.difference.place))


def forgets_to_return(x):
    x * 2


@pytest.mark.parametrize(
    ("answer", "diagnosis"),
    [
        (lambda x: tf.transpose(x * 2), "the axes are swapped"),
        (lambda x: x[None] * 2, "an axis of size 1 too many"),
        (lambda x: tf.reshape(x * 2, [-1]), "its rank is 1, not 2"),
        (lambda x: x[:, 1:] * 2, "axis 1 is 1 too short"),
        (lambda x: tf.cast(x * 2, tf.int32), "The dtype is int32 and should be float32"),
        (lambda x: x.numpy() * 2, "a NumPy array where a tensor is wanted"),
        (lambda x: (x * 2).numpy().tolist(), "a plain Python value where a tensor is wanted"),
        (forgets_to_return, "Nothing came back"),
        (lambda x: (x, x), "several results where a tensor is wanted"),
        (lambda x: object(), "an object of type `object`"),
        (lambda x: x[::-1] * 2, "in the wrong places"),
        (lambda x: x * 2 + 0.01, "Every value is 0.01 too large"),
        (lambda x: tf.sqrt(-x), "NaN"),
        (lambda x: tf.minimum(x * 2, 10), "values"),
        (lambda x: tf.zeros([2000, 2000]), "4,000,000 values"),
        (lambda x: np.broadcast_to(0, (10**6, 10**6)), "1,000,000,000,000 values"),
        (lambda x: [x] * 10**5, "far more than"),
    ],
)
def test_diagnoses(answer, diagnosis):
    verdict = made(lambda x: x * 2).judge(answer, seed=1)
    assert verdict.status == "wrong" and diagnosis in verdict.diagnosis
    assert verdict.picture().html


def test_none_is_blamed_on_return_only_where_that_is_missing():
    def unwatched(x):
        with tf.GradientTape() as tape:
            y = x * x
        return tape.gradient(y, x)

    trial = made(lambda x: x * 2)
    assert "did not watch" in trial.judge(unwatched).diagnosis
    assert trial.judge(lambda x: [].sort()).diagnosis.startswith("You returned `None` where")
    knowing = made(lambda x: x * 2, mistakes={"Unwatched.": unwatched})
    assert knowing.judge(unwatched).diagnosis == "Unwatched."
    assert "Nothing came back" in knowing.judge(forgets_to_return).diagnosis


def test_a_right_numpy_array_is_refused_for_a_true_reason():
    about_floats = made(lambda x: x * 2).judge(lambda x: x.numpy() * 2).diagnosis
    assert "Its values are right" in about_floats and "gradients" in about_floats
    about_flags = made(lambda x: x > 3).judge(lambda x: x.numpy() < 3).diagnosis
    assert "Its values are right" not in about_flags and "gradients" not in about_flags


def test_squeezing_is_not_advised_where_it_fits_only_the_smallest_input():
    trial = made(lambda x: x, "tf.ones([3])", cases=lambda _: [(tf.ones([n]),) for n in (1, 2)])
    verdict = trial.judge(lambda x: x[:, None] * x)
    assert verdict.diagnosis == "The shape is (1, 1) and should be (1,): its rank is 2, not 1."


def test_a_list_of_tensors_is_shown_as_one():
    trial = made(lambda xs: xs[0], "[tf.range(3), tf.range(2)]", cases=lambda _: [])
    assert "xs: a list of 2 tensors: [0, 1, 2], [0, 1]" in repr(trial.judge(lambda xs: xs[1]))


def test_any_correct_approach_passes():
    def by_scatter(picture, width):
        cells = tf.where(tf.ones_like(picture)) + width
        frame = tf.fill(tf.shape(picture) + 2 * width, 9)
        return tf.tensor_scatter_nd_update(frame, cells, tf.reshape(picture, [-1]))

    for answer in (
        by_scatter,
        tf.function(by_scatter),
        lambda picture, width: tf.pad(picture - 9, [[width] * 2] * 2) + 9,
        lambda picture, width: tf.constant(np.pad(picture, width, constant_values=9)),
    ):
        assert catalog()["add_frame"].judge(answer, seed=1).passed
    lengths = catalog()["legal_lengths"]
    for form in (
        tuple,
        np.array,
        tf.constant,
        lambda sizes: [*tf.constant(sizes)],
        lambda s: range(s[0], s[-1] + 1),
    ):
        assert lengths.judge(lambda *case, form=form: form(lengths.reference(*case)), 1).passed


def test_a_table_of_the_usual_inputs_fails_on_fresh_ones():
    trial = made(lambda x: x * 2)
    usual = [trial.example_arguments(), *trial.cases(Inputs(0))]
    table = {str(x): x * 2 for (x,) in usual}
    assert trial.judge(lambda x: table.get(str(x), x), seed=0).passed
    assert trial.judge(lambda x: table.get(str(x), x)).status == "wrong"


def test_the_smallest_failing_input_is_shown_with_its_cells_marked():
    trial = made(lambda x: x, "tf.range(9)", cases=lambda _: [(tf.range(n),) for n in (7, 1, 4, 3)])
    verdict = trial.judge(lambda x: tf.minimum(x, 1))
    assert str(verdict.arguments["x"]) == "[0, 1, 2]"
    assert verdict.picture().html.count("is-marked") == 2


def test_an_error_shows_the_learners_line_and_what_they_printed():
    def helper(x):
        return tf.reshape(x, [7])

    def answer(x):
        print("<b>shape", x.shape)
        return helper(x)

    verdict = made(lambda x: x).judge(answer)
    lines = verdict.error.splitlines()
    assert verdict.status == "error" and len(lines) == 3
    assert lines[1].startswith("in helper, line") and lines[1].endswith("tf.reshape(x, [7])")
    assert lines[2].startswith("InvalidArgumentError: Input to reshape is a tensor with 6 values")
    assert "&lt;b&gt;shape (2, 3)" in verdict.picture().html


def test_stubs_are_not_attempted():
    def dots(x):
        """Words."""
        ...

    def unimplemented(x):
        raise NotImplementedError

    for stub in (dots, unimplemented, tf.function(dots)):
        assert made(lambda x: x).judge(stub).status == "not attempted"


def test_several_results():
    trial = made(lambda x: (x, {"twice": x * 2}))
    assert trial.judge(lambda x: [x, {"twice": x + x}]).passed
    assert place(trial.judge(lambda x: (x, {"twice": x}))) == (
        "result 2",
        "entry 'twice'",
    )
    assert "is 1 and should be 2" in trial.judge(lambda x: (x,)).diagnosis
    assert "should have entry 'twice'" in trial.judge(lambda x: (x, {})).diagnosis


def test_gradients():
    trial = made(lambda x: x * x, observe=observers.with_gradients)
    assert trial.judge(tf.square).passed
    for cut in (lambda x: x * tf.stop_gradient(x), lambda x: tf.constant(x.numpy() ** 2)):
        assert place(trial.judge(cut)) == ("the gradient for `x`",)


def test_variables():
    cases = lambda inputs: [(tf.Variable(inputs.floats(n)),) for n in (2, 3)]  # noqa: E731
    trial = made(lambda v: v.assign_add(v).value(), "tf.Variable([1.0])", cases=cases)
    assert trial.judge(lambda v: v.assign(2 * v)).passed
    assert place(trial.judge(lambda v: 2 * v)) == ("`v` after the call",)
    both = lambda inputs: [([tf.Variable(1.0), tf.Variable(inputs.floats(2))],)]  # noqa: E731
    listed = made(lambda vs: vs[1].assign_add(vs[1]).value(), "[1, tf.Variable(2.0)]", cases=both)
    assert place(listed.judge(lambda mine: 2 * mine[1])) == ("`vs[1]` after the call",)
    makes = made(lambda x: tf.Variable(x, trainable=False))
    assert "not trainable is wanted" in makes.judge(lambda x: tf.Variable(x)).diagnosis


def test_layers():
    layers = tf.keras.layers
    trial = catalog()["halving_layer"]
    assert trial.judge(
        lambda c: tf.keras.Sequential([layers.Conv2D(c + c, 3, 2, "same")]), 1
    ).passed
    unbiased = trial.judge(lambda c: layers.Conv2D(2 * c, 3, 2, "same", use_bias=False))
    assert place(unbiased) == ("the number of trainable parameters",)
    assert not trial.judge(lambda c: layers.Conv2D(2 * c, 3, 2, "same", activation="relu"))
    assert "not a Keras layer" in trial.judge(lambda c: c).diagnosis


def test_datasets_over_several_epochs():
    rows = tf.data.Dataset.from_tensor_slices
    trial = made(lambda x: rows(x).batch(2))
    assert trial.judge(lambda x: rows(x).batch(1).unbatch().batch(2)).passed

    def one_pass_only(x):
        spent = iter(rows(x).batch(2))
        spec = tf.TensorSpec([None, None])
        return tf.data.Dataset.from_generator(lambda: spent, output_signature=spec)

    assert place(trial.judge(one_pass_only)) == ("epoch 2",)
    assert "never ends" in trial.judge(lambda x: rows(x).repeat()).diagnosis
    assert "still going" in trial.judge(lambda x: rows(x).repeat().filter(lambda _: True)).diagnosis


def test_random_results_are_judged_by_their_properties():
    def flaw(calls, x):
        if any(sorted(map(str, rows)) != sorted(map(str, x)) for rows in calls.values()):
            return "Rows changed."
        return None if len(set(map(str, calls.values()))) > 1 else "Always the same order."

    trial = made(lambda x: tf.random.shuffle(x), observe=observers.repeated(40), properties=flaw)
    assert trial.judge(lambda x: tf.gather(x, np.random.permutation(len(x)))).passed
    assert trial.judge(lambda x: x[::-1]).diagnosis == "Always the same order."
    assert trial.judge(lambda x: tf.random.shuffle(x) + 1).diagnosis == "Rows changed."
    assert "rank" in trial.judge(lambda x: x[0]).diagnosis


def test_a_dataset_that_must_differ_between_epochs():
    def dataset(x, reshuffle=True):
        return tf.data.Dataset.range(5).shuffle(5, reshuffle_each_iteration=reshuffle)

    trial = made(
        dataset,
        observe=observers.over_epochs(8, lambda elements: [int(e) for e in elements]),
        properties=lambda epochs, x: None if len(set(map(tuple, epochs))) > 1 else "Stuck.",
    )
    assert trial.judge(dataset).passed
    assert trial.judge(lambda x: dataset(x, False)).diagnosis == "Stuck."


def test_an_endless_function_is_stopped():
    turns = itertools.count()

    def endless(x):
        while True:
            next(turns)

    verdict = made(lambda x: x).judge(endless, seconds=2)
    assert "had not finished after 2 seconds" in verdict.diagnosis
    assert next(turns) + 1 == next(turns)


def looping_helper(x):
    return tf.stack([row for row in x])  # noqa: C416


def test_no_python_loop():
    def counts_down(x):
        n = 3
        while n:
            n -= 1
        return x

    def careful(x):
        try:
            with tf.name_scope("a"):
                y = x + 0
        except ValueError:
            y = x
        z = tf.identity(y)
        return tf.identity(tf.identity(z))

    trial = made(lambda x: x, rules=[NO_LOOP])
    assert trial.judge(careful).passed
    for answer in (counts_down, lambda x: looping_helper(x), lambda x: tf.stack([*map(abs, x)])):
        assert "without a Python loop" in trial.judge(answer).diagnosis


def test_a_barred_op_is_caught_under_any_name():
    alias = tf.pad
    for answer in (
        lambda x, before, after: alias(x, [[before, after]], "REFLECT"),
        lambda x, before, after: tf.constant(np.pad(x, (before, after), "reflect")),
    ):
        assert "without `tf.pad`" in catalog()["reflect"].judge(answer).diagnosis
    same = catalog()["same_from_valid"].judge(
        lambda x, k, s: tf.nn.convolution(x[None, :, None], k[:, None, None], s, "SAME")[0, :, 0]
    )
    assert "only padding" in same.diagnosis


def test_checking_leaves_every_random_stream_as_it_was():
    def draws():
        tensors = [tf.random.uniform([]), tf.random.uniform([], seed=5)]
        tensors.append(tf.random.get_global_generator().uniform([]))
        return [random.random(), np.random.rand(), *map(float, tensors)]

    def sequence(between):
        tf.keras.utils.set_random_seed(7)
        tf.random.get_global_generator().reset_from_seed(7)
        first = draws()
        between()
        return first + draws()

    def check():
        assert made(lambda x: x).judge(lambda x: x + 0 * sum(draws())).passed
        assert catalog()["halving_layer"].judge(catalog()["halving_layer"].reference).passed

    assert sequence(check) == sequence(lambda: None)


def test_hints_come_in_turn_then_point_to_the_solution(capsys):
    for _ in range(2):
        tfbook.hint("smooth")
    tfbook.solution(catalog()["smooth"].reference)
    said = capsys.readouterr().out
    order = ["Hint 1 of 2", "Hint 2 of 2", "tfbook.solution(smooth)", "def smooth(", "SYMMETRIC by"]
    assert sorted(order, key=said.index) == order


@pytest.mark.parametrize("call", [tfbook.check, tfbook.hint, tfbook.solution])
def test_a_mistyped_name_suggests_the_nearest(call):
    def add_fram(picture, width): ...

    with pytest.raises(ValueError, match="Did you mean `add_frame`"):
        call(add_fram)
    with pytest.raises(TypeError, match="without calling it"):
        call(tf.ones(2))
