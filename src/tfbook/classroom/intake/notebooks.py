"""The cells of a notebook, however it was saved."""

import json
import re
from dataclasses import dataclass
from typing import Any

from tfbook.classroom.checks.manifest import FORMAT
from tfbook.classroom.errors import CannotGradeError, NotANotebookError
from tfbook.classroom.intake.files import File
from tfbook.messages import gettext


@dataclass(frozen=True)
class Cell:
    source: str
    is_code: bool = True
    grade_id: str = ""


def _cell(stored: dict[str, Any]) -> Cell:
    grading = (stored.get("metadata") or {}).get("nbgrader") or {}
    source = "".join(stored.get("source") or "").encode(errors="replace").decode()
    return Cell(source, stored.get("cell_type") == "code", str(grading.get("grade_id", "")))


def cells_of(file: File) -> list[Cell]:
    """A notebook that was exported as Python is one cell."""
    name = file.name.lower()
    if name.endswith(".py"):
        return [Cell(file.read().decode("utf-8-sig", errors="replace"))]
    if not re.search(r"\.ipynb(\.txt|\.json)?$|\.json$|^[^.]*$", name):
        raise NotANotebookError(gettext("{file}: it is not a notebook", file=file.name))
    try:
        notebook = json.loads(file.read())
        version = (notebook.get("metadata") or {}).get("tfbook", {}).get("format", FORMAT)
        if version > FORMAT:
            raise CannotGradeError(
                gettext(
                    "{file}: its handout has format {format}, so update tfbook",
                    file=file.name,
                    format=version,
                )
            )
        return [_cell(cell) for cell in notebook["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise CannotGradeError(
            gettext("{file}: it is empty, cut short or not a notebook", file=file.name)
        ) from error
