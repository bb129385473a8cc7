"""Watches the ops that eager TensorFlow runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import tensorflow as tf

from tfbook import tf_private


@dataclass(frozen=True, eq=False)
class Step:
    op: str
    attributes: dict[str, Any]
    inputs: tuple[Any, ...]
    outputs: tuple[Any, ...]


@contextmanager
def recording(note: Callable[[Step], None]) -> Iterator[None]:
    """Calls `note` after each op that this thread runs."""

    def callback(op: Any, inputs: Any, attributes: Any, outputs: Any, *_: Any, **__: Any) -> None:
        flat = tuple(attributes or ())
        named = dict(zip(flat[::2], flat[1::2], strict=True))
        note(Step(tf.compat.as_str(op), named, tuple(inputs), tuple(outputs or ())))

    with tf_private.op_callback(callback):
        yield
