"""Has nbgrader make the handout from the teacher's notebook."""

import copy
import logging

from nbgrader.converters import GenerateAssignment, NbGraderException

from tfbook.classroom.course import Assignment
from tfbook.classroom.errors import CourseError
from tfbook.messages import gettext


def release(assignment: Assignment) -> None:
    assignment.directory.notebook_id = assignment.name  # so that no other file there is removed
    log = logging.getLogger("tfbook.nbgrader")
    log.setLevel(logging.ERROR)
    comment = gettext("YOUR CODE HERE")
    config = copy.deepcopy(assignment.config)
    if "code_stub" not in config.ClearSolutions:
        config.ClearSolutions.code_stub = {"python": f"# {comment}\nraise NotImplementedError()"}
    try:
        GenerateAssignment(assignment.directory, config=config, force=True, log=log).start()
    except NbGraderException as error:
        raise CourseError(
            gettext("nbgrader could not make the handout. {error}", error=error)
        ) from error
