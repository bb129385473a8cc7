// Draws a stack of layers: the feature maps to scale, and what one cell of each sees of the image.

import { button, captionedStepper, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { replaced, sum } from "../kit/tensor.js";
import { lengthsField } from "../kit/tensor_controls.js";
import { grouped, sentences } from "../kit/text.js";
import { kerasWorking, slideWorking, working } from "../kit/working.js";
import { featureMap } from "./feature_map.js";
import { reach } from "./fields.js";
import { chosen, layerList, layerName, likelySkip } from "./layer_list.js";
import { hasWindow, isConvolution, isPooling, parseLayer, windowOf } from "./layers.js";
import { PRESETS } from "./presets.js";
import { rule } from "./rule.js";
import { skipPicture } from "./skips.js";
import { sizeText } from "./stages.js";

/** @typedef {import("../kit/explorer.js").Scene<import("./rule.js").Settings, ReturnType<typeof rule.solve>>} Scene */
/** @typedef {import("./stages.js").Stage} Stage */

const PRESET_NAMES = { lenet: "LeNet", residual: gettext("Residual block"), unet: "U-Net" };
/** A preset brings its own image, unless the reader has set one that is none of these. */
const USUAL_IMAGES = [[28, 28, 1], ...Object.values(PRESETS).map(({ input_shape }) => input_shape)].map(sizeText);
const ADDITIONS = [
  { label: gettext("Add convolution"), layer: { op: "conv" } },
  { label: gettext("Add pooling"), layer: { op: "max_pool" } },
  { label: gettext("Add transposed"), layer: { op: "conv_transpose", kernel: 2, stride: 2 } },
  { label: gettext("Add upsampling"), layer: { op: "upsample" } },
  { label: gettext("Add skip"), layer: { op: "concat" } },
  { label: gettext("Add batch norm"), layer: { op: "batch_norm" } },
  { label: gettext("Add global pooling"), layer: { op: "global_pool" } },
  { label: gettext("Add dense"), layer: { op: "dense" } },
];
const LARGEST_MAP_PX = 116;

/** @param {Scene} scene */
function imageControls({ settings: { input_shape }, change }) {
  const sizes = [gettext("image height"), gettext("image width"), gettext("image channels")].map((label, axis) =>
    captionedStepper(label, input_shape[axis], [1, axis < 2 ? LIMITS.image_side : LIMITS.channels], (value) =>
      change({ input_shape: replaced(input_shape, axis, value) }),
    ),
  );
  const setShape = (/** @type {number[]} */ shape) =>
    change({ input_shape: shape.length === 2 ? [...shape, input_shape[2]] : shape });
  const isUsual = USUAL_IMAGES.includes(sizeText(input_shape));
  const presets = Object.entries(PRESET_NAMES).map(([name, label]) =>
    button(label, () => change(/** @type {any} */ ({ ...PRESETS[name], ...(isUsual ? {} : { input_shape }) }))),
  );
  return [
    row(h("span", { class: "tfb-axis-name" }, gettext("Start from")), presets),
    row(sizes, lengthsField(gettext("shape of the image"), input_shape, setShape)),
  ];
}

/** @param {Scene} scene */
function controls(scene) {
  const { settings, outcome, change } = scene;
  const { layers } = settings;
  const additions = ADDITIONS.map(({ label, layer }) => {
    const skip = layer.op === "concat" ? { skip: likelySkip(outcome.shapes, layers.length + 1) } : {};
    const add = () => change({ layers: [...layers, parseLayer({ ...layer, ...skip })] });
    return button(label, add, { disabled: layers.length >= LIMITS.layers });
  });
  return [imageControls(scene), skipPicture(scene), layerList(scene), row(additions)];
}

/** What a layer without a window does. @param {Stage} stage */
function effect({ layer, branches }) {
  const [from, other] = branches.map(({ fitted }) => fitted);
  const fields = { size: layer.size, from: sizeText(from), sides: sizeText(from.slice(0, -1)) };
  switch (layer.op) {
    case "upsample":
      return gettext("Each cell is repeated {size}×{size} times.", fields);
    case "concat":
      return gettext("The channels of the two maps are joined: {sum}.", { sum: `${from.at(-1)} + ${other.at(-1)}` });
    case "add":
      return gettext("The two maps are added cell by cell, so the channels do not grow.");
    case "batch_norm":
      return gettext("Each channel has a scale and a shift to learn, and keeps a mean and a variance.");
    case "global_pool":
      return gettext("Each channel becomes the mean of its {sides} cells, whatever the image's size.", fields);
    case "flatten":
      return gettext("The {from} cells are laid in one row, whose length depends on the image's size.", fields);
    case "dense":
      return from.length > 1 && gettext("On a map, Dense mixes the channels of each cell by itself.");
    default:
      return isPooling(layer) && gettext("Pooling has no parameters.");
  }
}

/** @param {Stage} stage */
function parameterSum({ layer, branches, shape, parameters }) {
  if (!parameters) return undefined;
  const [taken, given] = [branches[branches.length - 1].shape.at(-1), shape.at(-1)];
  const weights = isConvolution(layer) ? `${layer.kernel}×${layer.kernel}×${taken}` : taken;
  const product = layer.op === "batch_norm" ? `4 × ${taken}` : `(${weights} + 1) × ${layer.filters ?? given}`;
  return ngettext("It has {product} = {count} parameter.", "It has {product} = {count} parameters.", parameters, {
    product,
    count: grouped(parameters),
  });
}

/** @param {Scene} scene @param {number} at */
function explain({ outcome: { stages, fields } }, at) {
  const field = fields[at];
  const seen = { number: at + 1, size: sizeText(field?.sides ?? []) };
  const patch = field?.exact
    ? gettext("One cell of layer {number} sees a patch of {size} pixels of the image.", seen)
    : gettext("One cell of layer {number} sees a patch of up to {size} pixels of the image.", seen);
  return sentences(field ? patch : gettext("Layer {number}.", seen), effect(stages[at]), parameterSum(stages[at]));
}

/** @param {Scene} scene @param {number} at */
function maps({ outcome: { stages, shapes, fields }, pointAt }, at) {
  const scale = LARGEST_MAP_PX / Math.max(...shapes.flatMap((shape) => shape.slice(0, -1)));
  const middle = (/** @type {number} */ axis) => Math.floor(stages[at].shape[axis] / 2);
  const [rows, columns] = [0, 1].map((axis) => (fields[at] ? reach(stages.slice(0, at + 1), axis, middle(axis)) : []));
  return shapes.map((shape, i) => {
    const patch = rows[i] && columns[i] && [rows[i], columns[i]];
    const point = () => at !== i - 1 && pointAt("layers")(i - 1);
    return featureMap(layerName(i), shape, scale, patch, i ? point : undefined);
  });
}

/** @param {Stage} stage */
function sizeWorking({ layer, branches: [{ shape }] }) {
  if (!hasWindow(layer)) return undefined;
  const windows = [...new Set(shape.slice(0, 2))].map((n) => windowOf(layer, n));
  return working(
    windows.map((window) => (layer.op === "conv_transpose" ? kerasWorking(window, null) : slideWorking(window))),
  );
}

/** @param {Scene} scene */
function picture(scene) {
  const { stages, y } = scene.outcome;
  const at = chosen(scene);
  if (!stages[at]) return null;
  const total = sum(stages.map(({ parameters }) => parameters));
  return [
    h("div", { class: "tfb-feature-maps" }, maps(scene, at)),
    readout(explain(scene, at)),
    sizeWorking(stages[at]),
    y &&
      h(
        "p",
        { "data-role": "total" },
        ngettext("In all, {count} parameter.", "In all, {count} parameters.", total, { count: grouped(total) }),
      ),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture);
