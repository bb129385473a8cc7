"""From a chapter to a handout, and from submissions to grades, in an nbgrader course.

The names here are for a teacher's own exercises, and for the test cells of a course.

`assign` and `grade` are the commands of `tfbook.cli`. Of the packages that they use, each imports
only those after it: `handouts`, `reports`, `marks`, `running`, `intake`, `checks`.
"""

from tfbook.classroom.checks.defining import exercise
from tfbook.classroom.checks.hidden_tests import require
from tfbook.exercises.rules import NO_LOOP, without

__all__ = ["NO_LOOP", "exercise", "require", "without"]
