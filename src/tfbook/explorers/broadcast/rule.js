// Broadcasting: two shapes lined up from the right, and the cell of each that every result uses.

import { constant } from "../kit/code.js";
import { gettext } from "../kit/messages.js";
import { checkResultSize, oneOf, tensor } from "../kit/settings.js";
import { fromNested, hasFraction, indices, range, ravel, shapeOf } from "../kit/tensor.js";
import { shapeText } from "../kit/text.js";

/** @typedef {{a: any, b: any, op: string}} Settings */

/** @type {Record<string, (a: number, b: number) => number>} */
export const OPS = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b };

const SETTINGS = {
  a: tensor({ leastRank: 0, mostRank: 4 }),
  b: tensor({ leastRank: 0, mostRank: 4 }),
  op: oneOf(Object.keys(OPS)),
};

/** @param {number} axis Counted from the right. @param {(number | undefined)[]} lengths */
function explainColumn(axis, lengths) {
  const [a, b] = lengths.map((n) => n ?? 1);
  if (a === b) return gettext("axis {axis}: the lengths agree at {length}", { axis, length: a });
  if (a !== 1 && b !== 1) return gettext("axis {axis}: {a} and {b} differ, and neither is 1", { axis, a, b });
  const [name, own] = a === 1 ? ["a", lengths[0]] : ["b", lengths[1]];
  const fields = { axis, name, length: Math.max(a, b) };
  return own === undefined
    ? gettext("axis {axis}: `{name}` has no such axis, and stretches to {length}", fields)
    : gettext("axis {axis}: `{name}` has 1, and stretches to {length}", fields);
}

/** One column for each axis of the result. A length is undefined where a shape has run out. @param {number[]} a @param {number[]} b */
export function align(a, b) {
  const rank = Math.max(a.length, b.length);
  return range(rank).map((axis) => {
    const lengths = [a, b].map((shape) => /** @type {number | undefined} */ (shape[axis - rank + shape.length]));
    const [p, q] = lengths.map((n) => n ?? 1);
    const clash = p !== q && p !== 1 && q !== 1;
    return { lengths, clash, length: Math.max(p, q), explanation: explainColumn(axis - rank, lengths) };
  });
}

/** @param {Settings} settings */
function check({ a, b }) {
  const columns = align(shapeOf(a), shapeOf(b));
  // Shapes that clash are drawn, with TensorFlow's refusal.
  if (!columns.some(({ clash }) => clash)) checkResultSize(columns.map(({ length }) => length));
}

/** @param {number[][]} shapes */
function trap(shapes) {
  const [vector, column] = shapes.toSorted((p, q) => p.length - q.length);
  const [n] = vector;
  if (n === 1 || vector.length !== 1 || column.join() !== `${n},1`) return undefined;
  return gettext(
    "Careful: {column} against {vector} pairs every cell with every other, and gives {square} results. If you meant {length}, one for each pair, give both the same shape first.",
    { column: shapeText(column), vector: shapeText(vector), square: n * n, length: n },
  );
}

/** @param {Settings} settings */
function solve(settings) {
  const operands = [settings.a, settings.b].map(fromNested);
  const columns = align(operands[0].shape, operands[1].shape);
  const at = columns.findLastIndex(({ clash }) => clash);
  if (at >= 0) {
    const [a = 1, b = 1] = columns[at].lengths;
    const fields = { axis: at - columns.length, a, b };
    const error = gettext(
      "At axis {axis}, `a` has length {a} and `b` has {b}. Only a length of 1 can stretch.",
      fields,
    );
    return { operands, columns, sources: [], error };
  }
  const shape = columns.map(({ length }) => length);
  const cells = indices(shape);
  /** For each operand, the cell that stands at each place of the result. */
  const sources = operands.map(({ shape: own }) =>
    cells.map((index) =>
      ravel(
        own.map((n, axis) => index[axis + shape.length - own.length] % n),
        own,
      ),
    ),
  );
  const values = cells.map((_, i) =>
    OPS[settings.op](operands[0].values[sources[0][i]], operands[1].values[sources[1][i]]),
  );
  return { operands, columns, sources, y: { shape, values }, caveat: trap([settings.a, settings.b].map(shapeOf)) };
}

/** @param {Settings} settings */
function code({ a, b, op }) {
  const [p, q] = [a, b].map((nested) => Math.max(...fromNested(nested).values.map(Math.abs)));
  const float = hasFraction([a, b]) || (op === "*" && p * q >= 2 ** 31); // int32 would wrap round
  return `${constant("a", a, float)}\n${constant("b", b, float)}\ny = a ${op} b`;
}

export const rule = { kind: "broadcast", settings: SETTINGS, check, solve, code };
