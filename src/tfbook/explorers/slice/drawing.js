// Draws x[index]: the cells that an index takes, and what each of its parts does to an axis.

import { row, shapeField, tensorField, textField } from "../kit/controls.js";
import { h, prose } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import { legend } from "../kit/grid.js";
import { drawn, linked } from "../kit/linked.js";
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { counting, shapeOf } from "../kit/tensor.js";
import { rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @param {Scene} scene */
const controls = ({ settings: { x, index }, change }) =>
  row(
    textField(gettext("index, as in x[index]"), index, (next) => change({ index: next })),
    shapeField("x", shapeOf(x), (shape) => change({ x: counting(shape) })),
    tensorField("x", x, (next) => change({ x: next })),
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
  const lines = moves.map(({ axis, explanation }) =>
    h("li", { class: `tfb-axis-${axis ?? "new"}` }, prose(explanation)),
  );
  return [
    h("div", { class: "tfb-figures" }, view.inputs, view.outputs),
    legend([
      ["output", gettext("taken")],
      ["faint", gettext("left")],
    ]),
    readout(
      y && !sources.length ? gettext("No cell is taken. That is no error: `y` is an empty tensor.") : view.sentence,
    ),
    h("ul", { class: "tfb-working" }, lines),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture);
