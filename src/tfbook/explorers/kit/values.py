"""Turns what a reader passes to an explorer into JSON, and leaves judging it to the rule."""

import itertools
import math
import reprlib
from fractions import Fraction
from typing import Any

import numpy as np

# Both are far above what any rule takes. They only keep a huge or endless value from being read.
MOST_VALUES = 10_000
_MOST_DEPTH = 32
_LARGEST_EXACT = 2**53

_SEQUENCES = (list, tuple, range)


def shape_of(value: Any) -> tuple[Any, ...]:
    """Found without reading the values. A ragged axis has the length None.

    >>> shape_of([range(10**12)])
    (1, 1000000000000)
    """
    lengths: list[int] = []
    while isinstance(value, _SEQUENCES) and len(lengths) < _MOST_DEPTH:
        lengths.append(len(value))
        value = value[0] if value else None
    return (*lengths, *getattr(value, "shape", ()))


def _opaque(value: Any) -> dict[str, Any]:
    """All that a rule needs in order to say why it refuses a value that JSON cannot hold."""
    shape, name = shape_of(value), type(value).__name__
    text = f"{name}(shape={shape})" if shape else reprlib.repr(value)
    return {"opaque": {"text": text, "type": name, "shape": shape}}


def _scalar(value: Any) -> Any:
    if isinstance(value, np.floating):
        value = float(str(value))  # through text, so that a float32 0.1 stays 0.1
    elif isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str) and len(value) <= MOST_VALUES:
        return value
    if isinstance(value, int | float | Fraction) and -_LARGEST_EXACT < value < _LARGEST_EXACT:
        return int(value) if isinstance(value, int) else float(value)
    return _opaque(value)


def to_json(value: Any) -> Any:
    """Tensors, arrays, shapes and tuples as lists and plain numbers.

    >>> to_json({"x": (np.float32(0.1), np.arange(2))})
    {'x': [0.1, [0, 1]]}
    """
    parts_read = itertools.count()

    def convert(part: Any, depth: int) -> Any:
        if hasattr(part, "as_list"):
            part = part.as_list()
        shape = shape_of(part)
        if None in shape or depth > _MOST_DEPTH:
            return _opaque(part)
        size = len(part) if isinstance(part, dict) else math.prod(max(n, 1) for n in shape)
        if next(parts_read) + size > MOST_VALUES:
            return _opaque(part)
        if isinstance(part, dict):
            return {str(key): convert(item, depth + 1) for key, item in part.items()}
        if hasattr(part, "__array__"):
            part = np.asarray(part)[()]  # a scalar, if it has no axes
        if isinstance(part, (*_SEQUENCES, np.ndarray)):
            return [convert(item, depth + 1) for item in part]
        return _scalar(part)

    return convert(value, 0)
