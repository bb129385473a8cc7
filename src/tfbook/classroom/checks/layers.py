"""How a teacher's exercise is judged when its solution is a Keras layer or model, or makes one."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from tfbook.messages import gettext

_USUAL_SHAPES = [[2, 4], [2, 5, 3], [2, 8, 8, 3], [2, 32, 32, 3]]
_COMPARED_VALUES = 48


def _set_weights(weights: list[Any]) -> None:
    """By their shapes, so that the order in which a kernel and a bias are made does not matter."""
    seen: Counter[tuple[int, ...]] = Counter()
    for weight in weights:
        shape = tuple(weight.shape)
        seen[shape] += 1
        values = np.random.default_rng([seen[shape], *shape]).normal(size=shape)
        weight.assign((values / np.sqrt(np.prod(shape[:-1]))).astype(weight.numpy().dtype))


def _sample(output: Any) -> Any:
    import tensorflow as tf

    cells = tf.reshape(output, [-1])
    return cells[:: max(1, len(cells) // _COMPARED_VALUES)]


def try_layer(make: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
    """What is compared of `make(...)`. The last argument is the shape of a batch to call it on."""
    import tensorflow as tf

    from tfbook.exercises.observers import require_layer

    *arguments_of_make, shape = arguments
    layer = make(*arguments_of_make)
    if not callable(layer):
        require_layer(layer)
    # Thirds, which are neither whole nor far from 0. As ids, they are 0 and 1.
    batch = tf.constant(np.random.default_rng(0).integers(-2, 6, shape) / 3, tf.float32)
    layer(batch)
    weights = list(getattr(layer, "trainable_variables", []))
    _set_weights(weights)
    outputs = tf.nest.flatten(layer(batch))
    return {
        "output shape": ", ".join(str(tuple(output.shape)) for output in outputs),
        "trainable parameters": sum(int(np.prod(weight.shape)) for weight in weights),
        "outputs, with the same weights": [_sample(output) for output in outputs],
    }


def batch_shape(
    make: Callable[..., Any], arguments: tuple[Any, ...], input_shape: Any
) -> list[int]:
    """The teacher's `input_shape`. Without it, the model's own or one that it takes."""
    if input_shape is not None:
        return [2, *(input_shape(*arguments) if callable(input_shape) else input_shape)]
    layer = make(*arguments)
    with suppress(AttributeError, ValueError):
        if isinstance(layer.input_shape, tuple):
            return [2, *(8 if length is None else length for length in layer.input_shape[1:])]
    lengths = [[2, argument] for argument in arguments if type(argument) is int and argument > 0]
    for shape in _USUAL_SHAPES + lengths:
        with suppress(Exception):
            try_layer(make, *arguments, shape)
            return shape
    raise ValueError(
        gettext(
            "Give {name} an `input_shape`, that of one example, or a `use` that calls it.",
            name=make.__name__,
        )
    )
