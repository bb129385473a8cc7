// A stack of Keras image layers: each one's shape, parameters and receptive field.

import { repr } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { number, oneOf, SettingError, whole } from "../kit/settings.js";
import { range, sizeOf, sum } from "../kit/tensor.js";
import { grouped, shapeText } from "../kit/text.js";
import { kerasSize, slide, spanOf } from "../kit/window.js";

/** @typedef {{op: string, filters: number, kernel: number, stride: number, padding: string, dilation: number}} Layer */
/** @typedef {{input_shape: number[], layers: Layer[]}} Settings */

/** @type {Record<string, string>} */
export const CLASSES = {
  conv: "Conv2D",
  max_pool: "MaxPooling2D",
  avg_pool: "AveragePooling2D",
  conv_transpose: "Conv2DTranspose",
};

/** @param {{op: string}} layer */
export const hasWeights = ({ op }) => op.startsWith("conv");

/** @param {Layer} layer */
const transposed = ({ op }) => op === "conv_transpose";

/** @param {Layer} layer @param {number} n @returns {import("../kit/window.js").Window} */
export const windowOf = (layer, n) => ({ ...layer, n, dilation: layer.op === "conv" ? layer.dilation : 1 });

/** How many times over the transposed layers enlarge an axis. @param {Layer[]} layers */
const upsampling = (layers) => sizeOf(layers.filter(transposed).map(({ stride }) => stride));

/** @param {Settings} settings */
function parametersOf({ input_shape, layers }) {
  let channels = input_shape[2];
  return layers.map((layer) => {
    if (!hasWeights(layer)) return 0;
    const parameters = (layer.kernel ** 2 * channels + 1) * layer.filters;
    channels = layer.filters;
    return parameters;
  });
}

/** @type {import("../kit/settings.js").Parser} */
function parseImageShape(name, value) {
  if (!Array.isArray(value) || value.length !== 3) {
    throw new SettingError(
      gettext("`{name}` must be (height, width, channels), not {value}.", { name, value: repr(value) }),
    );
  }
  const side = whole(1, LIMITS.image_side);
  return [side(name, value[0]), side(name, value[1]), whole(1, LIMITS.channels)("channels", value[2])];
}

const LAYER_KEYS = ["op", "filters", "kernel", "stride", "padding", "dilation"];

/** Fills in what is left out. @param {any} value @returns {Layer} */
export function parseLayer(value) {
  const isDict = value !== null && typeof value === "object" && !Array.isArray(value);
  if (!isDict || !Object.keys(value).every((key) => LAYER_KEYS.includes(key))) {
    const fields = { keys: repr(LAYER_KEYS), value: repr(value) };
    throw new SettingError(gettext("A layer is a dict with some of the keys {keys}, not {value}.", fields));
  }
  /** @type {(key: string, usual: unknown, parse: import("../kit/settings.js").Parser) => any} */
  const entry = (key, usual, parse) => parse(key, key in value ? value[key] : usual);
  const op = entry("op", "conv", oneOf(Object.keys(CLASSES)));
  const pooling = !hasWeights({ op });
  const kernel = entry("kernel", pooling ? 2 : 3, whole(1, LIMITS.layer_kernel));
  return {
    op,
    filters: entry("filters", 8, whole(1, LIMITS.channels)),
    kernel,
    stride: entry("stride", pooling ? kernel : 1, whole(1, LIMITS.layer_kernel)),
    padding: entry("padding", "VALID", oneOf(["VALID", "SAME"])),
    dilation: entry("dilation", 1, whole(1, op === "conv" ? LIMITS.layer_dilation : 1)),
  };
}

/** @type {import("../kit/settings.js").Parser} */
function parseLayers(name, value) {
  if (Array.isArray(value) && value.length >= 1 && value.length <= LIMITS.layers) return value.map(parseLayer);
  throw new SettingError(gettext("`{name}` must be a list of 1 to {limit} layers.", { name, limit: LIMITS.layers }));
}

const SETTINGS = { input_shape: parseImageShape, layers: parseLayers };

/** @param {Settings} settings */
function check(settings) {
  if (upsampling(settings.layers) > LIMITS.upsampling) {
    const limit = LIMITS.upsampling;
    throw new SettingError(gettext("The limit on the product of the transposed strides is {limit}.", { limit }));
  }
  // The code builds the model, and Keras allocates every weight.
  const parameters = sum(parametersOf(settings));
  if (parameters > LIMITS.parameters) {
    throw new SettingError(
      ngettext(
        "The stack has {count} parameter: the limit is {limit}.",
        "The stack has {count} parameters: the limit is {limit}.",
        parameters,
        { count: grouped(parameters), limit: grouped(LIMITS.parameters) },
      ),
    );
  }
}

/** @typedef {{layer: Layer, stride: number, span: number, before: number}} Step One layer along one axis. */

/**
 * The first and last input position that output position `at` can depend on, padding included.
 * @param {Step[]} steps @param {number} at
 */
export function reach(steps, at) {
  let [first, last] = [at, at];
  for (let i = steps.length - 1; i >= 0; i--) {
    const { layer, stride, span, before } = steps[i];
    if (transposed(layer)) {
      first = Math.ceil((first + before - span + 1) / stride);
      last = Math.floor((last + before) / stride);
      // Between two stamps, nothing from the input arrives.
      if (first > last) return [0, -1];
    } else {
      first = first * stride - before;
      last = last * stride - before + span - 1;
    }
  }
  return [first, last];
}

/** After a transposed layer the field differs from cell to cell, and repeats; this is the widest. @param {Step[]} steps */
function fieldOf(steps) {
  const period = range(upsampling(steps.map(({ layer }) => layer)));
  return Math.max(...period.map((at) => reach(steps, at)).map(([first, last]) => last - first + 1));
}

/** @param {Layer} layer @param {number} number @param {number[]} shape */
function refusal(layer, number, shape) {
  const name = CLASSES[layer.op];
  if (layer.stride > 1 && layer.dilation > 1) {
    return gettext("Layer {number}, {name}, has a stride above 1 and a dilation above 1. Keras takes only one.", {
      number,
      name,
    });
  }
  if (transposed(layer) || slide(windowOf(layer, Math.min(shape[0], shape[1]))).out >= 1) return undefined;
  const span = spanOf(windowOf(layer, 0));
  return gettext(
    "Layer {number}, {name}, runs out of pixels: its window spans {span}×{span} and its input is {height}×{width}. Use SAME padding, fewer or smaller strides before it, or a larger image.",
    { number, name, span, height: shape[0], width: shape[1] },
  );
}

/** @param {Settings} settings */
function solve(settings) {
  const parameters = parametersOf(settings);
  /** @type {Step[][]} */
  let steps = [[], []];
  let shape = settings.input_shape;
  const stages = [];
  for (const [i, layer] of settings.layers.entries()) {
    const error = refusal(layer, i + 1, shape);
    if (error) return { stages, error, y: undefined };
    const from = shape;
    const windows = [0, 1].map((axis) => windowOf(layer, from[axis]));
    const sides = windows.map((window) => (transposed(layer) ? kerasSize(window, null) : slide(window).out));
    steps = steps.map((earlier, axis) => {
      const { span, before } = slide(transposed(layer) ? { ...windows[axis], n: sides[axis] } : windows[axis]);
      return [...earlier, { layer, stride: layer.stride, span, before }];
    });
    shape = [...sides, hasWeights(layer) ? layer.filters : from[2]];
    const exact = !settings.layers.slice(0, i + 1).some(transposed);
    stages.push({ layer, from, shape, parameters: parameters[i], steps, field: steps.map(fieldOf), exact });
  }
  const y = { shape: [stages.length, 3], values: stages.flatMap((stage) => stage.shape) };
  return { stages, error: undefined, y, spoken: gettext("The last layer gives {shape}.", { shape: shape.join("×") }) };
}

/** @param {Layer} layer */
function layerCode(layer) {
  const { op, filters, kernel, stride, padding, dilation } = layer;
  const sizes = hasWeights(layer) ? `${filters}, ${kernel}` : kernel;
  const last = dilation > 1 ? `, dilation_rate=${dilation}` : "";
  return `    layers.${CLASSES[op]}(${sizes}, strides=${stride}, padding="${padding.toLowerCase()}"${last}),`;
}

/** @param {Settings} settings */
const code = ({ input_shape, layers }) =>
  [
    "layers = tf.keras.layers",
    "model = tf.keras.Sequential([",
    `    layers.Input(${shapeText(input_shape)}),`,
    ...layers.map(layerCode),
    "])",
    "y = tf.constant([layer.output.shape[1:] for layer in model.layers])  # the shapes",
  ].join("\n");

export const rule = { kind: "stack", settings: SETTINGS, check, solve, code };
