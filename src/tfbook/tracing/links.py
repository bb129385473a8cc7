"""Chains each op's links, from a run's inputs to its results. `trials` then tests them."""

from typing import Any

import numpy as np

from tfbook.messages import gettext
from tfbook.recording import Step
from tfbook.tracing.probes import Links, OpaqueError, Probe
from tfbook.tracing.runs import Run, UnknownError, cells_of

MOST_INNER_CELLS = 20_000
MOST_PROBES = 30_000


def too_slow() -> UnknownError:
    return UnknownError(
        gettext(
            "The links are not drawn, because finding them would take too long. Try smaller "
            "tensors."
        )
    )


def _check_size(size: int) -> None:
    if size > MOST_INNER_CELLS:
        raise UnknownError(
            gettext(
                "The links are not drawn, because a tensor on the way has over {limit:,} cells.",
                limit=MOST_INNER_CELLS,
            )
        )


class _Chain:
    def __init__(self, run: Run) -> None:
        self.run, self.probes_left = run, MOST_PROBES
        tensors = [cells_of(tensor) for tensor in run.inputs]
        sizes = [tensor.shape.num_elements() for tensor in tensors]
        self.width = sum(sizes)
        own = np.split(np.eye(self.width, dtype=bool), np.cumsum(sizes)[:-1])
        self.found: dict[int, Links | None] = dict(zip(map(id, tensors), own, strict=True))
        self.reached = run.reached()

    def spend(self) -> None:
        self.probes_left -= 1
        if self.probes_left < 0:
            raise too_slow()

    def links(self, tensor: Any) -> Links | None:
        """A row for each cell of the tensor and a column for each input cell; None if no link."""
        if id(tensor) not in self.reached:
            return None
        if id(tensor) not in self.found:
            step, output = self.run.makers[id(tensor)]
            _check_size(tensor.shape.num_elements())
            try:
                self.found[id(tensor)] = self._probed(Probe(step, output, self.spend))
            except OpaqueError:
                self.found[id(tensor)] = self._all_to_all(step, tensor.shape.num_elements())
        return self.found[id(tensor)]

    def _probed(self, probe: Probe) -> Links | None:
        if any(self.links(probe.step.inputs[k]) is not None for k in probe.carriers):
            return self._through(probe, probe.carriers)
        return self._through(probe, probe.choosers)

    def _through(self, probe: Probe, numbers: list[int]) -> Links | None:
        before = {k: self.links(probe.step.inputs[k]) for k in numbers}
        linked = {k: links for k, links in before.items() if links is not None}
        if not linked:
            return None
        found = np.zeros((probe.size, self.width), bool)
        wanted = [(k, int(i)) for k, links in linked.items() for i in np.flatnonzero(links.any(1))]
        for (k, cell), fed in probe.feeds(wanted).items():
            found[list(fed)] |= linked[k][cell]
        return found if found.any() else None

    def _all_to_all(self, step: Step, size: int) -> Links | None:
        """Any input of an op that cannot be probed may feed any output."""
        before = [links for links in map(self.links, step.inputs) if links is not None]
        return np.tile(np.concatenate(before).any(0), (size, 1)) if before else None


def candidates(run: Run) -> Links:
    """A row for each cell of the results, and a column for each cell of the inputs."""
    chain = _Chain(run)
    parts = []
    for tensor in map(cells_of, run.outputs):
        try:
            links = chain.links(tensor)
        except RecursionError:
            raise UnknownError(
                gettext(
                    "The links are not drawn, because the function runs too long a chain of ops."
                )
            ) from None
        parts.append(np.zeros((np.size(tensor), chain.width), bool) if links is None else links)
    return np.concatenate(parts)
