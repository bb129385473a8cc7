"""The widget that draws ops and their edges beside code. `tfbook.graphs` finds them."""

from dataclasses import asdict, dataclass, field
from typing import Literal

import traitlets

from tfbook.explorers.kit.base import BookWidget
from tfbook.messages import gettext

NodeLook = Literal["input", "variable", "constant", "op", "result", "scope"]
EdgeLook = Literal["data", "control", "gradient", "cut"]


@dataclass
class Node:
    name: str
    """Unique in its panel."""
    texts: list[str]
    """The lines in its box."""
    look: NodeLook
    about: str = ""
    line: int | None = None
    """Which line of the code made it, from 0."""
    opens: int | None = None
    """For a folded scope, the number of the panel that shows what is in it."""


def _source(name: str, look: EdgeLook) -> str:
    """How a listing names the node at the start of an edge."""
    if look == "control":
        return gettext("after {node}", node=name)
    if look == "cut":
        return gettext("cut from {node}", node=name)
    return name


@dataclass
class Panel:
    """One graph. An edge goes from an earlier node to a later one."""

    title: str = ""
    nodes: list[Node] = field(default_factory=list)
    edges: list[tuple[int, int, EdgeLook]] = field(default_factory=list)
    parent: int | None = None
    """The number of the panel from which this one is opened."""

    def add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def listing(self) -> list[str]:
        lines = [f"{self.title}:"] if self.title else []
        for number, node in enumerate(self.nodes):
            taken = [
                _source(self.nodes[start].name, look)
                for start, end, look in self.edges
                if end == number
            ]
            texts = ", ".join(text for text in node.texts if text != node.name)
            line = f"{node.name}: {texts}" if texts else node.name
            lines.append(f"{line} <- {', '.join(taken)}" if taken else line)
        return lines


class GraphPicture(BookWidget):
    """What `tfbook.show_graph` and `tfbook.show_tape` return."""

    kind = "graph"
    drawing = traitlets.Dict().tag(sync=True, setting=True)

    def __init__(self, code: list[str], panels: list[Panel], notes: list[str]) -> None:
        self._panels, self._notes = panels, notes
        super().__init__(drawing={"code": code, "panels": [*map(asdict, panels)], "notes": notes})

    def __repr__(self) -> str:
        outermost = [panel for panel in self._panels if panel.parent is None]
        parts = [*(panel.listing() for panel in outermost), self._notes]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)
