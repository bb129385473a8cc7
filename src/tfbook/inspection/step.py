"""Runs a model forwards and backwards once, keeps what happened, and puts its variables back."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.inspection.calls import Call, CallWatcher, tensors_in
from tfbook.inspection.objective import Objective
from tfbook.messages import gettext
from tfbook.randomness import own_randomness
from tfbook.recording import Step, calls_noticed, op_by_op, recording
from tfbook.variables import plain, variables_kept


def name_of(variable: Any) -> str:
    """Its layer's name and its own."""
    return "/".join(getattr(variable, "path", variable.name).removesuffix(":0").split("/")[-2:])


def floats(tensors: Any) -> list[Any]:
    return [t for t in tensors if isinstance(t, tf.Tensor) and t.dtype.is_floating]


@dataclass
class TrainingStep:
    model: Any
    inputs: list[Any]
    predictions: list[Any]
    loss: Any
    has_objective: bool
    calls: list[Call]
    model_steps: list[Step]
    loss_steps: list[Step]
    tape: tf.GradientTape
    variables_read: list[tf.Variable]
    """The trainable ones that the model used, whether or not it tracks them."""
    new_handles: set[int]
    """The ids of the handles of the variables that the step made."""
    gradients: dict[int, Any]
    """By the id of a trainable variable, as `plain` gives it."""

    def place_of(self, step: Step) -> str:
        """The name of the layer that ran an op, or else that of the loss."""
        owners = (call.name for call in self.calls if step in call.steps)
        return str(next(owners, gettext("the loss")))


def _predict(model: Any, x: Any, training: bool) -> Any:
    """Keras hands `training` on to whichever layers take it."""
    return model(x, training=training) if isinstance(model, tf.keras.layers.Layer) else model(x)


def _random_mix(predictions: list[Any]) -> Any:
    """A plain sum would not do: that of a softmax is 1, and has no gradient."""
    rng = np.random.default_rng(0)
    terms = [
        tf.cast(t, tf.float32) * rng.normal(size=t.shape.as_list()) for t in floats(predictions)
    ]
    return sum(map(tf.reduce_mean, terms), tf.constant(0.0))


def _total_loss(
    model: Any, objective: Objective | None, output: Any, predictions: list[Any]
) -> Any:
    loss = objective(output) if objective else _random_mix(predictions)
    if loss is None:
        raise TypeError(gettext("The loss returned nothing. Does it end with `return`?"))
    parts = [loss, *getattr(model, "losses", ())]
    return tf.add_n([tf.reduce_mean(tf.cast(part, tf.float32)) for part in parts])


def _gradients(tape: tf.GradientTape, loss: Any, variables: list[Any]) -> dict[int, Any]:
    try:
        found = tape.gradient(loss, variables)
    except LookupError:  # on the way is an op for which none has been written
        found = [None] * len(variables)
    return dict(zip(map(id, variables), found, strict=True))


def take_step(model: Any, x: Any, objective: Objective | None) -> TrainingStep:
    watcher, inputs = CallWatcher(), tensors_in(x)
    steps: list[Step] = []

    def note(step: Step) -> None:
        if tf.executing_eagerly():  # and not while Keras works out a shape
            steps.append(step)
            if watcher.current:
                watcher.current.steps.append(step)

    with own_randomness(), op_by_op():
        if not getattr(model, "built", False):
            with variables_kept():
                _predict(model, x, training=False)
        with variables_kept() as kept:
            with tf.GradientTape(persistent=True) as tape, recording(note):
                with calls_noticed(watcher.notice):
                    output = _predict(model, x, training=True)
                forward, read = len(steps), list(tape.watched_variables())
                predictions = tensors_in(output)
                loss = _total_loss(model, objective, output, predictions)
            gradients = _gradients(tape, loss, [plain(v) for v in model.trainable_variables])
    return TrainingStep(
        model=model,
        inputs=inputs,
        predictions=predictions,
        loss=loss,
        has_objective=objective is not None,
        calls=watcher.calls,
        model_steps=steps[:forward],
        loss_steps=steps[forward:],
        tape=tape,
        variables_read=read,
        new_handles=set(kept.new),
        gradients=gradients,
    )
