"""Small Keras models to pass to an answer, and a way to watch one that it returns."""

from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.exercises import findings
from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.inputs import Inputs


def with_weights(inputs: Inputs, model: Any) -> Any:
    """The model, with seeded weights. Those of a batch normalization are positive."""
    for weight in model.weights:
        values = inputs.fractions(*weight.shape, least=-1, most=1)
        weight.assign(tf.abs(values) if weight.name == "moving_variance" else values)
    return model


def network(inputs: Inputs, shape: tuple[int | None, ...], *layers: Any) -> Any:
    return with_weights(inputs, tf.keras.Sequential([tf.keras.Input(shape), *layers], name="net"))


def require_layer(result: Any) -> Any:
    if not isinstance(result, tf.keras.layers.Layer):
        raise WrongAnswerError(findings.NOT_A_LAYER.filled(type=type(result).__name__))
    return result


def trial_batch(*shape: int) -> tf.Tensor:
    """The same for every answer."""
    return tf.constant(np.random.default_rng(0).integers(-24, 25, shape) / 4, tf.float32)
