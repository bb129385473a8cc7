"""When an assignment is due, and what lateness costs."""

import math
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from tfbook.classroom import times
from tfbook.classroom.errors import CourseError
from tfbook.messages import gettext, ngettext


@dataclass
class Deadline:
    due: str = ""
    penalty: float = 0
    """For each day begun, in percent of the assignment's points."""
    grace: float = 0
    """In minutes."""
    cutoff: float | None = None
    """Work that is later than this many days earns nothing."""
    extensions: dict[str, str] = field(default_factory=dict)
    """Due times, by each person's key."""

    def days_late(self, handed_in: str, due: str) -> int:
        """Work that is due at 23:59 may come at 23:59:59.

        >>> due = times.typed("2027-01-05")
        >>> [Deadline().days_late(times.typed(t), due) for t in
        ...  ["2027-01-05 23:59:59", "2027-01-06 00:00", "2027-01-06 23:59", "2027-01-07 00:00"]]
        [0, 1, 1, 2]
        """
        minute = times.moment(handed_in).replace(second=0, microsecond=0)
        over = minute - times.moment(due) - timedelta(minutes=self.grace)
        return max(0, math.ceil(over / timedelta(days=1)))

    def is_past_cutoff(self, days: float) -> bool:
        return self.cutoff is not None and days > self.cutoff

    def share_lost(self, days: float) -> float:
        return 1 if self.is_past_cutoff(days) else min(1, days * self.penalty / 100)

    def in_words(self) -> list[str]:
        """For the teacher, and for the handout."""
        if not self.due:
            return []
        zone = times.moment(self.due).astimezone().tzname()
        lines = [gettext("It is due by {time} ({zone}).", time=times.shown(self.due), zone=zone)]
        if self.penalty:
            lines.append(
                gettext(
                    "Each day late, or part of one, costs {percent:g}% of the points.",
                    percent=self.penalty,
                )
            )
        if self.cutoff == 0:
            lines.append(gettext("Late work earns nothing."))
        elif self.cutoff:
            lines.append(
                ngettext(
                    "Work that is over {count:g} day late earns nothing.",
                    "Work that is over {count:g} days late earns nothing.",
                    self.cutoff,
                )
            )
        return lines


def changed(
    deadline: Deadline,
    due: str | None = None,
    late_penalty: float | None = None,
    grace: float | None = None,
    cutoff: float | None = None,
) -> Deadline:
    """By a command's options. A `due` of "none" removes it all, and an endless `cutoff` that."""
    if due == "none":
        return Deadline()
    flags = {"due": due and times.typed(due), "penalty": late_penalty, "grace": grace}
    options: dict[str, Any] = {name: value for name, value in flags.items() if value is not None}
    if cutoff is not None:
        options["cutoff"] = cutoff if math.isfinite(cutoff) else None
    deadline = replace(deadline, **options)
    if deadline != Deadline() and not deadline.due:
        raise CourseError(gettext("A late policy needs --due."))
    return deadline
