"""The notebook cells of a chapter's exercises, derived from their one definition."""

from nbformat import NotebookNode, v4

from tfbook.exercises import catalog
from tfbook.exercises.prompts import prompt

_TAGS = {"prompt", "exercise"}


def cells_of(chapter: str) -> list[NotebookNode]:
    cells = []
    exercises = [exercise for exercise in catalog().values() if exercise.chapter == chapter]
    for number, exercise in enumerate(exercises, 1):
        label = f"Exercise {int(chapter[:2])}.{number}"
        heading = f"### {label}: {exercise.title} ({exercise.difficulty})"
        # The site folds these under the exercise, and is built without importing TensorFlow.
        folded = {"hints": list(exercise.hints), "solution": exercise.solution}
        cells += [
            v4.new_markdown_cell(prompt(exercise, heading), metadata={"tags": ["prompt"]}),
            v4.new_code_cell(
                f"{exercise.stub}\n\n\ntfbook.check({exercise.name})",
                metadata={"tags": ["exercise"], "tfbook": folded},
            ),
        ]
    return cells


def with_exercises(cells: list[NotebookNode], chapter: str) -> list[NotebookNode]:
    """The cells, with those tagged `prompt` or `exercise` replaced by the chapter's exercises."""
    derived = [not _TAGS.isdisjoint(cell.metadata.get("tags", [])) for cell in cells]
    if not any(derived):
        return cells
    at = derived.index(True)
    after = [cell for cell, old in zip(cells[at:], derived[at:], strict=True) if not old]
    return [*cells[:at], *cells_of(chapter), *after]
