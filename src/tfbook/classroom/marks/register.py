"""An assignment's students and their results, kept between runs in `checks/NAME/students/`."""

import re
from collections import Counter
from dataclasses import asdict, dataclass, field
from itertools import chain, count
from pathlib import Path

from tfbook.classroom.intake.students import Student
from tfbook.classroom.marks.result import Result
from tfbook.classroom.storage import read_json, write_json


@dataclass
class Record:
    id: str
    """Their name as it can stand in a path, in nbgrader's gradebook and in its export."""
    name: str
    number: str = ""
    handed_in: bool = True
    listed_as: str = ""
    """Their name on the roster."""
    result: Result | None = None
    total: float | None = None
    """A score that the teacher wrote in place of the sum."""
    remarks: dict[str, str] = field(default_factory=dict)
    """What the teacher wrote in columns of their own."""
    edited: bool = False
    """Whether the teacher has changed their row."""
    shown: dict[str, str] = field(default_factory=dict)
    """Their row of the sheet as last written, to tell what the teacher has changed."""

    @property
    def student(self) -> Student:
        return Student(self.name, self.number)


class Register:
    def __init__(self, checks: Path) -> None:
        self._folder = checks / "students"
        self.records: dict[str, Record] = {}
        self.removed: list[Record] = []
        for path in sorted(self._folder.glob("*.json")):
            stored = read_json(path)
            if stored["result"]:
                stored["result"] = Result(**stored["result"])
            record = Record(**stored)
            self.records[record.student.key] = record
        self._ids = {record.id.casefold() for record in self.records.values()}

    def record_of(self, student: Student) -> Record:
        if student.key not in self.records:
            stem = re.sub(r"[^\w-]+", "_", student.name).strip("_-")[:50] or "student"
            options = chain([stem], (f"{stem}_{n}" for n in count(2)))
            unused = next(option for option in options if option.casefold() not in self._ids)
            self._ids.add(unused.casefold())
            self.records[student.key] = Record(unused, student.name, student.number)
        return self.records[student.key]

    def save(self, record: Record) -> None:
        write_json(self._folder / f"{record.id}.json", asdict(record))

    def remove(self, record: Record) -> None:
        """Its file stays until `purge`, since the sheet has its row until that is written anew."""
        self.removed.append(self.records.pop(record.student.key))

    def purge(self) -> None:
        while self.removed:
            (self._folder / f"{self.removed.pop().id}.json").unlink(missing_ok=True)

    def labelled(self) -> dict[str, Record]:
        """By the name to show, in its order. Namesakes get their number too."""
        names = [(r.listed_as or r.name, r) for r in self.records.values()]
        uses = Counter(name.casefold() for name, _ in names)
        labels = {
            name if uses[name.casefold()] == 1 else f"{name} ({r.number or r.id})": r
            for name, r in names
        }
        return dict(sorted(labels.items(), key=lambda entry: entry[0].casefold()))
