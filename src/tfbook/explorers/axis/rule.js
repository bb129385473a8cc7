// The ops that take an `axis`: which cells go together, and what becomes of that axis.

import { checkChoice, checkTensor, checkWhole, demand } from "../kit/checks.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { fromNested, hasFraction, indices, range, ravel, replaced, sum } from "../kit/tensor.js";
import { axesCount, constant, shapeText } from "../kit/text.js";

/** @typedef {import("../kit/tensor.js").Tensor} Tensor */
/** @typedef {{x: any[], op: string, axis: number | null, keepdims: boolean, other: any[] | null, parts: number}} Settings */
/** @typedef {{shape: number[], links: number[][]}} Piece Cells are numbered on through `x` and `other`. */
/** @typedef {{pieces: Piece[], says: string} | string} Plan The results and what happened, or a refusal. */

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

/** @param {Settings} settings */
function check({ x, op, axis, keepdims, other, parts }) {
  checkTensor("x", x, 3, LIMITS.axis);
  if (other !== null) checkTensor("other", other, 3, LIMITS.axis);
  checkChoice("op", op, [...Object.keys(REDUCTIONS), ...JOINS, ...CUTS]);
  if (axis !== null) checkWhole("axis", axis, -5, 4);
  demand(axis !== null || op in REDUCTIONS, `\`${op}\` needs an \`axis\`.`);
  demand(typeof keepdims === "boolean", "`keepdims` must be True or False.");
  checkWhole("parts", parts, 1, LIMITS.axis);
}

/** @param {number[]} shape @param {number | null} axis @param {boolean} keepdims @returns {Plan} */
function reduce(shape, axis, keepdims) {
  const gone = (/** @type {number} */ n) => axis === null || n === axis;
  const kept = shape.map((length, n) => (gone(n) ? 1 : length));
  const links = indices(kept).map(() => /** @type {number[]} */ ([]));
  for (const [flat, index] of indices(shape).entries())
    links[
      ravel(
        index.map((i, n) => (gone(n) ? 0 : i)),
        kept,
      )
    ].push(flat);
  const fate = keepdims ? "shrinks to length 1" : "goes";
  return {
    pieces: [{ shape: keepdims ? kept : shape.filter((_, n) => !gone(n)), links }],
    says: `${axis === null ? "Every axis" : `Axis ${axis}`} is used up, and ${fate}.`,
  };
}

/** @param {Tensor[]} tensors @param {number} axis @param {boolean} stack @returns {Plan} */
function join(tensors, axis, stack) {
  const [a, b] = tensors.map(({ shape }) => (stack ? shape.toSpliced(axis, 0, 1) : shape));
  const both = `\`x\` is ${shapeText(tensors[0].shape)} and \`other\` is ${shapeText(tensors[1].shape)}`;
  if (stack && tensors[0].shape.join() !== tensors[1].shape.join()) return `${both}. Stacking needs equal shapes.`;
  if (a.length !== b.length) return `${both}. Their ranks must agree.`;
  const clash = a.findIndex((n, i) => i !== axis && n !== b[i]);
  if (clash >= 0) return `${both}. They differ on axis ${clash}, and may differ only on axis ${axis}, where they join.`;
  const shape = replaced(a, axis, a[axis] + b[axis]);
  const links = indices(shape).map((index) => {
    const past = index[axis] - a[axis];
    return [past < 0 ? ravel(index, a) : tensors[0].values.length + ravel(replaced(index, axis, past), b)];
  });
  const says = stack
    ? `A new axis ${axis} says which tensor a cell came from.`
    : `Axis ${axis} grows to ${a[axis]} + ${b[axis]}. No axis is added.`;
  return { pieces: [{ shape, links }], says };
}

/** @param {number[]} shape @param {number} axis @param {number | undefined} parts Undefined to unstack. @returns {Plan} */
function cut(shape, axis, parts) {
  const length = shape[axis] / (parts ?? shape[axis]);
  if (!Number.isInteger(length))
    return `Axis ${axis} has length ${shape[axis]}, which does not divide into ${parts} equal parts.`;
  const each = replaced(shape, axis, length);
  const pieces = range(shape[axis] / length).map((n) => ({
    shape: parts ? each : each.toSpliced(axis, 1),
    links: indices(each).map((index) => [ravel(replaced(index, axis, index[axis] + n * length), shape)]),
  }));
  return {
    pieces,
    says: parts
      ? `Axis ${axis} stays, with ${shape[axis]} / ${parts} = ${length} in each piece.`
      : `Each position on axis ${axis} becomes a piece, and the axis goes.`,
  };
}

/** @param {Settings} settings @param {Tensor[]} tensors @returns {Plan} */
function plan({ op, axis: given, keepdims, parts }, tensors) {
  const [{ shape }] = tensors;
  if (given === null && op !== "argmax") return reduce(shape, null, keepdims);
  const rank = shape.length + Number(op === "stack");
  if ((given ?? 0) < -rank || (given ?? 0) >= rank) {
    return `${op === "stack" ? "The result" : "`x`"} has ${axesCount(rank)}, so \`axis\` lies from ${-rank} to ${rank - 1}.`;
  }
  const axis = ((given ?? 0) + rank) % rank;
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
  if (typeof planned === "string") return { tensors, results: [], links: [], says: "", error: planned };
  const cells = tensors.flatMap(({ values }) => values);
  const results = planned.pieces.map(({ shape, links }) => ({
    shape,
    values: links.map((from) => (REDUCTIONS[op] ?? sum)(from.map((cell) => cells[cell]))),
  }));
  const caveat =
    op === "argmax" && axis === null
      ? "Without an axis, `argmax` uses axis 0. It does not search the whole tensor."
      : undefined;
  return {
    tensors,
    results,
    links: planned.pieces.flatMap(({ links }) => links),
    says: planned.says,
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
  if (joins)
    lines.push(other ? constant("other", other, float) : "other = x + 100", `y = tf.${op}([x, other], ${along})`);
  else if (CUTS.includes(op))
    lines.push(`pieces = tf.${op}(x, ${op === "split" ? `${parts}, ` : ""}${along})`, "y = pieces[0]");
  else lines.push(`y = tf.${op}(x, ${along}${keepdims && op !== "argmax" ? ", keepdims=True" : ""})`);
  return lines.join("\n");
}

export const rule = { kind: "axis", settings: ["x", "op", "axis", "keepdims", "other", "parts"], check, solve, code };
