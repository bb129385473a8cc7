// Numbers, shapes and lists as the reader sees them. Python runs this too, where there is no `Intl`.

import { gettext } from "./messages.js";

/** A value short enough for a cell. @param {number} value */
export function short(value) {
  if (Number.isInteger(value)) return String(value);
  return String(Math.abs(value) >= 100 ? Number(value.toFixed(1)) : Number(value.toPrecision(3)));
}

/** A value inside a sum, where a minus sign needs brackets. @param {number} value */
export const operand = (value) => (value < 0 ? `(${short(value)})` : short(value));

/** A whole number with commas between its thousands. @param {number} value */
export const grouped = (value) => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {(number | string)[]} shape */
export const shapeText = (shape) => `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;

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
