"""An exercise's task as Markdown, for its chapter and for a handout."""

from tfbook.exercises.exercise import Exercise
from tfbook.exercises.observers import called
from tfbook.exercises.snapshots import OBSERVED, TENSOR, Snapshot, snapshot
from tfbook.messages import gettext
from tfbook.randomness import own_randomness

_LONGEST_LINE = 70


def _written(result: Snapshot, exercise: Exercise) -> str:
    if result.kind == TENSOR and result.array and result.array.values.ndim > 2:
        shape, values = result.array.shape, " ".join(str(result).split())
        if len(values) < _LONGEST_LINE and result.size < _LONGEST_LINE:
            return gettext("shape {shape}: {values}", shape=shape, values=values)
        return gettext("shape {shape}", shape=shape)
    if result.kind == OBSERVED and result.parts:
        lines = [f"{exercise.with_names(name)}: {part}" for name, part in result.parts.items()]
        return "\n".join(lines).replace("`", "")
    return str(result)


def _example(exercise: Exercise) -> str:
    """The example call and what the reference makes of it, where that can be written down."""
    if exercise.properties or not exercise.shows_example:
        return ""
    with own_randomness():
        result = snapshot(called(exercise.reference, *exercise.example_arguments()))
    if result.array is None and result.parts is None:
        return ""
    comment = "\n".join(f"# {line}".rstrip() for line in _written(result, exercise).splitlines())
    return f"```python\n{exercise.name}({exercise.example})\n{comment}\n```"


def title(exercise: Exercise) -> str:
    own = gettext(exercise.title)
    return gettext("Find the bug: {title}", title=own) if exercise.broken_code else own


def prompt(exercise: Exercise, heading: str) -> str:
    task = gettext(exercise.prompt)
    if exercise.rules:
        demands = " ".join(str(rule.demand) for rule in exercise.rules)
        task = f"{task} **{demands}**"
    return "\n\n".join(filter(None, [heading, task, _example(exercise)]))
