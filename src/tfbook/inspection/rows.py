"""Measures each layer of a step, for the report."""

import math
from collections import Counter
from typing import Any

import numpy as np

from tfbook.inspection.calls import Call, name_of_layer
from tfbook.inspection.report import Row, Spread
from tfbook.inspection.step import TrainingStep
from tfbook.inspection.units import dead_units
from tfbook.messages import gettext
from tfbook.pictures.arrays import cell_text
from tfbook.pictures.summary import as_reals
from tfbook.variables import plain

_BINS = 15


def _spread(tensor: Any) -> Spread | None:
    if not (tensor.dtype.is_floating or tensor.dtype.is_integer) or not np.size(tensor):
        return None
    values = as_reals(np.ravel(tensor.numpy()))
    finite = values[np.isfinite(values)].astype(np.float64)
    if not finite.size:
        return Spread(math.nan, math.nan, math.nan, [], values.size)
    low, high = finite.min(), finite.max()
    bins = np.minimum((finite - low) / ((high - low) or 1) * _BINS, _BINS - 1).astype(int)
    counts = np.bincount(bins, minlength=_BINS).tolist()
    return Spread(low, high, float(finite.std()), counts, values.size - finite.size)


def _gradient_size(step: TrainingStep, weights: list[Any]) -> float | None:
    """The root mean square, over the weights that have one, or an embedding's used rows."""
    found = [step.gradients.get(id(plain(weight))) for weight in weights]
    parts = [np.ravel(getattr(g, "values", g)).astype(np.float64) for g in found if g is not None]
    return math.sqrt(np.mean(np.concatenate(parts) ** 2)) if parts else None


def _weights(layer: Any) -> list[Any]:
    """Keras's `variables` also has the state of random generators."""
    return list(layer.weights if hasattr(layer, "weights") else layer.variables)


def _row(step: TrainingStep, call: Call, depth: int, inner: list[Call], times: int) -> Row:
    of_inner = {id(weight) for each in inner for weight in _weights(each.layer)}
    own = [weight for weight in _weights(call.layer) if id(weight) not in of_inner]
    dead, units, _ = dead_units(call)
    return Row(
        name=call.name if times == 1 else f"{call.name} ×{times}",
        kind=type(call.layer).__name__,
        depth=depth,
        shapes=[tuple(tensor.shape) for tensor in call.outputs],
        parameters=sum(math.prod(weight.shape) for weight in own),
        is_trained=any(id(plain(weight)) in step.gradients for weight in own),
        spread=_spread(call.outputs[0]) if call.outputs else None,
        dead_share=dead / units if units else 0,
        gradient=_gradient_size(step, own),
    )


def rows(step: TrainingStep) -> list[Row]:
    """The batch, and then each layer in the order in which it was called.

    One that its parent calls again and again, as a recurrent cell is, has its first call's row.
    """
    times = Counter((id(call.layer), call.parent) for call in step.calls)
    inner: dict[Call | None, list[Call]] = {}
    for call in step.calls:
        inner.setdefault(call.parent, []).append(call)
    found = [
        Row(gettext("input"), t.dtype.name, 0, [tuple(t.shape)], spread=_spread(t))
        for t in step.inputs
    ]

    def add(call: Call, depth: int) -> None:
        children = inner.get(call, [])
        row = _row(step, call, max(depth, 0), children, times[id(call.layer), call.parent])
        if depth >= 0 or row.parameters or not children:  # the model itself is all the other rows
            found.append(row)
        first_calls: dict[int, Call] = {}
        for child in children:
            if first_calls.setdefault(id(child.layer), child) is child:
                add(child, depth + 1)

    for call in inner.get(None, []):
        add(call, -1)
    return found


def heading(step: TrainingStep) -> str:
    fields = {
        "name": name_of_layer(step.model),
        "count": sum(math.prod(weight.shape) for weight in _weights(step.model)),
        "trainable": sum(math.prod(weight.shape) for weight in step.model.trainable_variables),
    }
    size = gettext(
        "`{name}` has {count:,} parameters, of which {trainable:,} are trained.", **fields
    )
    if step.has_objective:
        return f"{size} {gettext('The loss is {loss}.', loss=cell_text(step.loss.numpy()))}"
    return (
        f"{size} {gettext('With no loss given, the gradients are of a random mix of the outputs.')}"
    )
