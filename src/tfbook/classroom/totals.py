"""`tfbook totals`: the term's table."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tfbook.classroom.errors import CourseError
from tfbook.classroom.ledger import Course, Reading, assignment_name, opened
from tfbook.classroom.marks.people import Person
from tfbook.classroom.marks.report_card import Progress
from tfbook.classroom.reports import sheet, terminal
from tfbook.classroom.reports.numbers import number_in, number_text
from tfbook.messages import gettext, ngettext

EXCUSED = "excused"
"""A column that a teacher may add to a sheet. With anything in it, the week is left out."""
_LEADING, _TRAILING = ["student", "id", "email", "section"], ["dropped", "total", "note"]


@dataclass(frozen=True)
class Week:
    """One student's part in one assignment."""

    score: float | None
    share: float | None
    """None while it waits for the teacher."""
    is_excused: bool = False


def _weeks(course: Course, name: str) -> dict[str, Week]:
    """By each person's key."""
    with course.ledger(name) as ledger:
        ledger.write_reports()
    weeks = {}
    for key, record in ledger.register.records.items():
        card = ledger.cards[record.id]
        is_open = card.progress in (Progress.PARTLY_GRADED, Progress.FAILED, Progress.WAITING)
        is_settled = not is_open or record.total is not None
        share = (card.total or 0) / (ledger.max_score or 1) if is_settled else None
        is_excused = any(t.casefold() == EXCUSED and text for t, text in record.remarks.items())
        weeks[key] = Week(card.total, share, is_excused)
    for person in course.people.all:  # one on the roster has no row if they may be behind another
        weeks.setdefault(person.key, Week(None, None if person.listed else 0))
    return weeks


def _weights(course: Path, names: list[str], typed: list[str]) -> dict[str, float]:
    weights = dict.fromkeys(names, 1.0)
    weighted = set()
    for pair in (pair for text in typed for pair in _pairs(text)):
        asked, _, number = pair.partition("=")
        weight = number_in(number.strip().removesuffix("%"))
        if weight is None or weight < 0:
            raise CourseError(gettext("Write a weight as week-1=2, not as {text}.", text=pair))
        name = assignment_name(course, asked.strip())
        weighted.add(name)
        if name in weights:
            weights[name] = weight
    if weighted and (missing := [name for name in names if name not in weighted]):
        raise CourseError(
            gettext("Give a weight to {names} too. 0 leaves one out.", names=", ".join(missing))
        )
    if not any(weights.values()):
        raise CourseError(gettext("No assignment that has been graded has a weight."))
    return {name: weight for name, weight in weights.items() if weight}


def _pairs(text: str) -> list[str]:
    return [pair for pair in text.split(",") if pair] if text.count("=") > 1 else [text.rstrip(",")]


def total(
    shares: Mapping[str, float], weights: Mapping[str, float], drop: int
) -> tuple[float, list[str]]:
    """In percent, with the names that are dropped. Of equal shares, the heavier goes first.

    >>> total({"a": 1, "b": 0.5, "c": 0}, {"a": 3, "b": 1, "c": 1}, drop=1)
    (87.5, ['c'])
    """
    lowest_first = sorted(shares, key=lambda name: (shares[name], -weights[name]))
    dropped = lowest_first[: min(drop, len(shares) - 1)]
    kept = [name for name in shares if name not in dropped]
    earned = sum(shares[name] * weights[name] for name in kept)
    return round(100 * earned / sum(weights[name] for name in kept), 2), dropped


def _column(name: str) -> str:
    return f"{name} (score)" if name in _LEADING + _TRAILING else name


def _row(
    person: Person, weeks: Mapping[str, Week], weights: Mapping[str, float], drop: int
) -> dict[str, str]:
    who = [person.name, person.number, person.email, person.section]
    row = dict(zip(_LEADING, who, strict=True))
    for name, week in weeks.items():
        row[_column(name)] = EXCUSED if week.is_excused else number_text(week.score)
    counting = {name: week.share for name, week in weeks.items() if not week.is_excused}
    shares = {name: share for name, share in counting.items() if share is not None}
    if waiting := [name for name in counting if name not in shares]:
        row["note"] = gettext("Waits for your mark in {names}.", names=", ".join(waiting))
    elif shares:
        percent, dropped = total(shares, weights, drop)
        row |= {"total": number_text(percent), "dropped": ", ".join(dropped)}
    return {column: sheet.as_text(text) for column, text in row.items()}


def totals(
    *, course: Path, weights: list[str], drop_lowest: int, output: Path | None, encoding: str | None
) -> None:
    with opened(course, Reading(encoding)) as whole:
        weighted = _weights(course, whole.graded_assignments(), weights)
        if not 0 <= drop_lowest < len(weighted):
            raise CourseError(
                gettext("--drop-lowest must be from 0 to {most}.", most=len(weighted) - 1)
            )
        if whole.people.is_rearranged:  # so that every week's students are known to the first
            whole.refresh_the_others()
        weeks = {name: _weeks(whole, name) for name in weighted}
    people = sorted(whole.people.all, key=lambda person: person.name.casefold())
    rows = [
        _row(person, {name: weeks[name][person.key] for name in weeks}, weighted, drop_lowest)
        for person in people
        if person.listed or person.id
    ]
    path = output or course / "totals.csv"
    sheet.write_rows(path, [*_LEADING, *map(_column, weighted), *_TRAILING], rows)

    for name, weight in weighted.items():
        print(f"  {name}: {weight / sum(weighted.values()):.1%}")
    if drop_lowest:
        print(
            ngettext(
                "Each student's lowest is dropped.",
                "Each student's lowest {count} are dropped.",
                drop_lowest,
            )
        )
    for row in rows:
        if "note" in row:
            terminal.print_safely(f"{row['student']}: {row['note']}")
    print(gettext("The totals, in percent, are in {path}", path=path))
