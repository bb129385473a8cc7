// A table of steppers, with a row for each axis and a column for each setting.

import { captionedStepper } from "./controls.js";
import { h } from "./dom.js";
import LIMITS from "./limits.json" with { type: "json" };
import { gettext } from "./messages.js";
import { replaced } from "./tensor.js";
import { axisName } from "./text.js";

/**
 * @typedef {object} Column One setting that has a value for each axis.
 * @property {string} label
 * @property {any[]} values A length of None has no stepper.
 * @property {[number, number]} bounds
 * @property {(values: number[]) => void} report
 */

/**
 * A row of steppers for each axis, in the axis's colour.
 * @param {(Column | false)[]} columns @param {number} first The number of the first of these axes.
 */
export function axisRows(columns, first = 0) {
  const shown = columns.filter((column) => column !== false);
  const rows = shown[0].values.map((_, i) =>
    h(
      "div",
      { class: `tfb-row tfb-axis-row tfb-axis-${first + i}` },
      h("span", { class: "tfb-axis-name" }, axisName(first + i)),
      shown.map(({ label, values, bounds, report }) => {
        if (values[i] === null) return h("span", { class: "tfb-no-length" }, "None");
        const name = gettext("axis {axis} {label}", { axis: first + i, label });
        return captionedStepper(name, values[i], bounds, (n) => report(replaced(values, i, n)), label);
      }),
    ),
  );
  return h("div", {}, rows);
}

/**
 * The "before" and "after" columns of a list of padding pairs.
 * @param {number[][]} pairs @param {(pairs: number[][]) => void} report
 * @returns {Column[]}
 */
export const pairColumns = (pairs, report) =>
  [gettext("before"), gettext("after")].map((label, side) => ({
    label,
    values: pairs.map((pair) => pair[side]),
    bounds: [0, LIMITS.length],
    report: (widths) => report(pairs.map((pair, axis) => replaced(pair, side, widths[axis]))),
  }));
