// tf.matmul and tf.einsum: which axes pair up, which are summed over, and which broadcast.

import { program } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext } from "../kit/messages.js";
import { flag, optional, SettingError } from "../kit/settings.js";
import { broadcastLength, cellCount, outlineOf, withValues } from "../kit/shapes.js";
import { fromNested, indices, ravel, shapeOf, sizeOf, sum, valuesOf } from "../kit/tensor.js";
import { dtypeOf, floats, tensor } from "../kit/tensor_setting.js";
import { einsumLabels, isBroadcast, matmulLabels, NAMES, parseEquation, termsOf } from "./labels.js";

/** @typedef {{a: any, b: any, equation: string | null, transpose_a: boolean, transpose_b: boolean, floats: string[]}} Settings */
/** @typedef {import("../kit/shapes.js").Shape} Shape */
/** @typedef {import("./labels.js").Labels} Labels */

/**
 * @typedef {object} Pairing All the axes that have one label.
 * @property {string} label
 * @property {{operand: number, axis: number, length: number | null}[]} uses
 * @property {number | null | undefined} length Undefined where they clash.
 * @property {boolean} kept Or else it is summed over.
 */

const SETTINGS = {
  a: tensor({ leastRank: 0 }),
  b: tensor({ leastRank: 0 }),
  equation: optional(parseEquation),
  transpose_a: flag,
  transpose_b: flag,
  floats,
};

/** By name. @param {Settings} settings @returns {Record<string, any>} */
export const operands = ({ a, b, equation }) => (equation && termsOf(equation).length === 1 ? { a } : { a, b });

/** @param {Settings} settings */
function labelsOf(settings) {
  const { equation, transpose_a, transpose_b } = settings;
  const ranks = Object.values(operands(settings)).map((each) => shapeOf(each).length);
  return equation ? einsumLabels(equation, ranks) : matmulLabels(ranks, [transpose_a, transpose_b]);
}

/** @param {Settings} settings */
function check(settings) {
  const labels = labelsOf(settings);
  if (typeof labels === "string" || labels.output.length <= LIMITS.rank) return;
  const fields = { rank: labels.output.length, limit: LIMITS.rank };
  throw new SettingError(gettext("The result would have rank {rank}: the limit is {limit}.", fields));
}

/** @param {string} label @param {Shape} lengths */
function commonLength(label, lengths) {
  if (isBroadcast(label)) return broadcastLength(lengths[0], lengths.length > 1 ? lengths[1] : 1);
  const [length = null, other] = new Set(lengths.filter((n) => n !== null));
  return other === undefined ? length : undefined;
}

/** Those that are kept come first, in the result's order. @param {Labels} labels @param {Shape[]} shapes @returns {Pairing[]} */
function pairingsOf({ inputs, output }, shapes) {
  const axes = inputs.flatMap((own, operand) =>
    own.map((label, axis) => ({ label, operand, axis, length: shapes[operand][axis] })),
  );
  return [...new Set([...output, ...inputs.flat()])].map((label) => {
    const uses = axes.filter((each) => each.label === label);
    const length = commonLength(
      label,
      uses.map((use) => use.length),
    );
    return { label, uses, length, kept: output.includes(label) };
  });
}

/** @param {Pairing} pairing */
function clashRefusal({ label, uses }) {
  const sized = uses.filter(({ length }) => length !== null);
  const [first, second = first] = [sized[0], sized.find(({ length }) => length !== sized[0].length)];
  const fields = {
    axis: first.axis,
    name: NAMES[first.operand],
    length: Number(first.length),
    otherAxis: second.axis,
    other: NAMES[second.operand],
    otherLength: Number(second.length),
  };
  return isBroadcast(label)
    ? gettext(
        "Axis {axis} of `{name}` has length {length}, and axis {otherAxis} of `{other}` has {otherLength}. Only a length of 1 can stretch.",
        fields,
      )
    : gettext(
        "Axis {axis} of `{name}` pairs with axis {otherAxis} of `{other}`, but their lengths are {length} and {otherLength}.",
        fields,
      );
}

/** @param {Settings} settings */
function dtype(settings) {
  const totals = Object.values(operands(settings)).map((each) => sum(valuesOf(each).map(Math.abs)));
  return sizeOf(totals) >= 2 ** 31 ? "float32" : dtypeOf(operands(settings), settings.floats); // int32 could wrap round
}

/** @param {Settings} settings */
export function outline(settings) {
  const tensors = Object.values(operands(settings));
  /** @type {Shape[]} */
  const shapes = tensors.map(shapeOf);
  const labels = labelsOf(settings);
  if (typeof labels === "string")
    return { ...outlineOf({ tensors, error: labels }), shapes, labels: undefined, pairings: [] };
  const pairings = pairingsOf(labels, shapes);
  const clash = pairings.findLast(({ length }) => length === undefined);
  if (clash) return { ...outlineOf({ tensors, error: clashRefusal(clash) }), shapes, labels, pairings };
  const lengths = pairings.map(({ length }) => length ?? null);
  const heavy = cellCount(lengths) > LIMITS.run_products;
  const shape = lengths.slice(0, labels.output.length);
  return { ...outlineOf({ tensors, shape, dtype: dtype(settings), heavy }), shapes, labels, pairings };
}

/** @param {Settings} settings */
function solve(settings) {
  const outlined = outline(settings);
  const { labels, pairings } = outlined;
  const tensors = Object.values(operands(settings)).map(fromNested);
  if (!labels || !outlined.y) return { ...outlined, tensors, terms: [], y: undefined };
  const order = pairings.map(({ label }) => label);
  const lengths = pairings.map(({ length }) => Number(length));
  const places = labels.inputs.map((own) => own.map((label) => order.indexOf(label)));
  /** @type {(at: number[]) => number[]} The cell of each operand, for a position along every label. */
  const factorsAt = (at) =>
    tensors.map(({ shape }, n) =>
      ravel(
        places[n].map((place, axis) => at[place] % shape[axis]),
        shape,
      ),
    );
  /** Positions along the result's labels alone, or along the summed ones alone. @param {boolean} kept */
  const along = (kept) => indices(lengths.map((length, i) => (i < labels.output.length === kept ? length : 1)));
  const steps = along(false).map(factorsAt);
  /** For each cell of the result, the cells that each term of its sum multiplies. */
  const terms = along(true)
    .map(factorsAt)
    .map((first) => steps.map((step) => first.map((cell, n) => cell + step[n])));
  const values = terms.map((own) => sum(own.map((cells) => sizeOf(cells.map((cell, n) => tensors[n].values[cell])))));
  return { ...outlined, tensors, terms, y: withValues(outlined.y, values) };
}

/** @param {Settings} settings */
function code(settings) {
  const { equation, transpose_a, transpose_b } = settings;
  const options = [transpose_a && "transpose_a=True", transpose_b && "transpose_b=True"].filter(Boolean);
  const names = Object.keys(operands(settings));
  const call = equation
    ? `einsum(${[`"${equation}"`, ...names].join(", ")})`
    : `matmul(${[...names, ...options].join(", ")})`;
  return program(operands(settings), dtype(settings), [`y = tf.${call}`], outline(settings).traced);
}

export const rule = { kind: "matmul", settings: SETTINGS, check, outline, solve, code };
