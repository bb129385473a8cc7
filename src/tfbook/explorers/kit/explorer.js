// Joins a rule, its controls and its picture into a widget that follows its model.

import { button, copyButton } from "./controls.js";
import { h, patch, prose } from "./dom.js";
import { gettext } from "./messages.js";
import { frame } from "./mount.js";
import { reshaper } from "./own_values.js";
import { bridge } from "./python.js";
import { SettingError } from "./settings.js";
import { memoryOf } from "./shapes.js";
import { hasValues } from "./tensor.js";
import { isRounded, sentences, shapeText, short } from "./text.js";

/** @typedef {import("./mount.js").Host} Host */
/** @typedef {import("./mount.js").Pointer} Pointer */

/**
 * @typedef {object} Result
 * @property {import("./shapes.js").ExactShape} shape
 * @property {number[]} [values] Where they are drawn.
 * @property {string} [dtype] Where the reader is told how much memory it takes.
 */

/**
 * @typedef {object} Outcome What a rule says of some settings.
 * @property {Result} [y]
 * @property {boolean} [small] False where only the shapes are drawn.
 * @property {string} [error] Why TensorFlow refuses them.
 * @property {string} [caveat] How TensorFlow's answer depends on the machine.
 * @property {string} [spoken] What a screen reader says of the result, if not `y` itself.
 */

/**
 * @template S, O
 * @typedef {object} Scene All that a drawing may use.
 * @property {S} settings
 * @property {O} outcome
 * @property {(changes: Partial<S>) => boolean} change Gives whether the changes were taken.
 * @property {import("./own_values.js").Reshaper} reshaped A tensor setting in another shape.
 * @property {Pointer | undefined} pointer
 * @property {(grid: string) => (cell: number) => void} pointAt
 * @property {(grid: string, cells: number, at: number) => import("./dom.js").Tree} player Step, play and pause.
 */

/**
 * @template S, O
 * @typedef {object} Rule What TensorFlow would do, as pure functions of the settings.
 * @property {string} kind
 * @property {Record<string, import("./settings.js").Parser>} settings The parser of each.
 * @property {(settings: S) => void} [check] Throws SettingError if the settings do not go together.
 * @property {(settings: S) => Outcome} [outline] What follows from the shapes alone.
 * @property {(settings: S) => O} solve Cell by cell. It is not asked where the outline is not `small`.
 * @property {(settings: S) => string} code
 * @property {Record<string, unknown>} [tables] Constants that Python reads.
 * @property {(settings: any) => Partial<S>} [defaults] For Python: settings to suit those that a caller gave.
 */

/** @template S, O @typedef {(scene: Scene<S, O>) => import("./dom.js").Child} Drawing */

const STEP_MS = 900;
const MOST_SPOKEN_VALUES = 12;

/**
 * The settings in their standard form, or why they cannot be drawn.
 * @template S @param {Rule<S, any>} rule @param {Record<string, any>} values
 * @returns {{settings: S, problem?: undefined} | {settings?: undefined, problem: string}}
 */
function parseSettings(rule, values) {
  try {
    const entries = Object.entries(rule.settings).map(([name, parse]) => [name, parse(name, values[name])]);
    const settings = Object.fromEntries(entries);
    rule.check?.(settings);
    return { settings };
  } catch (error) {
    if (error instanceof SettingError) return { problem: error.message };
    throw error;
  }
}

/** @param {Result} y */
function describe({ shape, values }) {
  const opening = gettext("y has shape {shape}.", { shape: shapeText(shape) });
  if (!values || values.length > MOST_SPOKEN_VALUES) return opening;
  if (!values.length) return sentences(opening, gettext("Its values: none."));
  return sentences(opening, gettext("Its values: {values}.", { values: values.map(short).join(", ") }));
}

/** @param {string} look @param {string} headline @param {string} text */
const note = (look, headline, text) => h("p", { class: `tfb-note ${look}` }, h("b", {}, `${headline} `), prose(text));

/** What a screen reader announces, since it cannot glance at the picture. @param {string} problem @param {Outcome} outcome */
const status = (problem, { error, caveat, y, spoken }) =>
  h(
    "div",
    { role: "status" },
    problem && note("tfb-complaint", gettext("Not changed."), problem),
    error && note("tfb-refusal", gettext("TensorFlow refuses this."), error),
    caveat && h("p", { class: "tfb-note tfb-caveat" }, prose(caveat)),
    y && h("p", { class: "tfb-spoken" }, spoken ?? describe(y)),
  );

/** For `data-result`. It is written by hand, since JSON has no way to write a BigInt. @param {Outcome} outcome */
function resultJson({ y, error }) {
  if (!y) return JSON.stringify({ error: error?.replaceAll("`", "") });
  const values = y.values ? `,"values":${JSON.stringify(y.values)}` : "";
  return `{"shape":[${y.shape.map(String)}]${values}}`;
}

/** What the picture of a tensor op leaves unsaid. @param {any} settings @param {Outcome} outcome */
function footnote(settings, { y, small }) {
  if (small === undefined) return undefined;
  const numbers = small ? [...Object.values(settings).filter(hasValues), y?.values].flat(Infinity) : [];
  const rounded = numbers.some((value) => typeof value === "number" && isRounded(value, short(value)));
  const text = sentences(
    y?.dtype && memoryOf("y", y.shape, y.dtype),
    rounded && gettext("The cells show rounded values."),
    !small &&
      gettext("Only the shapes are drawn here, not the cells. A bar grows by one step for ten times the length."),
  );
  return h("p", { class: "tfb-title", "data-role": "memory" }, prose(text));
}

/** @param {string} code */
const codePanel = (code) =>
  h(
    "div",
    { class: "tfb-code" },
    h("pre", { "data-role": "code", tabindex: 0 }, code),
    copyButton(gettext("Copy code"), () => code),
  );

/**
 * @template S
 * @template {Outcome} O
 * @param {Host} host @param {Rule<S, O>} rule @param {Drawing<S, O>} controls @param {Drawing<S, O>} picture
 * @param {Drawing<S, any>} bars
 * @returns {() => void} What stops it.
 */
function render({ model, el }, rule, controls, picture, bars) {
  const root = frame(el, { explorer: rule.kind });
  const names = Object.keys(rule.settings);
  const reshaped = reshaper();

  /** @type {{settings: S, outcome: O, code: string}} */
  let shown;
  /** @type {Pointer | undefined} */
  let pointer;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  let problem = "";
  let writing = false;

  function pause() {
    clearInterval(timer);
    timer = undefined;
  }

  /** @param {S} settings */
  function show(settings) {
    const outline = rule.outline?.(settings);
    const outcome = /** @type {O} */ (outline?.small === false ? outline : rule.solve(settings));
    shown = { settings, outcome, code: rule.code(settings) };
    root.dataset.result = resultJson(outcome);
    pointer = undefined;
    pause();
  }

  function follow() {
    if (writing) return;
    const { settings } = parseSettings(rule, Object.fromEntries(names.map((name) => [name, model.get(name)])));
    // Python sends settings that it changed together one by one; wait for the last.
    if (!settings) return;
    problem = "";
    show(settings);
    draw();
  }

  /** Nonsense is refused, and the picture stays as it was. @param {Partial<S>} changes */
  function change(changes) {
    const parsed = parseSettings(rule, { ...shown.settings, ...changes });
    problem = parsed.problem ?? "";
    if (parsed.settings) {
      writing = true;
      for (const [name, value] of Object.entries(parsed.settings)) {
        if (Object.hasOwn(changes, name)) model.set(name, value);
      }
      writing = false;
      model.save_changes();
      show(parsed.settings);
    }
    draw();
    return parsed.settings !== undefined;
  }

  /** @type {Scene<S, O>["player"]} */
  function player(grid, cells, at) {
    const step = (/** @type {number} */ by) => {
      const from = pointer?.grid === grid ? pointer.cell : at;
      pointer = { grid, cell: (from + by + cells) % cells };
      draw();
    };
    const stepOnce = (/** @type {number} */ by) => () => {
      pause();
      step(by);
    };
    const toggle = () => {
      if (timer) pause();
      else timer = setInterval(() => step(1), STEP_MS);
      draw();
    };
    return h(
      "div",
      { class: "tfb-row tfb-player" },
      button(gettext("Back"), stepOnce(-1)),
      button(gettext("Step"), stepOnce(1)),
      button(timer ? gettext("Pause") : gettext("Play"), toggle),
    );
  }

  function draw() {
    const { settings, outcome, code } = shown;
    const pointAt = (/** @type {string} */ grid) => (/** @type {number} */ cell) => {
      pause();
      pointer = { grid, cell };
      draw();
    };
    const scene = { settings, outcome, change, reshaped, pointer, pointAt, player };
    patch(root, [
      h("div", { class: "tfb-controls" }, controls(scene)),
      status(problem, outcome),
      h(
        "div",
        { class: "tfb-picture" },
        (outcome.small === false ? bars : picture)(scene),
        footnote(settings, outcome),
      ),
      codePanel(code),
    ]);
  }

  // Settings from outside, as from a link, pass through the same check as those from a control.
  root.addEventListener("tfb-settings", (/** @type {any} */ { detail }) => change(detail));
  root.addEventListener("tfb-invalid", (/** @type {any} */ { detail }) => {
    problem = detail;
    draw();
  });
  root.addEventListener("tfb-settle", () => queueMicrotask(draw));
  for (const name of names) model.on(`change:${name}`, follow);
  follow();
  return () => {
    pause();
    for (const name of names) model.off(`change:${name}`, follow);
  };
}

/**
 * Makes what an explorer's `drawing.js` exports: `render` for the browser, and `forPython`.
 * @template S
 * @template {Outcome} O
 * @param {Rule<S, O>} rule @param {Drawing<S, O>} controls @param {Drawing<S, O>} picture
 * @param {Drawing<S, any>} bars The picture of an outline that is not `small`. The controls get that outline too.
 */
export const explorer = (rule, controls, picture, bars = picture) => ({
  render: (/** @type {Host} */ host) => render(host, rule, controls, picture, bars),
  forPython: bridge(rule),
});
