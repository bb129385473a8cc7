"""What a learner calls: `check`, `hint`, `solution` and `question`."""

import difflib
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from IPython.display import display

from tfbook.exercises import catalog, questions
from tfbook.explorers.question.widget import QuestionWidget

if TYPE_CHECKING:
    from tfbook.exercises.exercise import Exercise
    from tfbook.exercises.sampled import Samples
    from tfbook.exercises.verdict import Verdict

T = TypeVar("T")

_hints_given: Counter[str] = Counter()


@dataclass(frozen=True)
class _Advice:
    markdown: str

    def __repr__(self) -> str:
        return self.markdown

    def _repr_markdown_(self) -> str:
        return self.markdown


def _find(name: str, among: Mapping[str, T], noun: str) -> T:
    if name in among:
        return among[name]
    nearest = difflib.get_close_matches(name, list(among), n=1, cutoff=0.5)
    advice = f"Did you mean `{nearest[0]}`?" if nearest else "Keep the name that the book gives."
    raise ValueError(f"There is no {noun} called `{name}`. {advice}")


def _exercise_of(fn: Callable[..., Any] | str) -> "Exercise":
    if not isinstance(fn, str) and not callable(fn):
        raise TypeError("Pass the function itself, as in check(add_frame), without calling it.")
    name = fn if isinstance(fn, str) else getattr(fn, "__name__", type(fn).__name__)
    return _find(name, catalog(), "exercise")


def check(fn: Callable[..., Any], *, samples: "Samples | None" = None) -> "Verdict":
    """Try your answer on several inputs, and show what is wrong with it, if anything.

    The exercise is found by the function's name. One of a teacher's own is not in the book, so its
    handout passes `samples`: pairs of a tuple of arguments and the right result.

    >>> def add_frame(picture, width): ...
    >>> check(add_frame).status
    ○ Not attempted. Replace the `...` with your code. `tfbook.hint(add_frame)` gives a hint.
    'not attempted'
    """
    from tfbook.exercises.sampled import judge_on

    verdict = judge_on(samples, fn) if samples else _exercise_of(fn).judge(fn)
    display(verdict.picture())
    return replace(verdict, already_shown=True)


def hint(fn: Callable[..., Any] | str) -> None:
    """Show the next hint for an exercise, given its function or its name."""
    exercise = _exercise_of(fn)
    count = len(exercise.hints)
    number = _hints_given[exercise.name] % count + 1
    _hints_given[exercise.name] += 1
    last = f"That was the last. `tfbook.solution({exercise.name})` shows a solution."
    after = last if number == count else "Run this again for the next."
    display(_Advice(f"**Hint {number} of {count}.** {exercise.hints[number - 1]}\n\n*{after}*"))


def solution(fn: Callable[..., Any] | str) -> None:
    """Show an exercise's worked solution, given its function or its name."""
    display(_Advice(_exercise_of(fn).solution))


def question(name: str) -> QuestionWidget:
    """One of the book's "predict the result" questions."""
    return _find(name, questions(), "question").widget()
