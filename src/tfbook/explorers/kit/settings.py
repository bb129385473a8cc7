"""Traits for the explorers' settings, which refuse nonsense and what is too large to draw.

`kit/checks.js` holds the browser to the same `limits.json`.
"""

import json
import math
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
import traitlets

LIMITS: dict[str, int] = json.loads(Path(__file__).with_name("limits.json").read_bytes())

TOGETHER = "To change several settings at once, use `with explorer.hold_trait_notifications():`."


class SettingError(traitlets.TraitError, ValueError):
    """A setting makes no sense, or is too large to draw. The explorer stays as it was."""


class Setting(traitlets.TraitType):  # type: ignore[type-arg]  # generic only from traitlets 5.10
    """A setting shared with the browser. `clean(name, value)` checks it and makes it plain JSON."""

    def __init__(self, default: Any, clean: Callable[..., Any], **limits: Any) -> None:
        super().__init__(default, allow_none=default is None)
        self.clean = partial(clean, **limits)
        self.tag(sync=True, setting=True)

    def validate(self, _: traitlets.HasTraits, value: Any) -> Any:
        return self.clean(self.name, value)


def _plain(value: Any) -> Any:
    """Tensors, arrays, shapes and tuples as Python numbers and lists."""
    if hasattr(value, "as_list"):
        return value.as_list()
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    return list(value) if isinstance(value, tuple) else value


def given(**values: Any) -> dict[str, Any]:
    """The settings that a caller did not leave at None."""
    return {name: value for name, value in values.items() if value is not None}


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise SettingError(f"`{name}` must be True or False, not {value!r}.")
    return bool(value)


def whole(name: str, value: Any, least: int, most: int) -> int:
    value = _plain(value)
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise SettingError(
            f"`{name}` must be a whole number from {least} to {most}, not {value!r}."
        )
    return int(value)


def per_axis(name: str, value: Any, least: int, most: int) -> int | list[int]:
    """One number stays one number, so that a slider can be linked to it."""
    value = _plain(value)
    if isinstance(value, list):
        return [whole(name, entry, least, most) for entry in value]
    return whole(name, value, least, most)


def choice(name: str, value: Any, choices: Sequence[str]) -> str:
    """Any case will do, since `tf.nn` writes "SAME" and Keras writes "same"."""
    for option in choices:
        if isinstance(value, str) and value.lower() == option.lower():
            return option
    raise SettingError(f"`{name}` must be one of {', '.join(choices)}, not {value!r}.")


def number(name: str, value: Any) -> int | float:
    if hasattr(value, "__array__"):
        value = np.asarray(value)[()]
    most = LIMITS["value"]
    if not isinstance(value, Real | np.bool_) or not abs(float(value)) <= most:
        raise SettingError(f"`{name}` takes numbers from -{most} to {most}, not {value}.")
    # Through text, so that a float32 0.1 stays 0.1.
    exact = float(str(value)) if isinstance(value, np.floating) else float(value)
    return int(exact) if exact.is_integer() else exact


def between(name: str, value: Any, least: float, most: float) -> int | float:
    found = number(name, value)
    if not least <= found <= most:
        raise SettingError(f"`{name}` must be a number from {least} to {most}, not {found}.")
    return found


def pairs(name: str, value: Any) -> list[list[int]]:
    value = _plain(value)
    rows: list[Any] = [_plain(row) for row in value] if isinstance(value, list) else [None]
    if not all(isinstance(row, list) and len(row) == 2 for row in rows):
        raise SettingError(f"`{name}` needs a [before, after] pair for each axis, not {value!r}.")
    return [[whole(name, width, 0, LIMITS["pad"]) for width in row] for row in rows]


def shape_of(value: Any) -> tuple[int, ...]:
    """Found without reading the values, so that a huge tensor is refused at once."""
    if isinstance(value, list | tuple | range):
        return (len(value), *(shape_of(value[0]) if value else ()))
    return tuple(getattr(value, "shape", ()))


def tensor(name: str, value: Any, most_rank: int, most_length: int, least_rank: int = 1) -> Any:
    shape = shape_of(value)
    if not least_rank <= len(shape) <= most_rank:
        advice = " Leave out any batch and channel axes." if shape else ""
        raise SettingError(
            f"`{name}` must be a tensor, array or list with {least_rank} to {most_rank} axes, "
            f"not one of shape {shape}.{advice}"
        )
    ragged = SettingError(f"The rows of `{name}` must be of one length.")
    if None in shape:
        raise ragged
    if 0 in shape:
        raise SettingError(f"`{name}` is empty, so there is nothing to draw.")
    if max(shape, default=0) > most_length or math.prod(shape) > LIMITS["input_cells"]:
        raise SettingError(
            f"`{name}` of shape {shape} is too large to draw: the limit is {most_length} cells "
            f"along an axis and {LIMITS['input_cells']} in all. Pass a slice of it."
        )

    def walk(part: Any, axis: int) -> Any:
        if shape_of(part) != shape[axis:]:
            raise ragged
        if axis == len(shape):
            return number(name, part)
        if not isinstance(part, list | tuple | range):
            if not hasattr(part, "__array__"):
                raise SettingError(f"`{name}` must be dense, not a {type(part).__name__}.")
            part = np.asarray(part)
        return [walk(row, axis + 1) for row in part]

    return walk(value, 0)


def spread(name: str, value: int | list[Any], rank: int) -> list[Any]:
    """A setting's value for each axis of `x`."""
    if not isinstance(value, list):
        return [value] * rank
    if len(value) != rank:
        raise SettingError(
            f"`{name}` is for rank {len(value)}, but `x` has rank {rank}. {TOGETHER}"
        )
    return value


def check_drawable(what: str, shape: Sequence[int]) -> None:
    if math.prod(shape) > LIMITS["grid_cells"]:
        raise SettingError(
            f"{what} would have {math.prod(shape)} cells, too many to draw: "
            f"the limit is {LIMITS['grid_cells']}."
        )
