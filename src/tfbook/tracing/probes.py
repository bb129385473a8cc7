"""Asks one op which of its input cells feed which output cell, by running it on other values.

No op is known by name. Three experiments are tried in turn:

1. An op that only moves or selects cells is given labels in the same order as the real values.
   Each output then names the cell that it was copied from.
2. An op that does smooth arithmetic is given arbitrary values with no zero among them, and each
   input cell is changed in turn.
3. Any other op, such as a comparison, has each cell replaced by a range of extreme values.

These are the links of the op by itself. Whether one holds for the whole function is for `trials`.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from tfbook import tf_private
from tfbook.messages import gettext
from tfbook.recording import Step
from tfbook.tracing.runs import UnknownError

Links = NDArray[np.bool_]
Cell = tuple[int, int]
"""The number of an op's input, and a flat place in it."""
Feeds = dict[Cell, set[int]]
Values = dict[int, NDArray[Any]]
"""Stand-ins for some of an op's inputs, by number."""


class OpaqueError(Exception):
    """The op cannot be tried on stand-ins."""


class _RefusedError(Exception):
    """The op does not take these stand-ins."""


class _ReshapedError(_RefusedError):
    """With these stand-ins its output has another shape."""


def _differing(a: NDArray[Any], b: NDArray[Any]) -> NDArray[np.intp]:
    return np.flatnonzero((a != b) & ((a == a) | (b == b)))  # NaN equals NaN here


def _matched_by_value(real: NDArray[Any], guessed: NDArray[Any], result: NDArray[Any]) -> list[int]:
    """A NaN has no place in an order, so labels mislead. Each result is traced by its own value."""
    origins: list[int] = []
    for guess, value in zip(guessed, result, strict=True):
        equal = np.setdiff1d(np.arange(real.size), _differing(real, np.full_like(real, value)))
        if not equal.size:
            raise OpaqueError
        origins.append(min(equal, key=lambda place: (place in origins, abs(place - guess))))
    return origins


class Probe:
    """One output of one op that was run."""

    def __init__(self, step: Step, output: int, spend: Callable[[], None]) -> None:
        self.step, self.output, self.spend = step, output, spend
        self.definition = tf_private.op_definition(step.op)
        self.shape = step.outputs[output].shape
        self.size = self.shape.num_elements()
        self.arguments = self._spread(self.definition.input_arg)
        own_type = self._spread(self.definition.output_arg)[output].type_attr
        # The op's signature says which inputs have the output's type. Those may be retyped.
        self.alike = [k for k, a in enumerate(self.arguments) if a.type_attr == own_type != ""]
        self.carriers = [
            k
            for k, t in enumerate(step.inputs)
            if k in self.alike or t.dtype.is_floating or t.dtype.is_complex
        ]
        """The inputs whose values may flow into the output."""
        self.choosers = [k for k in range(len(step.inputs)) if k not in self.carriers]
        """Indices, masks, axes and sizes."""
        self.rng = np.random.default_rng(0)

    def _spread(self, arguments: Any) -> list[Any]:
        """The argument of the signature that each tensor belongs to, since some are lists."""
        attributes = self.step.attributes
        spread = []
        for argument in arguments:
            if argument.type_list_attr:
                raise OpaqueError
            spread += [argument] * attributes.get(argument.number_attr, 1)
        return spread

    def _real(self, k: int) -> NDArray[Any]:
        tensor = self.step.inputs[k]
        return np.array(tensor.numpy(), object if tensor.dtype == tf.string else None)

    def _runner(self, values: Values) -> Callable[..., NDArray[Any]]:
        """Runs the op on these stand-ins, with at most one of them replaced again."""
        tensors = [
            tf.constant(values[k]) if k in values else t for k, t in enumerate(self.step.inputs)
        ]
        types = {
            a.type_attr: t.dtype.as_datatype_enum
            for a, t in zip(self.arguments, tensors, strict=True)
        }
        attributes = {name: types.get(name, old) for name, old in self.step.attributes.items()}
        flat = tuple(item for pair in attributes.items() for item in pair if pair[1] is not None)

        def run(k: int | None = None, replacement: Any = None) -> NDArray[Any]:
            self.spend()
            inputs = [tf.constant(replacement) if n == k else t for n, t in enumerate(tensors)]
            try:
                outputs = tf_private.run_op(self.step.op, len(self.step.outputs), inputs, flat)
            except tf.errors.OpError as error:
                raise _RefusedError from error
            if outputs[self.output].shape != self.shape:
                raise _ReshapedError
            return np.ravel(outputs[self.output].numpy())

        return run

    def feeds(self, cells: list[Cell]) -> Feeds:
        """The output cells that each of these input cells feeds."""
        if not self.size:
            return {}
        if any(t.dtype.is_complex for t in self.step.inputs):
            return self._complex(cells)
        retypable = all(k in self.alike for k, _ in cells)
        for dtype in (np.float64, np.float32) if retypable else ():
            with suppress(_RefusedError):  # perhaps there is no kernel for this dtype
                if (found := self._copies(dtype)) is not None:
                    return {cell: found[cell] for cell in cells if cell in found}
                return self._smooth(cells, dtype) or self._stepped(cells, dtype)
        # Inputs of another type keep their real values, since they may be coordinates.
        by_type: dict[str, list[Cell]] = {}
        for k, place in cells:
            argument = self.arguments[k]
            by_type.setdefault(argument.type_attr or argument.name, []).append((k, place))
        try:
            parts = [self._stepped(own, None) for own in by_type.values()]
            return {cell: fed for part in parts for cell, fed in part.items()}
        except _ReshapedError:
            raise UnknownError(
                gettext(
                    "The links are not drawn, because the shape that `{op}` gives depends on the "
                    "values.",
                    op=self.step.op,
                )
            ) from None
        except _RefusedError:
            raise OpaqueError from None

    def _complex(self, cells: list[Cell]) -> Feeds:
        """Real stand-ins would not show what an imaginary part feeds."""
        numbers = {k for k, _ in cells}
        reals = {k: self._real(k) for k in numbers}
        if any(real.dtype.kind not in "fc" for real in reals.values()):
            raise OpaqueError
        steps = {k: 0.7 + 0.3j if real.dtype.kind == "c" else 0.7 for k, real in reals.items()}
        try:
            return dict(self._changes(cells, reals, lambda k, old: [old + steps[k]]))
        except _RefusedError:
            raise OpaqueError from None

    def _copies(self, dtype: Any) -> Feeds | None:
        reals = [self._real(k) for k in self.alike]
        real = np.concatenate([array.ravel() for array in reals])
        cells = [(k, i) for k, a in zip(self.alike, reals, strict=True) for i in range(a.size)]
        starts = np.cumsum([array.size for array in reals])[:-1]
        # Fractions, so that no sum of labels is a label.
        ladder = (np.arange(1, real.size + 1) + self.rng.uniform(0.1, 0.4, real.size)).astype(dtype)

        def follow(labels: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
            parts = zip(self.alike, np.split(labels, starts), reals, strict=True)
            output = self._runner({k: part.reshape(like.shape) for k, part, like in parts})()
            place = {label: i for i, label in enumerate(labels.tolist())}
            return output, np.array([place.get(value, -1) for value in output.tolist()])

        def labelled(order: NDArray[np.intp]) -> NDArray[Any]:
            below_zero = int(np.sum(real < 0)) if real.dtype.kind not in "Ob" else 0
            rungs = np.concatenate([-ladder[:below_zero][::-1], ladder[below_zero:]])
            return rungs[np.argsort(order)]

        # Of equal cells, the first is the one chosen, by a maximum and by a minimum alike.
        orders = (
            real.size - 1 - np.argsort(real[::-1], kind="stable"),
            np.argsort(real, kind="stable"),
        )
        result = np.ravel(np.array(self.step.outputs[self.output].numpy(), real.dtype))
        output, origins = min(
            (follow(labelled(order)) for order in orders), key=lambda f: f[1].sum()
        )
        # In the opposite order it must still copy, and what it does not copy must be a constant.
        opposite, opposite_origins = follow(ladder[np.argsort(orders[0][::-1])])
        copied, seen_copied = origins >= 0, np.concatenate([origins, opposite_origins]) >= 0
        constants = np.concatenate([output, opposite])[~seen_copied]
        if not seen_copied.any() or len(set(constants.tolist())) > 1:
            return None
        if constants.size and 0 < abs(constants[0]) < 1e30:
            return None  # neither a zero nor the value of an empty maximum
        if _differing(real[origins[copied]], result[copied]).size:
            if not (real != real).any():
                return None
            origins[copied] = _matched_by_value(real, origins[copied], result[copied])
        found: Feeds = {}
        for place in np.flatnonzero(copied).tolist():
            found.setdefault(cells[origins[place]], set()).add(place)
        return found

    def _arbitrary(self, dtype: Any) -> Values:
        shapes = {k: self.step.inputs[k].shape for k in self.alike}
        return {k: self.rng.uniform(0.1, 0.9, shape).astype(dtype) for k, shape in shapes.items()}

    def _changes(
        self, cells: list[Cell], values: Values, others: Callable[[int, Any], Iterable[Any]]
    ) -> Iterator[tuple[Cell, set[int]]]:
        """What changes when each cell takes each of its `others`, wherever the op accepts that."""
        run = self._runner(values)
        before = run()
        if before.dtype.kind == "f" and np.isnan(before).all():  # outside the op's domain
            raise _RefusedError
        for k, place in cells:
            for other in others(k, values[k].flat[place]):
                altered = np.array(values[k])
                altered.flat[place] = other
                try:
                    changed = set(_differing(run(k, altered), before).tolist())
                except _ReshapedError:
                    raise
                except _RefusedError:  # an index out of range, say
                    continue
                yield (k, place), changed
                if changed and k in self.carriers:  # only an index reaches other cells by its value
                    break

    def _smooth(self, cells: list[Cell], dtype: Any) -> Feeds | None:
        """The links, if two unrelated trials find the same ones."""
        up = dict(self._changes(cells, self._arbitrary(dtype), lambda _, old: [old + 3.3]))
        down = dict(self._changes(cells, self._arbitrary(dtype), lambda _, old: [old - 3.3]))
        return up if up == down and len(up) == len(cells) and any(up.values()) else None

    def _stepped(self, cells: list[Cell], dtype: Any) -> Feeds:
        tried = {k for k, _ in cells}
        types = {self.arguments[k].type_attr for k in tried} - {""}
        # Both sides of a comparison are levelled, and so are all the inputs of a logical op.
        level = [
            k
            for k, argument in enumerate(self.arguments)
            if k in tried or argument.type_attr in types or argument.type == tf.bool
        ]
        reals = {k: self._real(k) for k in level}
        if any(real.dtype.kind == "O" for real in reals.values()):
            raise _RefusedError
        # What an index chooses from must differ from cell to cell, or choosing would not show.
        table = self._arbitrary(np.float32) if tried.isdisjoint(self.alike) else {}

        def others(k: int, old: Any) -> list[Any]:
            kind = np.asarray(old).dtype.kind
            if kind == "b":
                return [not old]
            if kind in "iu":
                places = range(2, max(self.shape, default=0)) if table else ()
                extremes = [100, -100] if kind == "i" else [100]
                return [1 - old, *extremes, *places]
            return [1 - old, 1000.5, -1000.5, np.inf, np.nan]

        found: Feeds = {}
        accepted = False
        for fill in (0, 1):
            values = table | {k: np.full_like(real, fill, dtype) for k, real in reals.items()}
            try:
                changes = list(self._changes(cells, values, others))
            except _ReshapedError:
                raise
            except _RefusedError:
                continue
            accepted |= {cell for cell, _ in changes} == set(cells)
            for cell, fed in changes:
                found.setdefault(cell, set()).update(fed)
        if not accepted:
            raise _RefusedError
        return found
