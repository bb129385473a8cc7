"""Which of a student's files is graded."""

from collections.abc import Collection
from typing import Any

from tfbook.classroom.errors import CannotGradeError, NotANotebookError
from tfbook.classroom.intake import statements
from tfbook.classroom.intake.files import File, with_zips_opened
from tfbook.classroom.intake.notebooks import cells_of
from tfbook.classroom.intake.students import upload_number
from tfbook.messages import gettext

MOST_REASONS = 3


def _count_attempted(file: File, exercises: Collection[str]) -> int:
    definitions = [
        (name, is_attempt)
        for cell in cells_of(file)
        if cell.is_code
        for name, is_attempt in statements.defined(cell.source).items()
        if name in exercises
    ]
    if not definitions:
        raise CannotGradeError(
            gettext("{file}: it has none of this assignment's functions", file=file.name)
        )
    return len({name for name, is_attempt in definitions if is_attempt})


def _rank(file: File, exercises: Collection[str]) -> tuple[Any, ...]:
    attempted, is_notebook = _count_attempted(file, exercises), not file.name.endswith(".py")
    return attempted, is_notebook, upload_number(file), file.saved, len(str(file)), str(file)


def best_file(files: list[File], exercises: Collection[str]) -> tuple[File, list[str]]:
    """The notebook with the most exercises attempted, and of those the latest.

    With it come the student's other notebooks, each with its fault if it has one.
    """
    ranked: list[tuple[tuple[Any, ...], File]] = []
    faults: list[CannotGradeError] = []
    for upload in files:
        try:
            contents = with_zips_opened(upload)
        except CannotGradeError as fault:
            faults.append(fault)
            continue
        for file in contents:
            try:
                ranked.append((_rank(file, exercises), file))
            except CannotGradeError as fault:
                faults.append(fault)
    if not ranked:
        reasons = "; ".join(map(str, faults[:MOST_REASONS]))
        raise CannotGradeError(reasons or gettext("their zip is empty"))
    ranked.sort(key=lambda entry: entry[0])
    *others, best = (file for _, file in ranked)
    unread = [fault for fault in faults if not isinstance(fault, NotANotebookError)]
    return best, [*map(str, others), *map(str, unread)]
