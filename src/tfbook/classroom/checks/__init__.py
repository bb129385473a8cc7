"""The teacher's copy of the checks, which a course keeps in `checks/NAME/`."""

from tfbook.classroom.checks.defining import POINTS, Function, exercise
from tfbook.classroom.checks.hidden_tests import NotPassedError, require
from tfbook.classroom.checks.loading import own_exercises

__all__ = ["POINTS", "Function", "NotPassedError", "exercise", "own_exercises", "require"]
