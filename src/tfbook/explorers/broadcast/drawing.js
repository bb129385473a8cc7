// Draws broadcasting: the shapes lined up from the right, and each operand stretched, its copies faint.

import { choice, row, shapeField, tensorField } from "../kit/controls.js";
import { h, prose } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import { grid, legend } from "../kit/grid.js";
import { gettext, ngettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { build, ravel, shapeOf, unravel } from "../kit/tensor.js";
import { cellName, operand, shapeText, short } from "../kit/text.js";
import { OPS, rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

const NAMES = /** @type {const} */ (["a", "b"]);

/** @param {Scene} scene */
function controls({ settings, change }) {
  return NAMES.map((name, n) => {
    // Units for one and hundreds for the other, so that a sum shows both of its cells.
    const fresh = (/** @type {number[]} */ shape) => build(shape, (index) => (ravel(index, shape) + 1) * 100 ** n);
    const scalar = !Array.isArray(settings[name]);
    return row(
      shapeField(name, shapeOf(settings[name]), (shape) => change({ [name]: fresh(shape) })),
      tensorField(name, settings[name], (next) => change({ [name]: scalar && next.length === 1 ? next[0] : next })),
      n === 1 && choice(gettext("operation"), settings.op, Object.keys(OPS), (op) => change({ op })),
    );
  });
}

/** @param {Scene} scene */
function alignment({ outcome: { columns, error } }) {
  /** @type {(name: string, cell: (column: typeof columns[number]) => [string | number, string | false]) => import("../kit/dom.js").Tree} */
  const line = (name, cell) =>
    h(
      "div",
      { class: "tfb-line" },
      h("b", {}, name),
      columns.map((column) => {
        const [text, look] = cell(column);
        return h("span", { class: `tfb-cell is-${column.clash ? "missing" : look}` }, text);
      }),
    );
  const lines = columns.map(({ explanation, clash }, axis) =>
    h("li", { class: clash ? "tfb-clash" : `tfb-axis-${axis}` }, prose(explanation)),
  );
  return h(
    "div",
    { class: "tfb-figures" },
    h(
      "div",
      { class: "tfb-aligned", "aria-hidden": "true" },
      h("div", { class: "tfb-title" }, gettext("shapes, lined up from the right")),
      NAMES.map((name, n) => line(name, ({ lengths }) => [lengths[n] ?? 1, lengths[n] ? "input" : "faint"])),
      line("y", ({ length, clash }) => [clash ? "✗" : length, !error && "output"]),
    ),
    h("ul", { class: "tfb-working" }, lines.toReversed()),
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
    return [alignment(scene), h("div", { class: "tfb-figures" }, plain)];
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
      detail:
        shape.join() === y.shape.join() ? shapeText(shape) : gettext("{shape} stretched", { shape: shapeText(shape) }),
      cell: (i) => ({
        text: short(values[sources[n][i]]),
        looks: [real.get(sources[n][i]) !== i && "faint", lit(i) && "lit"],
      }),
    });
  });
  const [names, numbers] = [
    operands.map(({ shape }, n) => cellName(NAMES[n], unravel(sources[n][at], shape))),
    operands.map(({ values }, n) => operand(values[sources[n][at]])),
  ];
  const op = ` ${settings.op === "*" ? "×" : settings.op} `;
  const uses = y.values.filter((_, i) => reached(i)).length;
  const sentence = pointed
    ? ngettext("{cell} is used for {count} cell of `y`.", "{cell} is used for {count} cells of `y`.", uses, {
        cell: on === "a" ? names[0] : names[1],
      })
    : `${cellName("y", unravel(at, y.shape))} = ${names.join(op)} = ${numbers.join(op)} = ${short(y.values[at])}`;
  const result = grid({
    ...figure("y"),
    detail: shapeText(y.shape),
    cell: (i) => ({ text: short(y.values[i]), looks: ["output", reached(i) && "lit"] }),
  });
  return [
    alignment(scene),
    h("div", { class: "tfb-figures" }, stretched, result),
    legend([
      ["input", gettext("really there")],
      ["faint", gettext("a stretched copy")],
    ]),
    readout(sentence),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture);
