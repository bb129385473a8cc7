"""A step of a project. It checks what the learner made, whatever its design."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.verdict import Status, Verdict
from tfbook.messages import Message, gettext
from tfbook.quiet.errors import short_message

_NOT_YET_MADE = Message("not-yet-made", "Replace the `None` with your own work.")
_RAISED = Message("raised", "Using your work raised an error. {error}")


@dataclass(frozen=True)
class Milestone:
    check: Callable[..., Message]
    """Takes the learner's work. It says what holds, or raises a `WrongAnswerError`."""

    def judge(self, *work: Any) -> Verdict:
        from tfbook.randomness import own_randomness

        wanted = list(inspect.signature(self.check).parameters)
        if len(work) != len(wanted):
            names = ", ".join(wanted)
            raise TypeError(gettext("After its name, this milestone takes: {names}.", names=names))
        if any(part is None for part in work):
            return self._verdict("not attempted", _NOT_YET_MADE)
        try:
            with own_randomness():
                return self._verdict("passed", self.check(*work))
        except WrongAnswerError as error:
            return self._verdict("wrong", error.finding)
        except Exception as error:
            described = f"{type(error).__name__}: {short_message(error)}"
            return self._verdict("wrong", _RAISED.filled(error=described))

    def _verdict(self, status: Status, finding: Message) -> Verdict:
        return Verdict(self.check.__name__, status, (finding,), has_hints=False)


def require(holds: Any, finding: Message, **fields: Any) -> None:
    if not holds:
        raise WrongAnswerError(finding.filled(**fields))
