"""The teacher's notebook, with solutions and hidden tests. nbgrader makes the handout from it."""

from collections.abc import Mapping
from typing import Any

from nbformat import NotebookNode, v4

from tfbook.chapters import chapter
from tfbook.classroom.checks.manifest import FORMAT
from tfbook.classroom.course import answer_id
from tfbook.classroom.handouts import samples
from tfbook.exercises import prompts
from tfbook.exercises.exercise import Exercise
from tfbook.messages import gettext, ngettext
from tfbook.repository import Repository, install_cell, setup_cell


def points_text(points: float) -> str:
    return ngettext("{count:g} point", "{count:g} points", points)


def _cell(cell: NotebookNode, grade_id: str, **fields: Any) -> NotebookNode:
    usual = {"grade": False, "solution": False, "locked": True, "task": False, "schema_version": 3}
    cell.metadata.nbgrader = usual | {"grade_id": grade_id} | fields
    return cell


def _introduction(name: str, exercises: list[Exercise], total: float, own: list[str]) -> str:
    sentences = [
        ngettext(
            "These exercises are worth {count:g} point in all.",
            "These exercises are worth {count:g} points in all.",
            total,
        )
    ]
    numbers = sorted({chapter(e.chapter).number for e in exercises if e.name not in own})
    if numbers:
        sentences.append(
            ngettext(
                "They go with chapter {numbers} of *TensorFlow, Visibly*.",
                "They go with chapters {numbers} of *TensorFlow, Visibly*.",
                len(numbers),
                numbers=", ".join(map(str, numbers)),
            )
        )
    steps = [
        gettext("Run the cells above the first exercise."),
        gettext("Finish each function, and **keep its name**. You may add cells and functions."),
        gettext(
            "Run the check under it, which says what is wrong, if anything. Your marks come from "
            "other inputs of the same kind."
        ),
        gettext(
            "Hand in this notebook as an `.ipynb` file. On Colab and Binder, download it first."
        ),
    ]
    instructions = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    return f"# {name}\n\n{' '.join(sentences)}\n\n{instructions}"


def _prompt(exercise: Exercise, heading: str) -> str:
    """nbgrader empties the answer's cell, so code with a bug to find goes under the task."""
    prompt = prompts.prompt(exercise, heading)
    if not exercise.broken_code:
        return prompt
    request = gettext("Copy this code into the cell below, and fix it there.")
    return f"{prompt}\n\n{request}\n\n```python\n{exercise.broken_code}\n```"


def _solution(exercise: Exercise) -> str:
    head, body = exercise.head_and_body
    indent = body.lstrip("\n").removesuffix(body.lstrip())
    return f"{head}\n{indent}### BEGIN SOLUTION\n{body}\n{indent}### END SOLUTION"


def _test(assignment: str, exercise: Exercise, is_own: bool) -> str:
    """This is part of each result's digest, so a change to it has a course graded again."""
    self_check = samples.self_check(exercise) if is_own else f"tfbook.check({exercise.name})"
    return (
        f"{self_check}\n"
        "### BEGIN HIDDEN TESTS\n"
        "import tfbook.classroom\n\n"
        f'tfbook.classroom.require("{assignment}", "{exercise.name}", {exercise.name})\n'
        "### END HIDDEN TESTS"
    )


def notebook(
    name: str,
    exercises: list[Exercise],
    points: Mapping[str, float],
    own: list[str],
    repository: Repository | None,
) -> NotebookNode:
    introduction = _introduction(name, exercises, sum(points.values()), own)
    cells = [_cell(v4.new_markdown_cell(introduction), "the-introduction")]
    if repository:
        cells.append(_cell(v4.new_code_cell(install_cell(repository)), "the-install"))
    cells.append(_cell(v4.new_code_cell(setup_cell(repository)), "the-set-up"))
    for number, exercise in enumerate(exercises, 1):
        key, worth = exercise.name, points[exercise.name]
        heading = f"## {number}. {prompts.title(exercise)} ({points_text(worth)})"
        prompt, solution = _prompt(exercise, heading), _solution(exercise)
        test = _test(name, exercise, is_own=key in own)
        cells += [
            _cell(v4.new_markdown_cell(prompt), f"{key}-prompt"),
            _cell(v4.new_code_cell(solution), answer_id(key), solution=True, locked=False),
            _cell(v4.new_code_cell(test), key, grade=True, points=worth),
        ]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "tfbook": {"format": FORMAT, "assignment": name},
    }
    whole: NotebookNode = v4.new_notebook(cells=cells, metadata=metadata)
    return whole
