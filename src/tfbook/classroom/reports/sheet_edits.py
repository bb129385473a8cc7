"""Reads the sheet back, for what the teacher has changed in it."""

import re
from itertools import zip_longest
from pathlib import Path

from tfbook.classroom.errors import CourseError
from tfbook.classroom.intake.tables import read_table
from tfbook.classroom.marks.register import Record, Register
from tfbook.classroom.marks.scores import Scores
from tfbook.classroom.reports.sheet import LEADING
from tfbook.messages import gettext


def _comparable(text: str) -> str:
    """The same after a spreadsheet has saved it again, and dropped zeros or an apostrophe."""
    return text.lstrip("'0")


def _number(path: Path, row: dict[str, str], column: str) -> float | None:
    text = row.get(column, "")
    if not text:
        return None
    if not re.fullmatch(r"-?\d*[.,]?\d+", text):
        raise CourseError(
            gettext(
                "In {path}, {student}'s {column} is `{text}`, which is not a number. Put remarks "
                "in a new column.",
                path=path,
                student=row.get("student", ""),
                column=column,
                text=text,
            )
        )
    return float(text.replace(",", "."))


def _apply_row(path: Path, row: dict[str, str], record: Record, scores: Scores) -> bool:
    """Returns whether the teacher had changed it."""

    def changed(column: str) -> bool:
        if column in (*scores.worth, "score", "max_score"):
            return _number(path, row, column) != _number(path, record.shown, column)
        return _comparable(row[column]) != _comparable(record.shown.get(column, ""))

    edits = [column for column in row if column != "student" and changed(column)]
    for column in edits:
        if column in scores.worth:
            scores.adjust(record, column, _number(path, row, column))
        elif column != "score":
            record.remarks[column] = row[column]
    if "score" in edits:
        total = _number(path, row, "score")
        scores.set_total(record, None)
        if total not in (None, scores.report_card(record).total):
            scores.set_total(record, total)
    record.shown |= {column: row[column] for column in edits}
    return bool(edits)


def _by_column(header: list[str], cells: list[str]) -> dict[str, str]:
    """A column with no title gets one. It is read back, and so is not translated."""
    pairs = zip_longest(header[: len(cells)], cells, fillvalue="")
    return {title or f"column {number}": cell for number, (title, cell) in enumerate(pairs, 1)}


def apply_edits(path: Path, encoding: str | None, register: Register, scores: Scores) -> None:
    """Takes over every cell that differs from what was last written."""
    if not path.exists():
        return
    header, rows = read_table(path, encoding, lambda title: title in LEADING)
    titles = [title for title in header if title]
    if "student" not in titles or len(set(titles)) < len(titles):
        raise CourseError(
            gettext("{path} needs its column `student`, and no two columns of one name.", path=path)
        )
    records = [*register.removed, *register.records.values()]
    exactly = {record.shown["student"]: record for record in records if record.shown}
    loosely = {_comparable(name): record for name, record in exactly.items()}
    for cells in rows:
        row = _by_column(header, cells)
        name = row.get("student", "")
        record = exactly.get(name) or loosely.get(_comparable(name))
        if not record:
            raise CourseError(
                gettext(
                    "{path} has a row for `{name}`, who is no student of the last run. Put the "
                    "name back, or move the row or the whole file elsewhere. To add students, use "
                    "--roster.",
                    path=path,
                    name=name,
                )
            )
        if _apply_row(path, row, record, scores):
            record.edited = True
            register.save(record)
