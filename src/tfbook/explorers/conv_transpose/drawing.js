// Draws a transposed convolution: the stamp of each input, their sum, the overlaps and the cropping.

import { axisRows } from "../kit/axis_controls.js";
import { choice, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import { grid, legend } from "../kit/grid.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { axisColumn, collapsed, formChoice, kernelColumns, operandFields } from "../kit/sliding_controls.js";
import { unravel } from "../kit/tensor.js";
import { cellName, equals, operand, precise, sentences, shapeText, short } from "../kit/text.js";
import { kerasSize } from "../kit/window.js";
import { shapePicture } from "./bars.js";
import { rule } from "./rule.js";
import { legalSizes, sizeWorking } from "./sizes.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

const STARTING_SHAPES = { 1: [3], 2: [2, 3], batch: [32, 28, 28, 64] };
const SIZERS = {
  keras: gettext("Keras, by default"),
  output_padding: "Keras, output_padding",
  output_size: "tf.nn, output_shape",
};

/** What chooses the size, as a key of SIZERS. @param {Settings} settings */
function sizerOf({ output_size, output_padding }) {
  if (output_size !== null) return "output_size";
  return output_padding === null ? "keras" : "output_padding";
}

/** @param {Scene} scene */
function controls(scene) {
  const { settings, outcome, change } = scene;
  const { padding, output_size, output_padding } = settings;
  const { axes, layout } = outcome;
  return [
    row(
      formChoice(scene, STARTING_SHAPES, true),
      choice(gettext("padding"), padding, ["VALID", "SAME"], (next) => change({ padding: next })),
      choice(gettext("size chosen by"), sizerOf(settings), SIZERS, (next) =>
        change({
          output_size: next === "output_size" ? collapsed(axes.map(({ window }) => kerasSize(window, null))) : null,
          output_padding: next === "output_padding" ? 0 : null,
        }),
      ),
      operandFields(scene, true),
    ),
    axisRows(
      [
        ...kernelColumns(scene),
        output_size !== null && axisColumn(scene, "output_size", gettext("output"), [1, LIMITS.output_size]),
        output_padding !== null && axisColumn(scene, "output_padding", "output_padding", [0, LIMITS.stride]),
      ],
      layout.batch.length,
    ),
  ];
}

/** @param {Scene} scene @param {number} from */
function explainInput({ outcome: { x, kernel, stamps, cells, y } }, from) {
  const cell = cellName("x", unravel(from, x.shape));
  const products = kernel.values.map((weight) => precise(weight * x.values[from])).join(", ");
  const lost = y ? stamps[from].filter((flat) => cells[flat].out < 0).length : 0;
  return sentences(
    gettext("{cell} stamps {value} × kernel: {products}.", { cell, value: operand(x.values[from]), products }),
    lost > 0 && gettext("Cropping removes {lost} of them.", { lost }),
  );
}

/** @param {Scene} scene @param {number} flat */
function explainSum({ outcome: { x, kernel, cells, sums, y } }, flat) {
  const { out, terms } = cells[flat];
  const products = terms.map(([from, tap]) => `${operand(x.values[from])}×${operand(kernel.values[tap])}`);
  const factors = terms.flatMap(([from, tap]) => [x.values[from], kernel.values[tap]]);
  const sum = `${products.join(" + ")} ${equals(sums[flat], factors)}`;
  const count = terms.length;
  if (!y) {
    if (!count) return gettext("This cell = 0, since no stamp reaches it.");
    return ngettext("This cell = {sum}, from {count} stamp.", "This cell = {sum}, from {count} stamps.", count, {
      sum,
    });
  }
  if (out < 0) {
    if (!count) return gettext("This cropped cell = 0, since no stamp reaches it.");
    return ngettext(
      "This cropped cell = {sum}, from {count} stamp.",
      "This cropped cell = {sum}, from {count} stamps.",
      count,
      { sum },
    );
  }
  const cell = cellName("y", unravel(out, y.shape));
  if (!count) return gettext("{cell} = 0, since no stamp reaches it.", { cell });
  return ngettext("{cell} = {sum}, from {count} stamp.", "{cell} = {sum}, from {count} stamps.", count, { cell, sum });
}

/** @param {Scene} scene */
function picture(scene) {
  const { outcome, pointer, pointAt, player } = scene;
  const { x, kernel, axes, sheet, stamps, cells, sums, y } = outcome;
  const flat = sheet.length === 1;
  const onSheet = pointer && pointer.grid !== "x" ? pointer.cell : undefined;
  const from = onSheet === undefined ? (pointer?.cell ?? 0) : undefined;
  const terms = onSheet === undefined ? [] : cells[onSheet].terms;
  const litInputs = from === undefined ? terms.map(([input]) => input) : [from];
  const litCells = new Set(from === undefined ? [onSheet] : stamps[from]);
  const cropped = (/** @type {number} */ i) => y !== undefined && cells[i].out < 0;
  const sumLook = (/** @type {number} */ i) => (cells[i].terms.length ? "output" : "pad");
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
      name: "x",
      detail: shapeText(x.shape),
      shape: x.shape,
      columns,
      current: from,
      point: pointAt("x"),
      cell: (i) => ({ text: short(x.values[i]), looks: [litInputs.includes(i) && "lit"] }),
    }),
    grid({
      name: "kernel",
      detail: shapeText(kernel.shape),
      shape: kernel.shape,
      columns,
      cell: (i) => ({ text: short(kernel.values[i]), looks: ["kernel", terms.some(([, tap]) => tap === i) && "lit"] }),
    }),
  ];
  const stampRows = () =>
    grid({
      name: "stamps",
      title: gettext("stamps"),
      detail: gettext("one row for each cell of x"),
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
      name: y ? "y" : "sum",
      title: y ? undefined : gettext("sum"),
      detail: y ? gettext("{shape}, the sum of the stamps", { shape: shapeText(y.shape) }) : gettext("of the stamps"),
      chars,
      cell: (i) => ({
        text: short(sums[i]),
        looks: [cropped(i) ? "unread" : sumLook(i), litCells.has(i) && "lit"],
        badge: !flat && from !== undefined && litCells.has(i) && `+${product(from, i)}`.replace("+-", "−"),
      }),
    }),
    grid({
      ...onTheSheet("overlaps"),
      name: "overlaps",
      title: gettext("overlaps"),
      detail: gettext("stamps on each cell"),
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
      cells.some((_, i) => cropped(i)) && ["unread", gettext("cropped")],
      cells.some((cell, i) => !cell.terms.length && !cropped(i)) && ["pad", gettext("no stamp reaches it")],
    ]),
    player("x", x.values.length, from ?? 0),
    readout(from === undefined ? explainSum(scene, onSheet ?? 0) : explainInput(scene, from)),
    legalSizes(scene),
    sizeWorking(scene),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture, shapePicture);
