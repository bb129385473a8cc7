// tf.pad: where each cell of the result comes from, and when a mode runs out of cells to copy.

import { literal, program } from "../kit/code.js";
import { gettext, ngettext } from "../kit/messages.js";
import { checkRank, number, oneOf, paddingPairs } from "../kit/settings.js";
import { outlineOf, withValues } from "../kit/shapes.js";
import { fromNested, indices, inside, ravel, shapeOf } from "../kit/tensor.js";
import { dtypeOf, floats, tensor } from "../kit/tensor_setting.js";
import { sentences } from "../kit/text.js";

/** @typedef {{x: any, paddings: number[][], mode: string, constant_values: number, floats: string[]}} Settings */
/** @typedef {import("../kit/shapes.js").Shape} Shape */

export const MODES = ["CONSTANT", "REFLECT", "SYMMETRIC"];
const MOST_MIRRORED_RANK = 5;

const SETTINGS = { x: tensor(), paddings: paddingPairs, mode: oneOf(MODES), constant_values: number, floats };

/** @param {Settings} settings */
const check = ({ x, paddings }) => checkRank("paddings", paddings, shapeOf(x).length);

/** The position that position i copies, where i may lie outside 0..n-1. @param {number} i @param {number} n @param {string} mode */
export function mirrored(i, n, mode) {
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

/** @param {Shape} shape @param {number[][]} paddings @param {string} mode */
function refusal(shape, paddings, mode) {
  if (mode === "CONSTANT") return undefined;
  if (shape.length > MOST_MIRRORED_RANK) {
    return gettext("{mode} works on tensors of up to {most} axes.", { mode, most: MOST_MIRRORED_RANK });
  }
  for (const [axis, n] of shape.entries()) {
    if (n === null) continue;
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
const fillOf = ({ mode, constant_values }) => (mode === "CONSTANT" ? constant_values : 0);

/** @param {Settings} settings */
const dtype = (settings) => dtypeOf({ x: settings.x, fill: fillOf(settings) }, settings.floats);

/** @param {Settings} settings */
export function outline(settings) {
  const { x, paddings, mode } = settings;
  /** @type {Shape} */
  const own = shapeOf(x);
  const padded = own.map((n, axis) => (n === null ? null : paddings[axis][0] + n + paddings[axis][1]));
  const error = refusal(own, paddings, mode);
  return { ...outlineOf({ tensors: [x], shape: padded, dtype: dtype(settings), error, late: true }), own, padded };
}

/** @param {Settings} settings */
export function solve(settings) {
  const { paddings, mode, constant_values } = settings;
  const outlined = outline(settings);
  const x = fromNested(settings.x);
  const shape = outlined.padded.map(Number);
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
  const values = cells.map(({ source }) => (source < 0 ? constant_values : x.values[source]));
  return { ...outlined, x, shape, cells, y: withValues(outlined.y, values) };
}

/** @param {Settings} settings */
function code(settings) {
  const { x, paddings, mode } = settings;
  const fill = fillOf(settings);
  const last = fill ? `, constant_values=${literal(fill)}` : "";
  const step = `y = tf.pad(x, ${literal(paddings)}, mode="${mode}"${last})`;
  return program({ x }, dtype(settings), [step], outline(settings).traced);
}

/** @param {Partial<Settings>} settings */
function defaults({ x, paddings }) {
  if (x === undefined || paddings !== undefined) return {};
  return { paddings: shapeOf(x).map((length) => (length === null ? [0, 0] : [1, 1])) };
}

export const rule = { kind: "pad", settings: SETTINGS, check, outline, solve, code, defaults };
