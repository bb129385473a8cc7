// A table of steppers, with a row for each axis and a column for each setting.

import { captionedStepper } from "./controls.js";
import { h } from "./dom.js";
import LIMITS from "./limits.json" with { type: "json" };
import { gettext } from "./messages.js";
import { perAxis, replaced, resize, shapeOf } from "./tensor.js";
import { axisName } from "./text.js";

/**
 * @typedef {object} Column One setting that has a value for each axis.
 * @property {string} label
 * @property {number[]} values
 * @property {[number, number]} bounds
 * @property {(values: number[]) => void} report
 */

/** A row of steppers for each axis, in the axis's colour. @param {(Column | false)[]} columns */
export function axisRows(columns) {
  const shown = columns.filter((column) => column !== false);
  const rows = shown[0].values.map((_, axis) =>
    h(
      "div",
      { class: `tfb-row tfb-axis-row tfb-axis-${axis}` },
      h("span", { class: "tfb-axis-name" }, axisName(axis)),
      shown.map(({ label, values, bounds, report }) =>
        captionedStepper(
          gettext("axis {axis} {label}", { axis, label }),
          values[axis],
          bounds,
          (n) => report(replaced(values, axis, n)),
          label,
        ),
      ),
    ),
  );
  return h("div", {}, rows);
}

/**
 * The "before" and "after" columns of a list of padding pairs.
 * @param {number[][]} pairs @param {number} most @param {(pairs: number[][]) => void} report
 * @returns {Column[]}
 */
export const pairColumns = (pairs, most, report) =>
  [gettext("before"), gettext("after")].map((label, side) => ({
    label,
    values: pairs.map((pair) => pair[side]),
    bounds: [0, most],
    report: (widths) => report(pairs.map((pair, axis) => replaced(pair, side, widths[axis]))),
  }));

/** Equal values become one number, which a linked slider can hold. @param {number[]} values */
export const collapsed = (values) => (values.every((value) => value === values[0]) ? values[0] : values);

/**
 * The columns for the input's length, the kernel's, the stride and the dilation.
 * @param {{x: any[], kernel: any[], stride: number | number[], dilation: number | number[]}} settings
 * @param {(changes: any) => void} change
 * @returns {Column[]}
 */
export function kernelColumns(settings, change) {
  const { x, kernel } = settings;
  return [
    {
      label: gettext("input"),
      values: shapeOf(x),
      bounds: [1, LIMITS.axis],
      report: (shape) => change({ x: resize(x, shape) }),
    },
    {
      label: gettext("kernel"),
      values: shapeOf(kernel),
      bounds: [1, LIMITS.kernel],
      report: (shape) => change({ kernel: resize(kernel, shape) }),
    },
    axisColumn("stride", gettext("stride"), settings, [1, LIMITS.stride], change),
    axisColumn("dilation", gettext("dilation"), settings, [1, LIMITS.dilation], change),
  ];
}

/**
 * The column of a setting that is one number, or one for each axis.
 * @param {string} name @param {string} label @param {any} settings @param {[number, number]} bounds
 * @param {(changes: any) => void} change
 * @returns {Column}
 */
export const axisColumn = (name, label, settings, bounds, change) => ({
  label,
  values: perAxis(settings[name], shapeOf(settings.x).length),
  bounds,
  report: (values) => change({ [name]: collapsed(values) }),
});
