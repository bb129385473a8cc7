"""Wrong answers that an exercise expects, each under its diagnosis."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tfbook.messages import Message

Function = Callable[..., Any]


@dataclass(frozen=True)
class Change:
    """A wrong answer that is the reference with one piece of its code replaced."""

    right: str
    wrong: str

    def applied_to(self, code: str) -> str:
        if code.count(self.right) != 1:
            raise ValueError(f"{self.right!r} must occur exactly once in:\n{code}")
        return code.replace(self.right, self.wrong)


def mistake(id: str, diagnosis: str, answer: Function | Change) -> tuple[Message, Any]:
    """An entry of an exercise's `mistakes`. The id is its own within the exercise, and for good."""
    return Message(id, diagnosis), answer


def from_diagnoses(mistakes: Mapping[Any, Function]) -> dict[Message, Function]:
    """A teacher writes only the diagnoses, so those mistakes are known by their order."""
    return {
        diagnosis if isinstance(diagnosis, Message) else Message(f"mistake-{n}", diagnosis): answer
        for n, (diagnosis, answer) in enumerate(mistakes.items(), 1)
    }
