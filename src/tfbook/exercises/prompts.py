"""An exercise's task as Markdown, for its chapter and for a handout."""

from tfbook.exercises.exercise import Exercise
from tfbook.exercises.observers import called
from tfbook.exercises.snapshots import OBSERVED, TENSOR, snapshot
from tfbook.randomness import own_randomness


def _example(exercise: Exercise) -> str:
    """The example call and what the reference makes of it, where that can be written down."""
    if exercise.properties:
        return ""
    with own_randomness():
        result = snapshot(called(exercise.reference, *exercise.example_arguments()))
    if result.array is None and result.parts is None:
        return ""
    call, answer = f"{exercise.name}({exercise.example})", str(result)
    if result.kind == TENSOR and result.array and result.array.values.ndim > 2:
        answer = " ".join(answer.split())
        answer = (
            f"shape {result.array.shape}: {answer}"
            if len(answer) < 70
            else f"shape {result.array.shape}"
        )
    if result.kind == OBSERVED and result.parts:
        answer = "\n".join(f"{name}: {part}" for name, part in result.parts.items())
        answer = exercise.with_names(answer).replace("`", "")
    comment = "\n".join(f"# {line}".rstrip() for line in answer.splitlines())
    return f"```python\n{call}\n{comment}\n```"


def prompt(exercise: Exercise, heading: str) -> str:
    rules = " and ".join(rule.text for rule in exercise.rules)
    paragraphs = [
        heading,
        exercise.prompt + (f" **Solve it {rules}.**" if rules else ""),
        _example(exercise),
    ]
    return "\n\n".join(filter(None, paragraphs))
