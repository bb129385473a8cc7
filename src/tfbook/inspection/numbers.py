"""Finds where the first NaN or infinity of a step comes from."""

from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.inspection.calls import name_of_layer
from tfbook.inspection.step import TrainingStep, floats, name_of
from tfbook.messages import Message
from tfbook.pictures.summary import as_reals, non_finite
from tfbook.recording import Step
from tfbook.variables import plain

_IN_INPUT = Message("nan-in-input", "The batch itself is not finite, before any layer. {where}")
_IN_WEIGHT = Message(
    "nan-in-weight",
    "The weight `{weight}` is not finite, so an earlier step of training went wrong. {where}",
)
_IN_CONSTANT = Message(
    "nan-in-labels",
    "A NaN comes into {layer} from outside the model, as from a missing label. {where}",
)
_FROM_OP = Message(
    "first-nan", "The first value that is not finite comes from `{op}` in {layer}. {where}"
)
_IN_GRADIENT = Message(
    "nan-gradient",
    "The loss is finite, but the gradient stops being so on its way back through `{op}` in "
    "{layer}. An op's slope can be infinite where its value is not, as a square root's is at 0.",
)


def _array(tensor: Any) -> Any:
    if isinstance(tensor, tf.IndexedSlices):
        tensor = tensor.values
    return as_reals(np.asarray(tensor))


def is_finite(tensor: Any) -> bool:
    return tensor is None or bool(np.isfinite(_array(tensor)).all())


def _where(tensor: Any) -> str:
    return " ".join(map(str, non_finite(np.atleast_1d(_array(tensor)))))


def _origin(step: TrainingStep, tensor: Any) -> tuple[Step | None, Any]:
    """Follows a bad value back. An infinity that did no harm, as in a mask, is never reached."""
    makers = {id(t): op for op in [*step.model_steps, *step.loss_steps] for t in op.outputs}
    user = None
    while op := makers.get(id(tensor)):
        bad = [t for t in floats(op.inputs) if not is_finite(t)]
        if not bad:
            return op, tensor
        user, tensor = op, max(bad, key=lambda t: np.isnan(_array(t)).any())
    return user, tensor


def _forwards(step: TrainingStep, bad: Any) -> Message:
    for weight in step.model.variables:
        if plain(weight).dtype.is_floating and not is_finite(plain(weight).value()):
            return _IN_WEIGHT.filled(weight=name_of(weight), where=_where(plain(weight).value()))
    op, tensor = _origin(step, bad)
    if op is None or not any(tensor is made for made in op.outputs):
        return _IN_CONSTANT.filled(
            layer=step.place_of(op) if op else name_of_layer(step.model), where=_where(tensor)
        )
    return _FROM_OP.filled(op=op.op, layer=step.place_of(op), where=_where(tensor))


def _backwards(step: TrainingStep) -> list[Message]:
    ops = [*step.model_steps, *step.loss_steps]
    tensors = floats(t for op in ops for t in (*op.inputs, *op.outputs))
    found = dict(zip(map(id, tensors), step.tape.gradient(step.loss, tensors), strict=True))

    def all_finite(own: Any) -> bool:
        return all(is_finite(found[id(t)]) for t in floats(own))

    # Every op that uses a tensor shares its gradient, so each is asked for its own part.
    suspects = [op for op in reversed(ops) if all_finite(op.outputs) and not all_finite(op.inputs)]
    for op in suspects:
        for output in floats(op.outputs):
            own = step.tape.gradient(output, floats(op.inputs), found[id(output)])
            if not all(map(is_finite, own)):
                return [_IN_GRADIENT.filled(op=op.op, layer=step.place_of(op))]
    return [_IN_GRADIENT.filled(op=op.op, layer=step.place_of(op)) for op in suspects[:1]]


def findings(step: TrainingStep) -> list[Message]:
    for tensor in floats(step.inputs):
        if not is_finite(tensor):
            return [_IN_INPUT.filled(where=_where(tensor))]
    outputs = floats(t for call in step.calls for t in call.outputs)
    with_nan = [t for t in outputs if np.isnan(_array(t)).any()]
    if bad := with_nan or [t for t in [step.loss] if not is_finite(t)]:
        return [_forwards(step, bad[0])]
    return [] if all(map(is_finite, step.gradients.values())) else _backwards(step)
