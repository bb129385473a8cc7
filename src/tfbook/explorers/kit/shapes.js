// Shapes of any size. A length is null where it is not known yet, as a batch's is.

import LIMITS from "./limits.json" with { type: "json" };
import { gettext } from "./messages.js";
import { hasValues, shapeOf } from "./tensor.js";
import { grouped } from "./text.js";

/** @typedef {(number | null)[]} Shape */
/** @typedef {(number | bigint | null)[]} ExactShape A reshape can make an axis too long for a number. */

const MOST_TENSOR_CELLS = 2n ** 63n - 1n;
/** @type {Record<string, bigint>} */
const BYTES = { float32: 4n, int32: 4n, int64: 8n };
const UNITS = ["KB", "MB", "GB", "TB", "PB", "EB"];

/** The product of the lengths that are known. @param {ExactShape} shape */
export const cellCount = (shape) => shape.map((n) => BigInt(n ?? 1)).reduce((a, b) => a * b, 1n);

/** Whether a grid of this shape can be read. @param {ExactShape} shape @param {number} most */
export const fitsGrid = (shape, most = LIMITS.grid_cells) =>
  !shape.includes(null) && shape.length <= LIMITS.grid_rank && cellCount(shape) <= most;

/** Whether an input of this shape is drawn cell by cell. @param {Shape} shape */
export const fitsInput = (shape) => fitsGrid(shape, LIMITS.input_cells) && shape.every((n) => Number(n) <= LIMITS.axis);

/** @param {number} bytes */
function bytesText(bytes) {
  if (bytes < 1000) return gettext("{count} bytes", { count: bytes });
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(Math.floor(Math.log10(rounded) / 3), UNITS.length);
  return `${Number((rounded / 1000 ** power).toPrecision(3))} ${UNITS[power - 1]}`;
}

/** A sentence on the memory that a tensor takes. @param {string} name @param {ExactShape} shape @param {string} dtype */
export function memoryOf(name, shape, dtype) {
  const cells = cellCount(shape);
  const fields = { name, dtype, cells: grouped(cells), each: String(BYTES[dtype]) };
  const memory = bytesText(Number(cells * BYTES[dtype]));
  return shape.includes(null)
    ? gettext("As {dtype}, `{name}` takes {cells} × {each} bytes = {memory}, times whatever None turns out to be.", {
        ...fields,
        memory,
      })
    : gettext("As {dtype}, `{name}` takes {cells} × {each} bytes = {memory}.", { ...fields, memory });
}

/**
 * @typedef {object} Call What a rule has worked out from the shapes alone.
 * @property {any[]} tensors The settings that the code takes as tensors.
 * @property {ExactShape} [shape] Of `y`.
 * @property {string} [dtype] Of `y`.
 * @property {ExactShape[]} [grids] All else that the code makes, or that the picture of cells would draw.
 * @property {string} [error]
 * @property {boolean} [late] TensorFlow finds the error only when the op runs.
 * @property {string} [caveat]
 * @property {boolean} [heavy] The code would take too long to run, however little memory it needs.
 */

/**
 * Decides how a call is shown. It is `small` if its cells can be drawn, and `traced` if its code is not to run.
 * @param {Call} call
 */
export function outlineOf({ tensors, shape, dtype = "float32", grids = [], error, late, caveat, heavy }) {
  const inputs = tensors.map(shapeOf);
  const made = shape ? [shape, ...grids] : grids;
  const small = tensors.every(hasValues) && inputs.every(fitsInput) && made.every((each) => fitsGrid(each));
  const large = (/** @type {ExactShape} */ each) => each.includes(null) || cellCount(each) > LIMITS.run_cells;
  const traced = !small && (Boolean(heavy) || [...inputs, ...made].some(large));
  const overflows = (/** @type {ExactShape} */ each) => cellCount(each) > MOST_TENSOR_CELLS;
  let refusal = { error, late };
  if (inputs.some(overflows) || (!error && shape && overflows(shape))) {
    const counted = gettext("TensorFlow counts a tensor's cells in 64 bits, so none can have more than 2⁶³ − 1.");
    refusal = { error: counted, late: true };
  }
  const unnoticed = gettext(
    "TensorFlow may notice this only when the op runs. The code below only works out shapes, so it may raise nothing.",
  );
  return {
    small,
    traced,
    error: refusal.error,
    caveat: traced && refusal.error && refusal.late ? unnoticed : caveat,
    y: shape && !refusal.error ? { shape, dtype } : undefined,
  };
}

/** The result of a `small` outline, with its cells. @param {ReturnType<typeof outlineOf>["y"]} y @param {number[]} values */
export const withValues = (y, values) => y && { ...y, shape: y.shape.map(Number), values };

/**
 * The length that two axes broadcast to, or undefined if they clash. None is taken to suit the other.
 * @param {number | null} a @param {number | null} b
 */
export function broadcastLength(a, b) {
  if (a === 1 || a === b) return b;
  if (b === 1 || b === null) return a;
  return a === null ? b : undefined;
}
