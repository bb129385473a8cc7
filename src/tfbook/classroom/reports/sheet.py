"""`grades/NAME.csv`, written for a spreadsheet."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path

from tfbook.classroom.errors import CourseError
from tfbook.classroom.marks.register import Register
from tfbook.classroom.marks.report_card import ReportCard
from tfbook.classroom.storage import write_whole
from tfbook.messages import gettext

LEADING = ["student", "status", "score", "max_score"]
"""The sheet is read back by these titles, so they are the same in every language."""


def number_text(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):g}"


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running it as a formula."""
    line = " ".join(text.split())
    return f"'{line}" if re.match(r"[=+@-](?!\d+([.,]\d+)?$)", line) else line


def write(
    path: Path, register: Register, cards: Mapping[str, ReportCard], worth: Mapping[str, float]
) -> None:
    """`cards` is by each record's id."""
    rows = {}
    for label, record in register.labelled().items():
        card = cards[record.id]
        totals = map(number_text, [card.total, sum(worth.values())])
        row = dict(zip(LEADING, [label, card.status, *totals], strict=True))
        row |= {name: number_text(points) for name, points in card.points.items()}
        row |= {name: text for name, text in record.remarks.items() if text}
        rows[record.student.key] = {name: _as_text(text) for name, text in row.items()}
    columns = list(
        dict.fromkeys([*LEADING, *worth, *(name for row in rows.values() for name in row)])
    )
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    writer.writerows(rows.values())
    try:
        write_whole(path, text.getvalue().encode("utf-8-sig"))  # by this mark Excel knows UTF-8
    except PermissionError as error:
        raise CourseError(
            gettext("Close {path}, and run this again. No marks are lost.", path=path)
        ) from error
    for key, row in rows.items():
        register.records[key].shown = row
        register.save(register.records[key])
    register.purge()
