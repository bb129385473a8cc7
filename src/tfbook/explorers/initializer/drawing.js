// Draws the spread of activations and gradients by layer, and the histogram of one layer.

import { chart, powerOfTen } from "../kit/chart.js";
import { choice, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer, readout } from "../kit/mount.js";
import { RECORDED, rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/mount.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

const NAMES = {
  "normal_0.01": "normal, stddev 0.01",
  "normal_0.05": "normal, stddev 0.05",
  normal_1: "normal, stddev 1",
  lecun_normal: "LeCun normal",
  glorot_uniform: "Glorot uniform",
  he_normal: "He normal",
};

/** @param {number} value */
const rounded = (value) =>
  value < 0.001 || value >= 1e4 ? value.toExponential(1).replace("+", "") : String(Number(value.toPrecision(2)));

/** @param {Scene} scene */
const controls = ({ settings, change }) =>
  row(
    choice("initializer", settings.initializer, NAMES, (initializer) => change({ initializer })),
    choice("activation", settings.activation, Object.keys(RECORDED.spans), (activation) => change({ activation })),
    choice("depth", settings.depth, RECORDED.depths.map(String), (depth) => change({ depth: Number(depth) })),
  );

/** @param {Scene} scene */
function summary({ settings, outcome: { activations, gradients } }) {
  /** @type {(spread: number, steady: string, small: string, large: string) => string} */
  const verdict = (spread, steady, small, large) =>
    `${spread < 0.1 ? small : spread > 10 ? large : steady} (${rounded(spread)}`;
  const forward = verdict(activations[settings.depth - 1], "keep their spread", "fade", "explode");
  const backward = verdict(gradients[0], "keep theirs", "vanish", "explode");
  return `Going forward, the activations ${forward} at layer ${settings.depth}). Coming back, the gradients ${backward} at layer 1).`;
}

/** @param {Scene} scene @param {number} at */
function spreads(scene, at) {
  const { settings, outcome, pointAt } = scene;
  const [forward, backward] = [outcome.activations, outcome.gradients].map((values) =>
    values.map((value, i) => [i + 1, Math.log10(value)]),
  );
  const exponents = outcome.y.values.map(Math.log10);
  const [first, last] = [0.5, settings.depth + 0.5];
  const span = [Math.min(...exponents, -2), Math.max(...exponents, 2)];
  const margin = (span[1] - span[0]) / 16;
  const plot = chart(
    { label: "layer", span: [first, last], whole: true },
    { label: "", span: [span[0] - margin, span[1] + margin], whole: true, text: powerOfTen },
  );
  const point = (/** @type {any} */ event) =>
    pointAt("layers")(Math.min(Math.round(plot.under(event)[0]), settings.depth) - 1);
  // biome-ignore format: four corners
  const healthy = [[first, -1], [last, -1], [last, 1], [first, 1]];
  return plot.draw(
    "Standard deviation, on a log scale",
    summary(scene),
    { onpointermove: point, onpointerdown: point },
    plot.area(healthy, "tfb-band"),
    plot.line(forward, "tfb-axis-0"),
    plot.dots(forward, "tfb-axis-0"),
    plot.line(backward, "tfb-axis-1 is-dashed"),
    plot.dots([forward[at], backward[at]], "is-ring"),
    plot.dots([forward[at], backward[at]], "is-here"),
  );
}

/** @param {Scene} scene @param {number} at */
function histogram({ settings, outcome }, at) {
  const [low, high] = RECORDED.spans[settings.activation];
  const shares = outcome.histograms[at];
  const edge = (/** @type {number} */ bin) => low + ((high - low) * bin) / shares.length;
  const unbounded = high > 1;
  const plot = chart(
    { label: unbounded ? "value (the end bars hold all beyond)" : "value", span: [low, high] },
    { label: "", span: [0, 1.03], text: (share) => `${Math.round(share * 100)}%` },
  );
  const outline = shares.flatMap((share, bin) => [bin, bin + 1].map((side) => [edge(side), share]));
  const fullest = shares.indexOf(Math.max(...shares));
  return plot.draw(
    `The activations of layer ${at + 1}`,
    `A histogram, whose highest bar is near ${edge(fullest + 0.5).toFixed(1)}.`,
    {},
    plot.area([[low, 0], ...outline, [high, 0]], "tfb-bars"),
  );
}

/** @param {Scene} scene */
function picture(scene) {
  const { settings, outcome, pointer, player } = scene;
  const at = pointer?.cell ?? settings.depth - 1;
  /** @type {(sample: string, look: string, name: string) => import("../kit/dom.js").Tree} */
  const key = (sample, look, name) => h("span", {}, h("b", { class: `tfb-axis-name ${look}` }, sample), name);
  return [
    h("p", { "data-role": "fate", "aria-live": "polite" }, summary(scene)),
    h("div", { class: "tfb-charts" }, spreads(scene, at), histogram(scene, at)),
    h(
      "div",
      { class: "tfb-legend" },
      key("─●─", "tfb-axis-0", "activations"),
      key("- - -", "tfb-axis-1", "gradients"),
      h("span", {}, h("span", { class: "tfb-cell is-output" }), "within a factor of ten of the input's spread"),
    ),
    player("layers", settings.depth, at),
    readout(
      `Layer ${at + 1}: the standard deviation of its outputs is ${rounded(outcome.activations[at])}, ` +
        `and that of their gradient is ${rounded(outcome.gradients[at])}.`,
    ),
  ];
}

export const render = explorer(rule, controls, picture);
