"""Finds weights that training would never change, and says why."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook import tf_private
from tfbook.inspection.step import TrainingStep, floats, name_of
from tfbook.messages import Message, gettext
from tfbook.recording import Step
from tfbook.variables import plain

_MOST_NAMED = 3
_OF_SHAPE_ONLY = ("Shape", "ShapeN", "Size", "Rank", "ZerosLike", "OnesLike")

_UNUSED = Message("unused-weight", "No gradient reaches {weights}: the model's call never uses it.")
_NO_PATH = Message(
    "disconnected-weight",
    "No gradient reaches {weights}: no op leads from it to the loss. Either its result is "
    "dropped, or that leaves TensorFlow on the way, as with `.numpy()`.",
)
_STOPPED = Message(
    "stopped-gradient", "No gradient reaches {weights}: `StopGradient` in {layer} lets none back."
)
_NOT_FLOAT = Message(
    "gradient-through-integers",
    "No gradient reaches {weights}: `{op}` in {layer} gives {dtype}, and only floats carry "
    "gradients.",
)
_NO_SLOPE = Message(
    "op-without-gradient", "No gradient reaches {weights}: `{op}` in {layer} has no gradient."
)
_CUT = Message("no-gradient", "No gradient reaches {weights}: an op on its way has none.")
_ZERO = Message(
    "zero-gradient",
    "The gradient of {weights} is exactly 0 for this batch. Look for weights or inputs that are "
    "all 0.",
)
_FROZEN = Message("all-frozen", "Every weight is frozen, so training would change nothing.")
_UNTRACKED = Message(
    "untracked-variable",
    "The model uses {weights}, which is not among its `trainable_variables`, so it would be "
    "neither trained nor saved. Make a variable with `add_weight`, and keep a layer in an "
    "attribute.",
)
_REMADE = Message(
    "variable-made-in-call",
    "The model makes {weights} anew at each call, so it can never learn. Make layers and variables "
    "in `__init__` or `build`.",
)


def _listed(names: list[str]) -> str:
    named = ", ".join(f"`{name}`" for name in names[:_MOST_NAMED])
    more = len(names) - _MOST_NAMED
    return gettext("{names} and {count} more", names=named, count=more) if more > 0 else named


def _following(ops: Iterable[Step], tensors: set[int]) -> list[Step]:
    """The ops that take these tensors' values, at first hand or later."""
    reached, found = set(tensors), []
    for op in ops:
        if op.op not in _OF_SHAPE_ONLY and not reached.isdisjoint(map(id, op.inputs)):
            reached.update(map(id, op.outputs))
            found.append(op)
    return found


def _leading_to(ops: list[Step], tensor: Any) -> list[Step]:
    wanted, found = {id(tensor)}, []
    for op in reversed(ops):
        if not wanted.isdisjoint(map(id, op.outputs)):
            wanted.update(map(id, op.inputs))
            found.append(op)
    return found[::-1]


def _obstacle(step: TrainingStep, op: Step) -> Message | None:
    if op.op == "StopGradient":
        return _STOPPED.filled(layer=step.place_of(op))
    if not floats(op.outputs) and not op.outputs[0].dtype.is_complex:
        return _NOT_FLOAT.filled(op=op.op, layer=step.place_of(op), dtype=op.outputs[0].dtype.name)
    if not tf_private.has_gradient(op.op) or op.op in ("Floor", "Ceil", "Round", "Rint"):
        return _NO_SLOPE.filled(op=op.op, layer=step.place_of(op))
    return None


def _why_none(step: TrainingStep, weight: Any) -> Message:
    variable = plain(weight)
    following = _following([*step.model_steps, *step.loss_steps], {id(variable.handle)})
    if not following:
        is_read = any(variable is read for read in step.variables_read)
        return _CUT if is_read else _UNUSED
    path = _leading_to(following, step.loss)
    if not path:
        return _NO_PATH
    return next(filter(None, (_obstacle(step, op) for op in path)), _CUT)


def _untracked_name(step: TrainingStep, variable: tf.Variable) -> str:
    for call in reversed(step.calls):
        attributes = {name.lstrip("_"): value for name, value in vars(call.layer).items()}
        for attribute, value in attributes.items():
            if value is variable:
                return f"{call.name}.{attribute}"
            if isinstance(value, tf.keras.Variable) and plain(value) is variable:
                return f"{call.name}/{attribute}"
    return name_of(variable)


def findings(step: TrainingStep) -> list[Message]:
    model = step.model
    names: dict[Message, list[str]] = defaultdict(list)
    for weight in model.trainable_variables:
        if step.gradients[id(plain(weight))] is None:
            names[_why_none(step, weight)].append(name_of(weight))
    tracked = {id(plain(variable)) for variable in model.variables}
    for variable in step.variables_read:
        if id(variable.handle) in step.new_handles:
            names[_REMADE].append(_untracked_name(step, variable))
        elif id(variable) not in tracked:
            names[_UNTRACKED].append(_untracked_name(step, variable))
    found = [message.filled(weights=_listed(own)) for message, own in names.items()]
    is_frozen = getattr(model, "weights", ()) and not model.trainable_variables
    return [*found, _FROZEN] if is_frozen else found


def zero_gradients(step: TrainingStep) -> list[Message]:
    """Only of kernels. A bias may rightly have none, as before batch normalization."""
    names = []
    for weight in step.model.trainable_variables:
        gradient = step.gradients[id(plain(weight))]
        is_kernel = gradient is not None and len(weight.shape) >= 2 and "bias" not in weight.name
        if is_kernel and not np.any(getattr(gradient, "values", gradient)):
            names.append(name_of(weight))
    return [_ZERO.filled(weights=_listed(names))] if names else []
