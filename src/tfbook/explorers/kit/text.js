// Numbers, shapes and lists as the reader sees them. Python runs this too, where there is no `Intl`.

import { gettext } from "./messages.js";

/** A value short enough for a cell. @param {number} value */
export function short(value) {
  if (Number.isInteger(value)) return String(value);
  return String(Math.abs(value) >= 100 ? Number(value.toFixed(1)) : Number(value.toPrecision(3)));
}

/** Whether `text` is not quite the value. float64's own last digits do not count. @param {number} value @param {string} text */
export const isRounded = (value, text) => Math.abs(Number(text) - value) > 1e-9 * Math.max(Math.abs(value), 1e-3);

/** A value in a sentence, where there is room for the digits that float32 has. @param {number} value */
export const precise = (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));

/** A value inside a sum, where a minus sign needs brackets. @param {number} value */
export const operand = (value) => (value < 0 ? `(${precise(value)})` : precise(value));

/** The end of a sum: "= 4", or "≈ 0.333333" if a number in it is rounded. @param {number} value @param {number[]} operands */
export function equals(value, operands = []) {
  const rounded = [value, ...operands].some((each) => isRounded(each, precise(each)));
  return `${rounded ? "≈" : "="} ${precise(value)}`;
}

/** Long lists of terms lose their middle. @param {string[]} terms */
export const abridged = (terms) => (terms.length > 12 ? [...terms.slice(0, 3), "…", ...terms.slice(-1)] : terms);

/** A whole number with commas between its thousands. @param {number | bigint} value */
export const grouped = (value) => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number | bigint | string | null} length */
export const lengthText = (length) => String(length ?? "None");

/** @param {(number | bigint | string | null)[]} shape */
export const shapeText = (shape) => `(${shape.map(lengthText).join(", ")}${shape.length === 1 ? "," : ""})`;

/** @param {string} name @param {number[]} index */
export function cellName(name, index) {
  const cell = index.length ? `${name}[${index.join(", ")}]` : name;
  return `\`${cell}\``;
}

/** @param {number} axis */
export const axisName = (axis) => gettext("axis {axis}", { axis });

/** A line of working that is about one axis. @param {number} axis @param {string} working */
export const onAxis = (axis, working) => gettext("axis {axis}: {working}", { axis, working });

/** "a, b and c". @param {string[]} items */
export function listed(items) {
  if (items.length < 2) return items.join("");
  return gettext("{items} and {last}", { items: items.slice(0, -1).join(", "), last: items[items.length - 1] });
}

/** Whole sentences, one after another, without those that are absent. @param {...(string | false | undefined)} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");
