// Draws the spread of activations and gradients by layer, and the histogram of one layer.

import { chart, powerOfTen } from "../kit/chart.js";
import { choice, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { sentences } from "../kit/text.js";
import { DEPTHS, rule, SPANS } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

const NAMES = {
  "normal_0.01": gettext("normal, stddev 0.01"),
  "normal_0.05": gettext("normal, stddev 0.05"),
  normal_1: gettext("normal, stddev 1"),
  lecun_normal: gettext("LeCun normal"),
  glorot_uniform: gettext("Glorot uniform"),
  he_normal: gettext("He normal"),
};

/** @param {number} value */
const rounded = (value) =>
  value < 0.001 || value >= 1e4 ? value.toExponential(1).replace("+", "") : String(Number(value.toPrecision(2)));

/** @param {Scene} scene */
const controls = ({ settings, change }) =>
  row(
    choice(gettext("initializer"), settings.initializer, NAMES, (initializer) => change({ initializer })),
    choice(gettext("activation"), settings.activation, Object.keys(SPANS), (activation) => change({ activation })),
    choice(gettext("depth"), settings.depth, DEPTHS.map(String), (depth) => change({ depth: Number(depth) })),
  );

const LEAST_HEALTHY = 0.1;
const MOST_HEALTHY = 10;

/** @param {number} spread @param {number} layer */
function forwardSummary(spread, layer) {
  const fields = { spread: rounded(spread), layer };
  if (spread < LEAST_HEALTHY)
    return gettext("Going forward, the activations fade ({spread} at layer {layer}).", fields);
  if (spread > MOST_HEALTHY)
    return gettext("Going forward, the activations explode ({spread} at layer {layer}).", fields);
  return gettext("Going forward, the activations keep their spread ({spread} at layer {layer}).", fields);
}

/** @param {number} spread */
function backwardSummary(spread) {
  const fields = { spread: rounded(spread) };
  if (spread < LEAST_HEALTHY) return gettext("Coming back, the gradients vanish ({spread} at layer 1).", fields);
  if (spread > MOST_HEALTHY) return gettext("Coming back, the gradients explode ({spread} at layer 1).", fields);
  return gettext("Coming back, the gradients keep theirs ({spread} at layer 1).", fields);
}

/** @param {Scene} scene */
const summary = ({ settings: { depth }, outcome: { activations, gradients } }) =>
  sentences(forwardSummary(activations[depth - 1], depth), backwardSummary(gradients[0]));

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
    { label: gettext("layer"), span: [first, last], whole: true },
    { label: "", span: [span[0] - margin, span[1] + margin], whole: true, text: powerOfTen },
  );
  const point = (/** @type {any} */ event) =>
    pointAt("layers")(Math.min(Math.round(plot.under(event)[0]), settings.depth) - 1);
  // biome-ignore format: four corners
  const healthy = [[first, -1], [last, -1], [last, 1], [first, 1]];
  return plot.draw(
    gettext("Standard deviation, on a log scale"),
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
  const [low, high] = SPANS[settings.activation];
  const shares = outcome.histograms[at];
  const edge = (/** @type {number} */ bin) => low + ((high - low) * bin) / shares.length;
  const unbounded = high > 1;
  const plot = chart(
    { label: unbounded ? gettext("value (the end bars hold all beyond)") : gettext("value"), span: [low, high] },
    { label: "", span: [0, 1.03], text: (share) => `${Math.round(share * 100)}%` },
  );
  const outline = shares.flatMap((share, bin) => [bin, bin + 1].map((side) => [edge(side), share]));
  const fullest = shares.indexOf(Math.max(...shares));
  return plot.draw(
    gettext("The activations of layer {layer}", { layer: at + 1 }),
    gettext("A histogram, whose highest bar is near {value}.", { value: edge(fullest + 0.5).toFixed(1) }),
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
      key("─●─", "tfb-axis-0", gettext("activations")),
      key("- - -", "tfb-axis-1", gettext("gradients")),
      h(
        "span",
        {},
        h("span", { class: "tfb-cell is-output" }),
        gettext("within a factor of ten of the input's spread"),
      ),
    ),
    player("layers", settings.depth, at),
    readout(
      gettext(
        "Layer {layer}: the standard deviation of its outputs is {outputs}, and that of their gradient is {gradient}.",
        {
          layer: at + 1,
          outputs: rounded(outcome.activations[at]),
          gradient: rounded(outcome.gradients[at]),
        },
      ),
    ),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture);
