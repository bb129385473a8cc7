"""Any tensor-like value in the one form that the pictures and the judge read."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfbook.messages import gettext


@dataclass(frozen=True)
class Array:
    values: NDArray[Any]
    dtype: str
    shape: tuple[int | None, ...]
    """None stands for a ragged axis."""
    outline: Any = None
    """For a ragged tensor, nested lists of its cells' flat places in `values`, which is padded."""
    stored: Any = None
    """For a sparse tensor, True where it holds a value."""

    @property
    def places(self) -> Any:
        """Nested lists of each cell's flat place in `values`."""
        if self.outline is not None:
            return self.outline
        return np.arange(self.values.size).reshape(self.values.shape).tolist()

    @property
    def present(self) -> NDArray[np.bool_]:
        """False where a ragged row has already ended."""
        if self.outline is None:
            return np.ones(self.values.shape, bool)
        places = self.outline
        for _ in self.shape[1:]:
            places = [place for row in places for place in row]
        return np.isin(np.arange(self.values.size), places).reshape(self.values.shape)

    def texts(self) -> list[str]:
        """Each cell as it is written in a picture, by its flat place."""
        return [cell_text(value) for value in self.values.ravel()]

    def __str__(self) -> str:
        texts, rank = self.texts(), len(self.shape)
        width = max(map(len, texts), default=0) if rank > 1 else 0

        def lines(part: Any, axis: int) -> str:
            if axis == rank:
                return str(texts[part].rjust(width))
            below = rank - axis - 1
            gap = "," + ("\n" * below + " " * (axis + 1) if below else " ")
            return f"[{gap.join(lines(row, axis + 1) for row in part)}]"

        return lines(self.places, 0)


def cell_text(value: Any) -> str:
    """
    >>> [cell_text(v) for v in (np.float32(2), 1 / 3, float("nan"), b"cat", np.True_, 1e-9)]
    ['2', '0.3333', 'nan', "'cat'", 'True', '1e-09']
    """
    if isinstance(value, bytes) and len(value) > 24 and b"\0" in value:  # a file, and no text
        return gettext("<{count:,} bytes>", count=len(value))
    if isinstance(value, bytes):
        return repr(value.decode(errors="backslashreplace"))
    if isinstance(value, str):
        return repr(str(value))
    if isinstance(value, bool | np.bool_ | int | np.integer):
        return str(value)
    if isinstance(value, complex | np.complexfloating):
        return f"{value:.3g}"
    number = float(value) + 0.0  # the sum turns -0.0 into 0.0
    return f"{number:.0f}" if 1000 <= abs(number) < 1e9 else f"{number:.4g}"


def cells_in(tensor: Any) -> int:
    """How many cells a picture of it has, found without reading its values."""
    if hasattr(tensor, "bounding_shape"):
        return math.prod(tensor.bounding_shape().numpy().tolist())
    if isinstance(tensor, list | tuple | range):
        return len(tensor) * (cells_in(tensor[0]) if tensor else 0)
    shape = getattr(tensor, "shape", ())
    if shape == None or None in shape:  # noqa: E711 - a TensorShape of unknown rank equals None
        shape = tensor.value().shape  # a variable that may change its shape
    return math.prod(shape)


def as_array(tensor: Any) -> Array:
    """Lists and numbers get the dtype that TensorFlow would give them."""
    import tensorflow as tf

    if isinstance(tensor, tf.RaggedTensor):
        present = tf.ones_like(tensor, tf.bool).to_tensor(False).numpy()
        places = np.flatnonzero(present).reshape(tensor.flat_values.shape)
        outline = tensor.with_flat_values(places).to_list()
        return Array(tensor.to_tensor().numpy(), tensor.dtype.name, tuple(tensor.shape), outline)
    if isinstance(tensor, tf.SparseTensor):
        ordered = tf.sparse.reorder(tensor)
        stored = tf.sparse.to_dense(ordered.with_values(tf.ones_like(ordered.values, tf.bool)))
        return replace(as_array(tf.sparse.to_dense(ordered)), stored=stored.numpy())
    tensor = tf.convert_to_tensor(tensor)
    values = np.asarray(tensor.numpy(), object if tensor.dtype == tf.string else None)
    return Array(values, tensor.dtype.name, values.shape)
