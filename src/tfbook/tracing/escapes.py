"""Finds values that leave TensorFlow and come back as constants, which would lose their links."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.messages import gettext
from tfbook.randomness import own_randomness
from tfbook.tracing.runs import Run, UnknownError, cells_of, values_of, with_cells
from tfbook.variables import READING_OPS, variables_kept


def _from_outside(run: Run) -> list[Any]:
    """What the run used or returned that is neither an input nor made by an op."""
    used = [t for step in run.steps for t in step.inputs] + list(map(cells_of, run.outputs))
    inputs = {id(cells_of(tensor)) for tensor in run.inputs}
    return [t for t in used if id(t) not in run.makers and id(t) not in inputs]


def _is_handle(value: Any) -> bool:
    return isinstance(value, tf.Tensor) and value.dtype in (tf.resource, tf.variant)


def _constants(run: Run) -> list[str]:
    return [str(np.asarray(t).tolist()) for t in _from_outside(run) if not _is_handle(t)]


def _course(run: Run) -> list[Any]:
    return [(step.op, [t.shape for t in step.outputs]) for step in run.steps]


def _altered(tensor: Any) -> Iterator[Any]:
    cells = cells_of(tensor)
    values = values_of(cells)
    options = [np.roll(values, 1)]
    if cells.dtype == tf.bool:
        options.append(~values)
    elif cells.dtype == tf.string:
        options.append(values + b"0")
    else:
        options += [values + 1, values * 2, values + np.arange(values.size).reshape(values.shape)]
    for option in options:
        yield with_cells(tensor, tf.constant(np.asarray(option, values.dtype)))


def refuse_other_state(run: Run, kept: set[int]) -> None:
    """`kept` has the ids of the handles of the variables, which can be put back."""
    outside = {id(t) for t in _from_outside(run) if _is_handle(t)} - kept
    for step in run.steps:
        if step.op not in READING_OPS and not outside.isdisjoint(map(id, step.inputs)):
            raise UnknownError(
                gettext(
                    "The links are not drawn, because the function uses a table, an iterator or "
                    "other state of its own."
                )
            )


def rule_out(fn: Callable[..., Any], run: Run) -> None:
    """Calls `fn` on other values. If it runs the same ops with other constants, values escaped."""

    def again(inputs: list[Any]) -> Run | None:
        try:
            with (
                own_randomness(),
                redirect_stdout(io.StringIO()),
                np.errstate(all="ignore"),
                variables_kept(),
            ):
                return Run(fn, inputs)
        except Exception:  # these values do not suit the function, which says nothing either way
            return None

    if (usual := again(run.inputs)) is None:
        raise UnknownError(
            gettext("The links are not drawn, because the function cannot be called a second time.")
        )
    course, constants = _course(usual), _constants(usual)
    for number, tensor in enumerate(run.inputs):
        for option in _altered(tensor):
            other = again([*run.inputs[:number], option, *run.inputs[number + 1 :]])
            if other and _course(other) == course and _constants(other) != constants:
                raise UnknownError(
                    gettext(
                        "The links are not drawn, because some values leave TensorFlow on the "
                        "way, as with `.numpy()` or `float`."
                    )
                )
