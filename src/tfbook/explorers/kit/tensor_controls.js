// The fields for a tensor's shape and values.

import { literal } from "./code.js";
import { textField } from "./controls.js";
import { gettext } from "./messages.js";
import { hasValues, shapeOf } from "./tensor.js";
import { shapeText } from "./text.js";
import { readShape, readTensor } from "./typed_tensor.js";

/** @typedef {import("./explorer.js").Scene<any, any>} Scene */

/**
 * @typedef {object} Options
 * @property {any} [value] To show, where the setting itself is None.
 * @property {boolean} [scalar] Whether one bare number is a scalar, and not a list of one.
 * @property {import("./own_values.js").Fill} [fill] As the setting's parser has it.
 * @property {(value: any) => object} [others] What else must change, to go with a new value.
 */

/** Lengths, typed as `(2, 3)`, `[2,3]`, `2x3` or `2 3`. @param {string} label @param {any[]} lengths @param {(lengths: any[]) => void} report */
export const lengthsField = (label, lengths, report) =>
  textField(label, shapeText(lengths), (text) => report(readShape(text)), { look: "tfb-shape", bracketed: true });

/** @param {Scene} scene @param {string} name @param {Options} options */
export function shapeField({ settings, change, reshaped }, name, { value = settings[name], fill, others } = {}) {
  return lengthsField(gettext("shape of {name}", { name }), shapeOf(value), (shape) => {
    const next = reshaped(name, value, shape, fill);
    change({ [name]: next, ...others?.(next) });
  });
}

/** @param {Scene} scene @param {string} name @param {Options} options */
export function valuesField({ settings, change }, name, { value = settings[name], scalar, others } = {}) {
  /** @param {string} text */
  function apply(text) {
    const read = readTensor(text);
    const next = typeof read.value === "number" && !scalar ? [read.value] : read.value;
    const floats = (settings.floats ?? []).filter((/** @type {string} */ other) => other !== name);
    change({ [name]: next, floats: read.float ? [...floats, name] : floats, ...others?.(next) });
  }
  const options = { bracketed: true, placeholder: gettext("only a shape; paste values here") };
  return textField(gettext("values of {name}", { name }), hasValues(value) ? literal(value) : "", apply, options);
}

/** @param {Scene} scene @param {string} name @param {Options} [options] */
export const tensorFields = (scene, name, options) => [
  shapeField(scene, name, options),
  valuesField(scene, name, options),
];
