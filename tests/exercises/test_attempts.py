"""Answers written from each prompt alone, as a learner would write them, get the right verdict.

A module in `attempts/` has two dicts, `WRONG` and `RIGHT`. Each maps an exercise's name to its
answers, by a few words on what each does.
"""

import importlib
from pathlib import Path

import pytest

from tests.exercises.judging import name_of, verdict_on
from tfbook.exercises import catalog
from tfbook.exercises.judge import USUAL_SEED

MODULES = [
    importlib.import_module(f"tests.exercises.attempts.{path.stem}")
    for path in sorted(Path(__file__).with_name("attempts").glob("ch*.py"))
]


def each(kind):
    attempts = [
        pytest.param(catalog()[name], fn, id=f"{name_of(catalog()[name])}-{words}")
        for module in MODULES
        for name, answers in getattr(module, kind).items()
        for words, fn in answers.items()
    ]
    return pytest.mark.parametrize(("exercise", "answer"), attempts)


@each("WRONG")
def test_a_wrong_answer_fails_without_the_help_of_luck(exercise, answer):
    verdict = verdict_on(exercise, answer, USUAL_SEED)
    assert verdict.status in ("wrong", "error")
    # An attempt that has a slip of this kind would fail for a reason that says nothing.
    assert "NameError" not in verdict.error


@each("RIGHT")
def test_another_right_answer_passes(exercise, answer):
    verdict = verdict_on(exercise, answer, seed=1)
    assert verdict.passed, verdict


@pytest.mark.parametrize("kind", ["WRONG", "RIGHT"])
def test_every_exercise_is_attempted(kind):
    assert {name for module in MODULES for name in getattr(module, kind)} == set(catalog())
