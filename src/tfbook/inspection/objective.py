"""Works out a batch and a loss from the several ways in which a reader may give them."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.messages import gettext

Objective = Callable[[Any], Any]
"""Turns the predictions into a loss."""


def _required_parameters(function: Any) -> int:
    parameters = inspect.signature(function).parameters.values()
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)


def _takes_labels(loss: Any) -> bool:
    return loss is not None and (not callable(loss) or _required_parameters(loss) >= 2)


def _takes_one_input(model: Any) -> bool:
    """Where that can be told, which is for Sequential and functional models."""
    return isinstance(model, tf.keras.Sequential) or len(getattr(model, "inputs", None) or ()) == 1


def _tensor(value: Any) -> Any:
    """NumPy's float64 becomes float32, as Keras would make it."""
    if tf.is_tensor(value):
        return value
    array = np.asarray(value)
    return tf.constant(array.astype(np.float32) if array.dtype == np.float64 else array)


def _tensors(value: Any) -> Any:
    """Lists of plain numbers are one tensor. Lists of arrays, and dicts, are several."""
    if isinstance(value, dict):
        return {key: _tensors(part) for key, part in value.items()}
    if isinstance(value, list | tuple) and any(len(getattr(p, "shape", ())) for p in value):
        return type(value)(map(_tensors, value))
    return _tensor(value)


def _with_labels(model: Any, x: Any, loss: Any, y: Any) -> Objective:
    if loss is None:
        # Keras adds the model's own losses, and `take_step` does too.
        return lambda predictions: model.compute_loss(x, y, predictions) - sum(model.losses)
    function = tf.keras.losses.get(loss) if isinstance(loss, str) else loss
    if not callable(function):
        raise TypeError(
            gettext(
                "`loss` must be a function, a Keras loss or the name of one, not {type}.",
                type=type(loss).__name__,
            )
        )

    def objective(predictions: Any) -> Any:
        # `compile` gives flat labels the last axis of a column of predictions.
        is_column = tf.is_tensor(y) and getattr(predictions, "shape", None) == (*y.shape, 1)
        is_keras = isinstance(loss, str) or function.__module__.startswith("keras.")
        return function(y[..., None] if is_column and is_keras else y, predictions)

    return objective


def batch_and_objective(model: Any, x: Any, loss: Any, y: Any) -> tuple[Any, Objective | None]:
    if not callable(model) or isinstance(model, type) or not hasattr(model, "variables"):
        raise TypeError(gettext("Pass a model and then a batch, as in inspect_model(model, x)."))
    from_dataset = isinstance(x, tf.data.Dataset)
    if from_dataset and (x := next(iter(x), None)) is None:
        raise ValueError(gettext("The dataset is empty, so there is no batch to run."))
    if isinstance(loss, type):
        loss = loss()
    is_pair = y is None and isinstance(x, tuple) and len(x) in (2, 3)
    if is_pair and (from_dataset or _takes_labels(loss) or _takes_one_input(model)):
        x, y = x[:2]
    x = _tensors(x)
    if loss is not None and not _takes_labels(loss):
        return x, loss
    if y is None and loss is not None:
        raise TypeError(
            gettext("This loss needs labels. Pass them as in inspect_model(model, x, loss, y=y).")
        )
    if y is None or (loss is None and not getattr(model, "loss", None)):
        return x, None
    return x, _with_labels(model, x, loss, _tensors(y))
