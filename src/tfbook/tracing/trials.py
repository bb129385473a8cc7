"""Tests each link on the whole function, by changing one input cell and replaying the ops.

A link is stated only once it has been seen: two replays that differ in that one cell gave two
finite values in the other. The constants stay as they are, so a zero weight or a mask of -1e9 shuts
a link out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from tfbook.tracing.links import too_slow
from tfbook.tracing.probes import Links
from tfbook.tracing.runs import Replay, Run, values_of

MOST_OPS_RUN = 400_000
_NUDGE = 0.01
_FAR = (1000, -1000)
_LARGEST_THRESHOLD = 10_000
_MOST_THRESHOLDS = 6

Changed = NDArray[np.bool_]
"""For each cell of the results."""


@dataclass(frozen=True)
class Found:
    """Each has a row for each cell of the results, and a column for each cell of the inputs."""

    sources: Links
    """The value comes from these."""
    others: Links
    """No part of the value comes from these now, but a large change to one changed it."""
    dormant: Links
    """Ops lead from these, and no change that was tried made a difference."""


def _is_smooth(values: NDArray[Any]) -> bool:
    return values.dtype.kind not in "biuO"


def _finite(values: NDArray[Any]) -> NDArray[Any]:
    reals = np.real(values).astype(np.float64).ravel()
    return reals[np.isfinite(reals)]


def _count_nans(values: NDArray[Any]) -> int:
    return int(np.count_nonzero(values != values))


def _rounding(run: Run) -> float:
    """The share of a value that rounding may account for, in the coarsest type that was used."""
    dtypes = {t.dtype.real_dtype for step in run.steps for t in step.outputs}
    shares = {tf.bfloat16: 3e-2, tf.float16: 4e-3, tf.float32: 2e-5}
    return max((shares.get(dtype, 1e-11) for dtype in dtypes), default=0)


class _Point:
    """Values for all the inputs, and what becomes of the results when one cell moves from there."""

    def __init__(self, trials: "_Trials", values: list[NDArray[Any]]) -> None:
        self._trials, self.values = trials, values
        self._tensors = [tf.constant(array) for array in values]
        self.results = trials.replay(self._tensors)

    def _moved(self, number: int, place: int, value: Any) -> list[NDArray[Any]] | None:
        array = self.values[number].copy()
        array.flat[place] = np.array(value).astype(array.dtype)[()]
        tensors = [*self._tensors[:number], tf.constant(array), *self._tensors[number + 1 :]]
        return self._trials.replay(tensors)

    def _differences(self, number: int, place: int, value: Any) -> tuple[NDArray[Any], Changed]:
        """How far each result cell moves, and whether that is more than rounding."""
        moved = self._moved(number, place, value)
        if moved is None or self.results is None:
            return np.zeros(self._trials.height), np.zeros(self._trials.height, bool)
        size = abs(value) if _is_smooth(self.values[number]) else 0
        gaps, floors = [], []
        for before, after in zip(self.results, moved, strict=True):
            if not _is_smooth(before):
                gaps.append(before != after)
                floors.append(np.zeros(before.size))
                continue
            if _count_nans(after) > _count_nans(before):  # beside them may be garbage
                after = before
            gap = np.abs(after.astype(np.complex128) - before.astype(np.complex128))
            gaps.append(np.where(np.isfinite(gap), gap, 0))
            largest = np.abs(np.concatenate([before, after])[np.tile(gaps[-1] > 0, 2)]).max(
                initial=0
            )
            floors.append(np.full(before.size, self._trials.rounding * max(float(largest), size)))
        distance = np.concatenate(gaps).astype(np.float64)
        return distance, distance > np.concatenate(floors)

    def changed(self, number: int, place: int, value: Any) -> Changed:
        return self._differences(number, place, value)[1]

    def nudged(self, number: int, place: int) -> tuple[Changed, Changed]:
        """What a small step up changes, and a small step down."""
        array = self.values[number]
        old = array.flat[place]
        step: Any = _NUDGE * (abs(old) or np.abs(_finite(array)).max(initial=0) or 1)
        if array.dtype.kind == "c":
            step = step * (0.8 + 0.6j)
        (rise, up), (fall, down) = (
            self._differences(number, place, old + by * step) for by in (1, -1.37)
        )
        faint = (rise > 0) & ~up & np.isclose(fall, 1.37 * rise, rtol=0.02, atol=0)
        if faint.any():  # a faint effect grows in step with its cause, and rounding does not
            further, _ = self._differences(number, place, old + 0.61 * step)
            faint &= np.isclose(further, 0.61 * rise, rtol=0.01, atol=0)
        return up | faint, down | faint

    def leaps(self, number: int, place: int) -> list[Any]:
        """Values for a cell that take it past its neighbours."""
        array = self.values[number]
        old = array.flat[place]
        if array.dtype.kind == "b":
            return [not old]
        if array.dtype.kind == "O":
            return [old + b"0", b"", array.flat[place - 1]]
        finite = _finite(array)
        low, high = finite.min(initial=0), finite.max(initial=0)
        beyond = [2 * high - low + 1, 2 * low - high - 1]
        return beyond if _is_smooth(array) else [int(old) + 1, int(old) - 1, *beyond]


class _Trials:
    def __init__(self, run: Run, replay: Replay, candidates: Links) -> None:
        self._replay, self._ops_left = replay, MOST_OPS_RUN
        self._rng = np.random.default_rng(0)
        self.height, self.rounding = len(candidates), _rounding(run)
        self._real = [values_of(tensor) for tensor in run.inputs]
        self._cells = [(n, place) for n, a in enumerate(self._real) for place in range(a.size)]
        self._candidates = candidates
        self._here = _Point(self, self._real)
        self._near, self._seen_here, self._seen = (np.zeros_like(candidates) for _ in range(3))

    def replay(self, tensors: list[Any]) -> list[NDArray[Any]] | None:
        self._ops_left -= len(self._replay.steps) + 1
        return self._replay(tensors)

    def _try_real_values(self) -> None:
        point = self._here
        for column, (number, place) in enumerate(self._cells):
            if self._ops_left < 0:
                raise too_slow()
            if _is_smooth(self._real[number]):
                up, down = point.nudged(number, place)
                # A cell that counts only one way has met a tie or a threshold, and is no source.
                self._near[:, column], self._seen_here[:, column] = up & down, up | down
            for value in point.leaps(number, place):
                self._seen_here[:, column] |= point.changed(number, place, value)
        self._seen |= self._seen_here

    def _scrambled(self, array: NDArray[Any], turn: int) -> NDArray[Any]:
        """Other values for a whole input, since a zero or a tie among the real ones hides links."""
        rng, shape = self._rng, array.shape
        if array.dtype.kind == "O":
            return array
        if array.dtype.kind == "b":
            options = [np.ones(shape), np.zeros(shape), rng.random(shape) < 0.5]
        elif _is_smooth(array):
            near: Any = np.nan_to_num(array.astype(np.complex128), posinf=1, neginf=-1)
            near = near if array.dtype.kind == "c" else near.real
            small = rng.uniform(0.05, 0.3, shape)
            options = [
                near + small,
                rng.uniform(0.1, 0.9, shape),
                rng.normal(size=shape),
                small / 300,
            ]
        else:
            high = int(array.max(initial=1))
            options = [array, rng.integers(0, high + 1, shape), rng.integers(1, 10, shape)]
        return np.asarray(options[turn % len(options)]).astype(array.dtype)

    def _thresholds(self) -> list[float]:
        """Values far out, and at the function's own small constants, which it may compare with."""
        constants = [t for t in self._replay.constants if t.dtype.is_floating or t.dtype.is_integer]
        small = [
            _finite(t.numpy()) for t in constants if t.shape.num_elements() <= _MOST_THRESHOLDS
        ]
        found = sorted({c for part in small for c in part if abs(c) <= _LARGEST_THRESHOLD}, key=abs)
        return [*_FAR, *(c + by for c in found[-_MOST_THRESHOLDS:] for by in (0, 1, -1))]

    def _unproven(self) -> Iterator[tuple[int, int, int]]:
        for column in np.flatnonzero((self._candidates & ~self._seen).any(0)).tolist():
            if self._ops_left > 0:
                yield column, *self._cells[column]

    def _try_other_values(self, turn: int) -> None:
        point = _Point(self, [self._scrambled(array, turn) for array in self._real])
        nans, usual_nans = (sum(map(_count_nans, p.results or ())) for p in (point, self._here))
        if point.results is None or nans > usual_nans:
            return
        for column, number, place in self._unproven():
            array = point.values[number]
            values = point.leaps(number, place)
            if array.dtype.kind not in "bO":
                values += [0, array.flat[-1 - place], array.flat[self._rng.integers(array.size)]]
                values += self._thresholds() if turn == 0 else []
            if _is_smooth(array):
                self._seen[:, column] |= np.logical_or(*point.nudged(number, place))
            for value in values:
                self._seen[:, column] |= point.changed(number, place, value)

    def run(self) -> Found:
        self._try_real_values()
        for turn in range(8):
            if not (self._candidates & ~self._seen).any():
                break
            self._try_other_values(turn)
        sources = self._near | (self._candidates & self._seen)
        return Found(sources, self._seen_here & ~sources, self._candidates & ~self._seen)


def tested(run: Run, replay: Replay, candidates: Links) -> Found:
    with np.errstate(all="ignore"):
        return _Trials(run, replay, candidates).run()
