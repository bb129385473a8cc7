// The ops that take an `axis`: which cells go together, and what becomes of that axis.

import { program } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { flag, oneOf, optional, SettingError, whole } from "../kit/settings.js";
import { outlineOf, withValues } from "../kit/shapes.js";
import { build, fromNested, indices, range, ravel, replaced, shapeOf, sizeOf, sum } from "../kit/tensor.js";
import { dtypeOf, floats, tensor } from "../kit/tensor_setting.js";
import { lengthText, sentences, shapeText } from "../kit/text.js";

/** @typedef {import("../kit/shapes.js").Shape} Shape */
/** @typedef {{x: any, op: string, axis: number | null, keepdims: boolean, other: any, parts: number, floats: string[]}} Settings */

/**
 * @typedef {object} Plan
 * @property {number | null} axis Counted from the left.
 * @property {Shape} shape Of each result.
 * @property {number} count Of results.
 * @property {string} explanation
 */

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

/** 101, 102, 103, ... @param {number[]} shape */
export const fillOther = (shape) => build(shape, (index) => ravel(index, shape) + 101);

const SETTINGS = {
  x: tensor(),
  op: oneOf(OPS),
  axis: optional(whole(-LIMITS.rank - 2, LIMITS.rank + 1)),
  keepdims: flag,
  other: optional(tensor({ fill: fillOther })),
  parts: whole(1, LIMITS.parts),
  floats,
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

/** @param {Shape} own @param {number | null} axis @param {boolean} keepdims @returns {Plan} */
function reduce(own, axis, keepdims) {
  const gone = (/** @type {number} */ n) => axis === null || n === axis;
  const shape = keepdims ? own.map((length, n) => (gone(n) ? 1 : length)) : own.filter((_, n) => !gone(n));
  return { axis, shape, count: 1, explanation: explainReduction(axis, keepdims) };
}

/** @param {Shape[]} shapes @param {number} axis @param {boolean} stack @returns {Plan | string} */
function join(shapes, axis, stack) {
  const [a, b] = shapes.map((shape) => (stack ? shape.toSpliced(axis, 0, 1) : shape));
  const [x, other] = shapes.map(shapeText);
  const both = gettext("`x` is {x} and `other` is {other}.", { x, other });
  const clash = a.findIndex((n, i) => i !== axis && n !== b[i] && n !== null && b[i] !== null);
  if (stack && (clash >= 0 || a.length !== b.length)) return sentences(both, gettext("Stacking needs equal shapes."));
  if (a.length !== b.length) return sentences(both, gettext("Their ranks must agree."));
  if (clash >= 0) {
    const fields = { clash, axis };
    return sentences(
      both,
      gettext("They differ on axis {clash}, and may differ only on axis {axis}, where they join.", fields),
    );
  }
  const [first, second] = [a[axis], b[axis]];
  const merged = a.map((n, i) => n ?? b[i]);
  const shape = replaced(merged, axis, first === null || second === null ? null : first + second);
  const total = [first, second].map(lengthText).join(" + ");
  const explanation = stack
    ? gettext("A new axis {axis} says which tensor a cell came from.", { axis })
    : gettext("Axis {axis} grows to {sum}. No axis is added.", { axis, sum: total });
  return { axis, shape, count: 1, explanation };
}

/** @param {Shape} own @param {number} axis @param {number} parts @returns {Plan | string} */
function split(own, axis, parts) {
  const total = own[axis];
  if (total !== null && total % parts) {
    return ngettext(
      "Axis {axis} has length {length}, which does not divide into {count} equal part.",
      "Axis {axis} has length {length}, which does not divide into {count} equal parts.",
      parts,
      { axis, length: total },
    );
  }
  const length = total === null ? null : total / parts;
  const fields = { axis, total: lengthText(total), parts, length: lengthText(length) };
  const explanation = gettext("Axis {axis} stays, with {total} / {parts} = {length} in each piece.", fields);
  return { axis, shape: replaced(own, axis, length), count: parts, explanation };
}

/** @param {Shape} own @param {number} axis @returns {Plan | string} */
function unstack(own, axis) {
  const count = own[axis];
  if (count === null) return gettext("Axis {axis} is None, and `unstack` must know how many pieces to make.", { axis });
  const explanation = gettext("Each position on axis {axis} becomes a piece, and the axis goes.", { axis });
  return { axis, shape: own.toSpliced(axis, 1), count, explanation };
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

/** @param {Settings} settings @param {Shape[]} shapes @returns {Plan | string} The plan, or why there is none. */
function planOf(settings, shapes) {
  const { op, keepdims, parts } = settings;
  const [shape] = shapes;
  if (settings.axis === null && op !== "argmax") return reduce(shape, null, keepdims);
  const rank = op === "stack" ? shape.length + 1 : shape.length;
  const signedAxis = settings.axis ?? 0;
  if (signedAxis < -rank || signedAxis >= rank) return outOfRange(op, rank);
  const axis = (signedAxis + rank) % rank;
  if (op in REDUCTIONS) return reduce(shape, axis, keepdims && op !== "argmax");
  if (JOINS.includes(op)) return join(shapes, axis, op === "stack");
  return op === "split" ? split(shape, axis, parts) : unstack(shape, axis);
}

/** The tensors that the code starts from, by name. @param {Settings} settings */
const operands = ({ x, op, other }) => (JOINS.includes(op) && other ? { x, other } : { x });

/** @param {Settings} settings */
const dtype = (settings) => (settings.op === "reduce_mean" ? "float32" : dtypeOf(operands(settings), settings.floats));

/** @param {Settings} settings */
export function outline(settings) {
  const { x, op, other, axis } = settings;
  const tensors = Object.values(operands(settings));
  /** @type {Shape[]} */
  const shapes = (JOINS.includes(op) ? [x, other ?? x] : [x]).map(shapeOf);
  const plan = planOf(settings, shapes);
  if (typeof plan === "string") return { ...outlineOf({ tensors, error: plan }), shapes, plan: undefined };
  const caveat =
    op === "argmax" && axis === null
      ? gettext("Without an axis, `argmax` uses axis 0. It does not search the whole tensor.")
      : undefined;
  const call = { tensors, shape: plan.shape, dtype: op === "argmax" ? "int64" : dtype(settings), caveat };
  return { ...outlineOf(call), shapes, plan };
}

/**
 * For each result, the input cells behind each of its cells. Cells are numbered on through `x` and `other`.
 * @param {string} op @param {number[][]} shapes @param {Plan} plan @returns {number[][][]}
 */
function linksOf(op, shapes, { axis, count }) {
  const [own] = shapes;
  if (axis === null) return [[range(sizeOf(own))]];
  if (op in REDUCTIONS) {
    const along = (/** @type {number[]} */ index) => range(own[axis]).map((i) => ravel(replaced(index, axis, i), own));
    return [indices(replaced(own, axis, 1)).map(along)];
  }
  if (JOINS.includes(op)) {
    const [a, b] = shapes.map((shape) => (op === "stack" ? shape.toSpliced(axis, 0, 1) : shape));
    const links = indices(replaced(a, axis, a[axis] + b[axis])).map((index) => {
      const past = index[axis] - a[axis];
      return [past < 0 ? ravel(index, a) : sizeOf(a) + ravel(replaced(index, axis, past), b)];
    });
    return [links];
  }
  const length = own[axis] / count;
  const piece = indices(replaced(own, axis, length));
  return range(count).map((n) => piece.map((index) => [ravel(replaced(index, axis, index[axis] + n * length), own)]));
}

/** @param {Settings} settings */
function solve(settings) {
  const { op, other } = settings;
  const outlined = outline(settings);
  const { plan } = outlined;
  const x = fromNested(settings.x);
  const second = () => (other ? fromNested(other) : { shape: x.shape, values: x.values.map((value) => value + 100) });
  const tensors = JOINS.includes(op) ? [x, second()] : [x];
  if (!plan) return { ...outlined, tensors, results: [], links: [], y: undefined };
  const cells = tensors.flatMap(({ values }) => values);
  const shapes = tensors.map(({ shape }) => shape);
  const pieces = linksOf(op, shapes, plan);
  const results = pieces.map((links) => ({
    shape: plan.shape.map(Number),
    values: links.map((from) => (REDUCTIONS[op] ?? sum)(from.map((cell) => cells[cell]))),
  }));
  return { ...outlined, tensors, results, links: pieces.flat(), y: withValues(outlined.y, results[0].values) };
}

/** @param {Settings} settings */
function steps({ op, axis, keepdims, other, parts }) {
  const along = `axis=${axis ?? "None"}`;
  if (JOINS.includes(op)) return [...(other ? [] : ["other = x + 100"]), `y = tf.${op}([x, other], ${along})`];
  if (CUTS.includes(op))
    return [`pieces = tf.${op}(x, ${op === "split" ? `${parts}, ` : ""}${along})`, "y = pieces[0]"];
  const keeping = keepdims && op !== "argmax" ? ", keepdims=True" : "";
  return [`y = tf.${op}(x, ${along}${keeping})`];
}

/** @param {Settings} settings */
const code = (settings) => program(operands(settings), dtype(settings), steps(settings), outline(settings).traced);

export const rule = { kind: "axis", settings: SETTINGS, check, outline, solve, code };
