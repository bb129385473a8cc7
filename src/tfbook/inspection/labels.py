"""Finds labels that broadcast against the predictions, by the shapes that the loss's ops meet."""

from tfbook.inspection.step import TrainingStep
from tfbook.messages import Message
from tfbook.recording import Step

_DIFFERENCES = ("Sub", "SquaredDifference")
_PAIRINGS = (*_DIFFERENCES, "Mul", "AddV2", "RealDiv", "Equal", "Xlogy", "MulNoNan")

_BROADCAST = Message(
    "labels-broadcast",
    "In the loss, `{op}` broadcasts labels of shape {labels} against predictions of shape "
    "{predictions}, and gives {result}. So a label is compared with predictions that are not its "
    "own. Give the two the same shape.",
)


def _is_mismatch(op: Step, predicted: int, batch: int | None) -> bool:
    predictions, labels = op.inputs[predicted].shape, op.inputs[1 - predicted].shape
    sizes = [predictions.num_elements(), labels.num_elements()]
    if min(sizes) > 1 and op.outputs[0].shape.num_elements() > max(sizes):
        return True
    # One weight for each example, or one mean for each feature, is meant to stretch.
    is_per_example = labels.rank > 0 and labels[0] == batch and sizes[1] > 1
    return op.op in _DIFFERENCES and is_per_example and sizes[0] != sizes[1]


def findings(step: TrainingStep) -> list[Message]:
    if not step.has_objective:
        return []
    # Keras's losses reach back to the logits before a softmax.
    from_model = {id(t) for op in step.model_steps for t in op.outputs}
    batch = next((t.shape[0] for t in step.predictions if t.shape.rank), None)
    for op in step.loss_steps:
        sides = [id(tensor) in from_model for tensor in op.inputs]
        if op.op in _PAIRINGS and sum(sides) == 1 and _is_mismatch(op, sides.index(True), batch):
            predictions, labels = op.inputs if sides[0] else op.inputs[::-1]
            shapes = {"labels": labels, "predictions": predictions, "result": op.outputs[0]}
            return [_BROADCAST.filled(op=op.op, **{k: tuple(t.shape) for k, t in shapes.items()})]
        if any(sides) and op.op != "Shape":
            from_model.update(map(id, op.outputs))
    return []
