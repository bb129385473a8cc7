"""What the judge found, as data. `view` words it and draws it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from IPython.display import display

from tfbook.exercises import view
from tfbook.exercises.differences import Difference
from tfbook.exercises.snapshots import Snapshot
from tfbook.messages import Message
from tfbook.pictures.still import Still

Status = Literal["not attempted", "passed", "wrong", "error"]
CaseStatus = Literal["passed", "wrong", "error", "not run"]


@dataclass(frozen=True)
class CaseResult:
    status: CaseStatus
    seed: int
    number: int
    """Among that seed's cases. The example is 0."""
    arguments: Mapping[str, Snapshot]
    findings: tuple[Message, ...] = ()
    """What this case shows by itself."""
    difference: Difference | None = None
    error: str = ""
    printed: str = ""

    @property
    def passed(self) -> bool:
        return self.status == "passed"


@dataclass(frozen=True, repr=False)
class Verdict:
    exercise: str
    status: Status
    findings: tuple[Message, ...] = ()
    """Why. For a mistake that the exercise expects, the one finding has that mistake's id."""
    cases: tuple[CaseResult, ...] = ()
    """A result for each case, in the order of trying. A stub has none."""
    difference: Difference | None = None
    """That of `failure`, with its remedy among its findings if that mends every case."""
    has_hints: bool = True
    already_shown: bool = False

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    @property
    def failure(self) -> CaseResult | None:
        """The smallest case on which the answer failed."""
        return next((case for case in self.cases if not case.passed), None)

    @property
    def arguments(self) -> Mapping[str, Snapshot]:
        return self.failure.arguments if self.failure else {}

    @property
    def error(self) -> str:
        return self.failure.error if self.failure else ""

    @property
    def printed(self) -> str:
        return self.failure.printed if self.failure else ""

    @property
    def diagnosis(self) -> str:
        return view.sentences(self.findings)

    def picture(self) -> Still:
        return view.picture(self)

    def __repr__(self) -> str:
        return self.picture().text

    def _ipython_display_(self) -> None:
        # `check` shows its verdict at once. As a cell's last value, it must not show again.
        if not self.already_shown:
            display(self.picture())
