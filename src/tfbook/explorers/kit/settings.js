// Parsers of settings. Each puts a value into its standard form, or refuses one that makes no sense or
// is too large to draw. They guard what is typed into a control, arrives in a link or comes from Python.

import { repr } from "./code.js";
import LIMITS from "./limits.json" with { type: "json" };
import { gettext, ngettext } from "./messages.js";
import { shapeOf, sizeOf } from "./tensor.js";
import { shapeText } from "./text.js";

/** @typedef {(name: string, value: any) => any} Parser Throws SettingError. */

export class SettingError extends Error {}

/** @param {Parser} parse @returns {Parser} */
export const optional = (parse) => (name, value) => (value === null ? null : parse(name, value));

/** @type {Parser} */
export function flag(name, value) {
  if (typeof value === "boolean") return value;
  throw new SettingError(gettext("`{name}` must be True or False, not {value}.", { name, value: repr(value) }));
}

/** @param {number} least @param {number} most @returns {Parser} */
export const whole = (least, most) => (name, value) => {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const fields = { name, least, most, value: repr(value) };
  throw new SettingError(gettext("`{name}` must be a whole number from {least} to {most}, not {value}.", fields));
};

/**
 * One number stays one number, so that a slider can be linked to it.
 * @param {number} least @param {number} most @returns {Parser}
 */
export const wholePerAxis = (least, most) => (name, value) => {
  const parse = whole(least, most);
  return Array.isArray(value) ? value.map((entry) => parse(name, entry)) : parse(name, value);
};

/** Any case will do, since `tf.nn` writes "SAME" and Keras writes "same". @param {string[]} options @returns {Parser} */
export const oneOf = (options) => (name, value) => {
  const found = options.find((option) => typeof value === "string" && option.toLowerCase() === value.toLowerCase());
  if (found) return found;
  const fields = { name, options: options.join(", "), value: repr(value) };
  throw new SettingError(gettext("`{name}` must be one of {options}, not {value}.", fields));
};

/** True and False count as 1 and 0, so that a mask can be drawn. @type {Parser} */
export function number(name, value) {
  if (typeof value === "boolean") return Number(value);
  if (typeof value === "number" && Math.abs(value) <= LIMITS.value) return value;
  const fields = { name, most: LIMITS.value, value: repr(value) };
  throw new SettingError(gettext("`{name}` takes numbers from -{most} to {most}, not {value}.", fields));
}

/** @param {number} least @param {number} most @returns {Parser} */
export const between = (least, most) => (name, value) => {
  if (typeof value === "boolean") return between(least, most)(name, Number(value));
  if (typeof value === "number" && value >= least && value <= most) return value;
  const fields = { name, least, most, value: repr(value) };
  throw new SettingError(gettext("`{name}` must be a number from {least} to {most}, not {value}.", fields));
};

/** @type {Parser} */
export function paddingPairs(name, value) {
  if (Array.isArray(value) && value.every((pair) => Array.isArray(pair) && pair.length === 2)) {
    const parse = wholePerAxis(0, LIMITS.pad);
    return value.map((pair) => parse(name, pair));
  }
  const fields = { name, value: repr(value) };
  throw new SettingError(gettext("`{name}` needs a [before, after] pair for each axis, not {value}.", fields));
}

/** @typedef {{leastRank?: number, mostRank: number, mostLength?: number}} TensorLimits */

/** @param {string} name */
const raggedError = (name) => new SettingError(gettext("The rows of `{name}` must be of one length.", { name }));

/** @param {string} name @param {any[]} shape A ragged axis has the length null. @param {TensorLimits} limits */
function checkShape(name, shape, { leastRank = 1, mostRank, mostLength = LIMITS.axis }) {
  const fields = { name, shape: shapeText(shape.map(repr)) };
  if (shape.length < leastRank || shape.length > mostRank) {
    const problem = gettext(
      "`{name}` must be a tensor, array or list with {least} to {most} axes, not one of shape {shape}.",
      { ...fields, least: leastRank, most: mostRank },
    );
    const advice = gettext("Leave out any batch and channel axes.");
    throw new SettingError(shape.length ? `${problem} ${advice}` : problem);
  }
  if (shape.includes(null)) throw raggedError(name);
  if (shape.includes(0)) throw new SettingError(gettext("`{name}` is empty, so there is nothing to draw.", fields));
  if (Math.max(...shape) > mostLength || sizeOf(shape) > LIMITS.input_cells) {
    throw new SettingError(
      gettext(
        "`{name}` of shape {shape} is too large to draw: the limit is {length} cells along an axis and {cells} in all. Pass a slice of it.",
        { ...fields, length: mostLength, cells: LIMITS.input_cells },
      ),
    );
  }
}

/** Nested lists of numbers. @param {TensorLimits} limits @returns {Parser} */
export const tensor = (limits) => (name, value) => {
  /** @type {import("./python.js").Opaque | undefined} */
  const opaque = value?.opaque;
  const shape = Array.isArray(opaque?.shape) ? opaque.shape : shapeOf(value);
  checkShape(name, shape, limits);
  if (opaque && shape.length) {
    throw new SettingError(gettext("`{name}` must be dense, not a {type}.", { name, type: opaque.type }));
  }
  /** @type {(part: any, axis: number) => any} */
  const parse = (part, axis) => {
    if (axis === shape.length && !Array.isArray(part)) return number(name, part);
    if (!Array.isArray(part) || part.length !== shape[axis]) throw raggedError(name);
    return part.map((row) => parse(row, axis + 1));
  };
  return parse(value, 0);
};

/** Refuses a list that does not have an entry for each axis of `x`. @param {string} name @param {any} value @param {number} rank */
export function checkRank(name, value, rank) {
  if (!Array.isArray(value) || value.length === rank) return;
  const fields = { name, length: value.length, rank };
  throw new SettingError(gettext("`{name}` is for rank {length}, but `x` has rank {rank}.", fields));
}

/** @param {number[]} shape */
export function checkResultSize(shape) {
  if (sizeOf(shape) <= LIMITS.grid_cells) return;
  throw new SettingError(
    ngettext(
      "The result would have {count} cell, too many to draw: the limit is {limit}.",
      "The result would have {count} cells, too many to draw: the limit is {limit}.",
      sizeOf(shape),
      { limit: LIMITS.grid_cells },
    ),
  );
}
