"""Whatever a function returned, read once and within limits, in a form that can be compared."""

import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.exercises import findings
from tfbook.exercises.errors import WrongAnswerError
from tfbook.messages import Message, gettext
from tfbook.pictures.arrays import Array, as_array, cells_in

MOST_VALUES = 1_000_000
MOST_ELEMENTS = 2_000
EPOCHS = 3

# The kinds of result.
TENSOR = Message("tensor", "a tensor")
VARIABLE = Message("variable", "a `tf.Variable`")
FROZEN_VARIABLE = Message("frozen-variable", "a `tf.Variable` that is not trainable")
RAGGED = Message("ragged", "a ragged tensor")
SPARSE = Message("sparse", "a sparse tensor")
NUMPY = Message("numpy", "a NumPy array")
PLAIN = Message("plain", "a plain Python value")
NOTHING = Message("nothing", "`None`")
SEVERAL = Message("several", "several results")
DICT = Message("dict", "a dict")
DATASET = Message("dataset", "a `tf.data.Dataset`")
EPOCH = Message("epoch", "an epoch")
OBSERVED = Message("observed", "observations")
OBJECT = Message("object", "an object of type `{type}`")

# The names of their parts.
_EPOCH_NAME = Message("nth-epoch", "epoch {number}")
_ELEMENT_NAME = Message("nth-element", "element {number}")
_RESULT_NAME = Message("nth-result", "result {number}")
_ENTRY_NAME = Message("entry", "entry {key!r}")

_LISTS = {
    TENSOR: Message(
        "tensor-list", "a list of {count} tensor: {items}", "a list of {count} tensors: {items}"
    ),
    VARIABLE: Message(
        "variable-list",
        "a list of {count} variable: {items}",
        "a list of {count} variables: {items}",
    ),
    NUMPY: Message(
        "array-list",
        "a list of {count} NumPy array: {items}",
        "a list of {count} NumPy arrays: {items}",
    ),
}
_MIXED_LIST = Message("list", "a list of {count} item: {items}", "a list of {count} items: {items}")


class Observed(dict[Message, Any]):
    """What an observer saw of an answer, each part under the message that names it."""


@dataclass(frozen=True)
class Snapshot:
    kind: Message
    array: Array | None = None
    parts: "dict[Message, Snapshot] | None" = None
    is_list: bool = False
    """Whether several results came in a list, which must not be shown as one tensor's rows."""

    @property
    def size(self) -> int:
        if self.parts is not None:
            return sum(part.size for part in self.parts.values())
        return self.array.values.size if self.array else 1

    def __str__(self) -> str:
        if self.array and self.size > 200:
            return gettext("shape {shape}", shape=self.array.shape)
        if self.array:
            return str(self.array)
        if self.parts is None:
            return str(self.kind).replace("`", "")
        if self.kind == DATASET:
            return str(self.parts[_EPOCH_NAME.filled(number=1)])
        texts = [" ".join(str(part).split()) for part in self.parts.values()]
        if self.kind in (DICT, OBSERVED):
            texts = [f"{name}: {text}" for name, text in zip(self.parts, texts, strict=True)]
        joined = textwrap.shorten(", ".join(texts), 400, placeholder=" ...")
        if self.is_list:
            kinds = {part.kind for part in self.parts.values()}
            listing = _LISTS.get(kinds.pop(), _MIXED_LIST) if len(kinds) == 1 else _MIXED_LIST
            return str(listing.filled(count=len(texts), items=joined))
        if self.kind == SEVERAL:
            return f"({joined})"
        return joined or gettext("no elements")


def elements(dataset: tf.data.Dataset) -> list[Any]:
    """One pass over a dataset. It is a wrong answer if it has no end in sight."""
    if dataset.cardinality() == tf.data.INFINITE_CARDINALITY:
        raise WrongAnswerError(findings.ENDLESS_DATASET)
    seen: list[Any] = []
    values = 0
    for element in dataset:
        seen.append(element)
        values += sum(map(cells_in, tf.nest.flatten(element)))
        if len(seen) > MOST_ELEMENTS or values > MOST_VALUES:
            raise WrongAnswerError(findings.LONG_DATASET.filled(count=len(seen)))
    return seen


def _is_plain(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return isinstance(value, bool | int | float | str | bytes)


def _kind(value: Any) -> Message | None:
    """Of a value that can be read as one array."""
    if isinstance(value, tf.Variable):
        return VARIABLE if value.trainable else FROZEN_VARIABLE
    if isinstance(value, tf.RaggedTensor):
        return RAGGED
    if isinstance(value, tf.SparseTensor):
        return SPARSE
    if isinstance(value, np.ndarray | np.generic):
        return NUMPY
    if tf.is_tensor(value):
        return TENSOR
    return PLAIN if _is_plain(value) else None


def _numbered(name: Message, values: Any) -> dict[Message, Snapshot]:
    return {name.filled(number=i): snapshot(value) for i, value in enumerate(values, 1)}


def snapshot(value: Any) -> Snapshot:
    if value is None:
        return Snapshot(NOTHING)
    if isinstance(value, tf.data.Dataset):
        passes = {
            _EPOCH_NAME.filled(number=i): Snapshot(
                EPOCH, parts=_numbered(_ELEMENT_NAME, elements(value))
            )
            for i in range(1, EPOCHS + 1)
        }
        return Snapshot(DATASET, parts=passes)
    if isinstance(value, Observed):
        return Snapshot(OBSERVED, parts={name: snapshot(part) for name, part in value.items()})
    if isinstance(value, dict):
        entries = {_ENTRY_NAME.filled(key=key): snapshot(part) for key, part in value.items()}
        return Snapshot(DICT, parts=entries)
    if isinstance(value, tf.TensorShape):
        value = value.as_list()
    if isinstance(value, range) and len(value) <= MOST_VALUES:
        value = list(value)
    if isinstance(value, tf.DType):
        value = value.name
    sized = isinstance(value, list | tuple) or _kind(value)
    if sized and (count := cells_in(value)) > MOST_VALUES:
        raise WrongAnswerError(findings.TOO_MANY_VALUES.filled(count=count))
    if kind := _kind(value):
        try:
            return Snapshot(kind, as_array(value))
        except (ValueError, TypeError):  # rows of different lengths, or objects
            pass
    if isinstance(value, list | tuple):
        if len(value) > MOST_ELEMENTS:
            raise WrongAnswerError(findings.TOO_MANY_RESULTS.filled(count=len(value)))
        return Snapshot(
            SEVERAL, parts=_numbered(_RESULT_NAME, value), is_list=isinstance(value, list)
        )
    return Snapshot(OBJECT.filled(type=type(value).__name__))
