class CourseError(Exception):
    """Stops a command, with a message for the teacher."""


class CannotGradeError(Exception):
    """Stops the grading of one student, with the reason."""


class NotANotebookError(CannotGradeError):
    """The file is of another kind, such as a PDF."""
