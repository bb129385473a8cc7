"""The explorer of gradient descent."""

from typing import Any

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.literals import literal
from tfbook.explorers.kit.settings import LIMITS, TOGETHER, Setting, SettingError

# Each loss, with a start from which there is something to see.
_SURFACES: dict[str, tuple[str, list[float]]] = {
    "parabola": ("tf.square(w[0] - 3)", [0]),
    "two_valleys": ("tf.square(tf.square(w[0]) - 4) / 8 + w[0] / 2 + 2", [3.5]),
    "bowl": ("tf.square(w[0]) + tf.square(w[1])", [-4, 2]),
    "ravine": ("tf.square(w[0]) + 10 * tf.square(w[1])", [-4, 2]),
    "banana": ("tf.square(1 - w[0]) + 5 * tf.square(w[1] - tf.square(w[0]))", [-1.5, 0]),
}


def _start(name: str, value: Any) -> list[float]:
    given = settings.tensor(name, value, least_rank=0, most_rank=1, most_length=2)
    reach = LIMITS["start"]
    numbers = given if isinstance(given, list) else [given]
    return [settings.between(name, number, -reach, reach) for number in numbers]


class DescentExplorer(Explorer):
    """Draws the steps that `tf.keras.optimizers.SGD` takes down a loss. `result` is the path.

    `surface` is "parabola" or "two_valleys", a curve with one number to `start` from, or "bowl",
    "ravine" or "banana", a contour plot with two. The other settings are `learning_rate`,
    `momentum`, `steps`, and `clip`, the limit on the gradient's norm, where 0 stands for none.

    >>> DescentExplorer("parabola", learning_rate=0.25, steps=3).result.numpy().ravel().tolist()
    [0.0, 1.5, 2.25, 2.625]
    """

    kind = "descent"
    surface = Setting("parabola", settings.choice, choices=list(_SURFACES))
    start = Setting([0], _start)
    learning_rate = Setting(0.1, settings.between, least=0, most=LIMITS["learning_rate"])
    momentum = Setting(0, settings.between, least=0, most=LIMITS["momentum"])
    clip = Setting(0, settings.between, least=0, most=LIMITS["clip"])
    steps = Setting(20, settings.whole, least=1, most=LIMITS["steps"])

    def __init__(self, surface: str = "parabola", start: Any = None, **others: Any) -> None:
        usual = _SURFACES[settings.choice("surface", surface, list(_SURFACES))][1]
        super().__init__(surface=surface, start=usual if start is None else start, **others)

    def _check(self) -> None:
        needed = len(_SURFACES[self.surface][1])
        if len(self.start) != needed:
            raise SettingError(
                f"On the {self.surface}, `start` is {'a pair' if needed > 1 else 'one number'}, "
                f"not {self.start}. {TOGETHER}"
            )

    @property
    def code(self) -> str:
        options = [f"learning_rate={literal(self.learning_rate)}"]
        if isinstance(self.learning_rate, int):
            options[0] += ".0"  # Keras takes only a float
        if self.momentum:
            options.append(f"momentum={literal(self.momentum)}")
        if self.clip:
            options.append(f"global_clipnorm={literal(self.clip)}")
        lines = [
            f"w = tf.Variable({literal(self.start)}, dtype=tf.float32)",
            f"optimizer = tf.keras.optimizers.SGD({', '.join(options)})",
            "path = [w.numpy()]",
            f"while len(path) <= {self.steps} and max(abs(w)) < 10_000:  # stop if it runs away",
            "    with tf.GradientTape() as tape:",
            f"        loss = {_SURFACES[self.surface][0]}",
            "    optimizer.apply_gradients([(tape.gradient(loss, w), w)])",
            "    path.append(w.numpy())",
            "y = tf.stack(path)",
        ]
        return "\n".join(lines)
