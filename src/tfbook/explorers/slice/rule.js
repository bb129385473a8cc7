// x[index]: what each part of an index does to its axis, and which cells are taken.

import { program } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { SettingError } from "../kit/settings.js";
import { outlineOf, withValues } from "../kit/shapes.js";
import { fromNested, indices, range, ravel, shapeOf } from "../kit/tensor.js";
import { dtypeOf, floats, tensor } from "../kit/tensor_setting.js";
import { lengthText } from "../kit/text.js";
import { bracketsOf, isNewAxis, parseIndex } from "./index.js";

/** @typedef {{x: any, index: string, floats: string[]}} Settings */
/** @typedef {import("../kit/shapes.js").Shape} Shape */

/**
 * @typedef {object} Move What one part does. It keeps `length` positions, `step` apart, starting at `from`.
 * @property {number} [axis] A new axis has none.
 * @property {number} from
 * @property {number} step
 * @property {number | null} length
 * @property {boolean} stays
 * @property {string} explanation
 */

/** @typedef {{name: string, shape: Shape, moves: Move[]}} Stage One pair of brackets, and what it is applied to. */

const SETTINGS = { x: tensor(), index: parseIndex, floats };
const MOST_LISTED = 16;

/** @param {Settings} settings */
function check({ x, index }) {
  let rank = shapeOf(x).length;
  for (const parts of bracketsOf(index)) {
    rank += parts.filter(isNewAxis).length - parts.filter((part) => /^-?\d+$/.test(part)).length;
    if (rank <= LIMITS.rank) continue;
    throw new SettingError(
      gettext("The result would have rank {rank}: the limit is {limit}.", { rank, limit: LIMITS.rank }),
    );
  }
}

/** Python's rule, which TensorFlow follows: ends that are out of range are pulled in. @param {string} part @param {number} n */
function sliced(part, n) {
  const [start, stop, step = 1] = part.split(":").map((text) => (text ? Number(text) : undefined));
  const [least, most] = step > 0 ? [0, n] : [-1, n - 1];
  /** @type {(end: number | undefined, usual: number) => number} */
  const place = (end, usual) => (end === undefined ? usual : Math.min(Math.max(end < 0 ? end + n : end, least), most));
  const [from, to] = [place(start, step > 0 ? least : most), place(stop, step > 0 ? most : least)];
  return { from, step, length: Math.max(0, Math.ceil((to - from) / step)) };
}

/** @param {{from: number, step: number, length: number}} kept */
function positionsText({ from, step, length }) {
  const at = (/** @type {number} */ i) => from + i * step;
  return (length <= MOST_LISTED ? range(length).map(at) : [at(0), at(1), "…", at(length - 1)]).join(", ");
}

/** @param {string} part @param {number} axis @param {number | null} n @returns {Move | string} The move, or why there is none. */
function sliceMove(part, axis, n) {
  if (/:.*:-?0$/.test(part)) return gettext("The step of `{part}` is 0, which would never arrive.", { part });
  if (n === null) {
    const explanation = gettext("axis {axis}: what `{part}` keeps of None is not known yet: length None", {
      axis,
      part,
    });
    return { axis, from: 0, step: 1, length: null, stays: true, explanation };
  }
  const kept = sliced(part, n);
  const fields = { axis, part, positions: positionsText(kept), length: kept.length };
  const explanation = kept.length
    ? gettext("axis {axis}: `{part}` keeps {positions}: length {length}", fields)
    : gettext("axis {axis}: `{part}` keeps nothing: length 0", fields);
  return { axis, ...kept, stays: true, explanation };
}

/** @param {string} part @param {number} axis @param {number | null} n @returns {Move | string} The move, or why there is none. */
function pickMove(part, axis, n) {
  const at = Number(part);
  if (n === 0) return gettext("Axis {axis} is empty, so it has no position {position}.", { axis, position: at });
  if (n !== null && (at < -n || at >= n)) {
    return ngettext(
      "Axis {axis} has {count} cell, so a position lies from {least} to {most}, not at {position}.",
      "Axis {axis} has {count} cells, so a position lies from {least} to {most}, not at {position}.",
      n,
      { axis, least: -n, most: n - 1, position: at },
    );
  }
  const position = n === null ? at : (at + n) % n;
  const explanation = gettext("axis {axis}: `{part}` picks position {position}, and the axis goes", {
    axis,
    part,
    position,
  });
  return { axis, from: position, step: 1, length: 1, stays: false, explanation };
}

/** @param {number} axis @param {number | null} length @param {boolean} byEllipsis @returns {Move} */
function wholeMove(axis, length, byEllipsis) {
  const fields = { axis, length: lengthText(length) };
  const explanation = byEllipsis
    ? gettext("axis {axis}: `...` keeps it whole: length {length}", fields)
    : gettext("axis {axis}: not mentioned, so kept whole: length {length}", fields);
  return { axis, from: 0, step: 1, length, stays: true, explanation };
}

/** @param {string} name @param {Shape} shape @param {string[]} parts @returns {Move[] | string} The moves, or why there are none. */
function movesOf(name, shape, parts) {
  const used = parts.filter((part) => part !== "..." && !isNewAxis(part)).length;
  const ellipses = parts.filter((part) => part === "...").length;
  if (ellipses > 1) return gettext("An index may hold only one `...`.");
  if (used > shape.length) {
    return ngettext(
      "The index is for {used} axes, and `{name}` has {count} axis.",
      "The index is for {used} axes, and `{name}` has {count} axes.",
      shape.length,
      { used, name },
    );
  }
  /** @type {Move[]} */
  const moves = [];
  let axis = 0;
  // An index without an ellipsis acts as if it ended in one.
  for (const part of ellipses ? parts : [...parts, "..."]) {
    if (isNewAxis(part)) {
      const explanation = gettext("`{part}` adds an axis of length 1", { part });
      moves.push({ from: 0, step: 1, length: 1, stays: true, explanation });
    } else if (part === "...") {
      const end = axis + shape.length - used;
      for (; axis < end; axis++) moves.push(wholeMove(axis, shape[axis], ellipses > 0));
    } else {
      const move = part.includes(":") ? sliceMove(part, axis, shape[axis]) : pickMove(part, axis, shape[axis]);
      if (typeof move === "string") return move;
      moves.push(move);
      axis++;
    }
  }
  return moves;
}

/** @param {string[]} parts */
const bracketed = (parts) => `[${parts.join(", ")}]`;

/** @param {Settings} settings */
export function outline({ x, index, floats }) {
  /** @type {Stage[]} */
  const stages = [];
  let [name, shape] = ["x", shapeOf(x)];
  for (const parts of bracketsOf(index)) {
    const moves = movesOf(name, shape, parts);
    if (typeof moves === "string") return { ...outlineOf({ tensors: [x], error: moves }), stages };
    stages.push({ name, shape, moves });
    name += bracketed(parts);
    shape = moves.filter(({ stays }) => stays).map(({ length }) => length);
  }
  return { ...outlineOf({ tensors: [x], shape, dtype: dtypeOf({ x }, floats) }), stages };
}

/** The places that a stage takes from its input, in the result's order. @param {Stage} stage */
function placesTaken({ shape, moves }) {
  const real = moves.filter(({ axis }) => axis !== undefined);
  return indices(real.map(({ length }) => Number(length))).map((at) => {
    const index = real.map(({ from, step }, axis) => from + at[axis] * step);
    return ravel(index, shape.map(Number));
  });
}

/** @param {Settings} settings */
export function solve(settings) {
  const outlined = outline(settings);
  const x = fromNested(settings.x);
  let sources = outlined.y ? range(x.values.length) : [];
  if (outlined.y) for (const stage of outlined.stages) sources = placesTaken(stage).map((place) => sources[place]);
  const values = sources.map((source) => x.values[source]);
  return { ...outlined, x, sources, y: withValues(outlined.y, values) };
}

/** @param {Settings} settings */
function code(settings) {
  const { x, index, floats } = settings;
  const step = `y = x${bracketsOf(index).map(bracketed).join("")}`;
  return program({ x }, dtypeOf({ x }, floats), [step], outline(settings).traced);
}

/** @param {Partial<Settings>} settings */
const defaults = ({ x, index }) => (index === undefined && shapeOf(x).length === 1 ? { index: "1:" } : {});

export const rule = { kind: "slice", settings: SETTINGS, check, outline, solve, code, defaults };
