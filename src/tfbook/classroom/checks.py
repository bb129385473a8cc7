"""The teacher's copy of the checks: their own exercises, and the call that marks an answer."""

import inspect
import runpy
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tfbook.classroom.errors import CourseError
from tfbook.classroom.manifest import Manifest
from tfbook.exercises import catalog
from tfbook.exercises.mistakes import from_diagnoses
from tfbook.exercises.rules import Rule

if TYPE_CHECKING:
    from tfbook.exercises.exercise import Difficulty, Exercise
    from tfbook.exercises.inputs import Inputs
    from tfbook.exercises.verdict import Verdict

Function = Callable[..., Any]
POINTS = {"warm-up": 1, "core": 2, "hard": 3}


def exercise(
    title: str,
    difficulty: "Difficulty" = "core",
    *,
    prompt: str,
    example: str,
    cases: "Callable[[Inputs], Iterable[tuple[Any, ...]]]",
    mistakes: Mapping[str, Function] | None = None,
    rules: Sequence[Rule] = (),
) -> "Callable[[Function], Exercise]":
    """Makes the decorated solution an exercise of your own. docs/teaching.md has an example."""
    from tfbook.exercises.exercise import Exercise

    if difficulty not in POINTS:
        raise ValueError(f"The difficulty must be one of {list(POINTS)}, not {difficulty!r}.")

    def define(solution: Function) -> Exercise:
        if not solution.__doc__:
            raise ValueError(f"{solution.__name__} needs a docstring, which the handout keeps.")
        return Exercise(
            reference=solution,
            title=title,
            difficulty=difficulty,
            prompt=inspect.cleandoc(prompt),
            example=example,
            cases=cases,
            hints=(),
            reasoning="",
            mistakes=from_diagnoses(mistakes or {}),
            rules=rules,
        )

    return define


@cache
def own_exercises(file: Path) -> "dict[str, Exercise]":
    from tfbook.exercises.exercise import Exercise

    if not file.is_file():
        raise CourseError(f"There is no file {file}.")
    try:
        names = runpy.run_path(str(file))
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file)]
        place = f"{file}, line {frames[-1].lineno}" if frames else file
        raise CourseError(f"{place}: {type(error).__name__}: {error}") from error
    if not (found := {v.name: v for v in names.values() if isinstance(v, Exercise)}):
        raise CourseError(f"{file} has no function under `@exercise`.")
    return found


class NotPassedError(AssertionError):
    def __init__(self, verdict: "Verdict") -> None:
        super().__init__(repr(verdict))
        self.verdict = verdict


course: Path | None = None
"""Set where the tests run outside the course's folder."""


def require(assignment: str, name: str, answer: Function) -> None:
    """Raise unless `answer` passes the exercise `name`, on inputs that only this course has.

    This is the hidden test of each exercise, for `tfbook grade` and `nbgrader autograde` alike.
    """
    here = course or Path.cwd()
    root = next((f for f in [here, *here.parents] if Manifest.path(f, assignment).exists()), here)
    manifest = Manifest.read(root, assignment)
    own = name in manifest.own
    found = (own_exercises(Manifest.own_path(root, assignment)) if own else catalog())[name]
    if not (verdict := found.judge(answer, manifest.seed, seconds=None if course else 10)):
        raise NotPassedError(verdict)
