// A setting that is a tensor: its values as nested lists or, where there are too many, `{shape}`.

import { repr } from "./code.js";
import LIMITS from "./limits.json" with { type: "json" };
import { gettext } from "./messages.js";
import { number, SettingError } from "./settings.js";
import { fitsGrid, fitsInput } from "./shapes.js";
import { counting, hasFraction, hasValues, shapeOf } from "./tensor.js";
import { shapeText } from "./text.js";

/**
 * @typedef {object} TensorLimits
 * @property {number} [leastRank]
 * @property {number} [mostRank]
 * @property {number} [mostValueRank] Of a tensor with more axes, only the shape is kept.
 * @property {(shape: number[]) => any} [fill] Makes up the values for a small shape.
 */

/** @param {string} name */
const raggedError = (name) => new SettingError(gettext("The rows of `{name}` must be of one length.", { name }));

/** @param {string} name @param {any[]} shape @param {TensorLimits} limits */
function checkShape(name, shape, { leastRank = 1, mostRank = LIMITS.rank }) {
  const fields = { name, shape: shapeText(shape.slice(0, 2 * LIMITS.rank).map(repr)) };
  if (shape.length < leastRank || shape.length > mostRank) {
    throw new SettingError(
      gettext("`{name}` must be a tensor, array or list with {least} to {most} axes, not one of shape {shape}.", {
        ...fields,
        least: leastRank,
        most: mostRank,
      }),
    );
  }
  if (shape.includes(0)) throw new SettingError(gettext("`{name}` is empty, so there is nothing to draw.", fields));
  if (!shape.every((n) => n === null || (Number.isInteger(n) && n > 0))) {
    throw new SettingError(gettext("Each length of `{name}` must be a whole number or None, not {shape}.", fields));
  }
  if (shape.some((n) => n > LIMITS.length)) {
    throw new SettingError(
      gettext("`{name}` of shape {shape} is too long: the limit is a million along an axis.", fields),
    );
  }
}

/** @param {string} name @param {any} nested @param {number[]} shape @returns {any} */
function parseValues(name, nested, shape) {
  if (!shape.length && !Array.isArray(nested)) return number(name, nested);
  if (!Array.isArray(nested) || nested.length !== shape[0]) throw raggedError(name);
  return nested.map((row) => parseValues(name, row, shape.slice(1)));
}

/** @param {TensorLimits} limits @returns {import("./settings.js").Parser} */
export const tensor =
  (limits = {}) =>
  (name, value) => {
    const { fill = counting, mostValueRank = LIMITS.grid_rank } = limits;
    /** @type {import("./python.js").Opaque | undefined} */
    const opaque = value?.opaque;
    if (Array.isArray(opaque?.shape) && opaque.shape.length) {
      if (opaque.shape.includes(null)) throw raggedError(name);
      throw new SettingError(gettext("`{name}` must be dense, not a {type}.", { name, type: opaque.type }));
    }
    const shape = shapeOf(value);
    checkShape(name, shape, limits);
    if (!hasValues(value)) return fitsInput(shape) && shape.length <= mostValueRank ? fill(shape) : { shape };
    if (!fitsGrid(shape, LIMITS.kept_values) || shape.length > mostValueRank) return { shape };
    return parseValues(name, value, shape);
  };

/** The setting `floats` names the tensors that were given as floats, whole or not. @type {import("./settings.js").Parser} */
export function floats(name, value = []) {
  if (Array.isArray(value) && value.every((entry) => typeof entry === "string")) return value;
  throw new SettingError(gettext("`{name}` must be a list of names, not {value}.", { name, value: repr(value) }));
}

/**
 * The one dtype that the code gives to all of these tensors.
 * @param {Record<string, any>} tensors By name. @param {string[]} floats
 */
export function dtypeOf(tensors, floats) {
  const isFloat = (/** @type {[string, any]} */ [name, value]) =>
    floats.includes(name) || !hasValues(value) || hasFraction([value]);
  return Object.entries(tensors).some(isFloat) ? "float32" : "int32";
}
