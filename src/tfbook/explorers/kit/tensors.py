"""What the explorers of tensor ops share: each tensor is given by its values or by its shape."""

import math
from typing import Any

import numpy as np

from tfbook.explorers.kit import rules
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting
from tfbook.explorers.kit.values import MOST_VALUES, shape_of
from tfbook.messages import gettext

# By name, since TensorFlow may not have been imported.
_WITHOUT_VALUES = ("TensorSpec", "KerasTensor", "SymbolicTensor")


def _is_shape(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(length is None for length in value[:MOST_VALUES])
    return hasattr(value, "as_list")


def _as_setting(value: Any) -> Any:
    """`{"shape": …}` for what is only a shape, or has too many values to send."""
    if _is_shape(value):
        return {"shape": value}
    if type(value).__name__ in _WITHOUT_VALUES:
        return {"shape": value.shape}
    shape = shape_of(value)
    is_dense = None not in shape and not hasattr(value, "dense_shape")
    return {"shape": shape} if is_dense and math.prod(shape) > MOST_VALUES // 2 else value


def _is_float(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_is_float, value))
    return isinstance(value, float | np.floating) or "float" in str(getattr(value, "dtype", ""))


class TensorSetting(Setting):
    """Nested lists, or `{"shape": [...]}` where the values are not drawn."""

    def __set__(self, explorer: Any, value: Any) -> None:
        """Only Python's own assignments come this way, and not the browser's."""
        setting = _as_setting(value)
        super().__set__(explorer, setting)
        drawn = not isinstance(self.get(explorer), dict)
        floats = [name for name in explorer.floats if name != self.name]
        explorer.floats = [*floats, self.name] if drawn and _is_float(value) else floats
        has_values = not (_is_shape(value) or type(value).__name__ in (*_WITHOUT_VALUES, "dict"))
        explorer._undrawn[self.name] = value if has_values and not drawn else None


class TensorExplorer(Explorer):
    """`x_shape=` stands for an `x` of that shape, and so on. `shape=` is the first tensor's."""

    floats = Setting([])

    def __init__(self, **settings: Any) -> None:
        self._undrawn: dict[str, Any] = {}
        settings = self._with_shapes(settings)
        parsed = {
            name: self._parse(name, _as_setting(value) if name in self._tensors() else value)
            for name, value in settings.items()
            if name in self.trait_names(setting=True)
        }
        super().__init__(**settings | rules.defaults(self.kind, parsed))

    @classmethod
    def _tensors(cls) -> list[str]:
        """Their names, in the order in which they are declared."""
        members = (member for base in cls.__mro__ for member in vars(base).items())
        return [name for name, member in members if isinstance(member, TensorSetting)]

    def _with_shapes(self, settings: dict[str, Any]) -> dict[str, Any]:
        keywords = {f"{name}_shape": name for name in self._tensors()}
        if not self.has_trait("shape"):
            keywords["shape"] = self._tensors()[0]
        resolved = {name: value for name, value in settings.items() if name not in keywords}
        for keyword, name in keywords.items():
            if keyword not in settings:
                continue
            if name in resolved:
                problem = gettext(
                    "Give `{name}` or `{keyword}`, not both.", name=name, keyword=keyword
                )
                raise TypeError(problem)
            shape = settings[keyword]
            resolved[name] = {"shape": [shape] if isinstance(shape, int | np.integer) else shape}
        return resolved

    def _own_values(self) -> dict[str, Any]:
        """The caller's tensors for which the code has zeros."""
        return {
            name: value
            for name, value in self._undrawn.items()
            if value is not None and getattr(self, name) == {"shape": list(shape_of(value))}
        }

    def _run(self) -> dict[str, Any]:
        import tensorflow as tf

        names, lines = {"tf": tf}, self.code.splitlines()
        for name, value in self._own_values().items():
            zeros = f"{name} = tf.zeros({list(shape_of(value))})"
            if zeros in lines:
                lines.remove(zeros)
                names[name] = tf.constant(np.asarray(value, np.float32))
        exec("\n".join(lines), names)
        return names

    def _answer(self) -> str:
        y = self.result
        if hasattr(y, "numpy") and not any(
            isinstance(getattr(self, n), dict) for n in self._tensors()
        ):
            return self._values_of(y)
        return gettext("y has shape {shape}.", shape=y.shape)
