// Broadcasting: two shapes lined up from the right, and the cell of each that every result uses.

import { program } from "../kit/code.js";
import { gettext } from "../kit/messages.js";
import { oneOf } from "../kit/settings.js";
import { broadcastLength, outlineOf, withValues } from "../kit/shapes.js";
import { build, counting, fromNested, indices, range, ravel, shapeOf, valuesOf } from "../kit/tensor.js";
import { dtypeOf, floats, tensor } from "../kit/tensor_setting.js";
import { grouped, lengthText, shapeText } from "../kit/text.js";

/** @typedef {{a: any, b: any, op: string, floats: string[]}} Settings */
/** @typedef {import("../kit/shapes.js").Shape} Shape */

const MOST_RUNS = 5;

/** Units for one and hundreds for the other, so that a sum shows both of its cells. */
export const FILLS = {
  a: counting,
  b: (/** @type {number[]} */ shape) => build(shape, (index) => (ravel(index, shape) + 1) * 100),
};

/** @type {Record<string, (a: number, b: number) => number>} */
export const OPS = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b };

const SETTINGS = {
  a: tensor({ leastRank: 0, fill: FILLS.a }),
  b: tensor({ leastRank: 0, fill: FILLS.b }),
  op: oneOf(Object.keys(OPS)),
  floats,
};

/** @param {number} axis Counted from the right. @param {(number | null | undefined)[]} lengths */
function explainColumn(axis, lengths) {
  const [a = 1, b = 1] = lengths;
  if (a === null && b === null) return gettext("axis {axis}: both are None, so this is checked when it runs", { axis });
  if (a === b) return gettext("axis {axis}: the lengths agree at {length}", { axis, length: lengthText(a) });
  if (a !== 1 && b !== 1) {
    if (a !== null && b !== null) return gettext("axis {axis}: {a} and {b} differ, and neither is 1", { axis, a, b });
    return gettext("axis {axis}: None must turn out to be {length} or 1", { axis, length: lengthText(a ?? b) });
  }
  const [name, own, length] = a === 1 ? ["a", lengths[0], b] : ["b", lengths[1], a];
  const fields = { axis, name, length: lengthText(length) };
  return own === undefined
    ? gettext("axis {axis}: `{name}` has no such axis, and stretches to {length}", fields)
    : gettext("axis {axis}: `{name}` has 1, and stretches to {length}", fields);
}

/** One column for each axis of the result. A length is undefined where a shape has run out. @param {Shape} a @param {Shape} b */
export function align(a, b) {
  const rank = Math.max(a.length, b.length);
  return range(rank).map((axis) => {
    const lengths = [a, b].map((shape) => /** @type {number | null | undefined} */ (shape[axis - rank + shape.length]));
    const [p = 1, q = 1] = lengths;
    const length = broadcastLength(p, q);
    const explanation = explainColumn(axis - rank, lengths);
    return { lengths, clash: length === undefined, length: length ?? null, explanation };
  });
}

/** @param {Shape[]} shapes */
function trap(shapes) {
  const [vector, column] = shapes.toSorted((p, q) => p.length - q.length);
  const [n] = vector;
  if (n === 1 || vector.length !== 1 || shapeText(column) !== shapeText([n, 1])) return undefined;
  const fields = { column: shapeText(column), vector: shapeText(vector) };
  if (n === null) {
    return gettext(
      "Careful: {column} against {vector} pairs every cell with every other. If you meant one result for each pair, give both the same shape first.",
      fields,
    );
  }
  return gettext(
    "Careful: {column} against {vector} pairs every cell with every other, and gives {square} results. If you meant {length}, one for each pair, give both the same shape first.",
    { ...fields, square: grouped(n * n), length: grouped(n) },
  );
}

/** TensorFlow merges neighbouring axes on which the same operand stretches. @param {ReturnType<typeof align>} columns */
function countRuns(columns) {
  const long = columns.filter(({ length }) => length !== 1);
  const stretching = long.map(({ lengths }) => lengths.findIndex((n) => n === undefined || n === 1));
  return stretching.filter((operand, i) => operand !== stretching[i - 1]).length;
}

/** @param {Settings} settings */
function dtype({ a, b, op, floats }) {
  const [p, q] = [a, b].map((setting) => Math.max(0, ...valuesOf(setting).map(Math.abs)));
  return op === "*" && p * q >= 2 ** 31 ? "float32" : dtypeOf({ a, b }, floats); // int32 would wrap round
}

/** @param {Settings} settings */
export function outline(settings) {
  const tensors = [settings.a, settings.b];
  const shapes = tensors.map(shapeOf);
  const columns = align(shapes[0], shapes[1]);
  const at = columns.findLastIndex(({ clash }) => clash);
  if (at >= 0) {
    const [a, b] = columns[at].lengths.map(Number);
    const fields = { axis: at - columns.length, a, b };
    const error = gettext(
      "At axis {axis}, `a` has length {a} and `b` has {b}. Only a length of 1 can stretch.",
      fields,
    );
    return { ...outlineOf({ tensors, error }), columns };
  }
  const shape = columns.map(({ length }) => length);
  if (countRuns(columns) > MOST_RUNS) {
    const error = gettext(
      "The shapes fit, but which operand stretches changes at each of six axes, and TensorFlow manages only five such runs. Stretch one of them first, with `tf.tile`.",
    );
    return { ...outlineOf({ tensors, shape, error, late: true }), columns };
  }
  return { ...outlineOf({ tensors, shape, dtype: dtype(settings), caveat: trap(shapes) }), columns };
}

/** @param {Settings} settings */
function solve(settings) {
  const outlined = outline(settings);
  const operands = [settings.a, settings.b].map(fromNested);
  if (!outlined.y) return { ...outlined, operands, sources: [], y: undefined };
  const shape = outlined.y.shape.map(Number);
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
  return { ...outlined, operands, sources, y: withValues(outlined.y, values) };
}

/** @param {Settings} settings */
function code(settings) {
  const { a, b, op } = settings;
  return program({ a, b }, dtype(settings), [`y = a ${op} b`], outline(settings).traced);
}

export const rule = { kind: "broadcast", settings: SETTINGS, outline, solve, code };
