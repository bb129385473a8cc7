// The ops that take an `axis`: which cells go together, and what becomes of that axis.

import { constant } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { flag, oneOf, optional, SettingError, tensor, whole } from "../kit/settings.js";
import { fromNested, hasFraction, indices, range, ravel, replaced, sum } from "../kit/tensor.js";
import { sentences, shapeText } from "../kit/text.js";

/** @typedef {import("../kit/tensor.js").Tensor} Tensor */
/** @typedef {{x: any[], op: string, axis: number | null, keepdims: boolean, other: any[] | null, parts: number}} Settings */
/** @typedef {{shape: number[], links: number[][]}} Piece Cells are numbered on through `x` and `other`. */
/** @typedef {{pieces: Piece[], explanation: string} | string} Plan The results and what happened, or a refusal. */

/** @type {Record<string, (values: number[]) => number>} */
export const REDUCTIONS = {
  reduce_sum: sum,
  reduce_mean: (values) => sum(values) / values.length,
  reduce_max: (values) => Math.max(...values),
  reduce_min: (values) => Math.min(...values),
  argmax: (values) => values.indexOf(Math.max(...values)),
};
export const JOINS = ["concat", "stack"];
export const CUTS = ["split", "unstack"];

export const OPS = [...Object.keys(REDUCTIONS), ...JOINS, ...CUTS];

const SETTINGS = {
  x: tensor({ mostRank: 3 }),
  op: oneOf(OPS),
  axis: optional(whole(-5, 4)),
  keepdims: flag,
  other: optional(tensor({ mostRank: 3 })),
  parts: whole(1, LIMITS.axis),
};

/** @param {Settings} settings */
function check({ op, axis }) {
  if (axis === null && !(op in REDUCTIONS)) throw new SettingError(gettext("`{op}` needs an `axis`.", { op }));
}

/** @param {number | null} axis @param {boolean} keepdims */
function explainReduction(axis, keepdims) {
  if (axis === null) {
    return keepdims
      ? gettext("Every axis is used up, and shrinks to length 1.")
      : gettext("Every axis is used up, and goes.");
  }
  return keepdims
    ? gettext("Axis {axis} is used up, and shrinks to length 1.", { axis })
    : gettext("Axis {axis} is used up, and goes.", { axis });
}

/** @param {number[]} shape @param {number | null} axis @param {boolean} keepdims @returns {Plan} */
function reduce(shape, axis, keepdims) {
  const gone = (/** @type {number} */ n) => axis === null || n === axis;
  const kept = shape.map((length, n) => (gone(n) ? 1 : length));
  const links = indices(kept).map(() => /** @type {number[]} */ ([]));
  for (const [flat, index] of indices(shape).entries()) {
    const target = index.map((i, n) => (gone(n) ? 0 : i));
    links[ravel(target, kept)].push(flat);
  }
  return {
    pieces: [{ shape: keepdims ? kept : shape.filter((_, n) => !gone(n)), links }],
    explanation: explainReduction(axis, keepdims),
  };
}

/** @param {Tensor[]} tensors @param {number} axis @param {boolean} stack @returns {Plan} */
function join(tensors, axis, stack) {
  const [a, b] = tensors.map(({ shape }) => (stack ? shape.toSpliced(axis, 0, 1) : shape));
  const [x, other] = tensors.map(({ shape }) => shapeText(shape));
  const both = gettext("`x` is {x} and `other` is {other}.", { x, other });
  if (stack && x !== other) return sentences(both, gettext("Stacking needs equal shapes."));
  if (a.length !== b.length) return sentences(both, gettext("Their ranks must agree."));
  const clash = a.findIndex((n, i) => i !== axis && n !== b[i]);
  if (clash >= 0) {
    const fields = { clash, axis };
    return sentences(
      both,
      gettext("They differ on axis {clash}, and may differ only on axis {axis}, where they join.", fields),
    );
  }
  const shape = replaced(a, axis, a[axis] + b[axis]);
  const links = indices(shape).map((index) => {
    const past = index[axis] - a[axis];
    return [past < 0 ? ravel(index, a) : tensors[0].values.length + ravel(replaced(index, axis, past), b)];
  });
  const explanation = stack
    ? gettext("A new axis {axis} says which tensor a cell came from.", { axis })
    : gettext("Axis {axis} grows to {sum}. No axis is added.", { axis, sum: `${a[axis]} + ${b[axis]}` });
  return { pieces: [{ shape, links }], explanation };
}

/** @param {number[]} shape @param {number} axis @param {number | undefined} parts Undefined to unstack. @returns {Plan} */
function cut(shape, axis, parts) {
  const length = shape[axis] / (parts ?? shape[axis]);
  if (parts && !Number.isInteger(length)) {
    return ngettext(
      "Axis {axis} has length {length}, which does not divide into {count} equal part.",
      "Axis {axis} has length {length}, which does not divide into {count} equal parts.",
      parts,
      { axis, length: shape[axis] },
    );
  }
  const each = replaced(shape, axis, length);
  const pieces = range(shape[axis] / length).map((n) => ({
    shape: parts ? each : each.toSpliced(axis, 1),
    links: indices(each).map((index) => [ravel(replaced(index, axis, index[axis] + n * length), shape)]),
  }));
  return {
    pieces,
    explanation: parts
      ? gettext("Axis {axis} stays, with {total} / {parts} = {length} in each piece.", {
          axis,
          total: shape[axis],
          parts,
          length,
        })
      : gettext("Each position on axis {axis} becomes a piece, and the axis goes.", { axis }),
  };
}

/** @param {string} op @param {number} rank */
function outOfRange(op, rank) {
  const fields = { least: -rank, most: rank - 1 };
  if (op === "stack") {
    return ngettext(
      "The result has {count} axis, so `axis` lies from {least} to {most}.",
      "The result has {count} axes, so `axis` lies from {least} to {most}.",
      rank,
      fields,
    );
  }
  return ngettext(
    "`x` has {count} axis, so `axis` lies from {least} to {most}.",
    "`x` has {count} axes, so `axis` lies from {least} to {most}.",
    rank,
    fields,
  );
}

/** @param {Settings} settings @param {Tensor[]} tensors @returns {Plan} */
function plan(settings, tensors) {
  const { op, keepdims, parts } = settings;
  const [{ shape }] = tensors;
  if (settings.axis === null && op !== "argmax") return reduce(shape, null, keepdims);
  const rank = op === "stack" ? shape.length + 1 : shape.length;
  const signedAxis = settings.axis ?? 0;
  if (signedAxis < -rank || signedAxis >= rank) return outOfRange(op, rank);
  const axis = (signedAxis + rank) % rank;
  if (op in REDUCTIONS) return reduce(shape, axis, keepdims && op !== "argmax");
  return JOINS.includes(op)
    ? join(tensors, axis, op === "stack")
    : cut(shape, axis, op === "split" ? parts : undefined);
}

/** @param {Settings} settings */
function solve(settings) {
  const { op, other, axis } = settings;
  const x = fromNested(settings.x);
  const second = other ? fromNested(other) : { shape: x.shape, values: x.values.map((value) => value + 100) };
  const tensors = JOINS.includes(op) ? [x, second] : [x];
  const planned = plan(settings, tensors);
  if (typeof planned === "string") return { tensors, results: [], links: [], explanation: "", error: planned };
  const cells = tensors.flatMap(({ values }) => values);
  const results = planned.pieces.map(({ shape, links }) => ({
    shape,
    values: links.map((from) => (REDUCTIONS[op] ?? sum)(from.map((cell) => cells[cell]))),
  }));
  const caveat =
    op === "argmax" && axis === null
      ? gettext("Without an axis, `argmax` uses axis 0. It does not search the whole tensor.")
      : undefined;
  return {
    tensors,
    results,
    links: planned.pieces.flatMap(({ links }) => links),
    explanation: planned.explanation,
    y: results[0],
    caveat,
  };
}

/** @param {Settings} settings */
function code({ x, op, axis, keepdims, other, parts }) {
  const joins = JOINS.includes(op);
  const float = op === "reduce_mean" || hasFraction([x, (joins && other) || 0]);
  const along = `axis=${axis ?? "None"}`;
  const lines = [constant("x", x, float)];
  if (joins) {
    lines.push(other ? constant("other", other, float) : "other = x + 100", `y = tf.${op}([x, other], ${along})`);
  } else if (CUTS.includes(op)) {
    const count = op === "split" ? `${parts}, ` : "";
    lines.push(`pieces = tf.${op}(x, ${count}${along})`, "y = pieces[0]");
  } else {
    const keeping = keepdims && op !== "argmax" ? ", keepdims=True" : "";
    lines.push(`y = tf.${op}(x, ${along}${keeping})`);
  }
  return lines.join("\n");
}

export const rule = { kind: "axis", settings: SETTINGS, check, solve, code };
