"""`@exercise`, with which a teacher writes an exercise of their own."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tfbook.exercises.mistakes import from_diagnoses
from tfbook.exercises.rules import Rule
from tfbook.messages import gettext

if TYPE_CHECKING:
    from tfbook.exercises.exercise import Difficulty, Exercise
    from tfbook.exercises.inputs import Inputs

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
        raise ValueError(
            gettext(
                "The difficulty must be one of {choices}, not {difficulty}.",
                choices=list(POINTS),
                difficulty=repr(difficulty),
            )
        )

    def define(solution: Function) -> Exercise:
        if not solution.__doc__:
            raise ValueError(
                gettext(
                    "{name} needs a docstring, which the handout keeps.", name=solution.__name__
                )
            )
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
