// Draws gradient descent: the path on a curve or a contour plot, beside the loss at each step.

import { chart, powerOfTen } from "../kit/chart.js";
import { captionedStepper, choice, numberField, row, slider } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { range, replaced } from "../kit/tensor.js";
import { sentences } from "../kit/text.js";
import { rule } from "./rule.js";
import { SURFACES } from "./surfaces.js";

/** Five digits, so that a near miss does not read as the minimum itself. @param {number} value */
function precise(value) {
  const size = Math.abs(value);
  return size && (size < 1e-3 || size >= 1e6)
    ? value.toExponential(2)
    : String(Number(value.toPrecision(size < 1 ? 3 : 5)));
}

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("./rule.js").Stop} Stop */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @type {Record<string, string>} */
const NAMES = {
  parabola: gettext("parabola"),
  two_valleys: gettext("two valleys"),
  bowl: gettext("bowl"),
  ravine: gettext("ravine"),
  banana: gettext("banana"),
};
const RATES = [
  0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.09, 0.1, 0.11, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8,
  0.9, 0.95, 1, 1.05, 1.1, 1.5, 2,
];
const LOWEST_LOSS = 1e-6;

/** @param {Scene} scene */
function controls({ settings, change }) {
  const { surface, start, learning_rate, momentum, clip, steps } = settings;
  const setRate = (/** @type {number} */ value) => change({ learning_rate: value });
  return [
    row(
      choice(gettext("surface"), surface, NAMES, (name) => change({ surface: name, start: SURFACES[name].start })),
      captionedStepper(gettext("steps"), steps, [1, LIMITS.steps], (value) => change({ steps: value })),
      numberField(gettext("momentum"), momentum, (value) => change({ momentum: value })),
      numberField(gettext("clip (0 is off)"), clip, (value) => change({ clip: value })),
      start.map((x, i) =>
        numberField(gettext("start w[{index}]", { index: i }), x, (value) =>
          change({ start: replaced(start, i, value) }),
        ),
      ),
    ),
    row(
      numberField(gettext("learning rate"), learning_rate, setRate),
      slider(gettext("slide the learning rate"), learning_rate, RATES, setRate),
    ),
  ];
}

/** The path up to step `at`, with the rest faint. @param {ReturnType<typeof chart>} plot @param {number[][]} points @param {number} at */
const route = (plot, points, at) => [
  plot.line(points.slice(at), "tfb-axis-1 is-later"),
  plot.dots(points.slice(at), "tfb-axis-1 is-later"),
  plot.line(points.slice(0, at + 1), "tfb-axis-1"),
  plot.dots(points.slice(0, at + 1), "tfb-axis-1"),
  plot.dots([points[at]], "is-ring"),
  plot.dots([points[at]], "is-here"),
];

/** @param {Scene} scene @param {number} at */
function landscape({ settings, outcome: { stops, fate }, change }, at) {
  const { loss, unfold, minima, view } = SURFACES[settings.surface];
  // Widened for a start that lies outside the usual view.
  const spans = view.map(([low, high], i) => {
    const x = settings.start[i];
    return [x < low ? x - 0.5 : low, x > high ? x + 0.5 : high];
  });
  const [left, right] = spans[0];
  const curve = range(101).map((i) => left + ((right - left) * i) / 100);
  const top = unfold ? 0 : Math.max(loss([left]), loss([right]));
  const up = unfold ? { label: "w[1]", span: spans[1] } : { label: gettext("loss"), span: [-top / 12, top] };
  const plot = chart({ label: "w[0]", span: spans[0] }, up);
  const pointOf = (/** @type {number[]} */ w) => (unfold ? w : [w[0], loss(w)]);
  const circle = range(160).map((i) => [Math.cos((i * Math.PI) / 80), Math.sin((i * Math.PI) / 80)]);
  const ground = unfold
    ? [0.5, 1, 2, 3, 4, 5, 6, 8, 10].map((r) =>
        plot.area(
          circle.map(([a, b]) => unfold(a * r, b * r)),
          "tfb-contour",
        ),
      )
    : plot.line(
        curve.map((x) => pointOf([x])),
        "tfb-axis-0",
      );
  const move = (/** @type {any} */ event) =>
    change({
      start: plot
        .under(event)
        .slice(0, view.length)
        .map((x) => Math.min(Math.max(Math.round(x * 10) / 10, -LIMITS.start), LIMITS.start)),
    });
  const points = stops.map(({ w }) => pointOf(w));
  return plot.draw(
    unfold ? gettext("The loss from above. Click to start elsewhere.") : gettext("The loss. Click to start elsewhere."),
    sentences(gettext("The path on the {surface}.", { surface: NAMES[settings.surface] }), ...fate),
    { onclick: move, onmousemove: (/** @type {any} */ event) => event.buttons === 1 && move(event) },
    h("g", {}, ground),
    route(plot, points, at),
    minima.map((w) => plot.sign(pointOf(w), "×")),
  );
}

/** @param {Scene} scene @param {number} at */
function losses({ settings, outcome: { stops }, pointAt }, at) {
  const exponents = stops.map(({ loss }) => Math.log10(Math.max(loss, LOWEST_LOSS)));
  const span = [Math.floor(Math.min(...exponents)) - 0.2, Math.ceil(Math.max(...exponents)) + 0.2];
  const plot = chart(
    { label: gettext("step"), span: [-settings.steps / 30, settings.steps * 1.03], whole: true },
    { label: "", span, whole: true, text: powerOfTen },
  );
  const point = (/** @type {any} */ event) =>
    pointAt("steps")(Math.min(Math.max(Math.round(plot.under(event)[0]), 0), stops.length - 1));
  const points = exponents.map((exponent, step) => [step, exponent]);
  return plot.draw(
    gettext("The loss at each step, on a log scale"),
    gettext("The loss goes from {first} to {last}.", {
      first: precise(stops[0].loss),
      last: precise(stops[stops.length - 1].loss),
    }),
    { onpointermove: point, onpointerdown: point },
    route(plot, points, at),
  );
}

/** @param {number[]} vector */
const vectorText = (vector) => (vector.length > 1 ? `(${vector.map(precise).join(", ")})` : precise(vector[0]));

/** @param {Settings} settings @param {Stop[]} stops @param {number} step */
function moveText({ clip, momentum }, stops, step) {
  const { gradient } = stops[step - 1];
  const fields = { step, clip, momentum, gradient: vectorText(gradient), move: vectorText(stops[step].move) };
  const clipped = clip > 0 && Math.hypot(...gradient) > clip;
  const carried = momentum > 0 && step > 1;
  if (clipped && carried) {
    return gettext(
      "Step {step}: the gradient {gradient}, clipped to norm {clip}, gives, with {momentum} of the last move, a move of {move}.",
      fields,
    );
  }
  if (clipped) {
    return gettext("Step {step}: the gradient {gradient}, clipped to norm {clip}, gives a move of {move}.", fields);
  }
  if (carried) {
    return gettext(
      "Step {step}: the gradient {gradient} gives, with {momentum} of the last move, a move of {move}.",
      fields,
    );
  }
  return gettext("Step {step}: the gradient {gradient} gives a move of {move}.", fields);
}

/** @param {Settings} settings @param {Stop[]} stops @param {number} step */
function stepText(settings, stops, step) {
  const fields = { w: vectorText(stops[step].w), loss: precise(stops[step].loss) };
  if (step === 0) return gettext("At the start, `w` is {w} and the loss is {loss}.", fields);
  return sentences(moveText(settings, stops, step), gettext("Now `w` is {w} and the loss is {loss}.", fields));
}

/** @param {Scene} scene */
function picture(scene) {
  const { stops, fate } = scene.outcome;
  const at = scene.pointer?.cell ?? stops.length - 1;
  return [
    h("p", { "data-role": "fate" }, h("b", {}, fate[0]), ` ${fate[1]}`),
    h("div", { class: "tfb-charts" }, landscape(scene, at), losses(scene, at)),
    scene.player("steps", stops.length, at),
    readout(stepText(scene.settings, stops, at)),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture);
