"""Finds the first way that a result differs from the expected one."""

import itertools
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tfbook.exercises import findings
from tfbook.exercises import snapshots as kinds
from tfbook.exercises.snapshots import Snapshot
from tfbook.messages import Message, Messages
from tfbook.pictures.arrays import Array, as_array, cell_text


@dataclass(frozen=True)
class Difference:
    findings: tuple[Message, ...]
    got: Snapshot
    expected: Snapshot
    place: tuple[Message, ...] = ()
    """Which part of a larger result these are."""
    remedy: Message | None = None
    """What would mend this one result. It is good advice only if it mends the others too."""


def _is_float(array: Array) -> bool:
    return "float" in array.dtype or "complex" in array.dtype


def unequal(got: Any, expected: Any) -> Any:
    """Cell by cell. Floats may differ by the rounding that another order of summing brings."""
    if expected.dtype.kind in "biuO" or got.dtype.kind == "O":
        return np.asarray(got != expected)
    wide = (got.astype(complex), expected.astype(complex))
    return ~np.isclose(*wide, rtol=1e-4, atol=1e-5, equal_nan=True)


def differing_cells(array: Array, other: Array) -> Any:
    """The cells of `array` that `other` has another value for, or does not have."""
    marked = np.ones(array.values.shape, bool)
    if array.values.ndim != other.values.ndim:
        return ~marked  # no cell has a counterpart, so marks would say nothing
    both = tuple(map(slice, np.minimum(array.values.shape, other.values.shape).tolist()))
    differ = unequal(np.asarray(array.values[both]), np.asarray(other.values[both]))
    marked[both] = differ | ~other.present[both]
    return marked


def _same(got: Any, expected: Any) -> bool:
    return bool(got.shape == expected.shape and not unequal(got, expected).any())


def _about_single_axes(got: Array, expected: Array) -> Message | None:
    extra = got.values.ndim - expected.values.ndim
    if not extra or np.squeeze(got.values).shape != np.squeeze(expected.values).shape:
        return None
    remedy = findings.EXTRA_AXES if extra > 0 else findings.MISSING_AXES
    return remedy.filled(count=abs(extra))


def _about_shape(got: Array, expected: Array) -> Message:
    has, needs = got.values.shape, expected.values.shape
    if len(has) != len(needs):
        finding = findings.WRONG_RANK.filled(rank=len(has), expected_rank=len(needs))
    elif sorted(has) == sorted(needs):
        finding = findings.AXES_SWAPPED
    else:
        axis = next(axis for axis in range(len(has)) if has[axis] != needs[axis])
        gap = has[axis] - needs[axis]
        finding = findings.AXIS_TOO_LONG if gap > 0 else findings.AXIS_TOO_SHORT
        finding = finding.filled(axis=axis, gap=abs(gap))
    return finding.filled(got=got.shape, expected=expected.shape)


def _about_values(got: Array, expected: Array) -> Message:
    has, needs = got.values, expected.values
    wrong = unequal(has, needs)
    if not has.ndim:
        return findings.WRONG_SCALAR.filled(got=str(got), expected=str(expected))
    if _is_float(got) and np.isnan(has[wrong].astype(complex)).any():
        return findings.SOME_NAN
    for first, second in itertools.combinations(range(has.ndim), 2):
        if _same(np.swapaxes(has, first, second), needs):
            return findings.VALUES_TRANSPOSED.filled(first=first, second=second)
    if _same(np.sort(has, axis=None), np.sort(needs, axis=None)):
        return findings.VALUES_MISPLACED
    if has.size > 2 and has.dtype.kind in "if" and np.isfinite([has, needs]).all():
        offsets = has.astype(float) - needs
        if np.ptp(offsets) < 1e-5:
            finding = findings.ALL_TOO_LARGE if offsets.flat[0] > 0 else findings.ALL_TOO_SMALL
            return finding.filled(gap=cell_text(abs(offsets.flat[0])))
    index = tuple(np.argwhere(wrong)[0].tolist())
    return findings.WRONG_VALUES.filled(
        count=int(wrong.sum()),
        size=has.size,
        index=str(list(index)),
        got=cell_text(has[index]),
        expected=cell_text(needs[index]),
    )


def _will_do(got: Message, expected: Message) -> bool:
    # A size is a size, whether a number, an array or a tensor holds it; and a variable is a tensor.
    if expected == kinds.PLAIN and got in (kinds.TENSOR, kinds.NUMPY):
        return True
    if expected == kinds.TENSOR and got in (kinds.VARIABLE, kinds.FROZEN_VARIABLE):
        return True
    return got == expected


def _about_kind(got: Snapshot, expected: Snapshot) -> tuple[Message, ...]:
    if expected.kind == kinds.SEVERAL:
        found = [findings.NOT_SEVERAL.filled(got=got.kind, count=len(expected.parts or ()))]
    else:
        found = [findings.WRONG_KIND.filled(got=got.kind, expected=expected.kind)]
    if got.kind == kinds.NUMPY and got.array and expected.array:
        if _same(got.array.values, expected.array.values):
            found.append(findings.VALUES_RIGHT)
        if _is_float(expected.array):
            found.append(findings.NUMPY_STOPS_GRADIENTS)
        else:
            found.append(findings.NUMPY_STOPS_GRAPHS)
    return tuple(found)


def _about_dtype(got: Array, expected: Array, plain: bool) -> Message | None:
    if got.dtype == expected.dtype or (plain and not got.values.size):
        return None
    if not plain:
        return findings.WRONG_DTYPE.filled(got=got.dtype, expected=expected.dtype)
    sorts = [array.values.dtype.kind.replace("u", "i") for array in (got, expected)]
    if sorts[0] == sorts[1] or sorts == ["i", "f"]:
        return None
    if sorts == ["f", "i"]:
        return findings.NOT_WHOLE
    return findings.WRONG_TYPE.filled(got=got.dtype, expected=expected.dtype)


def _about_cells(got: Array, expected: Array, plain: bool, values: bool) -> Message | None:
    """Of arrays that have the same shape."""
    if (got.present != expected.present).any():
        return findings.ROW_LENGTHS
    if finding := _about_dtype(got, expected, plain):
        return finding
    if values and not _same(got.values, expected.values):
        return _about_values(got, expected)
    return None


def _about_parts(got: Snapshot, expected: Snapshot) -> Message | None:
    has, needs = list(got.parts or ()), list(expected.parts or ())
    if set(has) == set(needs):
        return None
    if expected.kind == kinds.DICT:
        finding = findings.WRONG_KEYS if has else findings.NO_KEYS
        return finding.filled(got=Messages(has), expected=Messages(needs))
    finding = findings.ELEMENT_COUNT if expected.kind == kinds.EPOCH else findings.RESULT_COUNT
    return finding.filled(got=len(has), expected=len(needs))


def _gathered(several: Snapshot) -> Snapshot:
    """Plain numbers, from a tuple of scalar tensors or of NumPy numbers."""
    parts = [_gathered(part).array for part in (several.parts or {}).values()]
    arrays = [part.values for part in parts if part]
    if several.kind != kinds.SEVERAL or len(arrays) != len(parts):
        return several
    if len({(array.shape, array.dtype.kind == "O") for array in arrays}) != 1:
        return several
    return Snapshot(kinds.PLAIN, as_array(np.stack(arrays)))


def difference(got: Snapshot, expected: Snapshot, *, values: bool = True) -> Difference | None:
    """With `values=False`, only kinds, shapes and dtypes count."""
    if expected.kind == kinds.PLAIN:
        got = _gathered(got)
    if not _will_do(got.kind, expected.kind):
        return Difference(_about_kind(got, expected), got, expected)
    if finding := _about_parts(got, expected):
        return Difference((finding,), got, expected)
    if got.array and expected.array:
        has, needs = got.array, expected.array
        if has.values.shape != needs.values.shape:
            remedy = _about_single_axes(has, needs)
            return Difference((_about_shape(has, needs),), got, expected, remedy=remedy)
        if finding := _about_cells(has, needs, expected.kind == kinds.PLAIN, values):
            return Difference((finding,), got, expected)
    for name, part in (expected.parts or {}).items():
        if inner := difference((got.parts or {})[name], part, values=values):
            return replace(inner, place=(name, *inner.place))
    return None
