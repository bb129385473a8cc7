"""A control's change, redrawn at each explorer's largest size."""

import io
import statistics
import time
from collections.abc import Iterator
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.figure import Figure
from playwright.sync_api import sync_playwright

import tfbook
from tests import chromium
from tfbook.explorers.kit.base import Explorer
from tools.build import ROOT

CHANGES = 40

# Two frames pass between changes, so that one change's painting is not counted in the next.
_TIMES = """async (root, [largest, other, count]) => {
  root.scrollIntoView();
  const times = [];
  for (let i = 0; i < count; i++) {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const start = performance.now();
    root.dispatchEvent(new CustomEvent("tfb-settings", { detail: i % 2 ? other : largest }));
    root.getBoundingClientRect();
    times.push(performance.now() - start);
    const refusal = root.querySelector(".tfb-complaint, .tfb-refusal");
    if (refusal) throw new Error(refusal.textContent);
  }
  return times;
}"""


def numbers(*shape: int) -> Any:
    return np.random.default_rng(0).integers(-9, 10, shape)


def largest() -> list[tuple[Explorer, dict[str, Any]]]:
    """Each explorer at the limit of what it draws, with a change that alters most of it."""
    x, kernel = numbers(12, 12), numbers(7, 7)
    stages = [("repeat", 6), ("shuffle", 12), "map", "cache", ("skip", 1), ("take", 70), "batch"]
    return [
        (tfbook.PadExplorer(x, [[4, 4]] * 2, mode="REFLECT"), {"mode": "SYMMETRIC"}),
        (tfbook.ConvExplorer(x, kernel, padding="SAME"), {"padding": [[4, 2], [2, 4]]}),
        (tfbook.ConvTransposeExplorer(x, kernel, stride=1), {"padding": "SAME"}),
        (tfbook.StackExplorer((224, 224, 3), [{}] * 20), {"input_shape": [225, 225, 3]}),
        (tfbook.SliceExplorer(x, ":, :"), {"index": "::-1, ::-1"}),
        (tfbook.BroadcastExplorer(numbers(12, 1), numbers(12)), {"op": "*"}),
        (tfbook.ReshapeExplorer(x, [12, 12]), {"shape": [9, 16]}),
        (tfbook.AxisExplorer(x, "concat"), {"axis": 1}),
        (tfbook.DescentExplorer("banana", learning_rate=0.01, steps=200), {"momentum": 0.5}),
        (tfbook.InitializerExplorer(depth=20), {"activation": "relu"}),
        (tfbook.PipelineExplorer(12, stages, epochs=4), {"seed": 2}),
        (tfbook.MatmulExplorer(x, x), {"transpose_b": True}),
        (tfbook.AttentionExplorer(x, heads=2), {"causal": True}),
    ]


def real_sizes() -> list[tuple[Explorer, dict[str, Any]]]:
    """Each explorer of shapes on long axes, and the stack on a U-Net."""
    shape = [None, 2, 10**6, 1000, 224, 3]
    volume = {"shape": [None, 10**6, 1000, 224, 3], "kernel_shape": [11, 7, 7]}
    return [
        (tfbook.PadExplorer(shape=shape), {"constant_values": 1}),
        (tfbook.ConvExplorer(**volume), {"stride": 3}),
        (tfbook.ConvTransposeExplorer(**volume), {"stride": 3}),
        (tfbook.StackExplorer(preset="unet"), {"input_shape": [256, 256, 3]}),
        (
            tfbook.SliceExplorer(shape=shape, index=":, 1, 5:, ::2, 9:-9"),
            {"index": "..., 1:, 2:, 0"},
        ),
        (tfbook.BroadcastExplorer(a_shape=shape, b_shape=[224, 1]), {"b": {"shape": [3]}}),
        (tfbook.ReshapeExplorer(x_shape=shape, shape=[-1, 672]), {"shape": [-1, 224, 3]}),
        (tfbook.AxisExplorer(shape=shape, op="concat", axis=2), {"axis": 3}),
        (tfbook.MatmulExplorer(a_shape=shape, b_shape=[3, 512]), {"b": {"shape": [3, 64]}}),
        (tfbook.AttentionExplorer(shape=[None, 10**6, 512], causal=True), {"heads": 8}),
    ]


def with_matplotlib() -> float:
    """Milliseconds for the convolution's three grids, from a slider's move to the PNG's bytes."""
    x, kernel = numbers(12, 12), numbers(7, 7)

    def draw(before: int) -> None:
        padded = np.pad(x, [[before, 6 - before]] * 2)
        windows = np.lib.stride_tricks.sliding_window_view(padded, (7, 7))
        figure = Figure(figsize=(9, 4))
        grids = [padded, kernel, (windows * kernel).sum(axis=(2, 3))]
        for panel, grid in zip(figure.subplots(1, 3), grids, strict=True):
            panel.imshow(grid)
            for (row, column), value in np.ndenumerate(grid):
                panel.text(column, row, str(value), ha="center", va="center", size=6)
        figure.savefig(io.BytesIO(), format="png")

    slider = ipywidgets.IntSlider(3, min=0, max=6)
    ipywidgets.interactive(draw, before=slider)
    times = []
    for change in range(10):
        start = time.perf_counter()
        slider.value = 4 - change % 2
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def measure() -> Iterator[list[str]]:
    yield ["Picture", "Median, ms", "Slowest tenth, ms", "Times faster than matplotlib's"]
    baseline = with_matplotlib()
    yield ["conv, with `interact` and matplotlib", f"{baseline:.0f}", "", "1"]
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        page.goto((ROOT / "_build" / "html" / "book" / "playground.html").as_uri())
        cases = [
            *(("", *case) for case in largest()),
            *((", real size", *case) for case in real_sizes()),
        ]
        for size, explorer, change in cases:
            settings = explorer.trait_values(setting=True)
            root = page.locator(f'[data-explorer="{explorer.kind}"]')
            times = root.evaluate(_TIMES, [settings, settings | change, CHANGES])
            median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
            ratio = f"{baseline / median:.0f}" if explorer.kind == "conv" and not size else ""
            yield [explorer.kind + size, f"{median:.1f}", f"{slow:.1f}", ratio]
