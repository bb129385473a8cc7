"""The widget that draws a traced function. `tfbook.tracing` finds its links."""

import warnings
from typing import Any

import numpy as np
import traitlets

from tfbook.explorers.kit.base import BookWidget
from tfbook.messages import gettext
from tfbook.pictures.arrays import Array
from tfbook.pictures.tensors import described

Named = list[tuple[str, Array]]
Index = tuple[int, ...]


def _drawing(name: str, array: Array) -> dict[str, Any]:
    """A cell that a ragged row does not have is None."""
    texts = [t if has else None for t, has in zip(array.texts(), array.present.flat, strict=True)]
    detail = f"{array.shape} {array.dtype}"
    return {"name": name, "detail": detail, "shape": array.values.shape, "texts": texts}


def _places(tensors: Named) -> list[int]:
    """Where each real cell is drawn, counting on through all the tensors."""
    real = [array.present if array.stored is None else array.stored for _, array in tensors]
    return np.flatnonzero(np.concatenate([part.ravel() for part in real])).tolist()


def _as_drawn(links: Any, inputs: Named, outputs: Named) -> list[list[int]]:
    """For each drawn cell of the results, the drawn cells of the inputs that `links` has for it."""
    lists: list[list[int]] = [[] for _, array in outputs for _ in range(array.values.size)]
    if links is not None:
        drawn_at = np.array(_places(inputs), int)
        for place, row in zip(_places(outputs), links, strict=True):
            lists[place] = drawn_at[row].tolist()
    return lists


class Trace(BookWidget):
    """What `tfbook.trace` returns. `result` is what the function returned.

    `linked` is False where the links could not be found, and `reason` is a sentence on why.
    """

    kind = "trace"
    drawing = traitlets.Dict().tag(sync=True, setting=True)

    def __init__(
        self,
        result: Any,
        inputs: Named,
        outputs: Named,
        links: dict[str, Any] | None,
        reason: str = "",
    ) -> None:
        self.result, self.linked = result, links is not None
        self._inputs, self._outputs = inputs, outputs
        self._reason = reason
        kinds = {
            kind: _as_drawn(links and links[kind], inputs, outputs)
            for kind in ("sources", "others", "dormant")
        }
        self._links = kinds.pop("sources")
        super().__init__(
            drawing={
                "inputs": [_drawing(*entry) for entry in inputs],
                "outputs": [_drawing(*entry) for entry in outputs],
                "links": self._links,
                **{kind: lists for kind, lists in kinds.items() if any(lists)},
                "reason": self._reason,
            }
        )

    def sources(self, output_index: int | Index = (), result: int = 0) -> set[tuple[int, Index]]:
        """The cells that one result cell came from, each as `(input_number, input_index)`.

        `result` says which, of several results. Without links it warns, and the set is empty.
        """
        sizes = [array.values.size for _, array in self._outputs]
        name, array = self._outputs[result]
        index = tuple(np.ravel(output_index).astype(int).tolist())
        if len(index) != len(array.shape) or not array.present[index]:
            raise IndexError(
                gettext(
                    "`{name}` has shape {shape}, and no cell at {index}.",
                    name=name,
                    shape=array.shape,
                    index=index,
                )
            )
        if not self.linked:
            warnings.warn(self._reason, stacklevel=2)
        place = sum(sizes[:result]) + np.arange(sizes[result]).reshape(array.values.shape)[index]
        cells = [
            (number, at)
            for number, (_, source) in enumerate(self._inputs)
            for at in np.ndindex(source.values.shape)
        ]
        return {cells[cell] for cell in self._links[place]}

    def __repr__(self) -> str:
        parts = [described(*entry) for entry in [*self._inputs, *self._outputs]]
        return "\n\n".join([*parts, self._reason]).strip()
