"""One recorded call of a function, and the same ops run again on other values."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from tfbook import tf_private
from tfbook.messages import gettext
from tfbook.recording import Step, op_by_op, recording
from tfbook.variables import READING_OPS


class UnknownError(Exception):
    """Says why the links are not drawn."""


def cells_of(tensor: Any) -> Any:
    """The dense tensor that holds a tensor's cells."""
    if isinstance(tensor, tf.RaggedTensor):
        return tensor.flat_values
    return tensor.values if isinstance(tensor, tf.SparseTensor) else tensor


def with_cells(tensor: Any, cells: Any) -> Any:
    if isinstance(tensor, tf.RaggedTensor):
        return tensor.with_flat_values(cells)
    return tensor.with_values(cells) if isinstance(tensor, tf.SparseTensor) else cells


def values_of(tensor: Any) -> NDArray[Any]:
    cells = tf.convert_to_tensor(cells_of(tensor))
    return np.array(cells.numpy(), object if cells.dtype == tf.string else None)


def _own_copy(value: Any) -> Any:
    """A new tensor, so that one passed twice, or also named inside the function, is told apart."""
    if isinstance(value, tf.SparseTensor):
        value = tf.sparse.reorder(value)
    return with_cells(value, tf.identity(cells_of(value)))


def _dense(value: Any) -> Any:
    if isinstance(value, tf.SparseTensor):
        return tf.sparse.to_dense(tf.sparse.reorder(value))
    return tf.convert_to_tensor(value) if hasattr(value, "assign") else value


class Run:
    """One call of a function, with every op that it ran."""

    def __init__(self, fn: Callable[..., Any], inputs: Sequence[Any]) -> None:
        self.inputs = [_own_copy(value) for value in inputs]
        self.steps: list[Step] = []
        with op_by_op(), recording(self.steps.append):
            self.result = fn(*self.inputs)
            # tf.nest would sort a dict's keys.
            written = [*self.result.values()] if isinstance(self.result, dict) else self.result
            parts = tf.nest.flatten(written)
            several = any(map(tf.is_tensor, parts))  # a list of numbers is one result
            self.outputs = [_dense(part) for part in (parts if several else [self.result])]
        self.makers = {id(t): (step, n) for step in self.steps for n, t in enumerate(step.outputs)}

    def reached(self) -> set[int]:
        """The ids of the tensors that were computed from an input, and of variables given one."""
        reached = {id(cells_of(tensor)) for tensor in self.inputs}
        for step in self.steps:
            if not reached.isdisjoint(map(id, step.inputs)):
                reached.update(map(id, step.outputs))
                if step.op not in READING_OPS:
                    reached.update(id(t) for t in step.inputs if t.dtype == tf.resource)
        return reached

    def path(self) -> list[Step]:
        """The steps that lie between the inputs and the results."""
        reached = self.reached()
        wanted = {id(cells_of(output)) for output in self.outputs} & reached
        steps = []
        for step in reversed(self.steps):
            if not wanted.isdisjoint(map(id, step.outputs)):
                steps.append(step)
                wanted.update(reached.intersection(map(id, step.inputs)))
        return steps[::-1]


def _refuse_what_cannot_be_repeated(step: Step, reached: set[int]) -> None:
    definition = tf_private.op_definition(step.op)
    if definition is None:
        raise UnknownError(
            gettext("The links are not drawn, because the function calls a compiled graph.")
        )
    tensors = [*step.inputs, *step.outputs]
    if any(t.dtype == tf.resource and id(t) in reached for t in tensors):
        raise UnknownError(
            gettext("The links are not drawn, because some values pass through a variable.")
        )
    if definition.is_stateful and step.op not in READING_OPS:
        raise UnknownError(
            gettext(
                "The links are not drawn, because the op `{op}` gives another answer each time.",
                op=step.op,
            )
        )


class Replay:
    """A run's ops as a function of its inputs. Its constants stay, and no Python runs."""

    def __init__(self, run: Run) -> None:
        self.steps, reached = run.path(), run.reached()
        for step in self.steps:
            _refuse_what_cannot_be_repeated(step, reached)
        self._inputs = [id(cells_of(tensor)) for tensor in run.inputs]
        self._outputs = [cells_of(output) for output in run.outputs]
        self._shapes = [values_of(output).shape for output in self._outputs]
        self._attributes = [
            tuple(item for pair in step.attributes.items() if pair[1] is not None for item in pair)
            for step in self.steps
        ]
        self.constants = [t for step in self.steps for t in step.inputs if id(t) not in reached]

    def __call__(self, inputs: Sequence[Any]) -> list[NDArray[Any]] | None:
        """Each result's cells in a row, or None if an op refuses or a result's shape changes."""
        made = dict(zip(self._inputs, inputs, strict=True))
        try:
            for step, attributes in zip(self.steps, self._attributes, strict=True):
                operands = [made.get(id(t), t) for t in step.inputs]
                outputs = tf_private.run_op(step.op, len(step.outputs), operands, attributes)
                made.update(zip(map(id, step.outputs), outputs, strict=True))
        except tf.errors.OpError:
            return None
        results = [values_of(made.get(id(output), output)) for output in self._outputs]
        if [result.shape for result in results] != self._shapes:
            return None
        return [result.ravel() for result in results]
