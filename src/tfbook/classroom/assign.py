"""`tfbook assign`: writes an assignment into an nbgrader course."""

import hashlib
import json
import logging
import re
import secrets
from pathlib import Path

import nbformat
from nbgrader.api import MissingEntry
from nbgrader.converters import GenerateAssignment, NbGraderException

from tfbook.classroom import choosing, handout
from tfbook.classroom.checks import POINTS, own_exercises
from tfbook.classroom.course import CONFIG, Assignment
from tfbook.classroom.errors import CourseError
from tfbook.classroom.manifest import Manifest, write_whole
from tfbook.classroom.sheet import LEADING
from tfbook.exercises import catalog
from tfbook.exercises.exercise import Exercise
from tfbook.exercises.source import run_source
from tfbook.repository import from_address, of_this_copy


def _vetted(file: Path) -> list[Exercise]:
    """The teacher's exercises, once each has passed with its solution as the notebook shows it."""
    exercises = list(own_exercises(file).values())
    for exercise in exercises:
        if exercise.name in catalog() or exercise.name in LEADING:
            raise CourseError(f"The name `{exercise.name}` is taken. Give your function another.")
        try:
            verdict = exercise.judge(run_source(exercise.solution_code)[exercise.name])
        except Exception as error:
            cause = error.__cause__ or error
            raise CourseError(
                f"`{exercise.name}` fails on its own example or cases, each of which must be a "
                f"tuple of arguments. {type(cause).__name__}: {cause}"
            ) from error
        if not verdict:
            raise CourseError(
                f"The solution of `{exercise.name}` does not pass. It may use only `tf` and `np`, "
                f"and must give the same result every time.\n{verdict!r}"
            )
    return exercises


def _digest(file: Path) -> str:
    """Of what a person can edit. Opening and running a notebook leaves it the same."""
    content = file.read_bytes()
    if file.suffix == ".ipynb":
        try:
            cells = json.loads(content)["cells"]
            parts = [("".join(c["source"]), c["metadata"].get("nbgrader")) for c in cells]
            content = json.dumps(parts, sort_keys=True).encode()
        except (ValueError, LookupError, TypeError):
            pass  # no notebook any more, and so edited
    return hashlib.sha256(content).hexdigest()


def _refuse_to_lose(assignment: Assignment, files: list[Path], before: Manifest | None) -> None:
    written = before.written.values() if before else []
    if edited := [str(file) for file in files if file.exists() and _digest(file) not in written]:
        raise CourseError(
            f"You have edited {' and '.join(edited)}. Pass --force to overwrite, or choose another "
            f"--name. To hand out your edited source, run in the course's folder: "
            f"nbgrader generate_assignment {assignment.name} --force"
        )


def _refuse_to_change_what_is_graded(assignment: Assignment, names: set[str]) -> None:
    with assignment.gradebook() as gradebook:
        try:
            graded = gradebook.find_notebook(assignment.name, assignment.name)
        except MissingEntry:
            return
        if graded.submissions and names != {cell.name for cell in graded.grade_cells}:
            raise CourseError(
                f"`{assignment.name}` has been graded, so its exercises cannot change. Choose "
                "another --name."
            )


def _release(assignment: Assignment) -> None:
    assignment.directory.notebook_id = assignment.name  # so that no other file there is removed
    log = logging.getLogger("tfbook.nbgrader")
    log.setLevel(logging.ERROR)
    try:
        GenerateAssignment(
            assignment.directory, config=assignment.config, force=True, log=log
        ).start()
    except NbGraderException as error:
        raise CourseError(f"nbgrader could not make the handout. {error}") from error


def assign(
    *,
    course: Path,
    chapters: list[str],
    exercises: list[str],
    difficulty: list[str],
    own: Path | None,
    name: str | None,
    points: float | None,
    repository: str | None,
    force: bool,
) -> None:
    if not (chapters or exercises or own):
        raise CourseError("Name a chapter, as in `tfbook assign padding`, or --exercises or --own.")
    from_book = choosing.chosen(chapters, exercises, difficulty)
    mine = _vetted(own) if own else []
    stems = list(dict.fromkeys(exercise.chapter for exercise in from_book))
    name = name or "-".join(stem[3:] for stem in stems) or (own.stem if own else "")
    if not re.fullmatch(r"\w[\w-]{0,79}", name):
        raise CourseError(f"Give a --name of up to 80 letters, digits, - and _, not `{name}`.")
    try:
        found = from_address(repository) if repository else of_this_copy()
    except ValueError as error:
        raise CourseError(str(error)) from error
    worth = {e.name: points or POINTS[e.difficulty] for e in [*from_book, *mine]}
    own_names = [exercise.name for exercise in mine]
    notebook = handout.notebook(name, [*from_book, *mine], worth, own_names, found)

    course.mkdir(parents=True, exist_ok=True)
    assignment, own_copy = Assignment(course, name), Manifest.own_path(course, name)
    before = Manifest.read(course, name) if Manifest.path(course, name).exists() else None
    files = [assignment.source, assignment.release, *([own_copy] if own else [])]
    if not force:
        _refuse_to_lose(assignment, files, before)
    _refuse_to_change_what_is_graded(assignment, set(worth))

    if not (course / CONFIG).exists():
        write_whole(course / CONFIG, b"c = get_config()  # nbgrader's usual folders are used\n")
    if own:
        write_whole(own_copy, own.read_bytes())
    write_whole(assignment.source, nbformat.writes(notebook).encode() + b"\n")
    _release(assignment)
    Manifest(
        seed=before.seed if before else 1 + secrets.randbits(31),
        titles={exercise.name: exercise.title for exercise in [*from_book, *mine]},
        chapters=stems,
        own=own_names,
        written={file.parent.parent.name: _digest(file) for file in files},
    ).write(course, name)

    for key, value in worth.items():
        print(f"  {key}: {handout.points_text(value)}")
    print(f"Hand out {assignment.release}\nThe solutions are in {assignment.source}")
    if not found:
        print("On Colab, students must install tfbook first. With --repository, the handout does.")
    print(f"Then: tfbook grade {name} SUBMISSIONS --course {course}")
