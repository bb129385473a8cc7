"""The exercises of chapters 22 and 23 ask for the numbers that TensorFlow 1.15.5 really gave."""

import re

import pytest
import tensorflow as tf

from tests.exercises.judging import name_of
from tfbook.exercises import catalog
from tfbook.migration import program
from tfbook.migration.ports import plain, same

PORTS = [e for e in catalog().values() if e.chapter in ("22-reading-tf1", "23-migrating")]
every_port = pytest.mark.parametrize("exercise", PORTS, ids=name_of)
v1 = old = tf.compat.v1


def outputs(fn, name):
    """What `fn` makes of the recorded inputs, whose lists it gets as tensors."""
    return [
        plain(fn(*(tf.constant(a) if isinstance(a, list) else a for a in arguments)))
        for arguments in program(name).results["inputs"]
    ]


@every_port
def test_the_reference_gives_what_tensorflow_1_gave(exercise):
    recorded = program(exercise.name).results["outputs"]
    found = outputs(exercise.reference, exercise.name)
    assert len(recorded) >= 3
    assert same(recorded, found), (recorded, found)


@every_port
def test_the_record_refutes_each_known_mistake(exercise):
    recorded = program(exercise.name).results["outputs"]
    for diagnosis, mistake in exercise.mistakes.items():
        try:
            found = outputs(mistake, exercise.name)
        except tf.errors.InvalidArgumentError:
            continue
        assert not same(recorded, found), diagnosis


@every_port
def test_the_prompt_shows_the_function_that_ran(exercise):
    [code] = re.findall(r"```python\n(.*?)```", exercise.prompt, re.S)
    assert code.startswith(f"def {exercise.name}(")
    assert f"\n\n{code}\n\n" in program(exercise.name).source


def shares(counts):
    seen = tf.cast(counts + 1, tf.float32)
    return seen / tf.reduce_sum(seen, 1, keepdims=True)


def by_full_name(counts):
    return -tf.compat.v1.log(shares(counts))


def by_the_chapters_alias(counts):
    return -v1.log(shares(counts))


def by_import(counts):
    from tensorflow.compat.v1 import log

    return -log(shares(counts))


def by_a_session_under_another_alias(counts):
    values = shares(counts).numpy()
    with tf.Graph().as_default(), old.Session() as session:
        result = session.run(-tf.math.log(values))
    return tf.constant(result)


@pytest.mark.parametrize(
    "answer", [by_full_name, by_the_chapters_alias, by_import, by_a_session_under_another_alias]
)
def test_right_numbers_through_compat_v1_are_refused(answer):
    verdict = catalog()["word_surprise"].judge(answer, seed=1)
    assert verdict.diagnosis.endswith("solve it without `tf.compat.v1`.")


def test_a_local_name_v1_is_allowed():
    def answer(counts):
        v1 = shares(counts)
        return -tf.math.log(v1)

    assert catalog()["word_surprise"].judge(answer, seed=1).passed
