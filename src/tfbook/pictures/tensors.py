"""`show`: the reader's own tensors, side by side."""

from typing import Any

from IPython.display import display

from tfbook.messages import gettext
from tfbook.pictures import heat_map, tables
from tfbook.pictures.arrays import Array, as_array, cells_in
from tfbook.pictures.still import Still


def drawable(name: str, tensor: Any) -> Array:
    """The tensor as an `Array`, or a refusal, before its values are read, if it is too large."""
    if (count := cells_in(tensor)) > tables.MOST_CELLS:
        raise ValueError(
            gettext(
                "{name} has {count:,} cells, too many to draw: the limit is {limit}. Pass a slice "
                "of it.",
                name=name,
                count=count,
                limit=tables.MOST_CELLS,
            )
        )
    array = as_array(tensor)
    if len(array.shape) > tables.MOST_RANK:
        raise ValueError(
            gettext(
                "{name} has rank {rank}; the limit is {limit}.",
                name=name,
                rank=len(array.shape),
                limit=tables.MOST_RANK,
            )
        )
    # An empty tensor has no cells to count, and may still have millions of rows.
    if max(array.values.shape, default=0) > tables.MOST_CELLS:
        raise ValueError(
            gettext(
                "{name} has shape {shape}; the limit is {limit}.",
                name=name,
                shape=array.shape,
                limit=tables.MOST_CELLS,
            )
        )
    return array


def described(title: str, array: Array) -> str:
    return f"{title} {array.shape} {array.dtype}\n{array}".lstrip()


def _as_table(tensor: Any) -> Array | None:
    """None if it is too large for cells."""
    if cells_in(tensor) > tables.MOST_CELLS:
        return None
    array = as_array(tensor)
    too_long = max(array.values.shape, default=0) > tables.MOST_CELLS
    return None if too_long or len(array.shape) > tables.MOST_RANK else array


def show(*tensors: Any, **named: Any) -> None:
    """Draw tensors, arrays or lists, with their axes. A keyword is a caption.

    Past 600 cells or rank 5, one is a heat map, with its range and where any NaN or infinity lies.

    >>> show(scores=[[1, 2, 3], [4, 5, 6]])
    scores (2, 3) int32
    [[1, 2, 3],
     [4, 5, 6]]
    """
    if not tensors and not named:
        raise TypeError(gettext("There is nothing to show. Pass a tensor, as in show(x)."))
    entries = [(gettext("Tensor {number}", number=i), "", t) for i, t in enumerate(tensors, 1)]
    entries += [(f"`{title}`", title, tensor) for title, tensor in named.items()]
    texts, figures = [], []
    for name, title, tensor in entries:
        if array := _as_table(tensor):
            text, figure = described(title, array), tables.figure(title, array)
        else:
            text, figure = heat_map.drawn(name, title, tensor, heat_map.MOST_PIXELS // len(entries))
        texts.append(text)
        figures.append(figure)
    display(Still("\n\n".join(texts), tables.side_by_side(figures)))
