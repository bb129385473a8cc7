"""The explorer of gradient descent."""

from typing import Any

from tfbook.explorers.kit import rules
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting


class DescentExplorer(Explorer):
    """Draws the steps that `tf.keras.optimizers.SGD` takes down a loss. `result` is the path.

    `surface` is "parabola" or "two_valleys", a curve with one number to `start` from, or "bowl",
    "ravine" or "banana", a contour plot with two. The other settings are `learning_rate`,
    `momentum`, `steps`, and `clip`, the limit on the gradient's norm, where 0 stands for none.

    >>> DescentExplorer("parabola", learning_rate=0.25, steps=3).result.numpy().ravel().tolist()
    [0.0, 1.5, 2.25, 2.625]
    """

    kind = "descent"
    surface = Setting("parabola")
    start = Setting([0])
    learning_rate = Setting(0.1)
    momentum = Setting(0)
    clip = Setting(0)
    steps = Setting(20)

    def __init__(self, surface: str = "parabola", start: Any = None, **others: Any) -> None:
        if start is None:
            start = rules.table(self.kind, "surfaces")[self._parse("surface", surface)]["start"]
        super().__init__(surface=surface, start=start, **others)
