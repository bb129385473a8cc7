"""Runs a reader's code, and then puts back each variable that it changed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import tensorflow as tf

from tfbook import tf_private
from tfbook.recording import Step, calls_noticed, recording

READING_OPS = frozenset(
    {"ReadVariableOp", "ResourceGather", "ResourceGatherNd", "VariableShape", "DisableCopyOnRead"}
)


def plain(value: Any) -> Any:
    """The TensorFlow variable inside a Keras one. Anything else stays as it is."""
    return value.value if isinstance(getattr(value, "value", None), tf.Variable) else value


@dataclass
class Kept:
    """The variables that the code used, each by the id of its handle."""

    old: dict[int, tuple[tf.Variable, Any]] = field(default_factory=dict)
    """With the value from before its first use. Such a reading copies no memory."""
    new: dict[int, Any] = field(default_factory=dict)
    """The handles of those that the code made, which are left as they are."""


@contextmanager
def variables_kept() -> Iterator[Kept]:
    kept = Kept()
    written: set[int] = set()

    def before_use(frame: FrameType, event: str, _: Any) -> None:
        for variable in tf_private.variables_about_to_be_used(frame) if event == "call" else ():
            # One that is half made, or belongs to a graph, has no value to lose.
            with suppress(AttributeError, TypeError, tf.errors.OpError):
                key = id(variable.handle)
                if key not in kept.old and key not in kept.new and tf.executing_eagerly():
                    value = tf.raw_ops.ReadVariableOp(
                        resource=variable.handle, dtype=variable.dtype
                    )
                    kept.old[key] = (variable, value)

    def after_op(step: Step) -> None:
        if step.op == "VarHandleOp":
            kept.new[id(step.outputs[0])] = step.outputs[0]
        elif step.op not in READING_OPS:
            written.update(kept.old.keys() & map(id, step.inputs))

    try:
        with calls_noticed(before_use), recording(after_op):
            yield kept
    finally:
        for key in written:
            variable, value = kept.old[key]
            variable.assign(value)
