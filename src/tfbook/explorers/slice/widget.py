"""The explorer of indexing and slicing."""

import re
from typing import Any

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.literals import constant, has_fraction
from tfbook.explorers.kit.settings import LIMITS, Setting, SettingError

_PART = re.compile(r"None|tf\.newaxis|\.\.\.|-?\d{1,4}|(-?\d{1,4})?(:(-?\d{1,4})?){1,2}", re.ASCII)


def _parts(index: str) -> list[str]:
    """The parts of an index, each in its plainest spelling."""
    bare = index.replace("−", "-").replace("…", "...").replace("np.newaxis", "None")
    inner = re.sub(r",\s*$", "", re.sub(r"^x\[(.*)\]$", r"\1", bare.strip()))
    parts = [re.sub(r"\s*:\s*", ":", part.strip()) for part in inner.split(",")]
    return [re.sub(r"\b0+(?=\d)", "", part) for part in parts]


def _index(name: str, value: Any) -> str:
    if not isinstance(value, str) or len(value) > LIMITS["index"]:
        raise SettingError(
            f'`{name}` must be text such as "1:, ::-2", and the limit is {LIMITS["index"]} '
            "characters."
        )
    for part in _parts(value):
        if not _PART.fullmatch(part):
            advice = " To pick several positions, use `tf.gather`." * ("[" in part)
            raise SettingError(
                f'"{part}" is not a position such as `-1`, a slice such as `1:4:2`, `None` or '
                f"`...`.{advice}"
            )
    return value


class SliceExplorer(Explorer):
    """Draws `x[index]` for an `x` of rank 1 to 4. `index` is the text between the brackets.

    >>> SliceExplorer([[1, 2, 3], [4, 5, 6]], "1:, ::-2").result.numpy().tolist()
    [[6, 4]]
    """

    kind = "slice"
    x = Setting(
        [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]],
        settings.tensor,
        most_rank=4,
        most_length=LIMITS["axis"],
    )
    index = Setting("1:, ::-2", _index)

    def __init__(self, x: Any = None, index: Any = None, **others: Any) -> None:
        if index is None and len(settings.shape_of(x)) == 1:
            index = "1:"
        super().__init__(**settings.given(x=x, index=index), **others)

    def _check(self) -> None:
        parts = _parts(self.index)
        added = sum(part in ("None", "tf.newaxis") for part in parts)
        picked = sum(part.lstrip("-").isdigit() for part in parts)
        rank = len(settings.shape_of(self.x)) + added - picked
        if rank > LIMITS["rank"]:
            raise SettingError(f"The result would have rank {rank}: the limit is {LIMITS['rank']}.")

    @property
    def code(self) -> str:
        making = constant("x", self.x, as_float=has_fraction(self.x))
        return f"{making}\ny = x[{', '.join(_parts(self.index))}]"
