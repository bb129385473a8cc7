"""A verdict is data, and one view words it."""

from dataclasses import replace

import pytest
import tensorflow as tf

import tfbook
from tfbook.exercises import catalog, find, findings, view
from tfbook.exercises.exercise import exercise
from tfbook.exercises.rules import Rule
from tfbook.messages import Message

SIZES = (7, 1, 4, 3)


def identity(**parts):
    def same(x):
        """The same."""
        return x

    usual = {"prompt": "", "hints": ["a", "b"], "reasoning": "", "mistakes": []}

    def cases(_):
        return [(tf.range(n),) for n in SIZES]

    return exercise("Same", "core", example="tf.range(2)", cases=cases, **usual | parts)(same)


def fails_when_long(x):
    return {3: x + 1, 7: None}.get(len(x), x) + 0


def test_each_case_has_a_result():
    verdict = identity().judge(fails_when_long, seed=5)
    found = [(case.seed, case.arguments["x"].size, case.status) for case in verdict.cases]
    usual = [(1, "passed"), (2, "passed"), (3, "wrong"), (4, "passed"), (7, "error")]
    assert found[:5] == [(0, *case) for case in usual]
    assert found[5:] == [(5, *case) for case in usual if case[0] != 2]
    assert verdict.status == "wrong" and verdict.failure is verdict.cases[2]
    assert verdict.findings == (findings.ALL_TOO_LARGE.filled(gap="1"),)
    assert "TypeError" in verdict.cases[4].error and not verdict.error


def test_stopping_early_gives_the_same_verdict():
    whole, short = (identity().judge(fails_when_long, 5, stop_early=s) for s in (False, True))
    assert repr(short) == repr(whole)
    assert [case.status for case in short.cases[3:]] == ["not run"] * (len(whole.cases) - 3)


def test_no_case_is_run_after_one_that_had_to_be_stopped():
    def endless(x):
        while len(x) > 1:
            pass
        return x

    verdict = identity().judge(endless, seconds=1)
    assert [case.status for case in verdict.cases[:3]] == ["passed", "wrong", "not run"]
    assert verdict.findings == (findings.TOO_SLOW.filled(seconds=1),)


def test_a_mistake_keeps_its_id_however_it_is_worded():
    original = catalog()["add_frame"]
    reworded = {replace(key, text="The same words."): fn for key, fn in original.mistakes.items()}
    for diagnosis, answer in original.mistakes.items():
        verdict = replace(original, mistakes=reworded).judge(answer, seed=1)
        assert [finding.id for finding in verdict.findings] == [diagnosis.id]
        assert verdict.diagnosis == "The same words."


def test_two_mistakes_cannot_share_an_id():
    with pytest.raises(ValueError, match="same id"):
        identity(mistakes=[(Message("off", "One."), abs), (Message("off", "Two."), tf.square)])


def test_the_released_forms_of_a_mistake_a_flaw_and_a_rule_still_work():
    doubled = identity(mistakes={"Doubled, like {this}.": lambda x: 2 * x})
    assert doubled.judge(lambda x: x + x).diagnosis == "Doubled, like {this}."
    assert identity(properties=lambda *_: "Flawed.").judge(tf.identity).diagnosis == "Flawed."
    strict = identity(rules=[Rule("by hand", lambda steps, ops: True)])
    assert strict.judge(tf.identity).diagnosis.endswith("the task is to solve it by hand.")


def test_feedback_is_the_notebooks_text_in_parts():
    verdict = replace(identity().judge(fails_when_long), has_hints=False)
    opening = f"{view.headline(verdict.status)} {view.summary(verdict)}"
    assert repr(verdict) == f"{opening}\n{view.details(verdict)}"
    assert view.summary(identity().judge(lambda x: {}["key"])) == "KeyError: 'key'"


def test_samples_whose_arguments_print_alike_are_told_apart():
    """NumPy leaves out the middle of a long tensor."""

    def total(x):
        return tf.reduce_sum(x)

    samples = [((n * tf.one_hot(1000, 2001),), tf.constant(n)) for n in (1.0, 2.0)]
    assert repr(samples[0][0]) == repr(samples[1][0])
    assert tfbook.check(total, samples=samples).passed
    assert not tfbook.check(total, samples=[samples[0], (samples[1][0], samples[0][1])]).passed


def test_an_exercise_is_found_within_its_chapters():
    assert find("add_frame", ["13-padding"]) is catalog()["add_frame"]
