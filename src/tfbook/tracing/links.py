"""Records the ops that a function runs, and chains their links from its results to its inputs."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.messages import gettext
from tfbook.recording import Step, recording
from tfbook.tracing.probes import Links, Probe, UnknownError

MOST_INNER_CELLS = 20_000
MOST_PROBES = 30_000


def cells_of(tensor: Any) -> Any:
    """The dense tensor that holds a tensor's cells."""
    return tensor.flat_values if isinstance(tensor, tf.RaggedTensor) else tensor


def _own_copy(value: Any) -> Any:
    """A new tensor, so that one passed twice, or also named inside the function, is told apart."""
    if isinstance(value, tf.RaggedTensor):
        return value.with_flat_values(tf.identity(value.flat_values))
    return tf.identity(_dense(value))


def _dense(value: Any) -> Any:
    if isinstance(value, tf.SparseTensor):
        return tf.sparse.to_dense(tf.sparse.reorder(value))
    return value


class Run:
    """One call of a function, with every op that it ran."""

    def __init__(self, fn: Callable[..., Any], inputs: Sequence[Any]) -> None:
        self.inputs = [_own_copy(value) for value in inputs]
        self.steps: list[Step] = []
        was_eager = tf.config.functions_run_eagerly()
        tf.config.run_functions_eagerly(True)  # or a tf.function would be one opaque step
        try:
            with recording(self.steps.append):
                self.result = fn(*self.inputs)
                # tf.nest would sort a dict's keys.
                written = [*self.result.values()] if isinstance(self.result, dict) else self.result
                parts = tf.nest.flatten(written)
                several = any(map(tf.is_tensor, parts))  # a list of numbers is one result
                self.outputs = [_dense(part) for part in (parts if several else [self.result])]
        finally:
            tf.config.run_functions_eagerly(was_eager)
        self.makers = {id(t): (step, n) for step in self.steps for n, t in enumerate(step.outputs)}


class _Chain:
    def __init__(self, run: Run) -> None:
        self.run, self.probes_left = run, MOST_PROBES
        tensors = [cells_of(tensor) for tensor in run.inputs]
        sizes = [tensor.shape.num_elements() for tensor in tensors]
        self.width = sum(sizes)
        own = np.split(np.eye(self.width, dtype=bool), np.cumsum(sizes)[:-1])
        self.found: dict[int, Links | None] = dict(zip(map(id, tensors), own, strict=True))
        self.reached = set(self.found)
        for step in run.steps:
            if not self.reached.isdisjoint(map(id, step.inputs)):
                self.reached.update(map(id, step.outputs))
                if not step.outputs and any(t.dtype == tf.resource for t in step.inputs):
                    raise UnknownError(
                        gettext(
                            "The links are not drawn, because some values pass through a variable."
                        )
                    )

    def spend(self) -> None:
        self.probes_left -= 1
        if self.probes_left < 0:
            raise UnknownError(
                gettext(
                    "The links are not drawn, because finding them would take too long. Try "
                    "smaller tensors."
                )
            )

    def links(self, tensor: Any) -> Links | None:
        """A row for each cell of the tensor and a column for each input cell; None if no link."""
        if id(tensor) not in self.reached:
            return None
        if id(tensor) not in self.found:
            step, output = self.run.makers[id(tensor)]
            probe = Probe(step, output, self.spend)
            found = self._through(probe, probe.carriers)
            if not any(self.links(step.inputs[k]) is not None for k in probe.carriers):
                found = self._through(probe, probe.choosers)
            self.found[id(tensor)] = found
        return self.found[id(tensor)]

    def _through(self, probe: Probe, numbers: list[int]) -> Links | None:
        before = {k: self.links(probe.step.inputs[k]) for k in numbers}
        linked = {k: links for k, links in before.items() if links is not None}
        if not linked:
            return None
        if max(probe.size, *map(len, linked.values())) > MOST_INNER_CELLS:
            raise UnknownError(
                gettext(
                    "The links are not drawn, because a tensor on the way has over {limit:,} "
                    "cells.",
                    limit=MOST_INNER_CELLS,
                )
            )
        found = np.zeros((probe.size, self.width), bool)
        wanted = [(k, int(i)) for k, links in linked.items() for i in np.flatnonzero(links.any(1))]
        for (k, cell), fed in probe.feeds(wanted).items():
            found[list(fed)] |= linked[k][cell]
        return found if found.any() else None


def of(run: Run) -> list[list[list[int]]]:
    """For each result and each of its cells, the input cells, numbered through all the inputs."""
    chain = _Chain(run)
    results = []
    for output in run.outputs:
        tensor = cells_of(output)
        try:
            links = chain.links(tensor)
        except RecursionError:
            raise UnknownError(
                gettext(
                    "The links are not drawn, because the function runs too long a chain of ops."
                )
            ) from None
        if links is None:
            links = np.zeros((np.size(tensor), 0), bool)
        results.append([np.flatnonzero(row).tolist() for row in links])
    return results
