// The controls and the working that the convolution explorer and its transpose share.

import { collapsed } from "./controls.js";
import { h } from "./dom.js";
import LIMITS from "./limits.json" with { type: "json" };
import { perAxis, resize, shapeOf } from "./tensor.js";

/**
 * The columns for the input's length, the kernel's, the stride and the dilation.
 * @param {{x: any[], kernel: any[], stride: number | number[], dilation: number | number[]}} settings
 * @param {(changes: any) => void} change
 * @returns {import("./controls.js").Column[]}
 */
export function kernelColumns(settings, change) {
  const { x, kernel } = settings;
  return [
    {
      label: "input",
      values: shapeOf(x),
      bounds: [1, LIMITS.axis],
      report: (shape) => change({ x: resize(x, shape) }),
    },
    {
      label: "kernel",
      values: shapeOf(kernel),
      bounds: [1, LIMITS.kernel],
      report: (shape) => change({ kernel: resize(kernel, shape) }),
    },
    axisColumn("stride", settings, [1, LIMITS.stride], change),
    axisColumn("dilation", settings, [1, LIMITS.dilation], change),
  ];
}

/**
 * The column of a setting that is one number, or one for each axis.
 * @param {string} name @param {any} settings @param {[number, number]} bounds @param {(changes: any) => void} change
 * @returns {import("./controls.js").Column}
 */
export const axisColumn = (name, settings, bounds, change) => ({
  label: name,
  values: perAxis(settings[name], shapeOf(settings.x).length),
  bounds,
  report: (values) => change({ [name]: collapsed(values) }),
});

/** @param {string[][]} linesByAxis */
export function working(linesByAxis) {
  const items = linesByAxis.map((lines, axis) =>
    h(
      "li",
      { class: `tfb-axis-${axis}` },
      lines.map((line, i) => h("div", {}, linesByAxis.length > 1 && i === 0 ? `axis ${axis}: ${line}` : line)),
    ),
  );
  return h("ul", { class: "tfb-working" }, items);
}
