// Draws a convolution or pooling: the window on the padded input, and the sum behind each output.

import { axisRows, pairColumns } from "../kit/axis_controls.js";
import { choice, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import { grid, legend } from "../kit/grid.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { axisColumn, formChoice, kernelColumns, operandFields } from "../kit/sliding_controls.js";
import { unravel } from "../kit/tensor.js";
import { abridged, cellName, equals, listed, operand, precise, shapeText, short } from "../kit/text.js";
import { slideWorking, working } from "../kit/working.js";
import { shapePicture } from "./bars.js";
import { rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

const OPS = { conv: gettext("convolution"), max_pool: gettext("max pooling"), avg_pool: gettext("average pooling") };
const PADDINGS = { VALID: "VALID", SAME: "SAME", explicit: gettext("explicit") };
const MOST_NAMED = 6;
const MOST_TERMS = 49;

const STARTING_SHAPES = { 1: [5], 2: [4, 5], batch: [32, 224, 224, 3] };

/** @param {Scene} scene */
function controls(scene) {
  const { settings, outcome, change } = scene;
  const { padding, op } = settings;
  const explicit = Array.isArray(padding);
  const [input, kernelSize, stride, dilation] = kernelColumns(scene);
  // Explicit padding starts from the widths in the picture, so that it shows what SAME was doing.
  const widths = outcome.axes.map(({ before, after }) => [before, after]);
  return [
    row(
      formChoice(scene, STARTING_SHAPES, false),
      choice(gettext("operation"), op, OPS, (next) => change({ op: next })),
      choice(gettext("padding"), explicit ? "explicit" : padding, PADDINGS, (next) =>
        change({ padding: next === "explicit" ? widths : next }),
      ),
      operandFields(scene, false, op === "conv"),
    ),
    axisRows(
      [
        input,
        op === "conv" ? kernelSize : axisColumn(scene, "window", gettext("window"), [1, LIMITS.length]),
        stride,
        dilation,
        ...(explicit ? pairColumns(padding, (next) => change({ padding: next })) : []),
      ],
      outcome.layout.batch.length,
    ),
  ];
}

/** @param {Scene} scene @param {number} out */
function explainOutput({ settings: { op }, outcome: { kernel, held, reads, y } }, out) {
  if (!y) return "";
  const name = cellName("y", unravel(out, y.shape));
  const under = reads[out].map((cell) => held[cell]);
  const real = under.filter((cell) => cell !== undefined);
  const result = equals(y.values[out], [...real, ...kernel.values]);
  if (op === "conv") {
    const terms = under.map((cell, tap) => `${operand(cell ?? 0)}×${operand(kernel.values[tap])}`);
    return `${name} = ${(terms.length > MOST_TERMS ? abridged(terms) : terms).join(" + ")} ${result}`;
  }
  const formula =
    op === "max_pool" ? `max(${real.map(precise).join(", ")})` : `(${real.map(operand).join(" + ")}) / ${real.length}`;
  const equation = `${name} = ${formula} ${result}`;
  if (real.length === under.length) return equation;
  return gettext("{equation}. Pooling leaves the padding out: it does not count as zeros.", { equation });
}

/** @param {string[]} outputs The names of those that read the cell. */
function explainPadding(outputs) {
  if (!outputs.length) {
    return gettext("This cell of padding is never read. It could hold anything, and `y` would not change.");
  }
  if (outputs.length <= MOST_NAMED) {
    return gettext("This cell of padding lies in the window of {cells}.", { cells: listed(outputs) });
  }
  return ngettext(
    "This cell of padding lies in the window of {count} output.",
    "This cell of padding lies in the window of {count} outputs.",
    outputs.length,
  );
}

/** @param {Scene} scene @param {number} flat @param {number[]} fed */
function explainInput({ outcome: { x, sources, y } }, flat, fed) {
  if (!y) return "";
  const outputs = fed.map((out) => cellName("y", unravel(out, y.shape)));
  if (sources[flat] < 0) return explainPadding(outputs);
  const cell = cellName("x", unravel(sources[flat], x.shape));
  if (!fed.length) return gettext("{cell} is never read. It could hold anything, and `y` would not change.", { cell });
  if (fed.length <= MOST_NAMED) return gettext("{cell} feeds {cells}.", { cell, cells: listed(outputs) });
  return ngettext("{cell} feeds {count} output.", "{cell} feeds {count} outputs.", fed.length, { cell });
}

/**
 * In one dimension the kernel is drawn above the input, where it stands for this output.
 * @param {Scene} scene @param {number} out @param {{chars: number, columns: number}} lineUp
 */
function slidingKernel({ settings: { op }, outcome: { kernel, windows, axes } }, out, lineUp) {
  const [{ stride, dilation }] = windows;
  return grid({
    ...lineUp,
    name: op === "conv" ? "kernel" : "window",
    title: op === "conv" ? undefined : gettext("window"),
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
  const everRead = new Set();
  for (const cells of reads) for (const cell of cells) everRead.add(cell);
  const unread = (/** @type {number} */ i) => y !== undefined && sources[i] >= 0 && !everRead.has(i);
  const lineUp = {
    chars: Math.max(...[...x.values, ...(conv ? kernel.values : [])].map((value) => short(value).length)),
    columns: flat ? Math.max(padded[0], axes[0].span) : padded[1],
  };

  const input = grid({
    ...lineUp,
    name: "x",
    detail: sources.includes(-1)
      ? gettext("{shape}, padded to {padded}", { shape: shapeText(x.shape), padded: shapeText(padded) })
      : shapeText(x.shape),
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
      name: "y",
      detail: shapeText(y.shape),
      shape: y.shape,
      columns: lineUp.columns,
      current: onX === undefined ? out : undefined,
      point: pointAt("y"),
      cell: (i) => ({ text: short(y.values[i]), looks: ["output", fed.includes(i) && "lit"] }),
    });
  const weights = () =>
    grid({
      name: "kernel",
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
      sources.includes(-1) && [
        "pad",
        held.includes(undefined) ? gettext("padding, left out") : gettext("padding, zeros"),
      ],
      sources.some((_, i) => unread(i)) && ["unread", gettext("never read")],
    ]),
    y && player("y", y.values.length, out),
    readout(onX === undefined ? explainOutput(scene, out) : explainInput(scene, onX, fed)),
    working(windows.map(slideWorking)),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture, shapePicture);
