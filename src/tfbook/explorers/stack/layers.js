// The kinds of layer in a stack, and the settings of each.

import { repr } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext } from "../kit/messages.js";
import { oneOf, SettingError, whole } from "../kit/settings.js";

/**
 * @typedef {object} Layer It has only the keys that its `op` takes.
 * @property {string} op
 * @property {number} filters
 * @property {number} kernel
 * @property {number} stride
 * @property {string} padding
 * @property {number} dilation
 * @property {string} [activation]
 * @property {number} units
 * @property {number} size How many times over it enlarges.
 * @property {number} skip The layer whose output joins the previous one's. 0 is the image.
 * @property {string} fit What makes the two line up.
 */

/** @type {Record<string, string>} */
export const CLASSES = {
  conv: "Conv2D",
  max_pool: "MaxPooling2D",
  avg_pool: "AveragePooling2D",
  conv_transpose: "Conv2DTranspose",
  upsample: "UpSampling2D",
  concat: "Concatenate",
  add: "Add",
  batch_norm: "BatchNormalization",
  relu: "ReLU",
  global_pool: "GlobalAveragePooling2D",
  flatten: "Flatten",
  dense: "Dense",
};
export const ACTIVATIONS = ["none", "relu", "tanh", "sigmoid", "softmax"];

/** @typedef {{op: string}} Kind */

export const isConvolution = (/** @type {Kind} */ { op }) => op === "conv" || op === "conv_transpose";
export const isPooling = (/** @type {Kind} */ { op }) => op === "max_pool" || op === "avg_pool";
export const hasWindow = (/** @type {Kind} */ layer) => isConvolution(layer) || isPooling(layer);
export const isJoin = (/** @type {Kind} */ { op }) => op === "concat" || op === "add";
export const flattens = (/** @type {Kind} */ { op }) => op === "global_pool" || op === "flatten";
export const takesActivation = (/** @type {Kind} */ layer) => isConvolution(layer) || layer.op === "dense";
export const fitsOf = (/** @type {Kind} */ { op }) => ["none", "pad", "crop", ...(op === "add" ? ["project"] : [])];

/** How many times over a layer enlarges an axis. @param {Layer} layer */
export const enlargement = (layer) => (layer.op === "conv_transpose" ? layer.stride : (layer.size ?? 1));

/** @param {Layer} layer @param {number} n @returns {import("../kit/window.js").Window} */
export const windowOf = (layer, n) => ({ ...layer, n, dilation: layer.op === "conv" ? layer.dilation : 1 });

/** The usual value and the parser of each key. @param {string} op @param {unknown} kernel @returns {Record<string, [unknown, import("../kit/settings.js").Parser]>} */
function keysOf(op, kernel) {
  if (op === "upsample") return { size: [2, whole(1, LIMITS.layer_kernel)] };
  if (op === "dense") return { units: [10, whole(1, LIMITS.channels)] };
  if (isJoin({ op })) return { skip: [0, whole(0, LIMITS.layers)], fit: ["none", oneOf(fitsOf({ op }))] };
  if (!hasWindow({ op })) return {};
  const pooling = isPooling({ op });
  return {
    filters: [8, whole(1, LIMITS.channels)],
    kernel: [pooling ? 2 : 3, whole(1, LIMITS.layer_kernel)],
    stride: [pooling ? (kernel ?? 2) : 1, whole(1, LIMITS.layer_kernel)],
    padding: ["VALID", oneOf(["VALID", "SAME"])],
    dilation: [1, whole(1, op === "conv" ? LIMITS.layer_dilation : 1)],
  };
}

/** Fills in what is left out. @param {any} value @returns {Layer} */
export function parseLayer(value) {
  const isDict = value !== null && typeof value === "object" && !Array.isArray(value);
  const op = oneOf(Object.keys(CLASSES))("op", isDict && "op" in value ? value.op : "conv");
  const keys = keysOf(op, value?.kernel);
  const names = ["op", ...Object.keys(keys), ...(takesActivation({ op }) ? ["activation"] : [])];
  if (!isDict || !Object.keys(value).every((key) => names.includes(key))) {
    const fields = { op, keys: repr(names), value: repr(value) };
    throw new SettingError(gettext('A "{op}" layer is a dict with some of the keys {keys}, not {value}.', fields));
  }
  const entries = Object.entries(keys).map(([key, [usual, parse]]) => [
    key,
    parse(key, key in value ? value[key] : usual),
  ]);
  const activation = oneOf(ACTIVATIONS)("activation", value.activation ?? "none");
  return { op, ...Object.fromEntries(entries), ...(activation === "none" ? {} : { activation }) };
}
