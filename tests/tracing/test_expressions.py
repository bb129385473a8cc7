"""`trace` against an oracle that treats the function as a black box.

The oracle records no ops. It calls the function itself, with one cell changed. A
link that it cannot bring about is wrong, and so is a slope that has no link.
"""

import numpy as np
import pytest
import tensorflow as tf

from tests.tracing.expressions import EXPRESSIONS, INPUTS
from tfbook import trace

TURNS = 400


def function_of(expression):
    names = [name for name in INPUTS if name in compile(expression, "", "eval").co_names]
    fn = eval(f"lambda {', '.join(names)}: {expression}", {"tf": tf, "np": np})
    return fn, [INPUTS[name] for name in names]


def outcome(fn, arrays):
    try:
        return np.asarray(fn(*map(tf.constant, arrays))).astype(np.complex128)
    except (tf.errors.OpError, ValueError):
        return np.array(np.nan)


def redrawn(rng, array, turn):
    if array.dtype == bool:
        return rng.random(array.shape) < 0.5
    if array.dtype.kind == "i":
        return rng.integers(0, 3 + turn % 2, array.shape).astype(array.dtype)
    return (array + rng.normal(size=array.shape) * [0.05, 0.3, 1, 3][turn % 4]).astype(array.dtype)


def never_seen(fn, inputs, number, cell, claimed):
    """Those of the claimed result cells that no change to this input cell was seen to change."""
    rng, left = np.random.default_rng(1), set(claimed)
    for turn in range(TURNS):
        base = [redrawn(rng, a, rng.integers(4)) if turn % 2 else a for a in inputs]
        changed = [array.copy() for array in base]
        changed[number][cell] = redrawn(rng, base[number], turn // 2)[cell]
        before, after = outcome(fn, base), outcome(fn, changed)
        if before.shape == after.shape == outcome(fn, inputs).shape:
            with np.errstate(invalid="ignore"):
                gaps = np.abs(after - before)
                floor = 1e-5 * np.maximum(np.abs(before), np.abs(after))
            left -= {at for at in left if floor[at] < gaps[at] < np.inf}
        if not left:
            break
    return left


def slopes(fn, inputs, shape):
    """The pairs of a result cell and an input cell where a small step has a clear effect."""
    here = outcome(fn, inputs)
    for number, array in enumerate(inputs):
        for cell in np.ndindex(array.shape) if array.dtype.kind == "f" else ():
            moved = []
            for step in (1e-3, -1e-3):
                changed = [each.copy() for each in inputs]
                changed[number][cell] += step
                moved.append(np.abs(outcome(fn, changed) - here) > 2e-5 * (1 + np.abs(here)))
            for at in np.ndindex(shape):
                if moved[0][at] and moved[1][at]:
                    yield at, (number, cell)


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_no_link_is_wrong_and_none_is_missing(expression):
    fn, inputs = function_of(expression)
    traced = trace(fn, *inputs)
    assert traced.linked, repr(traced).splitlines()[-1]
    shape = tuple(traced.result.shape)
    links = {(at, source) for at in np.ndindex(shape) for source in traced.sources(at)}
    assert not set(slopes(fn, inputs, shape)) - links
    for source in {source for _, source in links}:
        claimed = [at for at, own in links if own == source]
        assert not never_seen(fn, inputs, *source, claimed), source
    traced.close()
