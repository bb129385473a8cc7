// tf.pad: where each cell of the result comes from, and when a mode runs out of cells to copy.

import { constant, literal } from "../kit/code.js";
import { gettext, ngettext } from "../kit/messages.js";
import { checkRank, checkResultSize, number, oneOf, paddingPairs, tensor } from "../kit/settings.js";
import { fromNested, hasFraction, indices, inside, ravel, shapeOf } from "../kit/tensor.js";
import { sentences } from "../kit/text.js";

/** @typedef {{x: any[], paddings: number[][], mode: string, constant_values: number}} Settings */

export const MODES = ["CONSTANT", "REFLECT", "SYMMETRIC"];

/** @param {number[]} shape @param {number[][]} paddings */
const paddedShape = (shape, paddings) => shape.map((n, axis) => paddings[axis][0] + n + paddings[axis][1]);

const SETTINGS = { x: tensor({ mostRank: 3 }), paddings: paddingPairs, mode: oneOf(MODES), constant_values: number };

/** @param {Settings} settings */
function check({ x, paddings }) {
  const shape = shapeOf(x);
  checkRank("paddings", paddings, shape.length);
  checkResultSize(paddedShape(shape, paddings));
}

/** The position that position i copies, where i may lie outside 0..n-1. @param {number} i @param {number} n @param {string} mode */
function mirrored(i, n, mode) {
  if (mode === "CONSTANT" || (i >= 0 && i < n)) return i;
  const edge = mode === "SYMMETRIC" ? 1 : 0;
  return i < 0 ? -i - edge : 2 * (n - 1) - i + edge;
}

/** @param {string} mode @param {number} axis @param {number} length @param {number} limit */
function mirrorLimit(mode, axis, length, limit) {
  if (mode === "REFLECT") {
    return ngettext(
      "Axis {axis} has {count} cell and REFLECT does not copy the edge cell, so its limit is {limit} on each side.",
      "Axis {axis} has {count} cells and REFLECT does not copy the edge cell, so its limit is {limit} on each side.",
      length,
      { axis, limit },
    );
  }
  return ngettext(
    "Axis {axis} has {count} cell and SYMMETRIC copies each cell once, so its limit is {limit} on each side.",
    "Axis {axis} has {count} cells and SYMMETRIC copies each cell once, so its limit is {limit} on each side.",
    length,
    { axis, limit },
  );
}

/** @param {number[]} shape @param {number[][]} paddings @param {string} mode */
function refusal(shape, paddings, mode) {
  if (mode === "CONSTANT") return undefined;
  for (const [axis, n] of shape.entries()) {
    const limit = mode === "REFLECT" ? n - 1 : n;
    const [before, after] = paddings[axis];
    if (before <= limit && after <= limit) continue;
    const asked =
      before > limit
        ? gettext("You asked for {before} before.", { before })
        : gettext("You asked for {after} after.", { after });
    return sentences(mirrorLimit(mode, axis, n, limit), asked);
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

export const rule = { kind: "pad", settings: SETTINGS, check, solve, code };
