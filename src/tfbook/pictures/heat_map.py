"""A tensor too large for cells, as a heat map with its range and its NaNs."""

import math
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfbook.messages import gettext, ngettext
from tfbook.pictures import binning, summary, tables
from tfbook.pictures.arrays import as_array, cell_text, cells_in
from tfbook.pictures.encoding import image_tag

MOST_CELLS = 2**32
MOST_PIXELS = 110_000
"""For all the tensors of one picture. A pixel takes a byte, and a third more as text."""

_RISING = ["#f3f7fb", "#4d9bd1", "#0a2a5e"]
_AROUND_ZERO = ["#a84800", "#f7f7f5", "#0b4f96"]
_NAN, _INFINITE, _ABSENT = "#ff00c8", "#00c853", "#b8bec9"
_SHADES = 253


@dataclass(frozen=True)
class _Cells:
    shape: tuple[int | None, ...]
    dtype: str
    bounds: tuple[int, ...]
    values: NDArray[Any]
    indices: NDArray[Any] | None = None
    """Of each value, for a sparse or ragged tensor."""


def _read(name: str, tensor: Any) -> _Cells:
    import tensorflow as tf

    if isinstance(tensor, tf.RaggedTensor | tf.SparseTensor):
        is_ragged = isinstance(tensor, tf.RaggedTensor)
        sparse = tensor.to_sparse() if is_ragged else tf.sparse.reorder(tensor)
        bounds = tuple(sparse.dense_shape.numpy().tolist())
        values, indices = sparse.values.numpy(), sparse.indices.numpy()
        return _Cells(tuple(tensor.shape), tensor.dtype.name, bounds, values, indices)
    if (count := cells_in(tensor)) > MOST_CELLS:
        raise ValueError(
            gettext(
                "{name} has {count:,} cells, too many to read: the limit is {limit:,}. Pass a "
                "slice of it.",
                name=name,
                count=count,
                limit=MOST_CELLS,
            )
        )
    if isinstance(tensor, np.ndarray) and tensor.dtype.kind in "biufc":  # no copy is needed
        return _Cells(tensor.shape, tensor.dtype.name, tensor.shape, tensor)
    array = as_array(tensor)
    return _Cells(array.shape, array.dtype, array.values.shape, array.values)


def _scale(found: summary.Range | None) -> tuple[float, float, list[str]]:
    """The values at the two ends of the colours, and the colours."""
    low, high = (float(found.low), float(found.high)) if found else (0.0, 0.0)
    if low < 0 < high:
        return -max(-low, high), max(-low, high), _AROUND_ZERO
    return low, high, _RISING


def _image(plane: NDArray[Any], low: float, high: float, colours: list[str]) -> Any:
    from PIL import Image, ImageColor

    means = np.ma.getdata(plane)
    shares = np.clip((np.nan_to_num(means) / 2 - low / 2) / ((high / 2 - low / 2) or 1), 0, 1)
    special = [np.ma.getmaskarray(plane), np.isnan(means), np.isinf(means)]
    numbers = np.select(
        special, [_SHADES, _SHADES + 1, _SHADES + 2], np.rint(shares * (_SHADES - 1))
    )
    stops = np.array([ImageColor.getrgb(colour) for colour in colours])
    ramp = [np.interp(np.linspace(0, 2, _SHADES), range(3), channel) for channel in stops.T]
    palette = [*np.rint(ramp).T, *map(ImageColor.getrgb, (_ABSENT, _NAN, _INFINITE))]
    image = Image.fromarray(numbers.astype(np.uint8))
    image.putpalette(np.array(palette, np.uint8).tobytes())
    return image


def _rings(plane: NDArray[Any]) -> str:
    """A ring round the first NaN and the first infinity, since one pixel is easy to miss."""
    means = np.ma.getdata(plane)
    rings = []
    for marked, colour in [(np.isnan(means), _NAN), (np.isinf(means), _INFINITE)]:
        if marked.any():
            top, left = 100 * (np.argwhere(marked)[0] + 0.5) / means.shape
            place = f"top:{top:.1f}%;left:{left:.1f}%;border-color:{colour}"
            rings.append(f'<span class="tfb-ring" style="{place}"></span>')
    return "".join(rings)


def _tile(layout: binning.Layout, number: int, plane: NDArray[Any], image: Any) -> str:
    height, width = layout.pixels
    room = 120 if len(layout.planes) > 1 else 300
    zoom = max(room // max(height, width), 1) if max(height, width) < room else 1
    size = f'width="{max(width * zoom, 40)}" style="height:{max(height * zoom, 40)}px"'
    caption = f"[{', '.join(map(str, layout.index_of(number)))}]" if layout.leading else ""
    picture = image_tag(image, f"{gettext('A heat map')} {caption}".strip(), size)
    return (
        f'<div><div class="tfb-heat-plane">{picture}{_rings(plane)}</div>'
        f'<div class="tfb-head">{caption}</div></div>'
    )


def _key(low: float, high: float, colours: list[str], planes: list[NDArray[Any]]) -> str:
    def swatch(background: str, width: int = 12) -> str:
        return f'<span class="tfb-swatch" style="width:{width}px;background:{background}"></span>'

    ramp = swatch(f"linear-gradient(to right,{','.join(colours)})", 120)
    entries = [f"{cell_text(low)} {ramp} {cell_text(high)}"]
    special = [
        (np.ma.getmaskarray, _ABSENT, gettext("no cell")),
        (lambda plane: np.isnan(np.ma.getdata(plane)), _NAN, "NaN"),
        (lambda plane: np.isinf(np.ma.getdata(plane)), _INFINITE, gettext("infinite")),
    ]
    for marked, colour, meaning in special:
        if any(marked(plane).any() for plane in planes):
            entries.append(f"{swatch(colour)} {escape(meaning)}")
    return f'<div class="tfb-head">{" &nbsp; ".join(entries)}</div>'


def _how_drawn(layout: binning.Layout) -> str:
    down, across = layout.first, layout.first + 1
    sentences = [
        gettext("Axis {down} runs down and axis {across} across.", down=down, across=across)
        if down >= 0
        else gettext("Axis 0 runs across.")
    ]
    if (total := math.prod(layout.leading)) > len(layout.planes):
        sentences.append(
            gettext(
                "{count} of the {total:,} planes are drawn.", count=len(layout.planes), total=total
            )
        )
    if layout.block != (1, 1):
        rows, columns = layout.block
        sentences.append(
            gettext("A pixel is the mean of {rows}×{columns} cells.", rows=rows, columns=columns)
        )
    if math.prod(later := layout.shape[across + 1 :]) > 1:
        sentences.append(
            ngettext(
                "The last axis is averaged.", "The last {count} axes are averaged.", len(later)
            )
        )
    return " ".join(sentences)


def _measure(cells: _Cells) -> str:
    if cells.values.dtype.kind in "OSU":
        return gettext("Each string counts as its length.")
    if cells.values.dtype.kind == "c":
        return gettext("Each number counts as its absolute value.")
    if cells.indices is not None:
        return ngettext(
            "It stores {count:,} value.", "It stores {count:,} values.", len(cells.values)
        )
    return ""


def drawn(name: str, title: str, tensor: Any, most_pixels: int) -> tuple[str, str]:
    """As text and as HTML. `name` is for an error."""
    cells = _read(name, tensor)
    head = tables.heading(title, cells.shape, cells.dtype)
    opening = f"{title} {cells.shape} {cells.dtype}".lstrip()
    if not cells.values.size:
        empty = gettext("no cells") if cells.indices is None else _measure(cells)
        return (
            f"{opening}\n{empty}",
            f'<div><div class="tfb-head">{head}</div><p>{escape(empty)}</p></div>',
        )
    reals = summary.as_reals(cells.values)
    found, spots = summary.finite_range(reals), summary.non_finite(reals, cells.indices)
    layout = binning.layout_of(cells.bounds, [spot.first for spot in spots], most_pixels)
    if cells.indices is None:
        planes = binning.dense_planes(reals, layout)
    else:
        planes = binning.sparse_planes(reals, cells.indices, layout)
    scale = _scale(found)
    tiles = [
        _tile(layout, number, plane, _image(plane, *scale))
        for number, plane in zip(layout.planes, planes, strict=True)
    ]
    facts = f"{_measure(cells)} {found or gettext('No cell is finite.')}".strip()
    warnings = [f'<p class="tfb-warning">{escape(str(spot))}</p>' for spot in spots]
    html = (
        f'<div class="tfb-heat"><div class="tfb-head">{head}</div><p>{escape(facts)}</p>'
        f'{"".join(warnings)}<div class="tfb-boxes">{"".join(tiles)}</div>{_key(*scale, planes)}'
        f'<div class="tfb-head">{escape(_how_drawn(layout))}</div></div>'
    )
    return "\n".join([opening, facts, *map(str, spots)]), html
