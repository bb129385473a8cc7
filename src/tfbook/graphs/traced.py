"""Reads a `tf.Graph`, and the graphs inside it, into panels."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook import tf_private
from tfbook.explorers.graph.widget import Node, NodeLook, Panel
from tfbook.graphs.source import Source
from tfbook.messages import gettext, ngettext, translatable
from tfbook.pictures.arrays import cell_text

MOST_OPS = 400

_PARTS = {
    "then_branch": translatable("Inside {op}: if true"),
    "else_branch": translatable("Inside {op}: if false"),
    "cond": translatable("Inside {op}: whether to go on"),
    "body": translatable("Inside {op}: one round"),
}


def _kind(tensor: Any) -> str:
    if tensor.dtype == tf.resource:
        return gettext("handle")
    if tensor.shape.rank is None:
        return gettext("any shape {dtype}", dtype=tensor.dtype.name)
    return f"{tensor.shape} {tensor.dtype.name}"


def _small_value(op: tf.Operation) -> str:
    tensor = op.outputs[0]
    if op.type != "Const" or tensor.shape.rank > 1 or tensor.shape.num_elements() > 3:
        return ""
    value = np.asarray(tf.get_static_value(tensor))[()]
    text = f"[{', '.join(map(cell_text, value))}]" if tensor.shape.rank else cell_text(value)
    return text if len(text) <= 24 else ""


def _node(op: tf.Operation, name: str, variables: dict[str, str], source: Source) -> Node:
    kinds = [_kind(tensor) for tensor in op.outputs]
    if not kinds:
        detail, gives = gettext("no outputs"), gettext("It gives no tensor.")
    else:
        outputs = ngettext("{count} output", "{count} outputs", len(kinds))
        detail, gives = (
            kinds[0] if len(kinds) == 1 else outputs,
            gettext("It gives {outputs}.", outputs="; ".join(kinds)),
        )
    about = [gettext("`{name}` is an op of type `{type}`.", name=name, type=op.type), gives]
    look: NodeLook = "op"
    texts = [op.type, detail]
    if op.name in variables:
        look, texts = "variable", [variables[op.name], gettext("handle")]
        about = [
            gettext("A handle on a variable, which lives outside the graph. Ops read or write it.")
        ]
    elif op.type == "Placeholder":
        look, texts = "input", [gettext("input {name}", name=name.rpartition("/")[2]), detail]
        about.append(gettext("Its value is handed in each time that the graph runs."))
    elif op.type == "Const":
        look, texts = "constant", [f"Const {_small_value(op)}".strip(), detail]
        about.append(gettext("Its value was fixed when the graph was built."))
    elif any(tensor.op is op for tensor in getattr(op.graph, "outputs", ())):
        look = "result"
        about.append(gettext("The graph returns it."))
    stack = [(frame.filename, frame.lineno) for frame in op.traceback or ()]
    return Node(name, texts, look, " ".join(about), source.line_in(stack))


def _variables(graph: Any) -> dict[str, str]:
    """What to call each op that stands for a captured variable."""
    names = {id(v.handle): v.name.removesuffix(":0") for v in getattr(graph, "variables", ())}
    captures = getattr(graph, "captures", ())
    return {inner.op.name: names[id(outer)] for outer, inner in captures if id(outer) in names}


def _title(op: tf.Operation, attribute: str, number: int) -> str:
    """`number` is 0 for the attribute's one function, and counts from 1 in a list of them."""
    if number:
        return gettext("Inside {op}: branch {number}", op=op.name, number=number - 1)
    if attribute in _PARTS:
        return gettext(_PARTS[attribute], op=op.name)
    return gettext("Inside {op}: the function called", op=op.name)


def _inner_graphs(op: tf.Operation) -> Iterator[tuple[str, Any]]:
    # In the order of _PARTS, so that a test comes before its body, and true before false.
    attributes = op.node_def.attr
    for key in [*(k for k in _PARTS if k in attributes), *sorted(set(attributes) - set(_PARTS))]:
        functions = [attributes[key].func, *attributes[key].list.func]
        for number, function in enumerate(functions):
            graph = tf_private.function_graph(op.graph, function.name) if function.name else None
            if graph is not None:
                yield _title(op, key, number), graph


def _graphs(graph: Any, title: str = "") -> Iterator[tuple[str, Any]]:
    yield title, graph
    for op in graph.get_operations():
        for inner_title, inner in _inner_graphs(op):
            yield from _graphs(inner, inner_title)


def _panel(title: str, graph: Any, source: Source) -> Panel:
    ops, variables = graph.get_operations(), _variables(graph)
    panel = Panel(title)
    for number, op in enumerate(ops):
        # A captured tensor is named by a count of all the tensors that the process has made.
        name = re.sub(r"(?<![^/])\d+$", f"captured_{number}", op.name)
        panel.add(_node(op, name, variables, source))
    place = {op.name: number for number, op in enumerate(ops)}
    for number, op in enumerate(ops):
        panel.edges += [(place[tensor.op.name], number, "data") for tensor in op.inputs]
        waits = sorted(place[earlier.name] for earlier in op.control_inputs)
        panel.edges += [(earlier, number, "control") for earlier in waits]
    return panel


def panels(graph: tf.Graph, source: Source) -> list[Panel]:
    graphs = list(_graphs(graph))
    if (count := sum(len(each.get_operations()) for _, each in graphs)) > MOST_OPS:
        raise ValueError(
            gettext(
                "The graph has {count:,} ops: the limit is {limit}.", count=count, limit=MOST_OPS
            )
        )
    return [_panel(title, each, source) for title, each in graphs]
