// Draws x[index]: the cells that an index takes, and what each of its parts does to an axis.

import { row, shapeField, tensorField, textField } from "../kit/controls.js";
import { h, prose } from "../kit/dom.js";
import { legend } from "../kit/grid.js";
import { drawn, linked } from "../kit/linked.js";
import { explorer, readout } from "../kit/mount.js";
import { counting, shapeOf } from "../kit/tensor.js";
import { rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/mount.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @param {Scene} scene */
const controls = ({ settings: { x, index }, change }) =>
  row(
    textField("index, as in x[index]", index, (next) => change({ index: next })),
    shapeField("shape of x", shapeOf(x), (shape) => change({ x: counting(shape) })),
    tensorField("values of x", x, (next) => change({ x: next })),
  );

/** @param {Scene} scene */
function picture({ outcome: { x, y, moves, sources }, pointer, pointAt }) {
  const taken = new Set(sources);
  const sides = {
    inputs: [drawn("x", x, (i) => (taken.has(i) ? "output" : "faint"))],
    outputs: y ? [drawn("y", y)] : [],
  };
  const view = linked(
    sides,
    sources.map((source) => [source]),
    pointer,
    pointAt,
  );
  const lines = moves.map(({ axis, says }) => h("li", { class: `tfb-axis-${axis ?? "new"}` }, prose(says)));
  return [
    h("div", { class: "tfb-figures" }, view.inputs, view.outputs),
    legend([
      ["output", "taken"],
      ["faint", "left"],
    ]),
    readout(y && !sources.length ? "No cell is taken. That is no error: `y` is an empty tensor." : view.sentence),
    h("ul", { class: "tfb-working" }, lines),
  ];
}

export const render = explorer(rule, controls, picture);
