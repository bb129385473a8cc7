"""Wrong answers that an exercise expects, each under its diagnosis."""

from collections.abc import Callable, Mapping
from typing import Any

from tfbook.messages import Message

Function = Callable[..., Any]


def mistake(id: str, diagnosis: str, answer: Function) -> tuple[Message, Function]:
    """An entry of an exercise's `mistakes`. The id is its own within the exercise, and for good."""
    return Message(id, diagnosis), answer


def from_diagnoses(mistakes: Mapping[Any, Function]) -> dict[Message, Function]:
    """A teacher writes only the diagnoses, so those mistakes are known by their order."""
    return {
        diagnosis if isinstance(diagnosis, Message) else Message(f"mistake-{n}", diagnosis): answer
        for n, (diagnosis, answer) in enumerate(mistakes.items(), 1)
    }
