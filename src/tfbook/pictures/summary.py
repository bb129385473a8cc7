"""What can be said of a tensor of any size: its range, and where any NaN or infinity lies."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfbook.messages import gettext, ngettext
from tfbook.pictures.arrays import cell_text


def as_reals(values: NDArray[Any]) -> NDArray[Any]:
    """A string counts as its length, a complex number as its size, and True as 1."""
    if values.dtype.kind in "OSU":
        return np.asarray(np.frompyfunc(len, 1, 1)(values), np.int64)
    if values.dtype.kind == "c":
        return np.asarray(np.abs(values))
    if values.dtype.kind == "b":
        return values.view(np.uint8)
    is_plain = values.dtype.kind in "iu" or values.dtype in (np.float32, np.float64)
    return values if is_plain else values.astype(np.float32)


@dataclass(frozen=True)
class Spots:
    """The cells that hold a NaN, or those that hold an infinity."""

    name: str
    count: int
    first: tuple[int, ...]
    shared: tuple[int, ...]
    """The axes on which they all have the first one's position."""

    def __str__(self) -> str:
        found = ngettext(
            "{count:,} cell is {name}, at {first}.",
            "{count:,} cells are {name}, the first at {first}.",
            self.count,
            name=self.name,
            first=list(self.first),
        )
        if self.count == 1 or not self.shared:
            return found
        index = [str(i) if axis in self.shared else ":" for axis, i in enumerate(self.first)]
        return f"{found} {gettext('All lie in [{index}].', index=', '.join(index))}"


def _dense_spots(name: str, marked: NDArray[np.bool_]) -> Spots:
    count = int(np.count_nonzero(marked))
    first = tuple(map(int, np.unravel_index(marked.argmax(), marked.shape)))
    shared = [
        axis
        for axis, i in enumerate(first)
        if marked.shape[axis] > 1
        and np.count_nonzero(marked[(slice(None),) * axis + (i,)]) == count
    ]
    return Spots(name, count, first, tuple(shared))


def _listed_spots(name: str, indices: NDArray[Any]) -> Spots:
    shared = np.flatnonzero((indices == indices[0]).all(0))
    return Spots(name, len(indices), tuple(indices[0].tolist()), tuple(shared.tolist()))


def non_finite(values: NDArray[Any], indices: NDArray[Any] | None = None) -> list[Spots]:
    """With `indices`, the values are those of a sparse tensor.

    >>> print(*non_finite(np.array([[1, np.nan], [2, np.nan]])))
    2 cells are NaN, the first at [0, 1]. All lie in [:, 1].
    """
    values = as_reals(values)
    if values.dtype.kind != "f":
        return []
    kinds = {"NaN": np.isnan(values), gettext("infinite"): np.isinf(values)}
    return [
        _dense_spots(name, marked) if indices is None else _listed_spots(name, indices[marked])
        for name, marked in kinds.items()
        if marked.any()
    ]


@dataclass(frozen=True)
class Range:
    low: Any
    high: Any
    mean: float

    def __str__(self) -> str:
        low, high, mean = map(cell_text, (self.low, self.high, self.mean))
        return gettext("From {low} to {high}, with mean {mean}.", low=low, high=high, mean=mean)


def finite_range(reals: NDArray[Any]) -> Range | None:
    finite = np.isfinite(reals)
    values = reals if finite.all() else reals[finite]
    if not values.size:
        return None
    with np.errstate(over="ignore"):
        return Range(values.min(), values.max(), float(values.mean(dtype=np.float64)))
