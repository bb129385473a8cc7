"""What `inspect_model` returns: its findings, and a row for each layer, as HTML and as text."""

import math
from dataclasses import dataclass
from html import escape

from tfbook.messages import Message, gettext
from tfbook.pictures.still import Still, prose

_SMALLEST_POWER, _LARGEST_POWER = -8, 2
"""Of ten, at the two ends of a gradient's bar."""


@dataclass(frozen=True)
class Spread:
    """Of the finite values that a layer gave."""

    low: float
    high: float
    deviation: float
    counts: list[int]
    """In equal bins from `low` to `high`."""
    not_finite: int


@dataclass(frozen=True)
class Row:
    name: str
    kind: str
    depth: int
    shapes: list[tuple[int, ...]]
    parameters: int = 0
    is_trained: bool = False
    spread: Spread | None = None
    dead_share: float = 0
    gradient: float | None = None


def _number(value: float) -> str:
    return f"{value:.0f}" if 100 <= abs(value) < 1e5 else f"{value + 0.0:.2g}"


def _activations(row: Row) -> str:
    spread = row.spread
    if spread is None:
        return ""
    parts = []
    if spread.counts:
        low, high, deviation = map(_number, (spread.low, spread.high, spread.deviation))
        parts.append(gettext("{low} to {high}, std {std}", low=low, high=high, std=deviation))
    if row.dead_share:
        parts.append(gettext("{share:.0%} of units at 0", share=row.dead_share))
    if spread.not_finite:
        parts.append(gettext("{count:,} not finite", count=spread.not_finite))
    return ", ".join(parts)


def _gradient(row: Row) -> str:
    if row.gradient is not None:
        return _number(row.gradient)
    if not row.parameters:
        return ""
    return "None" if row.is_trained else gettext("not trained")


def _texts(row: Row) -> list[str]:
    return [
        f"{'  ' * row.depth}{row.name} ({row.kind})",
        ", ".join(map(str, row.shapes)),
        f"{row.parameters:,}" if row.parameters else "",
        _activations(row),
        _gradient(row),
    ]


def _histogram(spread: Spread | None) -> str:
    """Heights go by the square root, so that a ReLU's zeros do not flatten the rest."""
    if spread is None or not spread.counts:
        return ""
    heights = [math.ceil(20 * math.sqrt(count / max(spread.counts))) for count in spread.counts]
    path = "".join(f"V{20 - height}h4" for height in heights)
    return f'<svg width="60" height="20" aria-hidden="true"><path d="M0 20{path}V20z"/></svg>'


def _bar(gradient: float | None) -> str:
    if not gradient or not math.isfinite(gradient):
        return ""
    share = (math.log10(gradient) - _SMALLEST_POWER) / (_LARGEST_POWER - _SMALLEST_POWER)
    width = 100 * min(max(share, 0.02), 1)
    return f'<span class="tfb-gauge"><i style="width:{width:.0f}%"></i></span>'


def _line(row: Row, is_blamed: bool) -> str:
    _, shapes, parameters, activations, gradient = map(escape, _texts(row))
    name = f"<b>{escape(row.name)}</b> {escape(row.kind)}"
    is_bad = is_blamed or gradient == "None" or (row.spread and row.spread.not_finite)
    cells = [
        f'<span style="padding-left:{12 * row.depth}px">{name}</span>',
        shapes,
        parameters,
        _histogram(row.spread) + activations,
        _bar(row.gradient) + gradient,
    ]
    return _table_row(cells, "cell", "is-bad" if is_bad else "")


def _table_row(cells: list[str], role: str, look: str) -> str:
    """Not a table's own elements, which each front end styles in its own way."""
    inner = "".join(f'<div role="{role}">{cell}</div>' for cell in cells)
    return f'<div role="row" class="{look}">{inner}</div>'


class Report:
    """`findings` is empty if nothing was found."""

    def __init__(self, heading: str, rows: list[Row], findings: list[Message]) -> None:
        self.findings = findings
        self._heading, self._rows = heading, rows

    def _titles(self) -> list[str]:
        return [
            gettext("layer"),
            gettext("shape"),
            gettext("parameters"),
            gettext("activations"),
            gettext("gradient"),
        ]

    def _verdicts(self) -> list[str]:
        nothing = gettext(
            "Nothing was found: no NaN, no dead or saturated layer, no weight left out of "
            "training, and no labels that broadcast."
        )
        return [str(finding) for finding in self.findings] or [nothing]

    def __repr__(self) -> str:
        table = [self._titles(), *map(_texts, self._rows)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, texts, widths)).rstrip() for texts in table]
        return "\n".join([self._heading, *(f"- {v}" for v in self._verdicts()), "", *lines])

    def _repr_html_(self) -> str:
        look = "tfb-wrong" if self.findings else "tfb-passed"
        verdicts = [f'<p class="tfb-verdict {look}">{prose(v)}</p>' for v in self._verdicts()]
        blamed = {finding.fields.get("layer") for finding in self.findings}
        lines = [
            _table_row(list(map(escape, self._titles())), "columnheader", "tfb-head"),
            *(_line(row, row.name in blamed) for row in self._rows),
        ]
        key = gettext(
            "A gradient's size is its root mean square over the layer's weights. Its bar runs from "
            "1e-8 to 100, on a log scale."
        )
        html = (
            f'<p>{prose(self._heading)}</p>{"".join(verdicts)}<div class="tfb-model" role="table" '
            f'tabindex="0">{"".join(lines)}</div><div class="tfb-head">{escape(key)}</div>'
        )
        return Still(repr(self), html, sheets=("model.css",))._repr_html_()
