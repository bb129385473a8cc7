"""Small Keras models to pass to an answer, and a batch to try one on."""

from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.exercises.inputs import Inputs


def with_weights(inputs: Inputs, model: Any) -> Any:
    """The model, with seeded weights. Those of a batch normalization are positive."""
    for weight in model.weights:
        values = inputs.fractions(*weight.shape, least=-1, most=1)
        weight.assign(tf.abs(values) if weight.name == "moving_variance" else values)
    return model


def network(inputs: Inputs, shape: tuple[int | None, ...], *layers: Any) -> Any:
    return with_weights(inputs, tf.keras.Sequential([tf.keras.Input(shape), *layers], name="net"))


def trial_batch(*shape: int) -> tf.Tensor:
    """The same for every answer."""
    return tf.constant(np.random.default_rng(0).integers(-24, 25, shape) / 4, tf.float32)
