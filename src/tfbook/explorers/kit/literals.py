"""Settings as Python source, character for character as `kit/text.js` writes them."""

import json
from typing import Any

import numpy as np


def literal(value: Any) -> str:
    """A number, string or nested list.

    >>> literal([[1, 0.00001], [1e-7, "SAME"]])
    '[[1, 0.00001], [1e-7, "SAME"]]'
    """
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if not isinstance(value, float):
        return json.dumps(value)
    if abs(value) < 1e-6:  # where JavaScript turns to an exponent
        return np.format_float_scientific(value, trim="-", exp_digits=1)
    return np.format_float_positional(value)


def argument(values: list[int]) -> str:
    """A value for each axis, as the 1-D and the 2-D ops take it."""
    return literal(values[0] if len(values) == 1 else values)


def has_fraction(*tensors: Any) -> bool:
    """Settings hold whole numbers as `int`."""
    return any(np.asarray(tensor).dtype.kind == "f" for tensor in tensors)


def constant(name: str, nested: Any, *, as_float: bool) -> str:
    """The line that makes a tensor, with a row to a line."""
    opening = f"{name} = tf.constant("

    def rows(part: Any, indent: int) -> str:
        if not isinstance(part, list) or not isinstance(part[0], list):
            return literal(part)
        return "[" + f",\n{' ' * (indent + 1)}".join(rows(row, indent + 1) for row in part) + "]"

    return f"{opening}{rows(nested, len(opening))}{', tf.float32' if as_float else ''})"
