"""`tfbook grade`: marks a class's submissions, and writes the sheet and the pages."""

import math
from pathlib import Path

from filelock import FileLock, Timeout

from tfbook.chapters import chapters
from tfbook.classroom import intake
from tfbook.classroom.checks.manifest import Manifest, assignments
from tfbook.classroom.course import Assignment
from tfbook.classroom.errors import CourseError
from tfbook.classroom.intake import roster, students
from tfbook.classroom.marks import attendance
from tfbook.classroom.marks.batch import Work, mark_all, usual_jobs
from tfbook.classroom.marks.marking import Marker
from tfbook.classroom.marks.register import Record, Register
from tfbook.classroom.marks.result import Result
from tfbook.classroom.marks.scores import Scores
from tfbook.classroom.reports import pages, sheet, terminal
from tfbook.classroom.reports.sheet_edits import apply_edits
from tfbook.classroom.running.supervisor import Supervisor
from tfbook.messages import gettext, ngettext


def _assignment_name(course: Path, asked: str) -> str:
    """An assignment may be called by its chapter, as it was for `tfbook assign`."""
    names = assignments(course)
    stems = [chapter.stem for chapter in chapters() if asked in chapter.spellings]
    if asked in names or not stems:
        return asked
    found = [name for name in names if Manifest.read(course, name).chapters == stems]
    return found[0] if len(found) == 1 else asked


def _marker(
    place: Assignment, manifest: Manifest, scores: Scores, seconds: float, memory: float
) -> Marker:
    own = Manifest.own_path(place.course, place.name).read_bytes().hex() if manifest.own else ""
    return Marker(
        course=place.course,
        exercises=[name for name in manifest.titles if name in scores.tests],
        tests=scores.tests,
        secrets=[manifest.seed, own],
        supervisor=Supervisor(seconds, memory, place.release.parent),
        chapters=manifest.chapters,
    )


def _enter(record: Record, result: Result, cells: list[intake.Cell], scores: Scores) -> None:
    """Earlier marks stand if the student's later files cannot be graded."""
    if result.failure and record.result and record.result.marks:
        record.result.others = [
            gettext("later files, which could not be graded ({reason})", reason=result.failure)
        ]
        return
    record.result = result
    if not result.failure:
        scores.enter(record, result, cells)


def _grade_class(marker: Marker, work: Work, jobs: int, register: Register, scores: Scores) -> None:
    print(
        ngettext(
            "Grading {count} submission, {jobs} at a time.",
            "Grading {count} submissions, {jobs} at a time.",
            len(work),
            jobs=jobs,
        )
    )
    max_score = sum(scores.worth.values())
    for done, (record, result, cells) in enumerate(mark_all(marker, work, jobs), 1):
        _enter(record, result, cells, scores)
        register.save(record)
        card = scores.report_card(record)
        heading, *notes = terminal.student_lines(record, card, max_score, was_run=bool(cells))
        for line in [f"[{done}/{len(work)}] {heading}", *notes]:
            terminal.print_safely(line)


def grade(
    *,
    assignment: str,
    submissions: Path,
    course: Path,
    roster_file: Path | None,
    encoding: str | None,
    seconds: float,
    memory: float,
    jobs: float | None,
) -> None:
    name = _assignment_name(course, assignment)
    manifest, place = Manifest.read(course, name), Assignment(course, name)
    if place.course.is_relative_to(submissions.resolve()):
        raise CourseError(
            gettext(
                "The course is inside {path}. Give a folder of submissions alone.", path=submissions
            )
        )
    try:
        lock = FileLock(place.checks / "grading.lock").acquire(blocking=False)
    except Timeout:
        raise CourseError(gettext("Another run is grading `{name}` now.", name=name)) from None

    with lock, place.gradebook() as gradebook, intake.opened(submissions, encoding) as files:
        if not files:
            raise CourseError(gettext("{path} has no files in it.", path=submissions))
        scores, register = Scores(place, gradebook), Register(place.checks)
        apply_edits(place.sheet, encoding, register, scores)
        entries = roster.load(place.checks, roster_file, encoding)
        owned = students.by_student(files, name, set(register.records))
        work = [(register.record_of(student), theirs) for student, theirs in owned.items()]
        for record, _ in work:
            record.handed_in = True
        notes = attendance.apply(entries, register) if entries else []

        marker = _marker(place, manifest, scores, seconds, memory)
        try:
            _grade_class(marker, work, math.ceil(jobs or usual_jobs()), register, scores)
        finally:
            marker.supervisor.stop.set()
            apply_edits(place.sheet, encoding, register, scores)  # it may have been edited since
            for record in register.records.values():
                if record.total is not None:
                    scores.set_total(record, record.total)
            cards = {record.id: scores.report_card(record) for record in register.records.values()}
            sheet.write(place.sheet, register, cards, scores.worth)
            pages.write(place, register, cards, scores.worth, manifest.titles)

    for note in notes:
        terminal.print_safely(note)
    print(terminal.tally(cards.values()))
    print(gettext("The grades are in {path}", path=place.sheet))
    print(gettext("Open {address}", address=(place.pages / "index.html").as_uri()))
