"""Shrinks a tensor of any size to a few small planes, in which no NaN or infinity is lost."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_PLANES = 12
_LONGEST_SIDE = 600


@dataclass(frozen=True)
class Layout:
    """Two neighbouring axes make a plane, for each index before them. Later axes are averaged."""

    shape: tuple[int, ...]
    first: int
    """The axis of a plane's rows. It is -1 for a tensor with only one axis."""
    planes: list[int]
    """The flat places, among the leading axes, of those that are drawn."""
    block: tuple[int, int]
    """The rows and columns that make one pixel."""

    @property
    def leading(self) -> tuple[int, ...]:
        return self.shape[: max(self.first, 0)]

    @property
    def sides(self) -> tuple[int, int]:
        return (self.shape[self.first] if self.first >= 0 else 1), self.shape[self.first + 1]

    @property
    def pixels(self) -> tuple[int, int]:
        return -(-self.sides[0] // self.block[0]), -(-self.sides[1] // self.block[1])

    def index_of(self, plane: int) -> list[int]:
        return [
            plane // math.prod(self.leading[n + 1 :]) % length
            for n, length in enumerate(self.leading)
        ]


def layout_of(shape: tuple[int, ...], wanted: list[tuple[int, ...]], most_pixels: int) -> Layout:
    """The planes that hold the `wanted` cells are among those drawn."""
    first = _plane_axis(shape)
    leading = shape[: max(first, 0)]
    needed = [
        sum(i * math.prod(leading[n + 1 :]) for n, i in enumerate(index[: len(leading)]))
        for index in wanted
    ]
    planes = [*dict.fromkeys([*needed, *range(min(math.prod(leading), MOST_PLANES))])][:MOST_PLANES]
    height, width = Layout(shape, first, [], (1, 1)).sides
    room = max(most_pixels // len(planes), 1)
    shorter = min(height, width, math.isqrt(room))
    longest = min(room // shorter, _LONGEST_SIDE)
    return Layout(shape, first, sorted(planes), (-(-height // longest), -(-width // longest)))


def _plane_axis(shape: tuple[int, ...]) -> int:
    """A square is taken for an image's height and width. Otherwise the largest plane wins."""
    if len(shape) < 2:
        return -1
    return max(
        range(len(shape) - 1),
        key=lambda n: (
            shape[n] == shape[n + 1] > 4,
            min(shape[n : n + 2]),
            shape[n] * shape[n + 1],
            n,
        ),
    )


def dense_planes(reals: NDArray[Any], layout: Layout) -> list[NDArray[Any]]:
    """Each pixel is its cells' mean: NaN if one is, or else infinite if one is."""
    starts = [
        np.arange(0, side, step) for side, step in zip(layout.sides, layout.block, strict=True)
    ]
    counts = [np.diff([*own, side]) for own, side in zip(starts, layout.sides, strict=True)]
    planes = []
    for plane in layout.planes:
        cells = reals[tuple(layout.index_of(plane))].reshape(*layout.sides, -1)
        if cells.dtype.kind == "f" and np.isneginf(cells).any():
            cells = np.where(
                np.isneginf(cells), np.inf, cells
            )  # or two infinities could sum to NaN
        with np.errstate(over="ignore"):
            columns = np.add.reduceat(
                cells.reshape(len(cells), -1), starts[1] * cells.shape[2], 1, np.float64
            )
            sums = np.add.reduceat(columns, starts[0], 0)
        planes.append(sums / (np.outer(*counts) * cells.shape[2]))
    return planes


def sparse_planes(reals: NDArray[Any], indices: NDArray[Any], layout: Layout) -> list[NDArray[Any]]:
    """As `dense_planes`, of the stored cells. A pixel that has none is masked."""
    rows = indices[:, layout.first] // layout.block[0] if layout.first >= 0 else 0
    places = rows * layout.pixels[1] + indices[:, layout.first + 1] // layout.block[1]
    values = np.where(np.isinf(reals), np.inf, reals)
    size = math.prod(layout.pixels)
    planes: list[NDArray[Any]] = []
    for plane in layout.planes:
        own = (indices[:, : len(layout.leading)] == layout.index_of(plane)).all(1)
        counts = np.bincount(places[own], minlength=size)
        means = np.bincount(places[own], values[own], size) / np.maximum(counts, 1)
        planes.append(np.ma.masked_array(means, counts == 0).reshape(layout.pixels))
    return planes
