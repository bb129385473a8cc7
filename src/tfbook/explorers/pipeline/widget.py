"""The explorer of a tf.data pipeline."""

from typing import Any

from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting, without_none
from tfbook.messages import gettext


class PipelineExplorer(Explorer):
    """Steps the elements of `Dataset.range(size)` through some stages, for some `epochs`.

    A stage is `("shuffle", buffer_size)`, `("batch", n)`, `("repeat", n)`, `("skip", n)`,
    `("take", n)`, `("map", factor)`, which multiplies, or `"cache"`. A third item is shuffle's
    `reshuffle_each_iteration` or batch's `drop_remainder`. The picture shuffles by TensorFlow's
    rule with random numbers of its own, which `seed` chooses. `result` is TensorFlow's: every
    number that comes out, in order.

    >>> PipelineExplorer(5, [("skip", 2), ("batch", 2)], epochs=2).result.numpy().tolist()
    [2, 3, 4, 2, 3, 4]
    """

    kind = "pipeline"
    size = Setting(8)
    stages = Setting(["shuffle", "batch"])
    epochs = Setting(2)
    seed = Setting(1)

    def __init__(self, size: Any = None, stages: Any = None, **others: Any) -> None:
        super().__init__(**without_none(size=size, stages=stages), **others)

    def _answer(self) -> str:
        return "\n".join(
            gettext("epoch {number}: {elements}", number=number, elements=elements)
            for number, elements in enumerate(self._run()["epochs"], 1)
        )
