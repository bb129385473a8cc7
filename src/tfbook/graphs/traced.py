"""Reads a `tf.Graph`, and the graphs inside it, into panels."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook import tf_private
from tfbook.explorers.graph.widget import EdgeLook, Node, NodeLook, Panel
from tfbook.graphs import folding
from tfbook.graphs.source import Source
from tfbook.messages import gettext, ngettext, translatable
from tfbook.pictures.arrays import cell_text

MOST_OPS = 100_000
_MOST_UNFOLDED_OPS = 150
_MOST_OPS_IN_A_SCOPE = 60
_MOST_STORED_NODES = 1000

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
    return Node(name, texts, look, " ".join(about), _line(op, source))


def _line(op: tf.Operation, source: Source) -> int | None:
    return source.line_in((frame.filename, frame.lineno) for frame in op.traceback or ())


def _scope_node(name: str, ops: list[tf.Operation], source: Source) -> Node:
    size = ngettext("{count:,} op", "{count:,} ops", len(ops))
    commonest = Counter(op.type for op in ops).most_common(5)
    about = gettext(
        "`{name}` folds {size}, among them {types}.",
        name=name,
        size=size,
        types=", ".join(f"{count} `{kind}`" for kind, count in commonest),
    )
    outer, _, own = name.rpartition("/")
    texts = [own, size] if not outer else [own, f"{outer.partition('/')[0]}/…", size]
    return Node(name, texts, "scope", about, _line(ops[-1], source))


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


def _op_name(op: tf.Operation, number: int) -> str:
    # A captured tensor is named by a count of all the tensors that the process has made.
    return re.sub(r"(?<![^/])\d+$", f"captured_{number}", op.name)


def _edges(groups: list[folding.Group], merged: bool) -> list[tuple[int, int, EdgeLook]]:
    place = {op: number for number, group in enumerate(groups) for op in group.ops}
    edges: list[tuple[int, int, EdgeLook]] = []
    for op, number in place.items():
        edges += [(place[t.op], number, "data") for t in op.inputs if t.op in place]
        waits = sorted(place[earlier] for earlier in op.control_inputs if earlier in place)
        edges += [(earlier, number, "control") for earlier in waits]
    if not merged:
        return edges
    flows = {(start, end) for start, end, look in edges if look == "data"}
    pairs = dict.fromkeys((start, end) for start, end, _ in edges if start != end)
    return [(*pair, "data" if pair in flows else "control") for pair in pairs]


def _panel(
    title: str, ops: list[tf.Operation], source: Source, folded: bool
) -> tuple[Panel, list[folding.Group]]:
    groups = folding.fold(ops) if folded else [folding.Group((), [op]) for op in ops]
    variables = _variables(ops[0].graph) if ops else {}
    panel = Panel(title, edges=_edges(groups, folded))
    uses: Counter[str] = Counter()
    for number, group in enumerate(groups):
        if len(group.ops) == 1:
            panel.add(_node(group.ops[0], _op_name(group.ops[0], number), variables, source))
            continue
        name = "/".join(group.scope) or gettext("no scope")
        uses[name] += 1
        panel.add(
            _scope_node(name if uses[name] == 1 else f"{name} ({uses[name]})", group.ops, source)
        )
    return panel, groups


def panels(graph: tf.Graph, source: Source) -> list[Panel]:
    """Each graph's panel, then one for each folded scope while there is room, outer ones first."""
    graphs = [(title, each.get_operations()) for title, each in _graphs(graph)]
    if (count := sum(len(ops) for _, ops in graphs)) > MOST_OPS:
        raise ValueError(
            gettext(
                "The graph has {count:,} ops: the limit is {limit:,}.", count=count, limit=MOST_OPS
            )
        )
    most_ops = _MOST_UNFOLDED_OPS if count <= _MOST_UNFOLDED_OPS else _MOST_OPS_IN_A_SCOPE
    drawn: list[Panel] = []
    folded: deque[tuple[int, Node, list[tf.Operation]]] = deque()

    def add(title: str, ops: list[tf.Operation], parent: int | None) -> None:
        panel, groups = _panel(title, ops, source, len(ops) > most_ops)
        panel.parent = parent
        nodes = zip(panel.nodes, groups, strict=True)
        folded.extend((len(drawn), node, group.ops) for node, group in nodes if len(group.ops) > 1)
        drawn.append(panel)

    for title, ops in graphs:
        add(title, ops, None)
    while folded and sum(len(panel.nodes) for panel in drawn) < _MOST_STORED_NODES:
        parent, node, ops = folded.popleft()
        node.opens = len(drawn)
        add(node.name, ops, parent)
    return drawn
