"""The teacher's notebook, with solutions and hidden tests. nbgrader makes the handout from it."""

from collections.abc import Mapping
from typing import Any

from nbformat import NotebookNode, v4

from tfbook.classroom import samples
from tfbook.classroom.course import answer_id
from tfbook.classroom.manifest import FORMAT
from tfbook.exercises import prompts
from tfbook.exercises.exercise import Exercise
from tfbook.repository import Repository, install_cell, setup_cell


def points_text(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


def _cell(cell: NotebookNode, grade_id: str, **fields: Any) -> NotebookNode:
    usual = {"grade": False, "solution": False, "locked": True, "task": False, "schema_version": 3}
    cell.metadata.nbgrader = usual | {"grade_id": grade_id} | fields
    return cell


def _introduction(name: str, exercises: list[Exercise], total: float, own: list[str]) -> str:
    chapters = sorted({int(e.chapter[:2]) for e in exercises if e.name not in own})
    listed = f"chapter{'s' * (len(chapters) > 1)} {', '.join(map(str, chapters))}"
    reading = f" They go with {listed} of *TensorFlow, Visibly*." if chapters else ""
    return (
        f"# {name}\n\n"
        f"These exercises are worth {points_text(total)} in all.{reading}\n\n"
        "1. Run the cells above the first exercise.\n"
        "2. Finish each function, and **keep its name**. You may add cells and functions.\n"
        "3. Run the check under it, which says what is wrong, if anything. Your marks come from "
        "other inputs of the same kind.\n"
        "4. Hand in this notebook as an `.ipynb` file. On Colab and Binder, download it first."
    )


def notebook(
    name: str,
    exercises: list[Exercise],
    points: Mapping[str, float],
    own: list[str],
    repository: Repository | None,
) -> NotebookNode:
    introduction = _introduction(name, exercises, sum(points.values()), own)
    made = [_cell(v4.new_markdown_cell(introduction), "the-introduction")]
    if repository:
        made.append(_cell(v4.new_code_cell(install_cell(repository)), "the-install"))
    made.append(_cell(v4.new_code_cell(setup_cell(repository)), "the-set-up"))
    for number, exercise in enumerate(exercises, 1):
        key, worth = exercise.name, points[exercise.name]
        prompt = prompts.prompt(exercise, f"## {number}. {exercise.title} ({points_text(worth)})")
        head, body = exercise.head_and_body
        indent = body.lstrip("\n").removesuffix(body.lstrip())
        solution = f"{head}\n{indent}### BEGIN SOLUTION\n{body}\n{indent}### END SOLUTION"
        test = (
            f"{samples.self_check(exercise) if key in own else f'tfbook.check({key})'}\n"
            "### BEGIN HIDDEN TESTS\n"
            "import tfbook.classroom\n\n"
            f'tfbook.classroom.require("{name}", "{key}", {key})\n'
            "### END HIDDEN TESTS"
        )
        made += [
            _cell(v4.new_markdown_cell(prompt), f"{key}-prompt"),
            _cell(v4.new_code_cell(solution), answer_id(key), solution=True, locked=False),
            _cell(v4.new_code_cell(test), key, grade=True, points=worth),
        ]
    for number, cell in enumerate(made):
        cell.id = f"cell-{number}"
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "tfbook": {"format": FORMAT, "assignment": name},
    }
    whole: NotebookNode = v4.new_notebook(cells=made, metadata=metadata)
    return whole
