"""Runs the initializer explorer's own code for every setting, and stores what the browser draws.

It reads the rule from its bundle, and the records go into that bundle: so run `make bundles` both
before and after.
"""

import itertools
import json
from pathlib import Path
from typing import Any

import numpy as np

from tfbook.explorers import initializer
from tfbook.explorers.initializer.widget import InitializerExplorer
from tfbook.explorers.kit import rules

RECORDS = Path(initializer.__file__).with_name("runs.json")
INITIALIZERS = rules.table("initializer", "initializers")
SPANS = rules.table("initializer", "spans")
ACTIVATIONS = list(SPANS)
DEPTHS = rules.table("initializer", "depths")
BINS = 15  # odd, so that 0 is in the middle of a bin


def histogram(values: Any, span: list[int]) -> str:
    """A letter for each bin's share of the values, from `a` for none to `z` for all.

    The outer bins also hold what lies beyond them. The letters go by the square root of the share,
    which keeps small shares apart.
    """
    counts, _ = np.histogram(np.clip(values, span[0], span[1]), BINS, (span[0], span[1]))
    return "".join(chr(ord("a") + round(25 * share**0.5)) for share in counts / counts.sum())


def record(initializer: str, activation: str) -> dict[str, Any]:
    def digits(row: Any) -> list[float]:
        return [float(f"{value:.6g}") for value in row]

    runs = {depth: InitializerExplorer(initializer, activation, depth)._run() for depth in DEPTHS}
    deepest = runs[max(DEPTHS)]  # a layer's output does not depend on the layers after it
    return {
        "activations": digits(deepest["y"][0]),
        "histograms": [histogram(output, SPANS[activation]) for output in deepest["outputs"]],
        "gradients": {depth: digits(run["y"][1]) for depth, run in runs.items()},
    }


def main() -> None:
    runs = {f"{i} {a}": record(i, a) for i, a in itertools.product(INITIALIZERS, ACTIVATIONS)}
    rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(run)}" for name, run in runs.items())
    RECORDS.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
