"""The explorer of initializers. The browser draws the runs recorded in `runs.json`."""

from typing import Any

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import Setting, SettingError

INITIALIZERS = {
    "normal_0.01": "RandomNormal(stddev=0.01, seed=layer)",
    "normal_0.05": "RandomNormal(stddev=0.05, seed=layer)",
    "normal_1": "RandomNormal(stddev=1.0, seed=layer)",
    "lecun_normal": "LecunNormal(seed=layer)",
    "glorot_uniform": "GlorotUniform(seed=layer)",
    "he_normal": "HeNormal(seed=layer)",
}
ACTIVATIONS = ["linear", "tanh", "sigmoid", "relu"]
DEPTHS = [2, 5, 10, 20]


def _depth(name: str, value: Any) -> int:
    if value not in DEPTHS:
        raise SettingError(f"`{name}` must be one of the recorded depths {DEPTHS}, not {value!r}.")
    return int(value)


class InitializerExplorer(Explorer):
    """Draws the spread of activations and gradients through dense layers of 100 units.

    `initializer` is "normal_0.01", "normal_0.05", "normal_1", "lecun_normal", "glorot_uniform" or
    "he_normal". `activation` is "linear", "tanh", "sigmoid" or "relu", and `depth` is 2, 5, 10 or
    20. `result` has a row of standard deviations for the activations, and one for the gradients.

    >>> InitializerExplorer("normal_1", "linear", 2).result.numpy()[0].round(-1).tolist()
    [10.0, 100.0]
    """

    kind = "initializer"
    initializer = Setting("normal_0.05", settings.choice, choices=list(INITIALIZERS))
    activation = Setting("tanh", settings.choice, choices=ACTIVATIONS)
    depth = Setting(10, _depth)

    def __init__(
        self, initializer: Any = None, activation: Any = None, depth: Any = None, **others: Any
    ) -> None:
        given = settings.given(initializer=initializer, activation=activation, depth=depth)
        super().__init__(**given, **others)

    @property
    def code(self) -> str:
        lines = [
            "# 256 examples, and a stand-in for the loss's gradient. float32 could overflow.",
            "x, arriving = tf.random.stateless_normal([2, 256, 100], [1, 2], dtype=tf.float64)",
            "outputs = []",
            "with tf.GradientTape() as tape:",
            "    tape.watch(x)",
            f"    for layer in range({self.depth}):",
            f"        initializer = tf.keras.initializers.{INITIALIZERS[self.initializer]}",
            '        kernel = initializer([100, 100], dtype="float64")',
            f"        x = tf.keras.activations.{self.activation}(x @ kernel)",
            "        outputs.append(x)",
            "gradients = tape.gradient(x, outputs, output_gradients=arriving)",
            "y = tf.math.reduce_std(tf.stack([outputs, gradients]), axis=[2, 3])",
        ]
        return "\n".join(lines)
