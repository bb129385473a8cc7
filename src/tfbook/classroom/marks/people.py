"""A course's students, each with one identity across its weeks and their layouts."""

import re
import uuid
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from itertools import chain, count
from pathlib import Path

from tfbook.classroom.errors import CourseError
from tfbook.classroom.intake import roster
from tfbook.classroom.intake.roster import Entry, plain
from tfbook.classroom.intake.students import Student
from tfbook.classroom.storage import read_json, write_json
from tfbook.messages import gettext


def unused_id(name: str, taken: set[str]) -> str:
    """A name as it can stand in a path and in nbgrader's gradebook. `taken` is in lower case."""
    stem = re.sub(r"[^\w-]+", "_", name).strip("_-")[:50] or "student"
    options = chain([stem], (f"{stem}_{n}" for n in count(2)))
    return next(option for option in options if option.casefold() not in taken)


@dataclass
class Account:
    """How a download has called someone."""

    name: str
    number: str = ""
    layout: str = ""
    email: str = ""
    assignment: str = ""
    """For Moodle, which numbers the class anew for each."""

    @classmethod
    def of(cls, student: Student, assignment: str) -> "Account":
        scope = assignment if student.layout == "moodle" else ""
        return cls(student.name, student.number, student.layout, student.email, scope)

    @property
    def student(self) -> Student:
        return Student(self.name, self.number, self.layout, self.email)

    @property
    def key(self) -> tuple[str, ...]:
        if self.layout == "moodle" or not self.number:
            return self.layout, self.number, self.name.casefold()
        return self.layout, self.number.casefold()

    def excludes(self, other: "Account") -> bool:
        """Whether one system has given them two numbers, so that they are two people."""
        same_system = (self.layout, self.assignment) == (other.layout, other.assignment)
        numbers = {roster.comparable_id(each.number) for each in (self, other)} - {""}
        return same_system and len(numbers) == 2


@dataclass(eq=False)
class Person:
    name: str
    key: str = field(default_factory=lambda: uuid.uuid4().hex[:12])
    id: str = ""
    """In nbgrader's gradebook and in paths. They get it with their first work or mark."""
    listed: bool = False
    """Whether they are on the roster now."""
    ids: list[str] = field(default_factory=list)
    email: str = ""
    section: str = ""
    spellings: list[str] = field(default_factory=list)
    accounts: list[Account] = field(default_factory=list)
    former_keys: list[str] = field(default_factory=list)
    """Of those who turned out to be this person."""

    @property
    def entry(self) -> Entry:
        return Entry(self.name, tuple(self.ids), frozenset(self.spellings))

    @property
    def keys(self) -> list[str]:
        return [self.key, *self.former_keys]

    @property
    def number(self) -> str:
        """Theirs on the roster, or else in a download."""
        lasting = [account.number for account in self.accounts if not account.assignment]
        ids = [id for id in self.ids if not roster.is_participant(id)]
        return next(filter(None, [*ids, *lasting]), "")

    @property
    def known_ids(self) -> list[str]:
        """Those that mean the same outside the system that gave them."""
        lasting = [each for each in self.accounts if each.layout in ("blackboard", "gradescope")]
        return [*self.ids, *filter(None, (text for a in lasting for text in (a.number, a.email)))]

    def admits(self, accounts: Iterable[Account]) -> bool:
        return not any(ours.excludes(other) for other in accounts for ours in self.accounts)


class People:
    def __init__(self, course: Path | None) -> None:
        """With no course, nothing is stored."""
        self._path = course / "checks" / "people.json" if course else None
        self.all: list[Person] = []
        self._index: dict[str, Person] = {}
        self.is_rearranged = False
        """Whether the roster or an identity has changed, which concerns every assignment."""
        if self._path and self._path.exists():
            for stored in read_json(self._path)["people"]:
                accounts = [Account(**account) for account in stored.pop("accounts")]
                self.all.append(Person(**stored, accounts=accounts))
        elif course:
            self.is_rearranged = True
            for checks in sorted(course.glob("checks/*/")):  # format 1 had a roster for each
                self.enrol(roster.load(checks, None, None), keep_others=True)

    def save(self) -> None:
        if self._path:
            write_json(self._path, {"format": 2, "people": list(map(asdict, self.all))})

    @property
    def listed(self) -> list[Person]:
        return [person for person in self.all if person.listed]

    def by_key(self) -> dict[str, Person]:
        return {key: person for person in self.all for key in person.keys}

    def get(self, key: str) -> Person:
        if key not in self._index:
            self._index = self.by_key()
        return self._index[key]

    def give_id(self, person: Person, name: str) -> None:
        if not person.id:
            person.id = unused_id(name, {other.id.casefold() for other in self.all})

    def merge(self, kept: Person, other: Person) -> None:
        kept.id, kept.email = kept.id or other.id, kept.email or other.email
        kept.section, kept.listed = kept.section or other.section, kept.listed or other.listed
        kept.ids = list(dict.fromkeys(kept.ids + other.ids))
        kept.spellings = sorted({*kept.spellings, *other.spellings})
        kept.accounts += other.accounts
        kept.former_keys += other.keys
        self.all.remove(other)
        self._index = {}
        self.is_rearranged = True

    def _enrolled_as(self, entry: Entry, is_only_of_name: bool, free: list[Person]) -> list[Person]:
        """Those of an earlier roster whom this row could be."""
        ids = {roster.comparable_id(id) for id in entry.ids}
        by_id = [p for p in free if not ids.isdisjoint(map(roster.comparable_id, p.ids))]
        by_name = [person for person in free if plain(entry.name) in person.spellings]
        if by_id:  # numbers may be only those of the rows, and so pass from one person to another
            is_sure = entry.email or any(len(id) > 3 for id in ids)
            return [p for p in by_id if p in by_name] or (by_id if is_sure else [])
        return by_name if is_only_of_name else []

    def enrol(self, entries: list[Entry], keep_others: bool = False) -> None:
        """Those whom the roster no longer has keep their marks."""
        free = [person for person in self.all if person.listed or person.ids]
        for person in self.all:
            person.listed = person.listed and keep_others
        names = Counter(plain(entry.name) for entry in entries)
        for entry in entries:
            found = self._enrolled_as(entry, names[plain(entry.name)] == 1, free)
            if len(found) == 1:
                person = found[0]
                free.remove(person)
            else:
                person = Person(entry.name)
                self.all.append(person)
            person.name, person.listed = entry.name, True
            person.ids = list(dict.fromkeys([*person.ids, *entry.ids]))
            person.spellings = sorted({*person.spellings, *entry.spellings})
            person.email, person.section = (
                entry.email or person.email,
                entry.section or person.section,
            )
        self._find_the_unlisted_on_the_roster()
        self.is_rearranged = True

    def _find_the_unlisted_on_the_roster(self) -> None:
        unlisted = [person for person in self.all if not person.listed]
        accounts = [account for person in unlisted for account in person.accounts]
        for person in unlisted:
            found = {
                match.key: match
                for account in person.accounts
                for match in self.candidates(account, self.listed, _has_namesake(account, accounts))
                if match.admits(person.accounts)
            }
            if len(found) == 1:
                self.merge(found.popitem()[1], person)

    def candidates(self, account: Account, among: list[Person], by_id: bool) -> list[Person]:
        """Whom an account could belong to. With `by_id`, a name is not enough."""
        found = roster.matching(among, account.student)
        numbered = [p for p in found if roster.has_id(p.ids, account.student)]
        return [p for p in (numbered if by_id else found) if p.admits([account])]

    def _stranger(self, account: Account, download: list[Account]) -> Person | None:
        """Someone off the roster, whose name another layout has spelt otherwise."""
        spellings = roster.spellings_of(account.name)
        beside = {other.key for other in download if other.layout == account.layout}
        found = [
            person
            for person in self.all
            if not person.listed
            and (
                not spellings.isdisjoint(person.spellings)
                or roster.has_id(person.known_ids, account.student)
            )
            and person.admits([account])
            and beside.isdisjoint(theirs.key for theirs in person.accounts)
        ]
        return found[0] if len(found) == 1 else None

    def identify(
        self, students: list[Student], assignment: str, ids: list[str] | None = None
    ) -> list[Person]:
        """Who each student of one download is. One who is in doubt is taken to be someone new.

        `ids` are those that they have in the gradebook already.
        """
        download = [Account.of(student, assignment) for student in students]
        owners = {account.key: person for person in self.all for account in person.accounts}
        listed = self.listed
        for account, id in zip(download, ids or [each.name for each in download], strict=True):
            person = owners.get(account.key)
            if not person:
                has_namesake = _has_namesake(account, download)
                found = self.candidates(account, listed, has_namesake)
                if len(found) == 1:
                    person = found[0]
                elif not (found or has_namesake):
                    person = self._stranger(account, download)
            if not person:
                person = Person(account.name, spellings=sorted(roster.spellings_of(account.name)))
                self.all.append(person)
            if account not in person.accounts:
                person.accounts.append(account)
            person.email = person.email or account.email
            self.give_id(person, id)
            owners[account.key] = person
        return [owners[account.key] for account in download]

    def find(self, text: str) -> Person:
        """The one whom a teacher means by a name, an id, an address, or "name (number)"."""
        labelled = re.fullmatch(r"(.+) \((.+)\)", text.strip())
        wanted = roster.comparable_id(labelled[2] if labelled else text)

        def ids(person: Person) -> set[str]:
            numbers = [account.number for account in person.accounts]
            return set(map(roster.comparable_id, [person.email, *person.ids, *numbers])) - {""}

        found = (
            [person for person in self.all if wanted in ids(person)]
            or [person for person in self.all if person.name.casefold() == wanted]
            or [person for person in self.all if plain(text) in person.spellings]
            or [person for person in self.all if person.id.casefold() == wanted]
        )
        if len(found) == 1:
            return found[0]
        if not found:
            raise CourseError(
                gettext("The course has no student `{name}`. --roster adds students.", name=text)
            )
        choices = ", ".join(
            p.number or next((a.number for a in p.accounts if a.number), p.id) for p in found
        )
        raise CourseError(
            gettext("`{name}` could be several students. Say which: {ids}.", name=text, ids=choices)
        )


def _has_namesake(account: Account, others: list[Account]) -> bool:
    return any(other.name == account.name and account.excludes(other) for other in others)
