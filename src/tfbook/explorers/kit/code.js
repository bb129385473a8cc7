// Values as Python source.

import { shapeOf } from "./tensor.js";

const LONGEST_REPR = 80;

/** A number, string or nested list. @param {any} value @returns {string} */
export const literal = (value) => (Array.isArray(value) ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value));

/** @param {boolean | undefined} value */
export const boolean = (value) => (value ? "True" : "False");

/**
 * The line that makes a tensor, with a row to a line.
 * @param {string} name @param {any[]} nested @param {boolean} float
 */
export function constant(name, nested, float) {
  const opening = `${name} = tf.constant(`;
  /** @type {(part: any[], indent: number) => string} */
  const rows = (part, indent) => {
    if (shapeOf(part).length <= 1) return literal(part);
    const separator = `,\n${" ".repeat(indent + 1)}`;
    return `[${part.map((row) => rows(row, indent + 1)).join(separator)}]`;
  };
  return `${opening}${rows(nested, opening.length)}${float ? ", tf.float32" : ""})`;
}

/** @param {any} value @returns {string} */
function fullRepr(value) {
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return boolean(value);
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "number") return String(value);
  if (Array.isArray(value)) return `[${value.map(fullRepr).join(", ")}]`;
  if (value.opaque) return String(value.opaque.text);
  const items = Object.entries(value).map(([key, item]) => `'${key}': ${fullRepr(item)}`);
  return `{${items.join(", ")}}`;
}

/** Any value, cut short enough to quote in a message. @param {any} value */
export function repr(value) {
  const text = fullRepr(value);
  return text.length > LONGEST_REPR ? `${text.slice(0, LONGEST_REPR)}…` : text;
}
