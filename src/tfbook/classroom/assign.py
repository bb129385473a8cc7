"""`tfbook assign`: writes an assignment into an nbgrader course."""

import re
import secrets
from pathlib import Path

import nbformat

from tfbook.chapters import chapter
from tfbook.classroom.checks.defining import POINTS
from tfbook.classroom.checks.manifest import Manifest
from tfbook.classroom.course import CONFIG, Assignment
from tfbook.classroom.errors import CourseError
from tfbook.classroom.handouts import choosing, overwriting, source
from tfbook.classroom.handouts.release import release
from tfbook.classroom.handouts.vetting import vetted
from tfbook.classroom.storage import write_whole
from tfbook.messages import gettext
from tfbook.repository import Repository, from_address, of_this_copy


def _usual_name(stems: list[str], own: Path | None) -> str:
    if own and not stems:
        return own.stem
    return "-".join(chapter(stem).id for stem in stems)


def _repository(address: str | None) -> Repository | None:
    try:
        return from_address(address) if address else of_this_copy()
    except ValueError as error:
        raise CourseError(str(error)) from error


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
        raise CourseError(
            gettext("Name a chapter, as in `tfbook assign padding`, or --exercises or --own.")
        )
    from_book = choosing.chosen(chapters, exercises, difficulty)
    from_teacher = vetted(own) if own else []
    chosen = [*from_book, *from_teacher]
    stems = list(dict.fromkeys(exercise.chapter for exercise in from_book))
    name = name or _usual_name(stems, own)
    if not re.fullmatch(r"\w[\w-]{0,79}", name):
        raise CourseError(
            gettext("Give a --name of up to 80 letters, digits, - and _, not `{name}`.", name=name)
        )
    origin = _repository(repository)
    worth = {exercise.name: points or POINTS[exercise.difficulty] for exercise in chosen}
    own_names = [exercise.name for exercise in from_teacher]
    notebook = source.notebook(name, chosen, worth, own_names, origin)

    course.mkdir(parents=True, exist_ok=True)
    assignment, own_copy = Assignment(course, name), Manifest.own_path(course, name)
    before = Manifest.read(course, name) if Manifest.path(course, name).exists() else None
    files = [assignment.source, assignment.release]
    if own:
        files.append(own_copy)
    if not force:
        overwriting.refuse_to_lose_edits(assignment, files, before)
    overwriting.refuse_to_change_what_is_graded(assignment, set(worth))

    if not (course / CONFIG).exists():
        comment = gettext("nbgrader's usual folders are used")
        write_whole(course / CONFIG, f"c = get_config()  # {comment}\n".encode())
    if own:
        write_whole(own_copy, own.read_bytes())
    write_whole(assignment.source, nbformat.writes(notebook).encode() + b"\n")
    release(assignment)
    Manifest(
        seed=before.seed if before else 1 + secrets.randbits(31),
        titles={exercise.name: exercise.title for exercise in chosen},
        chapters=stems,
        own=own_names,
        written={file.parent.parent.name: overwriting.digest(file) for file in files},
    ).write(course, name)

    for key, value in worth.items():
        print(f"  {key}: {source.points_text(value)}")
    print(gettext("Hand out {path}", path=assignment.release))
    print(gettext("The solutions are in {path}", path=assignment.source))
    if not origin:
        print(
            gettext(
                "On Colab, students must install tfbook first. With --repository, the handout does."
            )
        )
    print(
        gettext("Then: tfbook grade {name} SUBMISSIONS --course {course}", name=name, course=course)
    )
