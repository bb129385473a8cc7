"""The self-check of a teacher's own exercise: a few calls and their results, written as code."""

import math
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.classroom.checks.own import OwnExercise
from tfbook.classroom.errors import CourseError
from tfbook.exercises.exercise import Exercise
from tfbook.exercises.inputs import Inputs
from tfbook.exercises.judge import USUAL_SEED
from tfbook.exercises.observers import called
from tfbook.messages import gettext

MOST_SAMPLES, MOST_CELLS = 4, 200


class _UnwritableError(Exception):
    pass


def written(value: Any) -> str:
    """
    >>> written((tf.constant([[0.5, math.nan]]), {"n": [2]}))
    "(tf.constant([[0.5, float('nan')]], tf.float32), {'n': [2]})"
    """
    if isinstance(value, tf.Tensor) and tf.size(value) <= MOST_CELLS:
        shape = f", {value.shape.as_list()}" if 0 in value.shape else ""
        listed = written(np.asarray(value).tolist())
        return f"tf.constant({listed}, tf.{value.dtype.name}{shape})"
    if isinstance(value, np.generic):
        return f"np.{value.dtype.type.__name__}({written(value.item())})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{written(k)}: {written(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, tuple) and len(value) == 1:
        return f"({written(value[0])},)"
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value))})"
    if type(value) is float and not math.isfinite(value):
        return f"float('{value}')"
    if value is None or type(value) in (bool, int, float, complex, str, bytes):
        return repr(value)
    raise _UnwritableError


def self_check(exercise: Exercise) -> str:
    """The call of `tfbook.check` for the handout, which shows results and no solution."""
    samples = []
    use = None if exercise.observe is called else exercise.observe
    for arguments in [exercise.example_arguments(), *exercise.cases(Inputs(USUAL_SEED))]:
        try:
            inputs = written(arguments)
            result = use(exercise.reference, *arguments) if use else exercise.reference(*arguments)
            samples.append(f"    ({inputs}, {written(result)}),")
        except _UnwritableError:
            if not samples:
                raise CourseError(
                    gettext(
                        "The example of `{name}` cannot be written into a handout. Its arguments "
                        "and result must be tensors of up to {cells} cells, numbers, text, or "
                        "lists, tuples or dicts of those.",
                        name=exercise.name,
                        cells=MOST_CELLS,
                    )
                ) from None
    rows = "\n".join(list(dict.fromkeys(samples))[:MOST_SAMPLES])
    if not use:
        return f"tfbook.check({exercise.name}, samples=[\n{rows}\n])"
    if isinstance(exercise, OwnExercise) and exercise.use_code:
        before, name = exercise.use_code, use.__name__
    else:
        before, name = "import tfbook.classroom\n", "tfbook.classroom.try_layer"
    return f"{before}\ntfbook.check({exercise.name}, use={name}, samples=[\n{rows}\n])"
