"""Asks a tape about every value and edge of a recorded run, and says why a gradient is None."""

from collections import Counter
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.explorers.graph.widget import EdgeLook, Node, Panel
from tfbook.graphs.recorded import Recorded, Stop, differentiable, gradient
from tfbook.pictures.arrays import cell_text


def _text(value: Any) -> str:
    if value is None:
        return "None"
    array = np.asarray(tf.convert_to_tensor(value))
    if array.ndim == 0:
        return cell_text(array[()])
    small = array.ndim == 1 and array.size <= 3
    return f"[{', '.join(map(cell_text, array))}]" if small else f"shape {array.shape}"


def _ancestors(stop: Stop, stops: list[Stop]) -> set[Stop]:
    """The stop, and all that it was computed from."""
    found = {stop}
    for later in reversed(stops):
        if later in found:
            found.update(earlier for earlier, _ in later.taken)
    return found


def _obstacle(stop: Stop) -> str:
    if stop.label == "StopGradient":
        return "`StopGradient` lets the value through and no gradient back"
    if stop.label.startswith("Assign"):
        return "its value is stored in a variable, and a tape does not follow it there"
    if stop.values and not any(map(differentiable, stop.values)):
        return f"`{stop.label}` gives {stop.values[0].dtype.name}, and only floats carry gradients"
    return f"`{stop.label}` has no gradient"


class Taped:
    """`panel` is the picture, and `notes` says why any input's gradient is None."""

    def __init__(self, run: Recorded) -> None:
        self._run = run
        self._useful = _ancestors(run.end, run.stops)
        self._gradients = {
            stop: [gradient(run.tape, run.result, value) for value in stop.values]
            for stop in run.stops
        }
        self._cuts: list[tuple[Stop, Stop]] = []
        self.panel = Panel()
        uses: Counter[str] = Counter()
        for stop in run.stops:
            name = f"{stop.label}_{uses[stop.label]}" if uses[stop.label] else stop.label
            uses[stop.label] += 1
            number = self.panel.add(self._node(name, stop))
            for earlier, value in stop.taken:
                look = self._edge(earlier, value, stop)
                self.panel.edges.append((run.stops.index(earlier), number, look))
                if look == "cut":
                    self._cuts.append((earlier, stop))
        self.notes = [
            f"The gradient of `{stop.label}` is None: {self._why_none(stop)}."
            for stop in run.inputs
            if not self._reached(stop)
        ]
        if run.result.shape.rank:
            self.notes.append("The result is no scalar, so these are the gradients of its sum.")

    def _reached(self, stop: Stop) -> bool:
        return any(found is not None for found in self._gradients[stop])

    def _node(self, name: str, stop: Stop) -> Node:
        texts, about = [stop.label], f"`{stop.label}` gives no tensor."
        if len(stop.values) > 1:
            texts.append(f"{len(stop.values)} outputs")
            about = f"`{stop.label}` gives {'; '.join(map(_text, stop.values))}."
        elif stop.values:
            texts.append(_text(self._run.held(stop)[0]))
            verb, dtype = "gives" if stop.look == "op" else "holds", stop.values[0].dtype
            about = f"`{stop.label}` {verb} {texts[1]}, as {dtype.name}."
            texts[1] += "" if dtype.is_floating else f" {dtype.name}"
        if stop.look == "constant":
            texts, about = texts[1:], f"A constant, {texts[1]}: no op that ran here made it."
        elif stop.values:
            found = "; ".join(map(_text, self._gradients[stop]))
            texts.append(f"grad {found}" if len(stop.values) == 1 else "")
            about += f" The gradient of the result with respect to it is {found}."
        look = "result" if stop is self._run.end else stop.look
        return Node(name, [text for text in texts if text], look, about, stop.line)

    def _edge(self, earlier: Stop, value: Any, stop: Stop) -> EdgeLook:
        run = self._run
        if value is None or stop not in self._useful:
            return "data"
        passing = [gradient(run.tape, output, value) is not None for output in stop.values]
        if any(passing):
            arriving = zip(passing, self._gradients[stop], strict=True)
            flows = any(passes and found is not None for passes, found in arriving)
            return "gradient" if flows else "data"
        followed = earlier in run.inputs or any(
            gradient(run.tape, value, source.values[0]) is not None for source in run.inputs
        )
        return "cut" if followed else "data"

    def _why_none(self, stop: Stop) -> str:
        run, (value,) = self._run, stop.values
        if not differentiable(value):
            return f"it is {value.dtype.name}, and only floats carry gradients"
        if stop not in self._useful:
            return (
                "no op that ran here leads from it to the result. Either it is not used, or the "
                "work was done before the tape began, or outside TensorFlow"
            )
        if not run.watches(value):
            if isinstance(value, tf.Variable):
                return "a tape does not watch a variable that is not trainable"
            return "it is a tensor, and a tape watches only variables unless it is told to"
        cuts = [at for earlier, at in self._cuts if stop in _ancestors(earlier, run.stops)]
        return "; ".join(dict.fromkeys(map(_obstacle, cuts))) or "an op on its way has none"
