"""One judge for all the tests of an exercise, so that its reference and mistakes run once."""

from functools import lru_cache

from tfbook.exercises import catalog
from tfbook.exercises.judge import Judge

SECONDS = 40
"""Longer than a learner gets, so that a busy machine does not make a right answer too slow."""


@lru_cache(maxsize=16)  # a chapter's tests run together
def judge_of(name):
    return Judge(catalog()[name], seconds=SECONDS, stop_early=True)


def verdict_on(exercise, answer, seed):
    return judge_of(exercise.name).verdict(answer, seed)


def name_of(exercise):
    """With its chapter's name, by which `--chapter` chooses tests and workers share them out."""
    return f"{exercise.chapter}-{exercise.name}"
