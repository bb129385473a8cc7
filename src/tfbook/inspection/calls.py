"""Watches which layers run, whether or not their model knows of them."""

from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import tensorflow as tf

from tfbook.recording import Step


def name_of_layer(layer: Any) -> str:
    """A module that does not call its base class's `__init__` has no name."""
    return str(getattr(layer, "name", type(layer).__name__))


def tensors_in(value: Any) -> list[Any]:
    return [t for t in tf.nest.flatten(value, expand_composites=True) if isinstance(t, tf.Tensor)]


@dataclass(eq=False)
class Call:
    """One call of a layer or module."""

    layer: Any
    parent: "Call | None"
    outputs: list[Any] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    """The ops that it ran itself, and not through another layer."""

    @property
    def name(self) -> str:
        return name_of_layer(self.layer)


class CallWatcher:
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self._open: list[tuple[FrameType, Call]] = []

    @property
    def current(self) -> Call | None:
        return self._open[-1][1] if self._open else None

    def _enter(self, frame: FrameType) -> None:
        layer, parent = frame.f_locals.get("self"), self.current
        is_layer = isinstance(layer, tf.keras.layers.Layer | tf.Module)
        # A layer's `__call__` calls that of its base class.
        if is_layer and (parent is None or parent.layer is not layer):
            self.calls.append(Call(layer, parent))
            self._open.append((frame, self.calls[-1]))

    def notice(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "call" and frame.f_code.co_name == "__call__":
            self._enter(frame)
        elif event == "return" and self._open and self._open[-1][0] is frame:
            self._open.pop()[1].outputs = tensors_in(value)
