// The controls that the explorers of convolution and of its transpose share.

import { captionedStepper, choice } from "./controls.js";
import LIMITS from "./limits.json" with { type: "json" };
import { gettext } from "./messages.js";
import { kernelShape, laidOut, layoutOf, slidingRank } from "./sliding.js";
import { perAxis, range, shapeOf } from "./tensor.js";
import { shapeField, valuesField } from "./tensor_controls.js";

/** @typedef {import("./explorer.js").Scene<any, any>} Scene */
/** @typedef {import("./axis_controls.js").Column} Column */

const FORMS = { 1: gettext("1-D"), 2: gettext("2-D"), batch: gettext("batch and channels") };
const PER_AXIS = ["stride", "dilation", "window", "padding", "output_size", "output_padding"];

/** Equal values become one number, which a linked slider can hold. @param {number[]} values */
export const collapsed = (values) => (values.every((value) => value === values[0]) ? values[0] : values);

/** Cuts a list down to `rank` entries, or repeats its last. @template T @param {T[]} list @param {number} rank */
const fitted = (list, rank) => range(rank).map((axis) => list[Math.min(axis, list.length - 1)]);

/** The settings that have an entry for each sliding axis, for another number of those. @param {any} settings @param {number} rank */
function perAxisSettings(settings, rank) {
  const lists = PER_AXIS.filter((name) => Array.isArray(settings[name]));
  return Object.fromEntries(lists.map((name) => [name, fitted(settings[name], rank)]));
}

/** What must change along with x: the kernel's rank and input channels. @param {Scene} scene @param {any} x @param {boolean} transposed */
function suited({ settings, reshaped }, x, transposed) {
  const [before, own] = [settings.x, x].map(shapeOf);
  if (own.length === before.length && (own.length <= 2 || own.at(-1) === before.at(-1))) return {};
  const { plain, sizes, pair } = layoutOf(settings);
  const rank = own.length === before.length ? sizes.length : slidingRank(own.length);
  const shape = kernelShape(own, fitted(sizes, rank), transposed, plain ? undefined : pair[transposed ? 0 : 1]);
  return { ...perAxisSettings(settings, rank), kernel: reshaped("kernel", settings.kernel, shape) };
}

/** Chooses among shapes to start from, which are keyed as FORMS is. @param {Scene} scene @param {Record<string, any[]>} shapes @param {boolean} transposed */
export function formChoice(scene, shapes, transposed) {
  const { settings, change, reshaped } = scene;
  const rank = shapeOf(settings.x).length;
  return choice(gettext("axes"), rank > 2 ? "batch" : rank, FORMS, (form) => {
    const x = reshaped("x", settings.x, shapes[form]);
    change({ x, ...suited(scene, x, transposed), ...(transposed ? { output_size: null } : {}) });
  });
}

/** The fields for x and, if the op has one, for the kernel. @param {Scene} scene @param {boolean} transposed */
export function operandFields(scene, transposed, hasKernel = true) {
  const { settings, change } = scene;
  const { plain, sizes, pair } = layoutOf(settings);
  const options = { others: (/** @type {any} */ x) => suited(scene, x, transposed) };
  const x = [shapeField(scene, "x", options), plain && valuesField(scene, "x", options)];
  if (!hasKernel) return x;
  if (plain) return [...x, valuesField(scene, "kernel")];
  const setFilters = (/** @type {number} */ filters) =>
    change({ kernel: { shape: [...sizes, ...pair.with(transposed ? 0 : 1, filters)] } });
  return [
    ...x,
    shapeField(scene, "kernel", { others: (kernel) => perAxisSettings(settings, shapeOf(kernel).length - 2) }),
    captionedStepper(gettext("filters"), pair[transposed ? 0 : 1], [1, LIMITS.length], setFilters),
  ];
}

/**
 * The column of a setting that is one number, or one for each axis.
 * @param {Scene} scene @param {string} name @param {string} label @param {[number, number]} bounds
 * @returns {Column}
 */
export const axisColumn = ({ settings, change }, name, label, bounds) => ({
  label,
  values: perAxis(settings[name], layoutOf(settings).lengths.length),
  bounds,
  report: (values) => change({ [name]: collapsed(values) }),
});

/** The columns for the input's length, the kernel's, the stride and the dilation. @param {Scene} scene @returns {Column[]} */
export function kernelColumns(scene) {
  const { settings, change, reshaped } = scene;
  const layout = layoutOf(settings);
  const { plain, lengths, channels, sizes, pair } = layout;
  return [
    {
      label: gettext("input"),
      values: lengths,
      bounds: [1, LIMITS.length],
      report: (next) => change({ x: reshaped("x", settings.x, laidOut(layout, next, channels)) }),
    },
    {
      label: gettext("kernel"),
      values: sizes,
      bounds: [1, LIMITS.length],
      report: (next) => change({ kernel: reshaped("kernel", settings.kernel, plain ? next : [...next, ...pair]) }),
    },
    axisColumn(scene, "stride", gettext("stride"), [1, LIMITS.stride]),
    axisColumn(scene, "dilation", gettext("dilation"), [1, LIMITS.dilation]),
  ];
}
