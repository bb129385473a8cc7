// Draws a stack of layers: the feature maps to scale, and what one cell of each sees of the image.

import { button, captionedStepper, choice, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { number } from "../kit/settings.js";
import { replaced, sum } from "../kit/tensor.js";
import { grouped, sentences, shapeText } from "../kit/text.js";
import { kerasWorking, slideWorking, working } from "../kit/working.js";
import { featureMap } from "./feature_map.js";
import { CLASSES, hasWeights, parseLayer, reach, rule, windowOf } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("./rule.js").Layer} Layer */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */
/** @typedef {ReturnType<typeof rule.solve>["stages"][number]} Stage */

const ADDITIONS = [
  { label: gettext("Add convolution"), layer: parseLayer({ op: "conv" }) },
  { label: gettext("Add pooling"), layer: parseLayer({ op: "max_pool" }) },
  { label: gettext("Add transposed"), layer: parseLayer({ op: "conv_transpose", kernel: 2, stride: 2 }) },
];
const CAPTIONS = {
  filters: gettext("filters"),
  kernel: gettext("kernel"),
  stride: gettext("stride"),
  dilation: gettext("dilation"),
};

/** @param {number} number Counted from 1. */
const layerName = (number) => gettext("layer {number}", { number });

/** The layer that the picture is about: the one pointed at, or the last that has pixels. @param {Scene} scene */
const chosen = ({ pointer, outcome: { stages } }) => Math.min(pointer?.cell ?? Infinity, stages.length - 1);

/** @param {Stage} stage */
function facts({ shape, parameters, field, exact }) {
  const size = field.join("×");
  const count = grouped(parameters);
  return [
    h("b", { "data-role": "shape" }, `→ ${shapeText(shape)}`),
    h(
      "span",
      { "data-role": "parameters" },
      ngettext("{count} parameter", "{count} parameters", parameters, { count }),
    ),
    h(
      "span",
      { "data-role": "field" },
      exact ? gettext("receptive field {size}", { size }) : gettext("receptive field up to {size}", { size }),
    ),
  ];
}

/** @param {Scene} scene @param {Layer} layer @param {number} i */
function layerRow(scene, layer, i) {
  const { settings, outcome, change, pointAt } = scene;
  const { layers } = settings;
  const number = i + 1;
  const label = (/** @type {string} */ caption) => gettext("layer {number} {label}", { number, label: caption });
  const edit = (/** @type {Partial<Layer>} */ changes) =>
    change({ layers: replaced(layers, i, { ...layer, ...changes }) });
  const size = (/** @type {keyof typeof CAPTIONS} */ key, /** @type {number} */ most) =>
    captionedStepper(label(CAPTIONS[key]), layer[key], [1, most], (value) => edit({ [key]: value }), CAPTIONS[key]);
  const stage = outcome.stages[i];
  const point = () => chosen(scene) !== i && stage && pointAt("layers")(i);
  const refused = i === outcome.stages.length;
  let state = "";
  if (refused) state = "is-refused";
  else if (chosen(scene) === i) state = "is-chosen";
  return h(
    "li",
    { class: `tfb-layer ${state}`, onpointermove: point, onpointerdown: point, onkeyup: point },
    row(
      choice(label(gettext("kind")), layer.op, CLASSES, (op) => edit({ op, dilation: 1 }), layerName(number)),
      hasWeights(layer) && size("filters", LIMITS.channels),
      size("kernel", LIMITS.layer_kernel),
      size("stride", LIMITS.layer_kernel),
      layer.op === "conv" && size("dilation", LIMITS.layer_dilation),
      choice(
        label(gettext("padding")),
        layer.padding,
        ["VALID", "SAME"],
        (padding) => edit({ padding }),
        gettext("padding"),
      ),
      button("✕", () => change({ layers: layers.filter((_, j) => j !== i) }), {
        class: "tfb-remove",
        "aria-label": gettext("remove layer {number}", { number }),
        title: gettext("Remove layer {number}", { number }),
        disabled: layers.length === 1,
      }),
    ),
    h(
      "div",
      { class: "tfb-facts" },
      stage ? facts(stage) : h("b", {}, refused ? gettext("Keras stops here") : gettext("not reached")),
    ),
  );
}

/** @param {Scene} scene */
function controls(scene) {
  const { settings, change } = scene;
  const { input_shape, layers } = settings;
  const sizes = [gettext("image height"), gettext("image width"), gettext("image channels")].map((label, axis) =>
    captionedStepper(label, input_shape[axis], [1, axis < 2 ? LIMITS.image_side : LIMITS.channels], (value) =>
      change({ input_shape: replaced(input_shape, axis, value) }),
    ),
  );
  const additions = ADDITIONS.map(({ label, layer }) =>
    button(label, () => change({ layers: [...layers, layer] }), { disabled: layers.length >= LIMITS.layers }),
  );
  return [
    row(sizes),
    h(
      "ol",
      { class: "tfb-layers" },
      layers.map((layer, i) => layerRow(scene, layer, i)),
    ),
    row(additions),
  ];
}

const LARGEST_MAP_PX = 116;

/** @param {Stage} stage @param {number} number */
function explain({ layer, from, parameters, field, exact }, number) {
  const fields = { number, size: field.join("×") };
  const patch = exact
    ? gettext("One cell of layer {number} sees a patch of {size} pixels of the image.", fields)
    : gettext("One cell of layer {number} sees a patch of up to {size} pixels of the image.", fields);
  if (!hasWeights(layer)) return sentences(patch, gettext("Pooling has no parameters."));
  const product = `(${layer.kernel}×${layer.kernel}×${from[2]} + 1) × ${layer.filters}`;
  const count = grouped(parameters);
  return sentences(
    patch,
    ngettext("It has {product} = {count} parameter.", "It has {product} = {count} parameters.", parameters, {
      product,
      count,
    }),
  );
}

/** @param {Scene} scene */
function picture(scene) {
  const { settings, outcome, pointAt } = scene;
  const { stages } = outcome;
  const at = chosen(scene);
  const stage = stages[at];
  if (!stage) return null;
  const shapes = [settings.input_shape, ...stages.map(({ shape }) => shape)];
  const scale = LARGEST_MAP_PX / Math.max(...shapes.flatMap((shape) => shape.slice(0, 2)));
  const middle = [0, 1].map((axis) => Math.floor(stage.shape[axis] / 2));
  /** What the middle cell of the chosen layer reads of map i, where 0 is the image. @param {number} i */
  const patchOn = (i) => {
    const patch = stage.steps.map((steps, axis) => reach(steps.slice(i), middle[axis]));
    return i <= at + 1 && patch.every(([first, last]) => first <= last) ? patch : undefined;
  };
  const maps = shapes.map((shape, i) =>
    featureMap(
      i ? layerName(i) : gettext("image"),
      shape,
      scale,
      patchOn(i),
      i ? () => at !== i - 1 && pointAt("layers")(i - 1) : undefined,
    ),
  );
  const { layer, from } = stage;
  const total = sum(stages.map(({ parameters }) => parameters));
  const windows = [0, 1].map((axis) => windowOf(layer, from[axis]));
  return [
    h("div", { class: "tfb-feature-maps" }, maps),
    readout(explain(stage, at + 1)),
    working(
      (from[0] === from[1] ? [windows[0]] : windows).map((window) =>
        layer.op === "conv_transpose" ? kerasWorking(window, null) : slideWorking(window),
      ),
    ),
    outcome.y &&
      h(
        "p",
        { "data-role": "total" },
        ngettext("In all, {count} parameter.", "In all, {count} parameters.", total, { count: grouped(total) }),
      ),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture);
