// The controls of each layer of a stack, and the inserting, moving and removing of layers.

import { button, captionedStepper, choice, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { movers } from "../kit/list_controls.js";
import { gettext, ngettext } from "../kit/messages.js";
import { range, replaced } from "../kit/tensor.js";
import { grouped, shapeText } from "../kit/text.js";
import {
  ACTIVATIONS,
  CLASSES,
  fitsOf,
  hasWindow,
  isConvolution,
  isJoin,
  parseLayer,
  takesActivation,
} from "./layers.js";
import { sizeText } from "./stages.js";

/** @typedef {import("./layers.js").Layer} Layer */
/** @typedef {import("./drawing.js").Scene} Scene */

const CAPTIONS = {
  filters: gettext("filters"),
  kernel: gettext("kernel"),
  stride: gettext("stride"),
  dilation: gettext("dilation"),
  units: gettext("units"),
  size: gettext("factor"),
  skip: gettext("skip from layer"),
  padding: gettext("padding"),
  activation: gettext("activation"),
  fit: gettext("line up by"),
};
/** @type {Record<string, string>} */
const FITS = {
  none: gettext("nothing"),
  pad: gettext("padding"),
  crop: gettext("cropping"),
  project: gettext("projecting"),
};

/** @param {number} number Counted from 1. */
export const layerName = (number) => (number ? gettext("layer {number}", { number }) : gettext("image"));

/** The place of the layer that the picture is about: the one pointed at, or the last that is reached. @param {Scene} scene */
export const chosen = ({ pointer, outcome: { stages } }) => Math.min(pointer?.cell ?? Infinity, stages.length - 1);

/**
 * The layers in a new order, each skip still from the layer that it came from. One from a layer that is
 * gone comes from what that layer took.
 * @param {Layer[]} layers @param {(number | Layer)[]} order Old numbers, and new layers.
 */
function rearranged(layers, order) {
  /** @type {(number: number) => number} */
  const renumbered = (number) => (number ? order.indexOf(number) + 1 || renumbered(number - 1) : 0);
  return order.map((entry) => {
    const layer = typeof entry === "number" ? layers[entry - 1] : entry;
    return isJoin(layer) ? { ...layer, skip: renumbered(layer.skip) } : layer;
  });
}

/** The nearest earlier layer whose map is as large as the one that layer `number` takes. @param {number[][]} shapes @param {number} number */
export function likelySkip(shapes, number) {
  const sides = (/** @type {number} */ n) => sizeText(shapes[n]?.slice(0, -1) ?? []);
  return range(number - 1).findLast((n) => sides(n) === sides(number - 1)) ?? number - 1;
}

/** Another kind of layer, with the settings that the two share. @param {Scene} scene @param {number} i @param {string} op */
function ofKind({ settings, outcome }, i, op) {
  const old = settings.layers[i];
  const fresh = parseLayer({ op });
  if (isJoin(fresh)) return { ...fresh, skip: old.skip ?? likelySkip(outcome.shapes, i + 1) };
  if (!hasWindow(old) || !hasWindow(fresh)) return fresh;
  const { filters, kernel, stride, padding, activation } = old;
  return { ...fresh, filters, kernel, stride, padding, ...(takesActivation(fresh) ? { activation } : {}) };
}

/** @param {Scene} scene @param {number} i */
function facts({ outcome: { stages, fields } }, i) {
  if (i >= stages.length) return h("b", {}, i === stages.length ? gettext("Keras stops here") : gettext("not reached"));
  const { shape, parameters } = stages[i];
  const field = fields[i];
  const size = sizeText(field?.sides ?? []);
  const count = grouped(parameters);
  return [
    h("b", { "data-role": "shape" }, `→ ${shapeText(shape)}`),
    h(
      "span",
      { "data-role": "parameters" },
      ngettext("{count} parameter", "{count} parameters", parameters, { count }),
    ),
    field &&
      h(
        "span",
        { "data-role": "field" },
        field.exact ? gettext("receptive field {size}", { size }) : gettext("receptive field up to {size}", { size }),
      ),
  ];
}

/** @param {Scene} scene @param {number} i */
function layerSettings(scene, i) {
  const { layers } = scene.settings;
  const layer = layers[i];
  const label = (/** @type {string} */ caption) => gettext("layer {number} {label}", { number: i + 1, label: caption });
  const put = (/** @type {Layer} */ next) => scene.change({ layers: replaced(layers, i, next) });
  /** @type {(key: keyof typeof CAPTIONS, most: number, least?: number) => import("../kit/dom.js").Tree} */
  const size = (key, most, least = 1) =>
    captionedStepper(
      label(CAPTIONS[key]),
      Number(layer[key]),
      [least, most],
      (n) => put({ ...layer, [key]: n }),
      CAPTIONS[key],
    );
  /** @type {(key: keyof typeof CAPTIONS, options: string[] | Record<string, string>) => import("../kit/dom.js").Tree} */
  const pick = (key, options) =>
    choice(
      label(CAPTIONS[key]),
      layer[key] ?? "none",
      options,
      (value) => put({ ...layer, [key]: value }),
      CAPTIONS[key],
    );
  return row(
    choice(label(gettext("kind")), layer.op, CLASSES, (op) => put(ofKind(scene, i, op)), layerName(i + 1)),
    isConvolution(layer) && size("filters", LIMITS.channels),
    layer.op === "dense" && size("units", LIMITS.channels),
    layer.op === "upsample" && size("size", LIMITS.layer_kernel),
    hasWindow(layer) && size("kernel", LIMITS.layer_kernel),
    hasWindow(layer) && size("stride", LIMITS.layer_kernel),
    layer.op === "conv" && size("dilation", LIMITS.layer_dilation),
    hasWindow(layer) && pick("padding", ["VALID", "SAME"]),
    takesActivation(layer) && pick("activation", ACTIVATIONS),
    isJoin(layer) && size("skip", i, 0),
    isJoin(layer) && pick("fit", Object.fromEntries(fitsOf(layer).map((fit) => [fit, FITS[fit]]))),
  );
}

/** @param {Scene} scene @param {number} i */
function arranging({ settings: { layers }, change }, i) {
  const number = i + 1;
  const numbers = layers.map((_, n) => n + 1);
  const arrange = (/** @type {(number | Layer)[]} */ order) => change({ layers: rearranged(layers, order) });
  const insert = () => arrange([...numbers.slice(0, i), parseLayer({ padding: "SAME" }), ...numbers.slice(i)]);
  return h(
    "span",
    { class: "tfb-movers" },
    button("+", insert, {
      "aria-label": gettext("insert before layer {number}", { number }),
      title: gettext("Insert a layer before this one"),
      disabled: layers.length >= LIMITS.layers,
    }),
    movers(
      i,
      layers.length,
      [gettext("move layer {number} earlier", { number }), gettext("move layer {number} later", { number })],
      (to) => arrange(numbers.toSpliced(i, 1).toSpliced(to, 0, number)),
    ),
    button("✕", () => arrange(numbers.toSpliced(i, 1)), {
      "aria-label": gettext("remove layer {number}", { number }),
      title: gettext("Remove layer {number}", { number }),
      disabled: layers.length === 1,
    }),
  );
}

/** @param {Scene} scene @param {number} i */
function layerRow(scene, i) {
  const reached = scene.outcome.stages.length;
  const point = () => chosen(scene) !== i && i < reached && scene.pointAt("layers")(i);
  let state = "";
  if (i === reached) state = "is-refused";
  else if (chosen(scene) === i) state = "is-chosen";
  return h(
    "li",
    { class: `tfb-layer ${state}`, onpointermove: point, onpointerdown: point, onkeyup: point },
    layerSettings(scene, i),
    h("div", { class: "tfb-layer-foot" }, h("div", { class: "tfb-facts" }, facts(scene, i)), arranging(scene, i)),
  );
}

/** @param {Scene} scene */
export const layerList = (scene) =>
  h(
    "ol",
    { class: "tfb-layers" },
    scene.settings.layers.map((_, i) => layerRow(scene, i)),
  );
