"""The class list, and which submission is whose."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from tfbook.classroom.errors import CourseError
from tfbook.classroom.intake.students import Student
from tfbook.classroom.intake.tables import read_table
from tfbook.classroom.storage import read_json, write_json
from tfbook.messages import gettext

_TITLES = {
    "name": "student students name names fullname studentname",
    "first": "firstname first givenname forename",
    "last": "lastname last surname familyname",
    "id": "id studentid idnumber studentnumber identifier sisuserid",
    "login": "username login loginid sisloginid email emailaddress",
}


def _plain(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    unmarked = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return "".join(c for c in unmarked if unicodedata.category(c)[0] in "LNM")


def _kind(title: str) -> str:
    return next((kind for kind, words in _TITLES.items() if _plain(title) in words.split()), "")


@dataclass(frozen=True)
class Entry:
    name: str
    ids: tuple[str, ...]
    spellings: frozenset[str]

    @property
    def student(self) -> Student:
        return Student(self.name, self.ids[0] if self.ids else "")


def _entry(cells: list[tuple[str, str]]) -> Entry:
    def values(*kinds: str) -> list[str]:
        return [text for wanted in kinds for kind, text in cells if kind == wanted and text]

    whole, parts = values("name"), values("first", "last")
    # Beside a first name, a column called "name" is the surname.
    name = " ".join(parts + whole if len(parts) == 1 else parts or whole[:1])
    words = re.split(r"[\s,]+", name)
    turns = ["".join(words[i:] + words[:i]) for i in range(len(words))]  # surname first, or last
    others = [*whole, *values("id", "login"), *(text.split("@")[0] for text in values("login"))]
    spellings = frozenset(filter(None, map(_plain, [*turns, *others])))
    if not name:
        name = next(iter(values("login", "id")), "")
    return Entry(name, tuple(values("id", "login")), spellings)


def _read(path: Path, encoding: str | None) -> list[Entry]:
    if not path.is_file():
        raise CourseError(gettext("There is no roster {path}.", path=path))
    header, rows = read_table(path, encoding, lambda title: bool(_kind(title)))
    if not header and any(len([cell for cell in row if cell]) > 1 for row in rows):
        raise CourseError(
            gettext(
                "{path} has no column that says who each student is. Head one of them `student`, "
                "or two of them `first name` and `last name`.",
                path=path,
            )
        )
    if len(header) < 2:
        header, rows = ["student"], [[", ".join(filter(None, row))] for row in rows]
    entries = [
        _entry(list(zip(map(_kind, header), row, strict=False))) for row in rows if row != header
    ]
    # Canvas's export of the gradebook has two rows that are nobody's.
    nobody = ("", "pointspossible", "studenttest")
    if not (entries := [e for e in dict.fromkeys(entries) if _plain(e.name) not in nobody]):
        raise CourseError(gettext("{path} lists no students.", path=path))
    return entries


def load(checks: Path, file: Path | None, encoding: str | None) -> list[Entry]:
    """The roster in `file`, which is kept for later runs, or else the last one given."""
    stored = checks / "roster.json"
    if file:
        write_json(stored, [[e.name, e.ids, sorted(e.spellings)] for e in _read(file, encoding)])
    rows = read_json(stored) if stored.exists() else []
    return [Entry(name, tuple(ids), frozenset(spellings)) for name, ids, spellings in rows]


def matches(entries: list[Entry], student: Student) -> list[Entry]:
    """Those on the roster whom a submission could be from."""
    name = _plain(student.name)
    named = [entry for entry in entries if name in entry.spellings]
    numbered = [entry for entry in named or entries if student.number in entry.ids]
    # Moodle's numbers are its own, so one that is small may equal an id by chance.
    if numbered and (named or len(student.number) > 3):
        return numbered
    return named
