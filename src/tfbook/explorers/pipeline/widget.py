"""The explorer of a tf.data pipeline."""

import math
from typing import Any

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import LIMITS, Setting, SettingError

# Each stage's least number, the one it has unless told, and its switch with that one's default.
_STAGES: dict[str, tuple[int, int, tuple[str, bool] | None]] = {
    "shuffle": (1, 3, ("reshuffle_each_iteration", True)),
    "batch": (1, 2, ("drop_remainder", False)),
    "repeat": (1, 2, None),  # after a shuffle, TensorFlow refuses a repeat of 0
    "map": (1, 10, None),
    "skip": (0, 1, None),
    "take": (0, 3, None),
    "cache": (0, 0, None),
}


def _stage(given: Any) -> list[Any]:
    parts = [given] if isinstance(given, str) else given
    if not isinstance(parts, list | tuple) or not 1 <= len(parts) <= 3:
        raise SettingError(f'A stage is written "cache" or ("batch", 2), not {given!r}.')
    op = settings.choice("stage", parts[0], list(_STAGES))
    least, usual, switch = _STAGES[op]
    most = 0 if op == "cache" else LIMITS["passing"]
    number = settings.whole(op, parts[1] if len(parts) > 1 else usual, least, most)
    if switch:
        return [op, number, settings.flag(switch[0], parts[2] if len(parts) > 2 else switch[1])]
    if len(parts) > 2:
        raise SettingError(f"Only shuffle and batch have a switch, and {op} has {parts[2]!r}.")
    return [op, number]


def _stages(name: str, value: Any) -> list[list[Any]]:
    if not isinstance(value, list | tuple) or len(value) > LIMITS["stages"]:
        raise SettingError(f"`{name}` must be a list of up to {LIMITS['stages']} stages.")
    return [_stage(given) for given in value]


def _stage_code(stage: list[Any], seed: int) -> str:
    op, number = stage[:2]
    arguments = {"cache": "", "map": f"lambda x: x * {number}"}.get(op, str(number))
    if op == "shuffle":
        arguments += f", seed={seed}"
    if (switch := _STAGES[op][2]) and stage[2] != switch[1]:
        arguments += f", {switch[0]}={stage[2]}"
    return f"dataset = dataset.{op}({arguments})"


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
    size = Setting(8, settings.whole, least=1, most=LIMITS["elements"])
    stages = Setting(_stages("stages", ["shuffle", "batch"]), _stages)
    epochs = Setting(2, settings.whole, least=1, most=LIMITS["epochs"])
    seed = Setting(1, settings.whole, least=0, most=LIMITS["draw"])

    def __init__(self, size: Any = None, stages: Any = None, **others: Any) -> None:
        super().__init__(**settings.given(size=size, stages=stages), **others)

    def _check(self) -> None:
        def product(op: str) -> int:
            return math.prod(max(stage[1], 1) for stage in self.stages if stage[0] == op)

        if (passing := self.size * product("repeat")) > LIMITS["passing"]:
            raise SettingError(
                f"The repeats make {passing} numbers an epoch: the limit is {LIMITS['passing']}."
            )
        if (factor := product("map")) > LIMITS["value"]:
            raise SettingError(f"The maps multiply by {factor}: the limit is {LIMITS['value']}.")

    @property
    def code(self) -> str:
        lines = [
            f"dataset = tf.data.Dataset.range({self.size})",
            *(_stage_code(stage, self.seed + i) for i, stage in enumerate(self.stages)),
            f"epochs = [[x.numpy().tolist() for x in dataset] for _ in range({self.epochs})]",
            "y = tf.constant(tf.nest.flatten(epochs), tf.int64)  # every number, in order",
        ]
        return "\n".join(lines)

    def _answer(self) -> str:
        return "\n".join(f"epoch {n}: {epoch}" for n, epoch in enumerate(self._run()["epochs"], 1))
