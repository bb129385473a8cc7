// Broadcasting: two shapes lined up from the right, and the cell of each that every result uses.

import { checkChoice, checkDrawable, checkTensor } from "../kit/checks.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { fromNested, hasFraction, indices, range, ravel, shapeOf } from "../kit/tensor.js";
import { constant, shapeText } from "../kit/text.js";

/** @typedef {{a: any, b: any, op: string}} Settings */

/** @type {Record<string, (a: number, b: number) => number>} */
export const OPS = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b };

/** One column for each axis of the result. A length is undefined where a shape has run out. @param {number[]} a @param {number[]} b */
export function align(a, b) {
  const rank = Math.max(a.length, b.length);
  return range(rank).map((axis) => {
    const lengths = [a, b].map((shape) => /** @type {number | undefined} */ (shape[axis - rank + shape.length]));
    const [p, q] = lengths.map((n) => n ?? 1);
    const clash = p !== q && p !== 1 && q !== 1;
    const short = p === 1 ? 0 : 1;
    const stretch = `\`${"ab"[short]}\` ${lengths[short] ? "has 1" : "has no such axis"}, and stretches to ${p * q}`;
    const says = clash ? `${p} and ${q} differ, and neither is 1` : p === q ? `the lengths agree at ${p}` : stretch;
    return { lengths, clash, length: Math.max(p, q), says: `axis ${axis - rank}: ${says}` };
  });
}

/** @param {Settings} settings */
function check({ a, b, op }) {
  const columns = align(checkTensor("a", a, 4, LIMITS.axis, 0), checkTensor("b", b, 4, LIMITS.axis, 0));
  checkChoice("op", op, Object.keys(OPS));
  if (!columns.some(({ clash }) => clash))
    checkDrawable(
      "The result",
      columns.map(({ length }) => length),
    );
}

/** @param {number[][]} shapes */
function trap(shapes) {
  const [vector, column] = shapes.toSorted((p, q) => p.length - q.length);
  const [n] = vector;
  if (n === 1 || vector.length !== 1 || column.join() !== `${n},1`) return undefined;
  return (
    `Careful: ${shapeText(column)} against ${shapeText(vector)} pairs every cell with every other, and gives ` +
    `${n * n} results. If you meant ${n}, one for each pair, give both the same shape first.`
  );
}

/** @param {Settings} settings */
function solve(settings) {
  const operands = [settings.a, settings.b].map(fromNested);
  const columns = align(operands[0].shape, operands[1].shape);
  const at = columns.findLastIndex(({ clash }) => clash);
  if (at >= 0) {
    const [p, q] = columns[at].lengths;
    const error = `At axis ${at - columns.length}, \`a\` has length ${p} and \`b\` has ${q}. Only a length of 1 can stretch.`;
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

export const rule = { kind: "broadcast", settings: ["a", "b", "op"], check, solve, code };
