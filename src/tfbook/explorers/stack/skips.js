// Draws a stack that has skips, each halving of the map a step lower, and offers to mend one that fails.

import { button, row } from "../kit/controls.js";
import { h, prose } from "../kit/dom.js";
import { gettext } from "../kit/messages.js";
import { replaced } from "../kit/tensor.js";
import { fitting } from "./keras_code.js";
import { chosen, layerName } from "./layer_list.js";
import { fitsOf, isJoin } from "./layers.js";
import { broadcasts, sizeText, stageOf } from "./stages.js";

/** @typedef {import("./drawing.js").Scene} Scene */

const PITCH = 38;
const LEVEL = 44;
const RADIUS = 11;
const TOP = 50;
const MOST_LEVELS = 5;

/** Where the image and each layer stand. One that is not reached stands where its last skip comes from. @param {Scene} scene */
function places({ settings: { layers }, outcome: { shapes } }) {
  const heights = shapes.map((shape) => (shape.length === 1 ? 1 : shape[0]));
  const tallest = Math.max(...heights);
  const levels = heights.map((height) => Math.log2(tallest / height));
  for (const layer of layers.slice(shapes.length - 1)) levels.push(levels[layer.skip ?? levels.length - 1]);
  const step = LEVEL * Math.min(1, MOST_LEVELS / Math.max(...levels));
  return levels.map((level, number) => ({ x: PITCH * (number + 1), y: TOP + level * step }));
}

/** @param {Scene} scene */
function diagram(scene) {
  const { settings, outcome, pointAt } = scene;
  const { shapes, error } = outcome;
  const at = places(scene);
  const stateOf = (/** @type {number} */ number) => {
    if (number < shapes.length) return number === chosen(scene) + 1 ? "is-chosen" : "";
    return number === shapes.length ? "is-refused" : "is-unreached";
  };
  const skips = settings.layers.map((layer, i) => {
    if (!isJoin(layer)) return undefined;
    const [from, to] = [at[layer.skip], at[i + 1]];
    const [middle, top] = [(from.x + to.x) / 2, Math.min(from.y, to.y) - 28];
    const sizes = [layer.skip, i].map((source) => sizeText(shapes[source] ?? []));
    const failed = error && i + 1 === shapes.length;
    return h(
      "g",
      { class: `tfb-skip ${stateOf(i + 1)}`, "data-skip": i + 1 },
      h("path", { d: `M${from.x} ${from.y}Q${from.x} ${top} ${middle} ${top}Q${to.x} ${top} ${to.x} ${to.y}` }),
      h("text", { x: middle, y: top - 4 }, failed ? `✗ ${sizes[0]} ≠ ${sizes[1]}` : sizes[0]),
    );
  });
  const nodes = at.map(({ x, y }, number) => {
    const point = () =>
      number > 0 && number < shapes.length && chosen(scene) !== number - 1 && pointAt("layers")(number - 1);
    return h(
      "g",
      { class: `tfb-node ${stateOf(number)}`, onpointermove: point, onpointerdown: point },
      h("circle", { cx: x, cy: y, r: RADIUS }),
      h("text", { x, y: y + 4 }, number),
    );
  });
  const [width, height] = [PITCH * (at.length + 1), Math.max(...at.map(({ y }) => y)) + RADIUS + 4];
  const label = gettext(
    "The layers in order, with an arc for each skip. A smaller map stands lower, and 0 is the image.",
  );
  return h(
    "div",
    { class: "tfb-network", tabindex: 0, role: "img", "aria-label": label },
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, style: `width:${width}px;min-width:${0.7 * width}px` },
      h("polyline", { points: at.map(({ x, y }) => `${x},${y}`).join(" ") }),
      skips,
      nodes,
    ),
    h("div", { class: "tfb-title" }, label),
  );
}

/** @param {string} fit @param {import("./stages.js").Stage} stage */
function mendLabel(fit, { branches }) {
  const changed = branches.filter((branch, n) => fitting(fit, branch, n === 1));
  const { source, fitted } = changed[0];
  const fields = { layer: layerName(source), size: sizeText(fitted.slice(0, -1)), shape: sizeText(fitted) };
  if (fit === "project") return gettext("Project {layer} to {shape}", fields);
  if (changed.length > 1)
    return fit === "pad" ? gettext("Pad both to {size}", fields) : gettext("Crop both to {size}", fields);
  return fit === "pad" ? gettext("Pad {layer} to {size}", fields) : gettext("Crop {layer} to {size}", fields);
}

/** For a join that Keras refuses, a button for each way that would make it line up. @param {Scene} scene */
function mends({ settings: { layers }, outcome: { shapes, error }, change }) {
  const number = shapes.length;
  const layer = layers[number - 1];
  if (!error || !isJoin(layer)) return undefined;
  const buttons = fitsOf(layer).flatMap((fit) => {
    const stage = stageOf({ ...layer, fit }, number, shapes);
    if (fit === "none" || typeof stage === "string" || broadcasts(stage)) return [];
    return [button(mendLabel(fit, stage), () => change({ layers: replaced(layers, number - 1, stage.layer) }))];
  });
  const fields = { number, source: layerName(layer.skip) };
  const problem = gettext("The skip from {source} to layer {number} does not line up.", fields);
  return h("div", { class: "tfb-mends" }, h("b", {}, prose(problem)), row(buttons));
}

/** @param {Scene} scene */
export const skipPicture = (scene) => scene.settings.layers.some(isJoin) && h("div", {}, diagram(scene), mends(scene));
