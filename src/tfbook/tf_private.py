"""All that the package takes from TensorFlow's private API, which any release may change."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

import tensorflow as tf
from tensorflow.python.eager import context
from tensorflow.python.eager.cancellation import CancellationManager
from tensorflow.python.eager.execute import quick_execute
from tensorflow.python.framework import op_callbacks, op_def_registry, ops
from tensorflow.python.ops import stateful_random_ops


@contextmanager
def global_seed(seed: int) -> Iterator[None]:
    """Sets the global seed aside for a while. `tf.random.set_seed` would rewind every stream."""
    eager = context.context()
    earlier_seed, op_seeds = eager._seed, getattr(eager, "_rng", None)
    generator = stateful_random_ops.global_generator
    eager._seed, eager._rng = seed, random.Random(seed)
    stateful_random_ops.global_generator = None
    try:
        yield
    finally:
        eager._seed, eager._rng = earlier_seed, op_seeds
        stateful_random_ops.global_generator = generator


@contextmanager
def op_callback(callback: Callable[..., None]) -> Iterator[None]:
    """Calls back with the type, inputs, attributes and outputs of each op that this thread runs."""
    op_callbacks.add_op_callback(callback)
    try:
        yield
    finally:
        op_callbacks.remove_op_callback(callback)


def op_definition(op: str) -> Any:
    """Its `OpDef`, or None."""
    return op_def_registry.get(op)


def has_gradient(op: str) -> bool:
    try:
        return ops._gradient_registry.lookup(op) is not None
    except LookupError:
        return False


def run_op(op: str, outputs: int, inputs: Sequence[Any], attributes: tuple[Any, ...]) -> Any:
    """`attributes` has names and values by turns."""
    return quick_execute(op, outputs, inputs, attributes, context.context())


def variables_about_to_be_used(frame: FrameType) -> Sequence[tf.Variable]:
    """For a Python call that is just starting. An op gets at a variable only through its handle."""
    name = frame.f_code.co_name
    if name not in ("handle", "_call_flat"):
        return ()
    owner = frame.f_locals.get("self")
    if isinstance(owner, tf.types.experimental.ConcreteFunction):  # it captured the handles earlier
        return list(owner.variables)
    return [owner] if isinstance(owner, tf.Variable) else ()


def function_graph(graph: tf.Graph, name: str) -> tf.Graph | None:
    """The graph of a function in this graph's library, where Python has one."""
    return getattr(graph._get_function(name), "graph", None)


def cancellable(concrete_function: Any) -> tuple[Callable[..., Any], Callable[[], None]]:
    """The function, and a call that makes it raise `CancelledError` from another thread."""
    manager = CancellationManager()
    return manager.get_cancelable_function(concrete_function), manager.start_cancel
