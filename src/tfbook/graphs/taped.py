"""Asks a tape about every value and edge of a recorded run, and says why a gradient is None."""

from collections import Counter
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.explorers.graph.widget import EdgeLook, Node, Panel
from tfbook.graphs.recorded import Recorded, TapeNode, differentiable, gradient
from tfbook.messages import gettext, ngettext
from tfbook.pictures.arrays import cell_text
from tfbook.pictures.summary import non_finite


def _text(value: Any) -> str:
    if value is None:
        return "None"
    array = np.asarray(tf.convert_to_tensor(value))
    if array.ndim == 0:
        return cell_text(array[()])
    if array.ndim == 1 and array.size <= 3:
        return f"[{', '.join(map(cell_text, array))}]"
    shape = gettext("shape {shape}", shape=array.shape)
    return ", ".join([shape, *(f"{spots.count:,} {spots.name}" for spots in non_finite(array))])


def _first_spots(values: list[Any]) -> str:
    """A sentence on the first of these that has a NaN or an infinity, or nothing."""
    arrays = [np.asarray(tf.convert_to_tensor(value)) for value in values if value is not None]
    for array in arrays:
        if spots := non_finite(array):
            scalar = gettext("It is {value}.", value=cell_text(array.flat[0]))
            return " ".join(map(str, spots)) if array.ndim else scalar
    return ""


def _ancestors(node: TapeNode, nodes: list[TapeNode]) -> set[TapeNode]:
    """The node, and all that it was computed from."""
    found = {node}
    for later in reversed(nodes):
        if later in found:
            found.update(earlier for earlier, _ in later.operands)
    return found


def _obstacle(node: TapeNode, name: str) -> str:
    """Why the gradient of the input `name` is None, where this node cuts the way back."""
    if node.op == "StopGradient":
        return gettext(
            "The gradient of `{name}` is None: `StopGradient` lets the value through and "
            "no gradient back.",
            name=name,
        )
    if node.op.startswith("Assign"):
        return gettext(
            "The gradient of `{name}` is None: its value is stored in a variable, and a "
            "tape does not follow it there.",
            name=name,
        )
    if node.values and not any(map(differentiable, node.values)):
        return gettext(
            "The gradient of `{name}` is None: `{op}` gives {dtype}, and only floats carry "
            "gradients.",
            name=name,
            op=node.label,
            dtype=node.values[0].dtype.name,
        )
    return gettext(
        "The gradient of `{name}` is None: `{op}` has no gradient.", name=name, op=node.label
    )


class Taped:
    """`panel` is the picture, and `notes` says why any input's gradient is None."""

    def __init__(self, run: Recorded) -> None:
        self._run = run
        self._useful = _ancestors(run.end, run.nodes)
        self._gradients = {
            node: [gradient(run.tape, run.result, value) for value in node.values]
            for node in run.nodes
        }
        self._cuts: list[tuple[TapeNode, TapeNode]] = []
        self.panel = Panel()
        uses: Counter[str] = Counter()
        for node in run.nodes:
            name = f"{node.label}_{uses[node.label]}" if uses[node.label] else node.label
            uses[node.label] += 1
            number = self.panel.add(self._node(name, node))
            for earlier, value in node.operands:
                look = self._edge(earlier, value, node)
                self.panel.edges.append((run.nodes.index(earlier), number, look))
                if look == "cut":
                    self._cuts.append((earlier, node))
        self.notes = [self._why_none(node) for node in run.inputs if not self._reached(node)]
        self.notes += self._where_not_finite()
        if run.result.shape.rank:
            self.notes.append(
                gettext("The result is no scalar, so these are the gradients of its sum.")
            )

    def _where_not_finite(self) -> list[str]:
        """Where a NaN or an infinity begins, if one reaches the result or an input's gradient."""
        run = self._run
        ends = [run.result, *(found for node in run.inputs for found in self._gradients[node])]
        if not _first_spots(ends):
            return []
        for node in run.nodes:
            if node in self._useful and (spots := _first_spots(run.held(node))):
                start = gettext(
                    "The first value that is not finite is that of `{name}`.", name=node.label
                )
                return [f"{start} {spots}"]
        node = next(node for node in reversed(run.nodes) if _first_spots(self._gradients[node]))
        users = [later.label for later in run.nodes if any(node is a for a, _ in later.operands)]
        start = gettext(
            "Every value is finite, but not the gradient that `{op}` passes back to `{name}`.",
            op="`, `".join(users),
            name=node.label,
        )
        return [f"{start} {_first_spots(self._gradients[node])}"]

    def _reached(self, node: TapeNode) -> bool:
        return any(found is not None for found in self._gradients[node])

    def _contents(self, node: TapeNode) -> tuple[list[str], str]:
        """The lines of its box that show its values, and a sentence on them."""
        if not node.values:
            return [], gettext("`{name}` gives no tensor.", name=node.label)
        if len(node.values) > 1:
            outputs = ngettext("{count} output", "{count} outputs", len(node.values))
            return [outputs], gettext(
                "`{name}` gives {values}.",
                name=node.label,
                values="; ".join(map(_text, node.values)),
            )
        value, dtype = _text(self._run.held(node)[0]), node.values[0].dtype
        line = value if dtype.is_floating else f"{value} {dtype.name}"
        if node.look == "constant":
            return [line], gettext("A constant, {value}: no op that ran here made it.", value=line)
        if node.look == "op":
            return [line], gettext(
                "`{name}` gives {value}, as {dtype}.",
                name=node.label,
                value=value,
                dtype=dtype.name,
            )
        return [line], gettext(
            "`{name}` holds {value}, as {dtype}.", name=node.label, value=value, dtype=dtype.name
        )

    def _node(self, name: str, node: TapeNode) -> Node:
        texts, about = self._contents(node)
        if node.look != "constant":
            texts.insert(0, node.label)
        if node.look != "constant" and node.values:
            found = "; ".join(map(_text, self._gradients[node]))
            if len(node.values) == 1:
                texts.append(gettext("grad {gradient}", gradient=found))
            about += " " + gettext(
                "The gradient of the result with respect to it is {gradient}.", gradient=found
            )
        look = "result" if node is self._run.end else node.look
        return Node(name, texts, look, about, node.line)

    def _edge(self, earlier: TapeNode, value: Any, node: TapeNode) -> EdgeLook:
        run = self._run
        if value is None or node not in self._useful:
            return "data"
        passing = [gradient(run.tape, output, value) is not None for output in node.values]
        if any(passing):
            arriving = zip(passing, self._gradients[node], strict=True)
            flows = any(passes and found is not None for passes, found in arriving)
            return "gradient" if flows else "data"
        followed = earlier in run.inputs or any(
            gradient(run.tape, value, source.values[0]) is not None for source in run.inputs
        )
        return "cut" if followed else "data"

    def _why_none(self, node: TapeNode) -> str:
        run, name, (value,) = self._run, node.label, node.values
        if not differentiable(value):
            return gettext(
                "The gradient of `{name}` is None: it is {dtype}, and only floats carry gradients.",
                name=name,
                dtype=value.dtype.name,
            )
        if node not in self._useful:
            return gettext(
                "The gradient of `{name}` is None: no op that ran here leads from it to the "
                "result. Either it is not used, or the work was done before the tape began, or "
                "outside TensorFlow.",
                name=name,
            )
        if not run.watches(value):
            if isinstance(value, tf.Variable):
                return gettext(
                    "The gradient of `{name}` is None: a tape does not watch a variable that is "
                    "not trainable.",
                    name=name,
                )
            return gettext(
                "The gradient of `{name}` is None: it is a tensor, and a tape watches only "
                "variables unless it is told to.",
                name=name,
            )
        cuts = [at for earlier, at in self._cuts if node in _ancestors(earlier, run.nodes)]
        if not cuts:
            return gettext(
                "The gradient of `{name}` is None: an op on its way has none.", name=name
            )
        return " ".join(dict.fromkeys(_obstacle(cut, name) for cut in cuts))
