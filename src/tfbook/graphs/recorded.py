"""Runs a function under a tape, and arranges the ops that ran as nodes and edges."""

import inspect
import re
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.explorers.graph.widget import NodeLook
from tfbook.graphs.source import Source
from tfbook.messages import gettext
from tfbook.recording import Step, recording
from tfbook.variables import plain

MOST_OPS = 100

# A variable is one node, however it is made and however often it is read.
_UNDRAWN = ("ReadVariableOp", "VarHandleOp", "DisableCopyOnRead", "DestroyResourceOp")


@dataclass(eq=False)
class TapeNode:
    """An op, or a value that no op made."""

    label: str
    look: NodeLook
    values: list[Any]
    line: int | None = None
    operands: list[tuple["TapeNode", Any]] = field(default_factory=list)
    """Each value that it takes, after the node that the value comes from."""
    op: str = ""
    """The op's type."""


def differentiable(value: Any) -> bool:
    return bool(value.dtype.is_floating or value.dtype.is_complex)


def gradient(tape: tf.GradientTape, target: Any, source: Any) -> Any:
    """`tape.gradient`, without its warning about whole numbers."""
    if not (differentiable(target) and differentiable(source)):
        return None
    try:
        return tape.gradient(target, source)
    except LookupError:  # on the way is an op for which none has been written
        return None


def _tensors(names: dict[str, Any]) -> dict[str, Any]:
    values = {name: plain(value) for name, value in names.items()}
    return {name: v for name, v in values.items() if isinstance(v, tf.Tensor | tf.Variable)}


def _weights(owners: Iterable[Any]) -> dict[str, Any]:
    """The trainable variables of those that are models, layers or modules."""
    models = [owner for owner in owners if not isinstance(owner, type)]
    variables = [v for model in models for v in getattr(model, "trainable_variables", ())]
    return {getattr(v, "path", v.name.removesuffix(":0")): plain(v) for v in variables}


def _inputs(fn: Callable[..., Any], inputs: tuple[Any, ...]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for name, argument in inspect.signature(fn).bind(*inputs).arguments.items():
        parts = tf.nest.flatten(argument)
        named |= {f"{name}[{i}]" if len(parts) > 1 else name: p for i, p in enumerate(parts)}
    return _tensors(named)


def _free(fn: Callable[..., Any]) -> dict[str, Any]:
    """What the function names without its being an argument."""
    if not inspect.isfunction(fn):
        return {}
    free = inspect.getclosurevars(fn)
    return dict(sorted({**free.globals, **free.nonlocals}.items()))


class Recorded:
    """`tape` watches what a reader's would. `full_tape` watches everything that has a name."""

    def __init__(
        self, fn: Callable[..., Any], inputs: tuple[Any, ...], source: Source, watch: bool
    ) -> None:
        arguments, self._watch = _inputs(fn, inputs), watch
        self._named = [*arguments.items(), *_tensors(_free(fn)).items()]
        self._before = {id(v): tf.identity(v) for _, v in self._named if isinstance(v, tf.Variable)}
        steps: list[tuple[Step, int | None]] = []

        def note(step: Step) -> None:
            if not tf.executing_eagerly():  # a tf.function is being traced, and its call follows
                return
            if len(steps) == MOST_OPS:
                raise ValueError(
                    gettext(
                        "The function runs more ops than the limit of {limit}. For a whole model, "
                        "use `tfbook.inspect_model`.",
                        limit=MOST_OPS,
                    )
                )
            stack = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(None)]
            steps.append((step, source.line_in(reversed(stack))))

        self.full_tape, self.tape = (tf.GradientTape(persistent=True) for _ in range(2))
        with self.full_tape, self.tape:
            self.full_tape.watch([value for _, value in self._named if differentiable(value)])
            self.tape.watch([v for v in arguments.values() if watch and differentiable(v)])
            with recording(note):
                self.result = plain(fn(*inputs))
        if not isinstance(self.result, tf.Tensor | tf.Variable):
            kind = type(self.result).__name__
            raise TypeError(
                gettext(
                    "A tape differentiates one tensor, and the function returned {type}.", type=kind
                )
            )

        weights = _weights([fn, getattr(fn, "__self__", None), *inputs, *_free(fn).values()])
        self._named += weights.items()
        self._named += [(v.name.removesuffix(":0"), v) for v in self.full_tape.watched_variables()]
        self.nodes: list[TapeNode] = []
        self._maker: dict[int, TapeNode] = {}
        self.inputs = list(dict.fromkeys(map(self._node_of, arguments.values())))
        for step, line in steps:
            self._add_step(step, line)
        self.end = self._node_of(self.result)
        made = {id(node.values[0]): node for node in reversed(self.nodes) if node.values}
        own = [made.get(id(weight)) or self._node_of(weight) for weight in weights.values()]
        self.inputs = list(dict.fromkeys([*self.inputs, *own]))

    def watches(self, argument: Any) -> bool:
        return self._watch or (isinstance(argument, tf.Variable) and bool(argument.trainable))

    def held(self, node: TapeNode) -> list[Any]:
        """Its values. A variable's is the one from before the run, until an op assigns to it."""
        return [
            value if node.operands else self._before.get(id(value), value) for value in node.values
        ]

    def _add(self, node: TapeNode) -> TapeNode:
        self.nodes.append(node)
        self._maker |= {id(value): node for value in node.values}
        return node

    def _name_of(self, value: Any) -> str | None:
        return next((name for name, named in self._named if named is value), None)

    def _behind(self, value: Any) -> Any:
        """The variable of which this is the handle or a reading, or else the value itself."""
        if id(value) in self._maker or self._name_of(value):
            return value
        for variable in (v for _, v in self._named if isinstance(v, tf.Variable)):
            if value.dtype == tf.resource:
                found = value is variable.handle
            else:
                # No tape sees whole numbers read, or a read for stop_gradient. On a CPU, the memory
                # tells.
                readings = (self._before.get(id(variable)), tf.identity(variable))
                found = gradient(self.full_tape, value, variable) is not None or any(
                    np.shares_memory(value, reading) for reading in readings
                )
            if found:
                return variable
        return value

    def _node_of(self, value: Any, line: int | None = None) -> TapeNode:
        value = self._behind(value)
        if id(value) in self._maker:
            return self._maker[id(value)]
        if name := self._name_of(value):
            look: NodeLook = "variable" if isinstance(value, tf.Variable) else "input"
            return self._add(TapeNode(name, look, [value]))
        return self._add(TapeNode(gettext("constant"), "constant", [value], line))

    def _is_drawn(self, value: Any) -> bool:
        plumbing = value.dtype.is_integer or value.dtype in (tf.resource, tf.variant)
        return id(value) in self._maker or bool(self._name_of(value)) or not plumbing

    def _add_step(self, step: Step, line: int | None) -> None:
        if step.op in _UNDRAWN:
            return
        values = [self._behind(v) for v in step.inputs if isinstance(v, tf.Tensor | tf.Variable)]
        variable = values[0] if values and isinstance(values[0], tf.Variable) else None
        if step.op == "Identity" and variable is not None:
            return
        used = values[1:] if step.op == "AssignVariableOp" else values
        operands = [(self._node_of(value, line), value) for value in filter(self._is_drawn, used)]
        outputs = [t for t in step.outputs if t.dtype not in (tf.resource, tf.variant)]
        call = re.fullmatch(r"__(?:inference|forward)_(.+)_\d+", step.op)
        label = gettext("call of {function}", function=call[1]) if call else step.op
        node = self._add(TapeNode(label, "op", outputs, line, operands, step.op))
        if step.op.startswith("Assign") and variable is not None:
            name = gettext("new {name}", name=self._name_of(variable))
            self._add(TapeNode(name, "variable", [variable], line, [(node, None)]))
