"""Finds units that pass no gradient: dead ReLUs, and saturated sigmoids and tanhs.

A healthy layer has some of each, so only a layer that has mostly such units is reported.
"""

from typing import Any

import numpy as np

from tfbook.inspection.calls import Call
from tfbook.inspection.step import TrainingStep
from tfbook.messages import Message
from tfbook.pictures.summary import as_reals

_MOSTLY = 0.75
_ENOUGH_VALUES = 8
"""With fewer values for each unit, many are zero by chance."""
_FLAT = 0.01
"""A sigmoid or a tanh has this share of its steepest slope, or less."""
_QUITE_FLAT = 1e-6
"""A trained model is sure of its answers, so its last sigmoid is held to this."""

_DEAD = Message(
    "dead-units",
    "{dead} of the {units} ReLU units of {layer} are 0 for the whole batch, and pass no gradient. "
    "Look for a large negative bias, weights that start at 0, or too high a learning rate.",
)
_SATURATED = Message(
    "saturated-units",
    "{share:.0%} of the values of `{op}` in {layer} lie where it is flat, and pass almost no "
    "gradient. Its inputs are too large: scale the data, or start from smaller weights.",
)
_ONE_CLASS = Message(
    "softmax-of-one",
    "The softmax of {layer} runs over a single unit, so it always gives 1 and passes no gradient. "
    "For two classes and one unit, use a sigmoid.",
)


def _outputs(call: Call, op: str) -> list[Any]:
    return [step.outputs[0] for step in call.steps if step.op == op and np.size(step.outputs[0])]


def dead_units(call: Call) -> tuple[int, int, int]:
    """Of the layer's ReLU that has the most: the dead units, all units, and the values of each."""
    counts = []
    for tensor in [*_outputs(call, "Relu"), *_outputs(call, "Relu6")]:
        values = np.atleast_1d(tensor.numpy())
        alive = values.reshape(-1, values.shape[-1]).any(0)
        counts.append((int((~alive).sum()), alive.size, values.size // alive.size))
    return max(counts, key=lambda count: count[0] / count[1], default=(0, 0, 0))


def _is_dead(dead: int, units: int, values: int) -> bool:
    if values >= _ENOUGH_VALUES and units >= _ENOUGH_VALUES:
        return dead >= _MOSTLY * units
    return dead == units and units * values >= 2 * _ENOUGH_VALUES


def _flat_share(call: Call, op: str, predictions: list[Any]) -> float:
    flat = []
    for tensor in _outputs(call, op):
        values = as_reals(np.ravel(tensor.numpy()))
        slopes = 4 * values * (1 - values) if op == "Sigmoid" else 1 - values**2
        is_answer = any(tensor is prediction for prediction in predictions)
        flat.append(slopes <= (_QUITE_FLAT if is_answer else _FLAT))
    return float(np.concatenate(flat).mean()) if flat else 0


def findings(step: TrainingStep) -> list[Message]:
    """Only the first layer of each kind, since it is the likely cause of those after it."""
    dead, saturated = [], []
    for call in step.calls:
        count, units, values = dead_units(call)
        if _is_dead(count, units, values):
            dead.append(_DEAD.filled(layer=call.name, dead=count, units=units))
        # Attention to a single key is such a softmax too, and is no fault.
        if any(t.shape[1:] == [1] for t in _outputs(call, "Softmax")):
            saturated.append(_ONE_CLASS.filled(layer=call.name))
        for op in ("Sigmoid", "Tanh"):
            if (share := _flat_share(call, op, step.predictions)) >= _MOSTLY:
                saturated.append(_SATURATED.filled(layer=call.name, op=op, share=share))
    return [*dead[:1], *saturated[:1]]
