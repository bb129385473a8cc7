"""A tensor of rank 0 to 5 as HTML tables: the last two axes are a table, the others its boxes."""

from dataclasses import replace
from html import escape
from typing import Any

import numpy as np

from tfbook.messages import gettext
from tfbook.pictures.arrays import Array

MOST_CELLS = 600
MOST_RANK = 5
_PHONE_PIXELS = 300


def _may_scroll(array: Array) -> bool:
    """Whether a row may be wider than a phone, by the sizes in still.css."""
    columns = array.values.shape[-1] if array.values.ndim else 1
    longest = max(map(len, array.texts()))
    return columns * max(32, 8 * longest + 12) > _PHONE_PIXELS


def _table(places: Any, cells: list[str], axes: list[int]) -> str:
    rows = places if len(axes) == 2 else [places if axes else [places]]
    lines = []
    if axes:
        ticks = "".join(f"<th>{j}</th>" for j in range(max(map(len, rows), default=0)))
        corner = "<th></th>" if len(axes) == 2 else ""
        lines.append(f'<tr class="tfb-axis-{axes[-1]}">{corner}{ticks}</tr>')
    for i, row in enumerate(rows):
        tick = f'<th class="tfb-axis-{axes[0]}">{i}</th>' if len(axes) == 2 else ""
        lines.append(f"<tr>{tick}{''.join(cells[place] for place in row)}</tr>")
    return f"<table>{''.join(lines)}</table>"


def _box_label(axis: int, index: int) -> str:
    return escape(gettext("axis {axis} at {index}", axis=axis, index=index))


def _note(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _coloured(axis: int, text: object) -> str:
    return f'<span class="tfb-axis-{axis}">{escape(str(text))}</span>'


def _boxes(places: Any, cells: list[str], axes: list[int]) -> str:
    if len(axes) <= 2:
        return _table(places, cells, axes)
    boxes = "".join(
        f'<div class="tfb-box tfb-axis-{axes[0]}">{_box_label(axes[0], i)}'
        f"{_boxes(part, cells, axes[1:])}</div>"
        for i, part in enumerate(places)
    )
    return f'<div class="tfb-boxes">{boxes}</div>'


def heading(title: str, shape: tuple[int | None, ...], dtype: str) -> str:
    sizes = [_coloured(axis, n) for axis, n in enumerate(shape)]
    written = f"{sizes[0]}," if len(sizes) == 1 else ", ".join(sizes)
    return f"<b>{escape(title)}</b> ({written}) {dtype}"


def figure(title: str, array: Array, marked: Any = False, *, compact: bool = False) -> str:
    """A heading and the cells. `compact` leaves axes of length 1 out of a picture with many."""
    shape = array.values.shape
    axes = list(range(len(shape)))
    if compact and len(axes) > 2 and array.outline is None:
        axes = [axis for axis in axes if shape[axis] != 1]
    head = heading(title, array.shape, array.dtype)
    focus = ""
    if not array.values.size:
        body = _note(gettext("no cells"))
    elif array.values.size > MOST_CELLS or len(shape) > MOST_RANK:
        body = _note(gettext("too large to draw"))
    else:
        if len(shape) > 1:
            arrows = zip(axes[::-1], "→↓", strict=False)
            spans = [
                _coloured(a, gettext("axis {axis} {arrow}", axis=a, arrow=arrow))
                for a, arrow in arrows
            ]
            head += "<br>" + " ".join(spans[::-1])
        true = array.values if array.dtype == "bool" else np.zeros(shape, bool)
        looks = np.where(marked, "is-marked", np.where(true, "is-true", ""))
        cells = [
            f"<td{f' class={look}' if look else ''}>{escape(text, quote=False)}</td>"
            for text, look in zip(array.texts(), looks.ravel(), strict=True)
        ]
        drawn = replace(array, values=array.values.reshape([shape[axis] for axis in axes]))
        body = _boxes(drawn.places, cells, axes)
        if _may_scroll(drawn):
            focus = ' tabindex="0"'  # so that the arrow keys can scroll it
    return f'<div{focus}><div class="tfb-head">{head}</div>{body}</div>'


def side_by_side(figures: list[str]) -> str:
    return f'<div class="tfb-side">{"".join(figures)}</div>'
