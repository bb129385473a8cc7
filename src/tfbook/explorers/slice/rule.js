// x[index]: what each part of an index does to its axis, and which cells are taken.

import { constant } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { SettingError, tensor } from "../kit/settings.js";
import { fromNested, hasFraction, indices, range, ravel, shapeOf } from "../kit/tensor.js";
import { sentences } from "../kit/text.js";

/** @typedef {{x: any[], index: string}} Settings */

const PART = /^(None|tf\.newaxis|\.\.\.|-?\d{1,4}|(-?\d{1,4})?(:(-?\d{1,4})?){1,2})$/;

/** The parts of an index, each in its plainest spelling. @param {string} index */
function partsOf(index) {
  const bare = index.replaceAll("−", "-").replaceAll("…", "...").replaceAll("np.newaxis", "None");
  const inner = bare.trim().replace(/^x\[(.*)\]$/, "$1");
  const parts = inner.replace(/,\s*$/, "").split(",");
  return parts.map((part) =>
    part
      .trim()
      .replace(/\s*:\s*/g, ":")
      .replace(/\b0+(?=\d)/g, ""),
  );
}

const isNewAxis = (/** @type {string} */ part) => part === "None" || part === "tf.newaxis";

/** @type {import("../kit/settings.js").Parser} */
function parseIndex(name, value) {
  if (typeof value !== "string" || value.length > LIMITS.index) {
    const fields = { name, limit: LIMITS.index };
    throw new SettingError(
      gettext('`{name}` must be text such as "1:, ::-2", and the limit is {limit} characters.', fields),
    );
  }
  const part = partsOf(value).find((text) => !PART.test(text));
  if (part === undefined) return value;
  throw new SettingError(
    sentences(
      gettext('"{part}" is not a position such as `-1`, a slice such as `1:4:2`, `None` or `...`.', { part }),
      part.includes("[") && gettext("To pick several positions, use `tf.gather`."),
    ),
  );
}

const SETTINGS = { x: tensor({ mostRank: 4 }), index: parseIndex };

/** @param {Settings} settings */
function check({ x, index }) {
  const parts = partsOf(index);
  const added = parts.filter(isNewAxis).length;
  const picked = parts.filter((part) => /^-?\d+$/.test(part)).length;
  const rank = shapeOf(x).length + added - picked;
  if (rank <= LIMITS.rank) return;
  throw new SettingError(
    gettext("The result would have rank {rank}: the limit is {limit}.", { rank, limit: LIMITS.rank }),
  );
}

/** Python's rule, which TensorFlow follows: ends that are out of range are pulled in. @param {string} part @param {number} n */
function sliced(part, n) {
  const [start, stop, step = 1] = part.split(":").map((text) => (text ? Number(text) : undefined));
  const [least, most] = step > 0 ? [0, n] : [-1, n - 1];
  /** @type {(end: number | undefined, usual: number) => number} */
  const place = (end, usual) => (end === undefined ? usual : Math.min(Math.max(end < 0 ? end + n : end, least), most));
  const [from, to] = [place(start, step > 0 ? least : most), place(stop, step > 0 ? most : least)];
  return range(Math.max(0, Math.ceil((to - from) / step))).map((i) => from + i * step);
}

/** @typedef {{axis?: number, kept: number[], stays: boolean, explanation: string}} Move What one part does. */

/** @param {string} part @param {number} axis @param {number} n @returns {Move | string} The move, or why there is none. */
function sliceMove(part, axis, n) {
  if (/:.*:-?0$/.test(part)) return gettext("The step of `{part}` is 0, which would never arrive.", { part });
  const kept = sliced(part, n);
  const fields = { axis, part, positions: kept.join(", "), length: kept.length };
  const explanation = kept.length
    ? gettext("axis {axis}: `{part}` keeps {positions}: length {length}", fields)
    : gettext("axis {axis}: `{part}` keeps nothing: length 0", fields);
  return { axis, kept, stays: true, explanation };
}

/** @param {string} part @param {number} axis @param {number} n @returns {Move | string} The move, or why there is none. */
function pickMove(part, axis, n) {
  const at = Number(part);
  if (at < -n || at >= n) {
    return ngettext(
      "Axis {axis} has {count} cell, so a position lies from {least} to {most}, not at {position}.",
      "Axis {axis} has {count} cells, so a position lies from {least} to {most}, not at {position}.",
      n,
      { axis, least: -n, most: n - 1, position: at },
    );
  }
  const position = (at + n) % n;
  const explanation = gettext("axis {axis}: `{part}` picks position {position}, and the axis goes", {
    axis,
    part,
    position,
  });
  return { axis, kept: [position], stays: false, explanation };
}

/** @param {number} axis @param {number} length @param {boolean} byEllipsis @returns {Move} */
function wholeMove(axis, length, byEllipsis) {
  const explanation = byEllipsis
    ? gettext("axis {axis}: `...` keeps it whole: length {length}", { axis, length })
    : gettext("axis {axis}: not mentioned, so kept whole: length {length}", { axis, length });
  return { axis, kept: range(length), stays: true, explanation };
}

/** @param {number[]} shape @param {string[]} parts @returns {Move[] | string} The moves, or why there are none. */
function movesOf(shape, parts) {
  const used = parts.filter((part) => part !== "..." && !isNewAxis(part)).length;
  const ellipses = parts.filter((part) => part === "...").length;
  if (ellipses > 1) return gettext("An index may hold only one `...`.");
  if (used > shape.length) {
    return ngettext(
      "The index is for {used} axes, and `x` has {count} axis.",
      "The index is for {used} axes, and `x` has {count} axes.",
      shape.length,
      { used },
    );
  }
  /** @type {Move[]} */
  const moves = [];
  let axis = 0;
  // An index without an ellipsis acts as if it ended in one.
  for (const part of ellipses ? parts : [...parts, "..."]) {
    if (isNewAxis(part)) {
      moves.push({ kept: [0], stays: true, explanation: gettext("`{part}` adds an axis of length 1", { part }) });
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

/** @param {Settings} settings */
export function solve({ x: nested, index }) {
  const x = fromNested(nested);
  const moves = movesOf(shapeOf(nested), partsOf(index));
  if (typeof moves === "string") return { x, moves: [], sources: [], error: moves };
  const real = moves.filter(({ axis }) => axis !== undefined);
  const sources = indices(real.map(({ kept }) => kept.length)).map((at) =>
    ravel(
      at.map((i, axis) => real[axis].kept[i]),
      x.shape,
    ),
  );
  const shape = moves.filter(({ stays }) => stays).map(({ kept }) => kept.length);
  return { x, moves, sources, y: { shape, values: sources.map((source) => x.values[source]) } };
}

/** @param {Settings} settings */
const code = ({ x, index }) => `${constant("x", x, hasFraction(x))}\ny = x[${partsOf(index).join(", ")}]`;

export const rule = { kind: "slice", settings: SETTINGS, check, solve, code };
