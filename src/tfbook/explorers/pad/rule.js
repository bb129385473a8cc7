// tf.pad: where each cell of the result comes from, and when a mode runs out of cells to copy.

import { checkChoice, checkDrawable, checkNumber, checkPairs, checkTensor } from "../kit/checks.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { fromNested, hasFraction, indices, inside, ravel } from "../kit/tensor.js";
import { constant, count, literal } from "../kit/text.js";

/** @typedef {{x: any[], paddings: number[][], mode: string, constant_values: number}} Settings */

export const MODES = ["CONSTANT", "REFLECT", "SYMMETRIC"];

/** @param {number[]} shape @param {number[][]} paddings */
const paddedShape = (shape, paddings) => shape.map((n, axis) => paddings[axis][0] + n + paddings[axis][1]);

/** @param {Settings} settings */
function check({ x, paddings, mode, constant_values }) {
  const shape = checkTensor("x", x, 3, LIMITS.axis);
  checkPairs("paddings", paddings, shape.length);
  checkChoice("mode", mode, MODES);
  checkNumber("constant_values", constant_values);
  checkDrawable("The result", paddedShape(shape, paddings));
}

/** The position that position i copies, where i may lie outside 0..n-1. @param {number} i @param {number} n @param {string} mode */
function mirrored(i, n, mode) {
  if (mode === "CONSTANT" || (i >= 0 && i < n)) return i;
  const edge = mode === "SYMMETRIC" ? 1 : 0;
  return i < 0 ? -i - edge : 2 * (n - 1) - i + edge;
}

/** @param {number[]} shape @param {number[][]} paddings @param {string} mode */
function refusal(shape, paddings, mode) {
  if (mode === "CONSTANT") return undefined;
  for (const [axis, n] of shape.entries()) {
    const limit = mode === "REFLECT" ? n - 1 : n;
    const side = paddings[axis].findIndex((width) => width > limit);
    if (side < 0) continue;
    const reason = mode === "REFLECT" ? "does not copy the edge cell" : "copies each cell once";
    return (
      `Axis ${axis} has ${count(n, "cell")} and ${mode} ${reason}, so its limit is ${limit} on each side. ` +
      `You asked for ${paddings[axis][side]} ${side ? "after" : "before"}.`
    );
  }
  return undefined;
}

/** @param {Settings} settings */
export function solve({ x: nested, paddings, mode, constant_values }) {
  const x = fromNested(nested);
  const shape = paddedShape(x.shape, paddings);
  const cells = indices(shape).map((index) => {
    const shifted = index.map((i, axis) => i - paddings[axis][0]);
    const from = shifted.map((i, axis) => mirrored(i, x.shape[axis], mode));
    return {
      /** The cell of x that this one holds; -1 for the fill value, or past the mode's limit. */
      source: inside(from, x.shape) ? ravel(from, x.shape) : -1,
      /** The axes whose padding this cell lies in. */
      axes: shifted.flatMap((i, axis) => (i < 0 || i >= x.shape[axis] ? [axis] : [])),
    };
  });
  const error = refusal(x.shape, paddings, mode);
  const values = cells.map(({ source }) => (source < 0 ? constant_values : x.values[source]));
  return { x, shape, cells, error, y: error ? undefined : { shape, values } };
}

/** @param {Settings} settings */
function code({ x, paddings, mode, constant_values }) {
  const fill = mode === "CONSTANT" ? constant_values : 0;
  const float = hasFraction([x, fill]);
  const last = fill ? `, constant_values=${literal(fill)}` : "";
  return `${constant("x", x, float)}\ny = tf.pad(x, ${literal(paddings)}, mode="${mode}"${last})`;
}

export const rule = { kind: "pad", settings: ["x", "paddings", "mode", "constant_values"], check, solve, code };
