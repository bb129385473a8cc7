"""The explorer of initializers. The browser draws the runs recorded in `runs.json`."""

from typing import Any

from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting, without_none


class InitializerExplorer(Explorer):
    """Draws the spread of activations and gradients through dense layers of 100 units.

    `initializer` is "normal_0.01", "normal_0.05", "normal_1", "lecun_normal", "glorot_uniform" or
    "he_normal". `activation` is "linear", "tanh", "sigmoid" or "relu", and `depth` is 2, 5, 10 or
    20. `result` has a row of standard deviations for the activations, and one for the gradients.

    >>> InitializerExplorer("normal_1", "linear", 2).result.numpy()[0].round(-1).tolist()
    [10.0, 100.0]
    """

    kind = "initializer"
    initializer = Setting("normal_0.05")
    activation = Setting("tanh")
    depth = Setting(10)

    def __init__(
        self, initializer: Any = None, activation: Any = None, depth: Any = None, **others: Any
    ) -> None:
        settings = without_none(initializer=initializer, activation=activation, depth=depth)
        super().__init__(**settings, **others)
