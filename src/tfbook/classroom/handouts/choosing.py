"""Which of the book's exercises a teacher means."""

import difflib
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeVar

import tfbook.chapters
from tfbook.classroom.errors import CourseError
from tfbook.exercises import catalog
from tfbook.messages import gettext, translatable

if TYPE_CHECKING:
    from tfbook.exercises.exercise import Exercise

T = TypeVar("T")

_NO_CHAPTER = translatable("The book has no chapter `{name}`. Did you mean `{nearest}`?")
_NO_EXERCISE = translatable("The book has no exercise `{name}`. Did you mean `{nearest}`?")


def _look_up(arguments: list[str], choices: Mapping[str, T], refusal: str) -> list[T]:
    names = [name.lower() for argument in arguments for name in argument.split(",") if name]
    for name in names:
        if name not in choices:
            (nearest,) = difflib.get_close_matches(name, list(choices), 1, cutoff=0)
            raise CourseError(gettext(refusal, name=name, nearest=nearest))
    return [choices[name] for name in names]


def _by_name_or_number() -> "dict[str, Exercise]":
    exercises, counts = dict(catalog()), Counter[int]()
    for exercise in catalog().values():
        number = tfbook.chapters.chapter(exercise.chapter).number
        counts[number] += 1
        exercises[f"{number}.{counts[number]}"] = exercise
    return exercises


def chosen(chapters: list[str], names: list[str], difficulties: list[str]) -> "list[Exercise]":
    """The named exercises, or else all of the chapters', of the difficulties if any are given."""
    by_spelling = {
        spelling: chapter.stem
        for chapter in tfbook.chapters.chapters()
        if chapter.is_lesson
        for spelling in chapter.spellings
    }
    stems = _look_up(chapters, by_spelling, _NO_CHAPTER)
    exercises = _look_up(names, _by_name_or_number(), _NO_EXERCISE)
    for exercise in exercises:
        if stems and exercise.chapter not in stems:
            raise CourseError(
                gettext(
                    "`{name}` is in {chapter}, which you did not name.",
                    name=exercise.name,
                    chapter=exercise.chapter,
                )
            )
    if not exercises:
        exercises = [e for stem in stems for e in catalog().values() if e.chapter == stem]
    wanted = {e.name: e for e in exercises if not difficulties or e.difficulty in difficulties}
    if exercises and not wanted:
        raise CourseError(_none_of(list(dict.fromkeys(difficulties))))
    return list(wanted.values())


def _none_of(difficulties: list[str]) -> str:
    """There are three difficulties, so at most two can be missing. Each is named as it is typed."""
    if len(difficulties) == 1:
        return gettext("None of those exercises is {difficulty}.", difficulty=difficulties[0])
    return gettext(
        "None of those exercises is {one} or {other}.", one=difficulties[0], other=difficulties[1]
    )
