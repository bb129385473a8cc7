"""Brings the register into line with the roster."""

from collections import Counter

from tfbook.classroom.intake.roster import Entry, matches
from tfbook.classroom.marks.register import Register
from tfbook.messages import gettext, ngettext


def _name_those_present(entries: list[Entry], register: Register) -> tuple[set[Entry], list[str]]:
    """The entries that are accounted for, and a note on each submission that is in doubt."""
    present = [record for record in register.records.values() if record.handed_in]
    namesakes = Counter(record.name for record in present)
    accounted: set[Entry] = set()
    notes = []
    for record in present:
        found = matches(entries, record.student)
        record.listed_as = found[0].name if len(found) == 1 else ""
        accounted.update(found[: namesakes[record.name]])
        if not found:
            notes.append(
                gettext(
                    "{name} handed in work, and matches nobody on the roster.", name=record.name
                )
            )
        elif len(found) > 1:
            notes.append(
                ngettext(
                    "{name} could be {count} student on the roster.",
                    "{name} could be any of {count} students on the roster.",
                    len(found),
                    name=record.name,
                )
            )
    return accounted, notes


def apply(entries: list[Entry], register: Register) -> list[str]:
    """Names the records as the roster does, and adds those who have none. Returns notes."""
    accounted, notes = _name_those_present(entries, register)
    absent = [entry.student for entry in entries if entry not in accounted]
    absent_keys = {student.key for student in absent}
    for record in list(register.records.values()):
        if record.handed_in or record.student.key in absent_keys:
            continue
        if record.edited:
            notes.append(
                gettext(
                    "{name} is missing no more. The row that you edited is kept too.",
                    name=record.name,
                )
            )
        else:
            register.remove(record)
    for student in absent:
        if student.key not in register.records:
            register.record_of(student).handed_in = False
    return notes
