"""The steps of a worker's job, and why one may have to be stopped."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tfbook.messages import gettext, ngettext


class Step(NamedTuple):
    """The student's statement at a cell and line, or a test of the answer that it defined."""

    cell: int = 0
    line: int = 0
    test: str = ""


class Stop(StrEnum):
    TIME = "time"
    MEMORY = "memory"
    CRASH = "crash"
    NOT_EAGER = "not-eager"


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: float


def why_answer_stopped(stop: Stop, limits: Limits) -> str:
    if stop is Stop.TIME:
        return ngettext(
            "It had not finished after {count:g} second.",
            "It had not finished after {count:g} seconds.",
            limits.seconds,
        )
    if stop is Stop.MEMORY:
        return gettext("It used more than {megabytes:,g} MB of memory.", megabytes=limits.megabytes)
    return gettext("It crashed Python.")


def why_statement_stopped(step: Step, stop: Stop, limits: Limits) -> str:
    place = {"cell": step.cell, "line": step.line}
    if stop is Stop.TIME:
        return ngettext(
            "The code at cell {cell}, line {line} had not finished after {count:g} second, "
            "and was left out.",
            "The code at cell {cell}, line {line} had not finished after {count:g} seconds, "
            "and was left out.",
            limits.seconds,
            **place,
        )
    if stop is Stop.MEMORY:
        return gettext(
            "The code at cell {cell}, line {line} used more than {megabytes:,g} MB of memory, "
            "and was left out.",
            megabytes=limits.megabytes,
            **place,
        )
    if stop is Stop.NOT_EAGER:
        return gettext(
            "The code at cell {cell}, line {line} switched off eager execution, and was left out.",
            **place,
        )
    return gettext(
        "The code at cell {cell}, line {line} crashed Python, and was left out.", **place
    )


def why_grader_stopped(stop: Stop, limits: Limits) -> str:
    if stop is Stop.TIME:
        return gettext(
            "the grader itself had not finished after {seconds:g} seconds, before any code of "
            "theirs ran",
            seconds=limits.seconds,
        )
    if stop is Stop.MEMORY:
        return gettext(
            "the grader itself used more than {megabytes:,g} MB of memory, before any code of "
            "theirs ran",
            megabytes=limits.megabytes,
        )
    return gettext("the grader itself crashed Python, before any code of theirs ran")
