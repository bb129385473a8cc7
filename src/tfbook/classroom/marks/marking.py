"""Grades a student's files, and runs them only if the last result no longer stands."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tfbook.classroom.errors import CannotGradeError
from tfbook.classroom.intake.files import File
from tfbook.classroom.intake.notebooks import Cell, cells_of
from tfbook.classroom.intake.selection import best_file
from tfbook.classroom.marks.result import Result
from tfbook.classroom.running.supervisor import Supervisor
from tfbook.messages import gettext

# Part of every stored digest. It is not the package's version, so that marks already given stand
# when a later release judges more strictly.
_DIGEST_LABEL = "0.1.0"


def _digest(basis: list[Any]) -> str:
    return hashlib.sha256(json.dumps(basis).encode()).hexdigest()


@dataclass
class Marker:
    course: Path
    exercises: list[str]
    tests: dict[str, str]
    secrets: list[Any]
    """What else of the teacher's the marks depend on."""
    supervisor: Supervisor
    chapters: list[str] = field(default_factory=list)
    """Those of the exercises, for a worker to import before it runs the student's code."""

    def _job(self, cells: list[Cell]) -> dict[str, Any]:
        return {
            "course": str(self.course),
            "chapters": self.chapters,
            "cells": [(n, cell.source) for n, cell in enumerate(cells, 1) if cell.is_code],
            "exercises": self.exercises,
            "tests": self.tests,
        }

    def mark(self, files: list[File], before: Result | None) -> tuple[Result, list[Cell]]:
        """With the cells that were graded, which are none if the marks are those from before."""
        result = Result()
        try:
            file, result.others = best_file(files, self.exercises)
            result.file = str(file)
            cells = cells_of(file)
            basis = [[cell.source for cell in cells], self.tests, self.secrets, _DIGEST_LABEL]
            limits = [self.supervisor.seconds, self.supervisor.megabytes]
            without_limits, with_limits = _digest(basis), _digest([basis, limits])
            if before and before.digest in (without_limits, with_limits):
                return replace(before, file=result.file, others=result.others), []
            result.marks, result.notes = self.supervisor.marks(self._job(cells))
            # New limits can matter only to work that met the old ones.
            stopped = any(mark["status"] == "stopped" for mark in result.marks.values())
            result.digest = with_limits if stopped or result.notes else without_limits
            return result, cells
        except CannotGradeError as error:
            result.failure = str(error)
        except Exception as error:  # one student never stops the batch
            cause = f"{type(error).__name__}: {error}"
            result.failure = gettext("the grader met an error ({error})", error=cause)
        return result, []
