"""The notebook cells of a chapter's exercises, derived from their one definition."""

from nbformat import NotebookNode, v4

from tfbook import chapters
from tfbook.exercises import catalog
from tfbook.exercises.prompts import prompt, title
from tfbook.messages import gettext, translatable

_TAGS = {"prompt", "exercise"}
_HEADINGS = {
    "warm-up": translatable("Exercise {number}: {title} (warm-up)"),
    "core": translatable("Exercise {number}: {title} (core)"),
    "hard": translatable("Exercise {number}: {title} (hard)"),
}


def cells_of(chapter_name: str) -> list[NotebookNode]:
    """Their ids come from the functions' names, so they outlast a new title or a new order."""
    chapter = chapters.chapter(chapter_name)
    cells = []
    exercises = [exercise for exercise in catalog().values() if exercise.chapter == chapter.stem]
    for number, exercise in enumerate(exercises, 1):
        heading = gettext(
            _HEADINGS[exercise.difficulty],
            number=f"{chapter.number}.{number}",
            title=title(exercise),
        )
        # The site folds these under the exercise, and is built without importing TensorFlow.
        folded = {"hints": list(exercise.hints), "solution": exercise.solution}
        cells += [
            v4.new_markdown_cell(
                prompt(exercise, f"### {heading}"),
                id=f"exercise-{exercise.name}",
                metadata={"tags": ["prompt"]},
            ),
            v4.new_code_cell(
                f"{exercise.stub}\n\n\ntfbook.check({exercise.name})",
                id=f"answer-{exercise.name}",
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
