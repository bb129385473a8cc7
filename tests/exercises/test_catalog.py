"""What must hold of every exercise in the book."""

import re
from functools import lru_cache

import pytest
import tensorflow as tf

from tests.exercises.judging import SECONDS, judge_of, name_of, verdict_on
from tfbook.exercises import catalog
from tfbook.exercises.answers import FunctionAnswer
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.source import run_source

EXERCISES = list(catalog().values())
every_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=name_of)


def defined(source, name):
    """The function as a learner would have it, with only the names that a chapter imports."""
    return run_source(source)[name]


def disguised(fn):
    return lambda *arguments: fn(*arguments)


@lru_cache(maxsize=16)  # a chapter's tests run together
def printed_solution(name):
    """It keeps its runs, so that the usual inputs are run once for all the seeds."""
    exercise = catalog()[name]
    return FunctionAnswer(exercise, defined(exercise.solution_code, name), SECONDS)


@every_exercise
def test_the_printed_solution_passes(exercise):
    verdict = judge_of(exercise.name).verdict_on(printed_solution(exercise.name), seed=1)
    assert verdict.passed, verdict


@every_exercise
def test_it_passes_on_other_inputs_too(exercise):
    for seed in (2, 3):
        verdict = judge_of(exercise.name).verdict_on(printed_solution(exercise.name), seed)
        assert verdict.passed, verdict


@every_exercise
def test_the_stub_is_not_attempted(exercise):
    assert exercise.judge(defined(exercise.stub, exercise.name)).status == "not attempted"


@pytest.mark.parametrize("exercise", [e for e in EXERCISES if e.broken_code], ids=name_of)
def test_code_with_a_bug_is_not_attempted_wherever_it_is_copied(exercise):
    copied = f"import numpy as np\nimport tensorflow as tf\n\n{exercise.stub}  # copied"
    assert exercise.judge(defined(copied, exercise.name)).status == "not attempted"


@every_exercise
def test_each_known_mistake_gets_its_own_diagnosis(exercise):
    assert exercise.mistakes
    for diagnosis, mistake in exercise.mistakes.items():
        # Under another function, so that the code with the bug counts as attempted.
        verdict = verdict_on(exercise, disguised(mistake) if exercise.broken_code else mistake, 1)
        assert verdict.status in ("wrong", "error"), diagnosis
        assert verdict.findings == (diagnosis,)
        assert verdict.picture().html


@every_exercise
def test_each_mistake_has_an_id_of_its_own(exercise):
    ids = [diagnosis.id for diagnosis in exercise.mistakes]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id) for id in ids)


def extra_axis(value):
    return tf.expand_dims(value, 0)


def other_dtype(value):
    if value.dtype == tf.string:
        return tf.strings.length(value)
    return tf.cast(value, tf.float32 if value.dtype == tf.float64 else tf.float64)


def shifted(value):
    if value.dtype == tf.bool:
        return ~value
    return value + ("!" if value.dtype == tf.string else 1)


def spoiled(result, spoil):
    """The result with `spoil` applied to whatever tensors it holds or makes."""
    if isinstance(result, tf.data.Dataset):
        return result.map(lambda *parts: spoiled(parts if parts[1:] else parts[0], spoil))
    if isinstance(result, tf.keras.layers.Layer):
        return tf.keras.Sequential([result, tf.keras.layers.Lambda(spoil)])
    if getattr(result, "input_signature", None):
        return tf.function(lambda x: spoil(result(x)), input_signature=result.input_signature)
    if isinstance(result, dict):
        return {key: spoiled(part, spoil) for key, part in result.items()}
    if isinstance(result, tuple | list) and any(map(tf.is_tensor, result)):
        return [spoiled(part, spoil) for part in result]
    if isinstance(result, tf.RaggedTensor):
        return spoil(result)
    tensor = tf.convert_to_tensor(result)
    if not tf.is_tensor(result) and spoil is other_dtype and tensor.dtype.is_floating:
        return tf.strings.as_string(tensor)  # a Python float has no width to get wrong
    return spoil(tensor)


@pytest.mark.parametrize("spoil", [extra_axis, other_dtype, shifted])
@every_exercise
def test_a_spoiled_result_is_wrong(exercise, spoil):
    verdict = verdict_on(exercise, lambda *case: spoiled(exercise.reference(*case), spoil), 1)
    assert verdict.status == "wrong", verdict


@every_exercise
def test_a_memorised_result_fails(exercise):
    memorised = exercise.reference(*exercise.example_arguments())
    assert verdict_on(exercise, lambda *_: memorised, seed=1).status in ("wrong", "error")


@every_exercise
def test_cases_repeat_for_a_seed_and_vary_between_seeds(exercise):
    def drawn(seed):
        return str(tf.nest.map_structure(described, list(exercise.cases(Inputs(seed)))))

    def described(argument):
        if isinstance(argument, tf.data.Dataset):
            return str(list(argument.as_numpy_iterator()))
        if isinstance(argument, tf.keras.layers.Layer):
            return str(argument.get_weights())
        return argument.__name__ if callable(argument) else str(argument)

    assert drawn(1) == drawn(1)
    assert len({drawn(seed) for seed in range(6)}) > 1
    assert len(list(exercise.cases(Inputs(1)))) >= 3


@pytest.mark.chapters(20)
def test_no_case_spends_its_time_on_two_large_splits():
    """A right answer may begin with `list(examples)`, which takes seconds for a large dataset."""
    exercise, lengths = catalog()["split_dataset"], []

    def answer(examples, held):
        lengths.append(len(examples))
        return exercise.reference(examples, held)

    large_calls = []
    for case in exercise.cases(Inputs(1)):
        lengths.clear()
        exercise.observe(answer, *case)
        large_calls.append(sum(length > 1000 for length in lengths))
    assert max(large_calls) == 1
