"""What grading one student found, as a course stores it."""

from dataclasses import dataclass, field


@dataclass
class Result:
    file: str = ""
    others: list[str] = field(default_factory=list)
    """The student's other notebooks."""
    digest: str = ""
    """Of all that the marks depend on."""
    marks: dict[str, dict[str, str]] = field(default_factory=dict)
    """Each test's `status`, `diagnosis` and `details`."""
    notes: list[str] = field(default_factory=list)
    failure: str = ""
    """Why it could not be graded."""
