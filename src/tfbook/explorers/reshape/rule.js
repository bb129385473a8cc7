// tf.reshape keeps the order of the cells; tf.transpose keeps each cell's index, and reorders its parts.

import { checkTensor, demand } from "../kit/checks.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { fromNested, hasFraction, indices, range, ravel, sizeOf } from "../kit/tensor.js";
import { constant, count, literal } from "../kit/text.js";

/** @typedef {{x: any[], shape: number[], perm: number[]}} Settings */

/** @param {Settings} settings */
function check({ x, shape, perm }) {
  const rank = checkTensor("x", x, 4, LIMITS.input_cells).length;
  demand(
    Array.isArray(shape) &&
      shape.length <= LIMITS.rank &&
      shape.every((n) => Number.isInteger(n) && n >= -1 && n <= LIMITS.input_cells),
    `\`shape\` takes lengths from -1 to ${LIMITS.input_cells}, and the limit is ${LIMITS.rank} of them.`,
  );
  demand(
    Array.isArray(perm) && literal(perm.toSorted()) === literal(range(rank)),
    `\`perm\` must hold each axis of \`x\` once, as ${literal(range(rank).reverse())} does.`,
  );
}

/** The shape with its -1 worked out, and the working; or why there is none. @param {number[]} asked @param {number} size */
function resolve(asked, size) {
  const known = asked.filter((n) => n !== -1);
  const room = sizeOf(known);
  const product = known.length > 1 ? `${known.join(" × ")} = ${room}` : String(room);
  if (asked.length - known.length > 1)
    return { error: "Only one length may be -1. With two, there could be several answers." };
  if (asked.length === known.length) {
    return room === size
      ? { shape: asked }
      : { error: `\`x\` has ${count(size, "cell")}, and this shape has room for ${product}.` };
  }
  if (!room || size % room)
    return { error: `\`x\` has ${count(size, "cell")}, which is no multiple of ${product}, so no length fits the -1.` };
  return {
    shape: asked.map((n) => (n === -1 ? size / room : n)),
    working: `The -1 stands for ${size} / ${room} = ${size / room}.`,
  };
}

/** @param {Settings} settings */
function solve({ x: nested, shape: asked, perm }) {
  const x = fromNested(nested);
  const { shape, error, working } = resolve(asked, x.values.length);
  const turned = perm.map((axis) => x.shape[axis]);
  const sources = indices(turned).map((index) =>
    ravel(
      x.shape.map((_, axis) => index[perm.indexOf(axis)]),
      x.shape,
    ),
  );
  const t = { shape: turned, values: sources.map((source) => x.values[source]) };
  return { x, t, sources, working, error, y: shape && { shape, values: x.values } };
}

/** @param {Settings} settings */
const code = ({ x, shape, perm }) =>
  `${constant("x", x, hasFraction(x))}\nt = tf.transpose(x, ${literal(perm)})\ny = tf.reshape(x, ${literal(shape)})`;

export const rule = { kind: "reshape", settings: ["x", "shape", "perm"], check, solve, code };
