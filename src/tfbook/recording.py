"""Watches the ops that eager TensorFlow runs, and the Python calls around them."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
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


@contextmanager
def calls_noticed(notice: Callable[[FrameType, str, Any], None]) -> Iterator[None]:
    """Through Python's hook for profilers, so that nothing is patched. These may be nested."""
    earlier: Any = sys.getprofile()

    def both(frame: FrameType, event: str, value: Any) -> None:
        earlier(frame, event, value)
        notice(frame, event, value)

    sys.setprofile(both if callable(earlier) else notice)
    try:
        yield
    finally:
        sys.setprofile(earlier if callable(earlier) else None)
        if hasattr(earlier, "enable"):  # cProfile
            earlier.enable()


@contextmanager
def op_by_op() -> Iterator[None]:
    """Runs each `tf.function` as plain Python, since it would otherwise be one opaque step."""
    was_eager = tf.config.functions_run_eagerly()
    tf.config.run_functions_eagerly(True)
    try:
        yield
    finally:
        tf.config.run_functions_eagerly(was_eager)
