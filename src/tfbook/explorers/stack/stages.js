// Takes an image's shape through the layers: what each gives, and where Keras would stop.

import { gettext } from "../kit/messages.js";
import { range, sizeOf } from "../kit/tensor.js";
import { kerasSize, slide, spanOf } from "../kit/window.js";
import { CLASSES, flattens, hasWindow, isConvolution, isJoin, windowOf } from "./layers.js";

/** @typedef {import("./layers.js").Layer} Layer */

/**
 * @typedef {object} Step How positions along one axis pass through a layer.
 * @property {boolean} stamps Each input is spread over `span` outputs, and not the other way round.
 * @property {number} stride
 * @property {number} span
 * @property {number} before Cells of padding; below 0, cells cropped.
 */

/**
 * @typedef {object} Branch One input of a layer.
 * @property {number} source A layer's number, or 0 for the image.
 * @property {number[]} shape As it arrives.
 * @property {number[]} fitted After any padding, cropping or projection.
 * @property {Step[]} steps For the height and the width.
 */

/** @typedef {{layer: Layer, branches: Branch[], shape: number[], parameters: number}} Stage */

/** @type {Step} */
const UNMOVED = { stamps: false, stride: 1, span: 1, before: 0 };

/** @param {number[]} shape */
export const sizeText = (shape) => shape.join("×");

/** @param {number} source @param {number[]} shape @returns {Branch} */
const branchOf = (source, shape, steps = [UNMOVED, UNMOVED], fitted = shape) => ({ source, shape, fitted, steps });

/** @param {Layer} layer @param {number} number @param {number[]} from @returns {Stage | string} */
function windowStage(layer, number, from) {
  const name = CLASSES[layer.op];
  if (layer.stride > 1 && layer.dilation > 1) {
    return gettext("Layer {number}, {name}, has a stride above 1 and a dilation above 1. Keras takes only one.", {
      number,
      name,
    });
  }
  const stamps = layer.op === "conv_transpose";
  const windows = [0, 1].map((axis) => windowOf(layer, from[axis]));
  const sides = windows.map((window) => (stamps ? kerasSize(window, null) : slide(window).out));
  if (Math.min(...sides) < 1) {
    return gettext(
      "Layer {number}, {name}, runs out of pixels: its window spans {span}×{span} and its input is {height}×{width}. Use SAME padding, fewer or smaller strides before it, or a larger image.",
      { number, name, span: spanOf(windows[0]), height: from[0], width: from[1] },
    );
  }
  const steps = windows.map((window, axis) => {
    const { span, before } = slide(stamps ? { ...window, n: sides[axis] } : window);
    return { stamps, stride: layer.stride, span, before };
  });
  const weighted = isConvolution(layer);
  return {
    layer,
    branches: [branchOf(number - 1, from, steps)],
    shape: [...sides, weighted ? layer.filters : from[2]],
    parameters: weighted ? (layer.kernel ** 2 * from[2] + 1) * layer.filters : 0,
  };
}

/** Pads or crops a map to these sides, with any odd cell at the end. @param {Branch} branch @param {number[]} sides */
function resized({ source, shape }, sides) {
  const steps = sides.map((side, axis) => ({ ...UNMOVED, before: Math.trunc((side - shape[axis]) / 2) }));
  return branchOf(source, shape, steps, [...sides, shape[2]]);
}

/** A 1×1 convolution, with the least stride that gives the map of `like`, if one does. @param {Branch} branch @param {number[]} like */
function projected({ source, shape }, like) {
  if (shape.length === 1) return branchOf(source, shape, undefined, like);
  const least = Math.max(...[0, 1].map((axis) => Math.ceil(shape[axis] / like[axis])));
  const sidesAt = (/** @type {number} */ stride) => shape.slice(0, 2).map((n) => Math.ceil(n / stride));
  const stride = sizeText(sidesAt(least)) === sizeText(like.slice(0, 2)) ? least : 1;
  const step = { ...UNMOVED, stride };
  return branchOf(source, shape, [step, step], [...sidesAt(stride), like[2]]);
}

/** @param {Layer} layer @param {Branch} main @param {Branch} skip */
function fittedBranches({ fit }, main, skip) {
  if (fit === "project") return [main, projected(skip, main.shape)];
  if (fit === "none" || main.shape.length === 1) return [main, skip];
  const sides = [0, 1].map((axis) => (fit === "pad" ? Math.max : Math.min)(main.shape[axis], skip.shape[axis]));
  return [resized(main, sides), resized(skip, sides)];
}

/** @param {Layer} layer @param {number} number @param {number[][]} shapes The image's, and each earlier layer's. @returns {Stage | string} */
function joinStage(layer, number, shapes) {
  const [main, skip] = [number - 1, layer.skip].map((source) => branchOf(source, shapes[source]));
  const branches = fittedBranches(layer, main, skip);
  const [a, b] = branches.map(({ fitted }) => fitted);
  const last = a.length - 1;
  const fields = { number, skip: layer.skip, main: sizeText(a), other: sizeText(b) };
  if (layer.op === "concat") {
    if (range(last).every((axis) => a[axis] === b[axis])) {
      return { layer, branches, shape: a.with(last, a[last] + b[last]), parameters: 0 };
    }
    return gettext(
      "Layer {number}, Concatenate, gets {main} from the layer before it and {other} from its skip. Their heights and widths must agree.",
      fields,
    );
  }
  if (a.some((n, axis) => n !== b[axis] && n !== 1 && b[axis] !== 1)) {
    return gettext(
      "Layer {number}, Add, gets {main} from the layer before it and {other} from its skip. Their shapes must agree.",
      fields,
    );
  }
  const parameters = layer.fit === "project" ? (skip.shape[last] + 1) * a[last] : 0;
  return { layer, branches, shape: a.map((n, axis) => Math.max(n, b[axis])), parameters };
}

/** Whether an addition stretches a length of 1. @param {Stage} stage */
export const broadcasts = ({ layer, branches }) =>
  layer.op === "add" && sizeText(branches[0].fitted) !== sizeText(branches[1].fitted);

/** @param {Layer} layer @param {number} number @param {number[][]} shapes @returns {Stage | string} The stage, or why there is none. */
export function stageOf(layer, number, shapes) {
  const { op } = layer;
  const from = shapes[number - 1];
  if (from.length === 1 && (hasWindow(layer) || op === "upsample" || op === "global_pool")) {
    return gettext("Layer {number}, {name}, needs a height and a width, and an earlier layer has taken them away.", {
      number,
      name: CLASSES[op],
    });
  }
  if (hasWindow(layer)) return windowStage(layer, number, from);
  if (isJoin(layer)) return joinStage(layer, number, shapes);
  const channels = from[from.length - 1];
  const unchanged = { layer, branches: [branchOf(number - 1, from)], shape: from, parameters: 0 };
  if (op === "upsample") {
    const { size } = layer;
    const step = { stamps: true, stride: size, span: size, before: 0 };
    const branches = [branchOf(number - 1, from, [step, step])];
    return { ...unchanged, branches, shape: [from[0] * size, from[1] * size, channels] };
  }
  if (flattens(layer)) return { ...unchanged, shape: [op === "flatten" ? sizeOf(from) : channels] };
  if (op === "dense")
    return { ...unchanged, shape: from.with(-1, layer.units), parameters: (channels + 1) * layer.units };
  return { ...unchanged, parameters: op === "batch_norm" ? 4 * channels : 0 };
}

/** @param {{input_shape: number[], layers: Layer[]}} settings */
export function stagesOf({ input_shape, layers }) {
  const shapes = [input_shape];
  /** @type {Stage[]} */
  const stages = [];
  for (const [i, layer] of layers.entries()) {
    const stage = stageOf(layer, i + 1, shapes);
    if (typeof stage === "string") return { stages, shapes, error: stage };
    stages.push(stage);
    shapes.push(stage.shape);
  }
  return { stages, shapes, error: undefined };
}
