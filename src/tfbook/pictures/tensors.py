"""`show`: the reader's own tensors, side by side."""

from typing import Any

from IPython.display import display

from tfbook.messages import gettext
from tfbook.pictures import tables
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


def show(*tensors: Any, **named: Any) -> None:
    """Draw tensors, arrays or lists of rank 0 to 5, with their axes. A keyword is a caption.

    >>> show(scores=[[1, 2, 3], [4, 5, 6]])
    scores (2, 3) int32
    [[1, 2, 3],
     [4, 5, 6]]
    """
    if not tensors and not named:
        raise TypeError(gettext("There is nothing to show. Pass a tensor, as in show(x)."))
    arrays = [
        ("", drawable(gettext("Tensor {number}", number=i), tensor))
        for i, tensor in enumerate(tensors, 1)
    ]
    arrays += [(title, drawable(f"`{title}`", tensor)) for title, tensor in named.items()]
    text = "\n\n".join(described(*entry) for entry in arrays)
    display(Still(text, tables.side_by_side([tables.figure(*entry) for entry in arrays])))
