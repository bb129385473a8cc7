// Draws a convolution or pooling: the window on the padded input, and the sum behind each output.

import { axisRows, choice, pairColumns, row, tensorField } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { grid, legend } from "../kit/grid.js";
import { axisColumn, kernelColumns, working } from "../kit/kernel_controls.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { explorer, readout } from "../kit/mount.js";
import { counting, shapeOf, unravel } from "../kit/tensor.js";
import { cellName, count, listed, operand, shapeText, short } from "../kit/text.js";
import { slideWorking } from "../kit/window.js";
import { OPS, rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/mount.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @type {Record<string, Partial<Settings>>} */
const STARTS = {
  1: { x: [1, 1, 0, 2, 1], kernel: [1, 1, 2] },
  2: { x: counting([4, 5]), kernel: counting([2, 3]) },
};

/** @param {Scene} scene */
function controls({ settings, outcome, change }) {
  const { x, kernel, padding, op } = settings;
  const explicit = Array.isArray(padding);
  const [input, kernelSize, stride, dilation] = kernelColumns(settings, change);
  const fresh = { stride: 1, dilation: 1, window: 2, padding: explicit ? "VALID" : padding };
  // Explicit padding starts from the widths in the picture, so that it shows what SAME was doing.
  const widths = outcome.axes.map(({ before, after }) => [before, after]);
  return [
    row(
      choice("axes", shapeOf(x).length, { 1: "1-D", 2: "2-D" }, (rank) => change({ ...fresh, ...STARTS[rank] })),
      choice("operation", op, OPS, (next) => change({ op: next })),
      choice("padding", explicit ? "explicit" : padding, ["VALID", "SAME", "explicit"], (next) =>
        change({ padding: next === "explicit" ? widths : next }),
      ),
      tensorField("values of x", x, (next) => change({ x: next })),
      op === "conv" && tensorField("values of kernel", kernel, (next) => change({ kernel: next })),
    ),
    axisRows([
      input,
      op === "conv" ? kernelSize : axisColumn("window", settings, [1, LIMITS.kernel], change),
      stride,
      dilation,
      ...(explicit ? pairColumns(padding, LIMITS.pad, (next) => change({ padding: next })) : []),
    ]),
  ];
}

/** @param {Scene} scene @param {number} out */
function explainOutput({ settings: { op }, outcome: { kernel, held, reads, y } }, out) {
  if (!y) return "";
  const name = cellName("y", unravel(out, y.shape));
  const under = reads[out].map((cell) => held[cell]);
  const value = short(y.values[out]);
  if (op === "conv") {
    const terms = under.map((cell, tap) => `${operand(cell ?? 0)}×${operand(kernel.values[tap])}`);
    return `${name} = ${terms.join(" + ")} = ${value}`;
  }
  const real = under.filter((cell) => cell !== undefined);
  const aside = real.length < under.length ? ". Pooling leaves the padding out: it does not count as zeros." : "";
  if (op === "max_pool") return `${name} = max(${real.map(short).join(", ")}) = ${value}${aside}`;
  return `${name} = (${real.map(operand).join(" + ")}) / ${real.length} = ${value}${aside}`;
}

/** @param {Scene} scene @param {number} cell @param {number[]} fed */
function explainInput({ outcome: { x, sources, y } }, cell, fed) {
  if (!y) return "";
  const name = sources[cell] < 0 ? "This cell of padding" : cellName("x", unravel(sources[cell], x.shape));
  if (!fed.length) return `${name} is never read. It could hold anything, and \`y\` would not change.`;
  const outputs =
    fed.length > 6 ? count(fed.length, "output") : listed(fed.map((out) => cellName("y", unravel(out, y.shape))));
  return sources[cell] < 0 ? `${name} lies in the window of ${outputs}.` : `${name} feeds ${outputs}.`;
}

/**
 * In one dimension the kernel is drawn above the input, where it stands for this output.
 * @param {Scene} scene @param {number} out @param {{chars: number, columns: number}} lineUp
 */
function slidingKernel({ settings: { op }, outcome: { kernel, windows, axes } }, out, lineUp) {
  const [{ stride, dilation }] = windows;
  return grid({
    ...lineUp,
    title: op === "conv" ? "kernel" : "window",
    shape: [lineUp.columns],
    tick: false,
    cell: (i) => {
      const offset = i - out * stride;
      if (offset < 0 || offset >= axes[0].span) return { text: "", looks: ["void"] };
      if (offset % dilation) return { text: "", looks: ["gap"] };
      const text = op === "conv" ? short(kernel.values[offset / dilation]) : "•";
      return { text, looks: [i < axes[0].padded ? "kernel" : "missing"] };
    },
  });
}

/** @param {Scene} scene */
function picture(scene) {
  const { settings, outcome, pointer, pointAt, player } = scene;
  const { x, kernel, windows, axes, padded, sources, held, reads, y } = outcome;
  const conv = settings.op === "conv";
  const flat = padded.length === 1;
  const onX = pointer?.grid === "x" ? pointer.cell : undefined;
  const fed =
    onX === undefined ? [pointer?.cell ?? 0] : reads.flatMap((cells, out) => (cells.includes(onX) ? [out] : []));
  const out = fed[0] ?? 0;
  const taps = new Map(onX === undefined ? reads[out]?.map((cell, tap) => [cell, tap]) : []);
  const everRead = new Set(reads.flat());
  const unread = (/** @type {number} */ i) => y !== undefined && sources[i] >= 0 && !everRead.has(i);
  const lineUp = {
    chars: Math.max(...[...x.values, ...(conv ? kernel.values : [])].map((value) => short(value).length)),
    columns: flat ? Math.max(padded[0], axes[0].span) : padded[1],
  };

  const input = grid({
    ...lineUp,
    title: "x",
    detail: shapeText(x.shape) + (sources.includes(-1) ? `, padded to ${shapeText(padded)}` : ""),
    shape: padded,
    current: onX,
    point: pointAt("x"),
    tick: (axis, i) => (i >= axes[axis].before && i < axes[axis].before + x.shape[axis] ? i - axes[axis].before : ""),
    cell: (i) => ({
      text: held[i] === undefined ? "" : short(held[i]),
      looks: [sources[i] < 0 && "pad", unread(i) && "unread", (taps.has(i) || i === onX) && "lit"],
      badge: conv && !flat && taps.has(i) && `×${short(kernel.values[taps.get(i) ?? 0])}`,
    }),
  });
  const output =
    y &&
    grid({
      title: "y",
      detail: shapeText(y.shape),
      shape: y.shape,
      columns: lineUp.columns,
      current: onX === undefined ? out : undefined,
      point: pointAt("y"),
      cell: (i) => ({ text: short(y.values[i]), looks: ["output", fed.includes(i) && "lit"] }),
    });
  const weights = () =>
    grid({
      title: "kernel",
      detail: shapeText(kernel.shape),
      shape: kernel.shape,
      columns: lineUp.columns,
      tick: false,
      cell: (i) => ({ text: short(kernel.values[i]), looks: ["kernel"] }),
    });

  return [
    flat
      ? h("div", { class: "tfb-figures tfb-stacked" }, slidingKernel(scene, out, lineUp), input, output)
      : h("div", { class: "tfb-figures" }, input, conv && weights(), output),
    legend([
      sources.includes(-1) && ["pad", held.includes(undefined) ? "padding, left out" : "padding, zeros"],
      sources.some((_, i) => unread(i)) && ["unread", "never read"],
    ]),
    y && player("y", y.values.length, out),
    readout(onX === undefined ? explainOutput(scene, out) : explainInput(scene, onX, fed)),
    working(windows.map(slideWorking)),
  ];
}

export const render = explorer(rule, controls, picture);
