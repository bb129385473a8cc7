// Says how a prediction differs from the answer.

import { axesCount, count } from "./text.js";
import { readDtype, readOutcome, readShapes, readValues, unwrapped } from "./typed.js";

/** Where brackets open and close around the values, which is the shape. @param {string} typed */
const bracketing = (typed) =>
  unwrapped(typed)
    .replace(/ ?\/ ?/g, "")
    .replace(/[^\s,;()[\]]+/g, "v")
    .replaceAll("(", "[")
    .replaceAll(")", "]")
    .replace(/[^v[\]]/g, "");

/** A fraction may be rounded to two decimal places. @param {string} typed @param {string} answer */
function sameValue(typed, answer) {
  const [above, below = 1, extra] = typed.split("/").map((part) => Number(part || NaN));
  const [given, wanted] = [extra === undefined ? above / below : NaN, Number(answer)];
  if (!Number.isFinite(given) || !Number.isFinite(wanted)) return typed === answer;
  return Math.abs(given - wanted) <= (Number.isInteger(wanted) ? 0 : Math.min(0.0051, Math.abs(wanted) / 20));
}

/** @param {string[]} given @param {string[]} wanted */
function shapeFlaw(given, wanted) {
  if (given.length !== wanted.length)
    return `You gave ${axesCount(given.length)}, and \`y\` has ${given.length > wanted.length ? "fewer" : "more"}.`;
  const wrong = wanted.flatMap((size, axis) => (size === given[axis] ? [] : [axis]));
  if (!wrong.length) return undefined;
  if (given.toSorted().join() === wanted.toSorted().join()) return "Those are the right lengths, in the wrong order.";
  return `The rank is right. Look again at axis ${wrong.join(" and axis ")}.`;
}

/** @param {string} typed @param {string} answer @param {boolean} anyBrackets */
function valueFlaw(typed, answer, anyBrackets) {
  // Where one number is wanted, a comma may be a decimal point, or may mark the thousands.
  const comma = /^-?\d+\.\d+$/.test(answer) ? "." : /^-?\d{4,}$/.test(answer) ? "" : ",";
  const [given, wanted] = [readValues(typed.replace(/^ *(-?\d+),(\d+) *$/, `$1${comma}$2`)), readValues(answer)];
  if (given.length !== wanted.length) {
    return `You gave ${count(given.length, "value")}, and \`y\` has ${given.length > wanted.length ? "fewer" : "more"}.`;
  }
  const at = wanted.findIndex((value, i) => !sameValue(given[i], value));
  if (at >= 0)
    return wanted.length === 1
      ? "That is not what TensorFlow gives."
      : `The count is right. Look again at value number ${at + 1}.`;
  // One flat list may stand for any shape; nested brackets claim a shape.
  const nested = !anyBrackets && /\[.*\[/.test(bracketing(typed));
  return nested && bracketing(typed) !== bracketing(answer)
    ? "The values are right, but your brackets give another shape."
    : undefined;
}

/** What a reader types, or the button sends, to predict an error. */
export const ERROR = "error";

/** @type {Record<string, string>} */
const FORMS = {
  shape: "a shape, such as (2, 3) or 2x3",
  value: "the values, such as [1, 2, 3]",
  dtype: "a dtype, such as int32",
};

/**
 * @param {string} asks "shape", "value" or "dtype".
 * @param {string} typed
 * @param {string} answer As text, or ERROR.
 * @param {boolean} [anyBrackets] Whether the same values in another shape will do.
 * @returns {{right: boolean, unreadable?: boolean, why?: string}}
 */
export function compare(asks, typed, answer, anyBrackets = false) {
  const outcome = readOutcome(typed);
  const [shapes, dtype] = [readShapes(typed), readDtype(typed)];
  const readable = asks === "shape" ? shapes.length : asks === "dtype" ? dtype : readValues(typed).length;
  const unreadable = { right: false, unreadable: true, why: `Type ${FORMS[asks]}.` };
  if (outcome === "unclear" || !(outcome || readable)) return unreadable;
  if (answer === ERROR) return { right: outcome === "fails", why: "Check that TensorFlow accepts this at all." };
  if (outcome === "fails") return { right: false, why: "This runs without an error." };
  if (!readable) return unreadable;
  if (asks === "dtype") return { right: dtype === readDtype(answer), why: "That is not what TensorFlow gives." };
  const flaws =
    asks === "shape"
      ? shapes.map((sizes) => shapeFlaw(sizes, readShapes(answer)[0] ?? []))
      : [valueFlaw(typed, answer, anyBrackets)];
  return { right: !flaws.every(Boolean), why: flaws[0] };
}
