// Draws a tf.data pipeline: what each stage holds at one moment, and what comes out in each epoch.

import { boolean, literal } from "../kit/code.js";
import { button, captionedStepper, row, slider, stepper } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { movers } from "../kit/list_controls.js";
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { range, replaced } from "../kit/tensor.js";
import { sentences } from "../kit/text.js";
import { rule, STAGES } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("./rule.js").Stage} Stage */
/** @typedef {import("./simulation.js").Frame} Frame */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** What each stage's number is called. `cache` has none. @type {Record<string, string>} */
const NUMBER_LABELS = {
  shuffle: gettext("buffer size"),
  batch: gettext("size"),
  repeat: gettext("count"),
  map: gettext("factor"),
  skip: gettext("count"),
  take: gettext("count"),
};

/** @param {Scene} scene @param {Stage} stage @param {number} i */
function stageControls({ settings: { stages }, change }, stage, i) {
  const [op, n, on] = stage;
  const { least, most, option } = STAGES[op];
  const label = NUMBER_LABELS[op];
  const fields = { number: i + 1, op, label };
  /** @type {(part: number, value: any) => void} */
  const edit = (part, value) =>
    change({ stages: replaced(stages, i, /** @type {Stage} */ (replaced(stage, part, value))) });
  const move = (/** @type {number} */ to) => change({ stages: stages.toSpliced(i, 1).toSpliced(to, 0, stage) });
  return h(
    "li",
    { class: "tfb-layer tfb-stage" },
    h("b", {}, op === "map" ? "map ×" : op),
    label && stepper(gettext("stage {number} {op} {label}", fields), n, [least, most], (value) => edit(1, value)),
    option && button(`${option}=${boolean(on)}`, () => edit(2, !on), { class: "tfb-switch" }),
    h(
      "span",
      { class: "tfb-movers" },
      movers(
        i,
        stages.length,
        [gettext("move stage {number} {op} earlier", fields), gettext("move stage {number} {op} later", fields)],
        move,
      ),
      button("✕", () => change({ stages: stages.toSpliced(i, 1) }), {
        "aria-label": gettext("remove stage {number} {op}", fields),
        title: gettext("Remove"),
      }),
    ),
  );
}

/** @param {Scene} scene */
function controls(scene) {
  const { settings, outcome, change } = scene;
  const { size, stages, epochs, seed } = settings;
  const additions = Object.entries(STAGES).map(([op, { usual }]) =>
    button(`+ ${op}`, () => change({ stages: [...stages, usual] }), {
      "aria-label": gettext("add {op}", { op }),
      disabled: stages.length >= LIMITS.stages,
    }),
  );
  return [
    row(
      captionedStepper(gettext("elements"), size, [1, LIMITS.elements], (value) => change({ size: value })),
      captionedStepper(gettext("epochs"), epochs, [1, LIMITS.epochs], (value) => change({ epochs: value })),
      outcome.caveat && button(gettext("Draw again"), () => change({ seed: (seed + 1) % LIMITS.draw })),
    ),
    h(
      "ol",
      { class: "tfb-layers" },
      stages.map((stage, i) => stageControls(scene, stage, i)),
    ),
    row(additions),
  ];
}

/** @param {import("./simulation.js").Element | undefined} element @param {string} look @param {Record<string, any>} props */
const chip = (element, look, props = {}) =>
  h("span", { class: `tfb-chip ${look}`, ...props }, element === undefined ? "" : literal(element));

/** @param {Settings} settings @param {Frame} frame */
function machine({ size, stages }, { place, sent, held }) {
  const rows = [/** @type {Stage} */ (["range", size]), ...stages].map(([op, n], i) => {
    const room = op === "shuffle" || op === "batch" ? n - held[i].length : 0;
    return h(
      "div",
      { class: `tfb-place ${place === i ? "is-chosen" : ""}`, "data-place": i },
      h("b", {}, { cache: "cache()", map: `map(×${n})` }[op] ?? `${op}(${n})`),
      h(
        "span",
        { class: "tfb-chips" },
        held[i].map((element) => chip(element, "is-held")),
        range(Math.min(room, LIMITS.elements)).map(() => chip(undefined, "is-faint")),
      ),
      place === i && sent !== undefined && h("span", { class: "tfb-chips tfb-sent" }, "↓", chip(sent, "is-lit")),
    );
  });
  return h("div", {}, rows);
}

/** What leaves the pipeline, faint while still to come. A click goes to its moment. @param {Scene} scene @param {Frame} now */
function epochRows({ outcome: { delivered, frames }, pointAt }, now) {
  const rows = delivered.map((elements, epoch) => {
    let arrived = 0;
    if (epoch < now.epoch) arrived = elements.length;
    else if (epoch === now.epoch) arrived = now.delivered;
    const chips = elements.map((element, i) =>
      chip(element, i < arrived ? "is-output" : "is-faint", {
        onclick: () => pointAt("frames")(frames.findIndex((f) => f.epoch === epoch && f.delivered > i)),
      }),
    );
    return h(
      "div",
      { class: "tfb-place tfb-epoch" },
      h("b", {}, gettext("epoch {number}", { number: epoch + 1 })),
      h("span", { class: "tfb-chips", "data-role": "epoch" }, chips.length ? chips : gettext("nothing")),
    );
  });
  return h("div", {}, rows);
}

/** @param {Scene} scene */
function picture(scene) {
  const { settings, outcome, pointer, pointAt, player } = scene;
  const { frames } = outcome;
  const at = pointer?.cell ?? 0;
  return [
    row(player("frames", frames.length, at), slider(gettext("moment"), at, range(frames.length), pointAt("frames"))),
    machine(settings, frames[at]),
    readout(sentences(gettext("Epoch {number}.", { number: frames[at].epoch + 1 }), frames[at].explanation)),
    epochRows(scene, frames[at]),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture);
