// Draws broadcasting: the shapes lined up from the right, and each operand stretched, its copies faint.

import { choice, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import { grid } from "../kit/grid.js";
import { gettext, ngettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { unravel } from "../kit/tensor.js";
import { tensorFields } from "../kit/tensor_controls.js";
import { cellName, equals, operand, shapeText, short } from "../kit/text.js";
import { alignment, NAMES, shapePicture, stretchedDetail, stretchLegend } from "./bars.js";
import { FILLS, OPS, rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @param {Scene} scene */
function controls(scene) {
  const { settings, change } = scene;
  return NAMES.map((name) =>
    row(
      tensorFields(scene, name, { scalar: true, fill: FILLS[name] }),
      name === "b" && choice(gettext("operation"), settings.op, Object.keys(OPS), (op) => change({ op })),
    ),
  );
}

/** @param {Scene} scene */
function picture(scene) {
  const { settings, outcome, pointer, pointAt } = scene;
  const { operands, sources, y } = outcome;
  if (!y) {
    const plain = operands.map(({ shape, values }, n) =>
      grid({ name: NAMES[n], detail: shapeText(shape), shape, cell: (i) => ({ text: short(values[i]), looks: [] }) }),
    );
    return [alignment(outcome), h("div", { class: "tfb-figures" }, plain)];
  }
  const { grid: on, cell: at } = pointer ?? { grid: "y", cell: 0 };
  const pointed = sources[NAMES.indexOf(/** @type {"a"} */ (on))];
  const reached = (/** @type {number} */ i) => (pointed ? pointed[i] === pointed[at] : i === at);
  const figure = (/** @type {string} */ name) => ({
    name,
    shape: y.shape,
    current: on === name ? at : undefined,
    point: pointAt(name),
  });
  const stretched = operands.map(({ shape, values }, n) => {
    const real = new Map(sources[n].map((source, i) => /** @type {[number, number]} */ ([source, i])).reverse());
    const lit = (/** @type {number} */ i) =>
      pointed ? on === NAMES[n] && reached(i) : i === at || i === real.get(sources[n][at]);
    return grid({
      ...figure(NAMES[n]),
      detail: stretchedDetail(shape, y.shape),
      cell: (i) => ({
        text: short(values[sources[n][i]]),
        looks: [real.get(sources[n][i]) !== i && "faint", lit(i) && "lit"],
      }),
    });
  });
  const names = operands.map(({ shape }, n) => cellName(NAMES[n], unravel(sources[n][at], shape)));
  const numbers = operands.map(({ values }, n) => values[sources[n][at]]);
  const op = ` ${settings.op === "*" ? "×" : settings.op} `;
  const uses = y.values.filter((_, i) => reached(i)).length;
  const sentence = pointed
    ? ngettext("{cell} is used for {count} cell of `y`.", "{cell} is used for {count} cells of `y`.", uses, {
        cell: on === "a" ? names[0] : names[1],
      })
    : `${cellName("y", unravel(at, y.shape))} = ${names.join(op)} = ${numbers.map(operand).join(op)} ${equals(y.values[at], numbers)}`;
  const result = grid({
    ...figure("y"),
    detail: shapeText(y.shape),
    cell: (i) => ({ text: short(y.values[i]), looks: ["output", reached(i) && "lit"] }),
  });
  return [
    alignment(outcome),
    h("div", { class: "tfb-figures" }, stretched, result),
    stretchLegend(),
    readout(sentence),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture, shapePicture);
