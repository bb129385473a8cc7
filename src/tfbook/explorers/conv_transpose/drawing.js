// Draws a transposed convolution: the stamp of each input, their sum, the overlaps and the cropping.

import { axisRows, button, choice, collapsed, row, tensorField } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { grid, legend } from "../kit/grid.js";
import { axisColumn, kernelColumns, working } from "../kit/kernel_controls.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { explorer, readout } from "../kit/mount.js";
import { counting, range, replaced, unravel } from "../kit/tensor.js";
import { cellName, count, operand, shapeText, short } from "../kit/text.js";
import { kerasSize, kerasWorking, legalWorking } from "../kit/window.js";
import { rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/mount.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @type {Record<string, Partial<Settings>>} */
const STARTS = {
  1: { x: [1, 2, 3], kernel: [1, 10, 100] },
  2: { x: counting([2, 3]), kernel: [0, 1, 2].map(() => [1, 1, 1]) },
};

const SIZERS = {
  keras: "Keras, by default",
  output_padding: "Keras, output_padding",
  output_size: "tf.nn, output_shape",
};

/** @param {Scene} scene */
function controls({ settings, outcome: { axes }, change }) {
  const { x, kernel, padding, output_size, output_padding } = settings;
  const sizer = output_size !== null ? "output_size" : output_padding !== null ? "output_padding" : "keras";
  const fresh = { stride: 2, dilation: 1, output_size: null, output_padding: null };
  return [
    row(
      choice("axes", axes.length, { 1: "1-D", 2: "2-D" }, (rank) => change({ ...fresh, ...STARTS[rank] })),
      choice("padding", padding, ["VALID", "SAME"], (next) => change({ padding: next })),
      choice("size chosen by", sizer, SIZERS, (next) =>
        change({
          output_size: next === "output_size" ? collapsed(axes.map(({ window }) => kerasSize(window, null))) : null,
          output_padding: next === "output_padding" ? 0 : null,
        }),
      ),
      tensorField("values of x", x, (next) => change({ x: next })),
      tensorField("values of kernel", kernel, (next) => change({ kernel: next })),
    ),
    axisRows([
      ...kernelColumns(settings, change),
      output_size !== null && {
        ...axisColumn("output_size", settings, [1, LIMITS.output_size], change),
        label: "output",
      },
      output_padding !== null && axisColumn("output_padding", settings, [0, LIMITS.stride], change),
    ]),
  ];
}

/** A button for each legal size, which asks the raw op for it. @param {Scene} scene */
function legalSizes({ outcome: { axes }, change }) {
  const legal = axes.map(({ size, least, most }) => Math.min(Math.max(size, least), most));
  const rows = axes.map(({ size, least, most }, axis) =>
    h(
      "div",
      { class: `tfb-row tfb-sizes tfb-axis-${axis}` },
      h("span", { class: "tfb-axis-name" }, axes.length > 1 ? `legal sizes of axis ${axis}` : "legal sizes"),
      range(most - least + 1).map((i) =>
        button(
          String(least + i),
          () => change({ output_size: collapsed(replaced(legal, axis, least + i)), output_padding: null }),
          { "aria-pressed": String(least + i === size), "aria-label": `axis ${axis} size ${least + i}` },
        ),
      ),
    ),
  );
  return h("div", {}, rows);
}

/** @param {Scene} scene @param {number} from */
function explainInput({ outcome: { x, kernel, stamps, cells, y } }, from) {
  const name = cellName("x", unravel(from, x.shape));
  const products = kernel.values.map((weight) => short(weight * x.values[from])).join(", ");
  const lost = y ? stamps[from].filter((cell) => cells[cell].out < 0).length : 0;
  return `${name} stamps ${operand(x.values[from])} × kernel: ${products}.${lost ? ` Cropping removes ${lost} of them.` : ""}`;
}

/** @param {Scene} scene @param {number} cell */
function explainSum({ outcome: { x, kernel, cells, sums, y } }, cell) {
  const { out, terms } = cells[cell];
  const name = y && out >= 0 ? cellName("y", unravel(out, y.shape)) : y ? "This cropped cell" : "This cell";
  if (!terms.length) return `${name} = 0, since no stamp reaches it.`;
  const products = terms.map(([from, tap]) => `${operand(x.values[from])}×${operand(kernel.values[tap])}`);
  return `${name} = ${products.join(" + ")} = ${short(sums[cell])}, from ${count(terms.length, "stamp")}.`;
}

/** @param {Scene} scene */
function picture(scene) {
  const { settings, outcome, pointer, pointAt, player } = scene;
  const { x, kernel, axes, sheet, stamps, cells, sums, y } = outcome;
  const flat = sheet.length === 1;
  const onSheet = pointer && pointer.grid !== "x" ? pointer.cell : undefined;
  const from = onSheet === undefined ? (pointer?.cell ?? 0) : undefined;
  const terms = onSheet === undefined ? [] : cells[onSheet].terms;
  const litInputs = from === undefined ? terms.map(([input]) => input) : [from];
  const litCells = new Set(from === undefined ? [onSheet] : stamps[from]);
  const cropped = (/** @type {number} */ i) => y !== undefined && cells[i].out < 0;
  const product = (/** @type {number} */ input, /** @type {number} */ cell) =>
    short(x.values[input] * kernel.values[stamps[input].indexOf(cell)]);
  const columns = sheet[sheet.length - 1];
  const shown = flat ? stamps.flatMap((stamp, input) => stamp.map((cell) => product(input, cell))) : [];
  const chars = Math.max(...[...shown, ...sums.map(short)].map((text) => text.length));
  const most = Math.max(...cells.map((cell) => cell.terms.length));

  /** @type {(name: string) => Pick<import("../kit/grid.js").Grid, "shape" | "point" | "current" | "tick">} */
  const onTheSheet = (name) => ({
    shape: sheet,
    point: pointAt(name),
    current: pointer?.grid === name ? onSheet : undefined,
    tick: (axis, i) => (y && i >= axes[axis].crop && i < axes[axis].crop + axes[axis].size ? i - axes[axis].crop : ""),
  });

  const operands = [
    grid({
      title: "x",
      detail: shapeText(x.shape),
      shape: x.shape,
      columns,
      current: from,
      point: pointAt("x"),
      cell: (i) => ({ text: short(x.values[i]), looks: [litInputs.includes(i) && "lit"] }),
    }),
    grid({
      title: "kernel",
      detail: shapeText(kernel.shape),
      shape: kernel.shape,
      columns,
      cell: (i) => ({ text: short(kernel.values[i]), looks: ["kernel", terms.some(([, tap]) => tap === i) && "lit"] }),
    }),
  ];
  const stampRows = () =>
    grid({
      title: "stamps",
      detail: "one row for each cell of x",
      shape: [x.values.length, columns],
      chars,
      tick: false,
      cell: (i) => {
        const [input, cell] = unravel(i, [x.values.length, columns]);
        if (!stamps[input].includes(cell)) return { text: "", looks: ["void"] };
        return {
          text: product(input, cell),
          looks: ["kernel", litInputs.includes(input) && litCells.has(cell) && "lit"],
        };
      },
    });
  const results = [
    grid({
      ...onTheSheet("y"),
      title: y ? "y" : "sum",
      detail: y ? `${shapeText(y.shape)}, the sum of the stamps` : "of the stamps",
      chars,
      cell: (i) => ({
        text: short(sums[i]),
        looks: [cropped(i) ? "unread" : cells[i].terms.length ? "output" : "pad", litCells.has(i) && "lit"],
        badge: !flat && from !== undefined && litCells.has(i) && `+${product(from, i)}`.replace("+-", "−"),
      }),
    }),
    grid({
      ...onTheSheet("overlaps"),
      title: "overlaps",
      detail: "stamps on each cell",
      chars: flat ? chars : 1,
      cell: (i) => ({
        text: String(cells[i].terms.length),
        looks: [cropped(i) ? "unread" : `heat-${Math.ceil((3 * cells[i].terms.length) / most)}`],
      }),
    }),
  ];

  return [
    h("div", { class: "tfb-figures" }, operands),
    h("div", { class: flat ? "tfb-figures tfb-stacked" : "tfb-figures" }, flat && stampRows(), results),
    legend([
      cells.some((_, i) => cropped(i)) && ["unread", "cropped"],
      cells.some((cell, i) => !cell.terms.length && !cropped(i)) && ["pad", "no stamp reaches it"],
    ]),
    player("x", x.values.length, from ?? 0),
    readout(from === undefined ? explainSum(scene, onSheet ?? 0) : explainInput(scene, from)),
    legalSizes(scene),
    working(
      axes.map(({ window, extra }) =>
        settings.output_size === null ? kerasWorking(window, extra) : legalWorking(window),
      ),
    ),
  ];
}

export const render = explorer(rule, controls, picture);
