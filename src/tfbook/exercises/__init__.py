"""The book's exercises, and the judge that checks them. `catalog` is public."""

import importlib
from collections.abc import Iterable, Mapping
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import tfbook.chapters
from tfbook.exercises.question import Question

if TYPE_CHECKING:
    from tfbook.exercises.exercise import Exercise
    from tfbook.exercises.milestone import Milestone

__all__ = ["catalog"]


def _collect(kind: type, chapters: Iterable[tfbook.chapters.Chapter]) -> Mapping[str, Any]:
    found: dict[str, Any] = {}
    for chapter in chapters:
        module = importlib.import_module(chapter.module)
        for name, value in vars(module).items():
            if isinstance(value, kind) and found.setdefault(name, value) is not value:
                raise ValueError(f"{chapter.stem} reuses the name {name} from an earlier chapter.")
    return MappingProxyType(found)


@cache
def catalog() -> "Mapping[str, Exercise]":
    """Every exercise by its function's name, in the book's order. This imports TensorFlow.

    >>> exercise = catalog()["add_frame"]
    >>> exercise.chapter, exercise.judge(exercise.reference).passed
    ('13-padding', True)
    """
    from tfbook.exercises.exercise import Exercise

    return _collect(Exercise, tfbook.chapters.chapters())


def find(name: str, chapters: Iterable[str]) -> "Exercise":
    """An exercise of one of these chapters. The other chapters are not imported."""
    from tfbook.exercises.exercise import Exercise

    exercise: Exercise = _collect(Exercise, map(tfbook.chapters.chapter, chapters))[name]
    return exercise


@cache
def questions() -> Mapping[str, Question]:
    return _collect(Question, tfbook.chapters.chapters())


@cache
def milestones() -> "Mapping[str, Milestone]":
    from tfbook.exercises.milestone import Milestone

    return _collect(Milestone, tfbook.chapters.chapters())
