// Draws a stack of layers: the feature maps to scale, and what one cell of each sees of the image.

import { button, captionedStepper, choice, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { working } from "../kit/kernel_controls.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { explorer, readout } from "../kit/mount.js";
import { replaced, sum } from "../kit/tensor.js";
import { count, shapeText } from "../kit/text.js";
import { kerasWorking, slideWorking } from "../kit/window.js";
import { CLASSES, hasWeights, reach, rule, windowOf } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("./rule.js").Layer} Layer */
/** @typedef {import("../kit/mount.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */
/** @typedef {ReturnType<typeof rule.solve>["stages"][number]} Stage */

const PLAIN = { filters: 8, kernel: 3, stride: 1, padding: "VALID", dilation: 1 };

/** @type {Record<string, Layer>} */
const ADDITIONS = {
  convolution: { ...PLAIN, op: "conv" },
  pooling: { ...PLAIN, op: "max_pool", kernel: 2, stride: 2 },
  transposed: { ...PLAIN, op: "conv_transpose", kernel: 2, stride: 2 },
};

/** @param {Stage} stage */
const fieldText = ({ field, exact }) => `${exact ? "" : "up to "}${field[0]}×${field[1]}`;

/** The layer that the picture is about: the one pointed at, or the last that has pixels. @param {Scene} scene */
const chosen = ({ pointer, outcome: { stages } }) => Math.min(pointer?.cell ?? Infinity, stages.length - 1);

/** @param {Scene} scene @param {Layer} layer @param {number} i */
function layerRow(scene, layer, i) {
  const { settings, outcome, change, pointAt } = scene;
  const { layers } = settings;
  const name = `layer ${i + 1}`;
  const edit = (/** @type {Partial<Layer>} */ changes) =>
    change({ layers: replaced(layers, i, { ...layer, ...changes }) });
  const number = (/** @type {"filters" | "kernel" | "stride" | "dilation"} */ key, /** @type {number} */ most) =>
    captionedStepper(`${name} ${key}`, layer[key], [1, most], (value) => edit({ [key]: value }), key);
  const stage = outcome.stages[i];
  const point = () => chosen(scene) !== i && stage && pointAt("layers")(i);
  const state = stage ? (chosen(scene) === i ? "is-chosen" : "") : i === outcome.stages.length ? "is-refused" : "";
  return h(
    "li",
    { class: `tfb-layer ${state}`, onpointermove: point, onpointerdown: point, onkeyup: point },
    row(
      choice(`${name} kind`, layer.op, CLASSES, (op) => edit({ op, dilation: 1 }), name),
      hasWeights(layer) && number("filters", LIMITS.channels),
      number("kernel", LIMITS.layer_kernel),
      number("stride", LIMITS.layer_kernel),
      layer.op === "conv" && number("dilation", LIMITS.layer_dilation),
      choice(`${name} padding`, layer.padding, ["VALID", "SAME"], (padding) => edit({ padding }), "padding"),
      button("✕", () => change({ layers: layers.filter((_, j) => j !== i) }), {
        class: "tfb-remove",
        "aria-label": `remove ${name}`,
        title: `Remove ${name}`,
        disabled: layers.length === 1,
      }),
    ),
    h(
      "div",
      { class: "tfb-facts" },
      stage
        ? [
            h("b", { "data-role": "shape" }, `→ ${shapeText(stage.shape)}`),
            h("span", { "data-role": "parameters" }, count(stage.parameters, "parameter")),
            h("span", { "data-role": "field" }, `receptive field ${fieldText(stage)}`),
          ]
        : h("b", {}, i === outcome.stages.length ? "Keras stops here" : "not reached"),
    ),
  );
}

/** @param {Scene} scene */
function controls(scene) {
  const { settings, change } = scene;
  const { input_shape, layers } = settings;
  const sizes = ["height", "width", "channels"].map((name, axis) =>
    captionedStepper(`image ${name}`, input_shape[axis], [1, axis < 2 ? LIMITS.image_side : LIMITS.channels], (value) =>
      change({ input_shape: replaced(input_shape, axis, value) }),
    ),
  );
  const additions = Object.entries(ADDITIONS).map(([name, layer]) =>
    button(`Add ${name}`, () => change({ layers: [...layers, layer] }), { disabled: layers.length >= LIMITS.layers }),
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

/**
 * One feature map to scale, with a sheet behind it for each doubling of the channels.
 * @param {string} caption @param {number[]} shape @param {number} scale
 * @param {number[][] | undefined} patch The first and last row, and column, to light.
 * @param {(() => void) | undefined} point
 */
function featureMap(caption, [height, width, channels], scale, patch, point) {
  const [tall, wide] = [height, width].map((n) => Math.max(n * scale, 3));
  const sheets = Math.ceil(Math.log2(channels));
  const depth = sheets * 2.5;
  const behind = Array.from({ length: sheets + 1 }, (_, i) =>
    h("rect", {
      class: point ? "tfb-map" : "tfb-image",
      x: 1 + depth - i * 2.5,
      y: 1 + i * 2.5,
      width: wide,
      height: tall,
    }),
  );
  const [rows, columns] = (patch ?? []).map(([first, last], axis) => {
    const [start, end] = [Math.max(first, 0), Math.min(last + 1, [height, width][axis])];
    return [start * scale, Math.max((end - start) * scale, 2)];
  });
  return h(
    "div",
    { class: "tfb-feature-map", onpointermove: point, onpointerdown: point },
    h(
      "svg",
      { width: wide + depth + 2, height: tall + depth + 2, "aria-hidden": "true" },
      behind,
      rows &&
        h("rect", {
          class: "tfb-patch",
          x: 1 + columns[0],
          y: 1 + depth + rows[0],
          width: columns[1],
          height: rows[1],
        }),
    ),
    h("b", {}, caption),
    h("span", {}, [height, width, channels].join("×")),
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
      i ? `layer ${i}` : "image",
      shape,
      scale,
      patchOn(i),
      i ? () => at !== i - 1 && pointAt("layers")(i - 1) : undefined,
    ),
  );
  const { layer, from } = stage;
  const weights = hasWeights(layer)
    ? `It has (${layer.kernel}×${layer.kernel}×${from[2]} + 1) × ${layer.filters} = ${count(stage.parameters, "parameter")}.`
    : "Pooling has no parameters.";
  const windows = [0, 1].map((axis) => windowOf(layer, from[axis]));
  return [
    h("div", { class: "tfb-feature-maps" }, maps),
    readout(`One cell of layer ${at + 1} sees a patch of ${fieldText(stage)} pixels of the image. ${weights}`),
    working(
      (from[0] === from[1] ? [windows[0]] : windows).map((window) =>
        layer.op === "conv_transpose" ? kerasWorking(window, null) : slideWorking(window),
      ),
    ),
    outcome.y &&
      h(
        "p",
        { "data-role": "total" },
        `In all, ${count(sum(stages.map(({ parameters }) => parameters)), "parameter")}.`,
      ),
  ];
}

export const render = explorer(rule, controls, picture);
