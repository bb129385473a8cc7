// Native, labelled controls. Each reports a new value and leaves judging it to the explorer's rule.

import { h } from "./dom.js";
import { gettext } from "./messages.js";
import { SettingError } from "./settings.js";
import { grouped } from "./text.js";
import { typing } from "./typing.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {string} label @param {(event: Event) => unknown} onclick @param {Record<string, any>} props */
export const button = (label, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, label);

/** A caption over one or more controls. @param {string} caption @param {...Child} controls */
const field = (caption, ...controls) =>
  h("label", { class: "tfb-field" }, h("span", { class: "tfb-caption" }, caption), ...controls);

/**
 * A whole number, with buttons large enough for a finger. The arrow keys work in the field itself.
 * @param {string} label @param {number} value @param {[number, number]} bounds @param {(value: number) => void} report
 */
export function stepper(label, value, [min, max], report) {
  /** @type {(sign: string, action: string, to: number) => Child} */
  const nudge = (sign, action, to) =>
    button(sign, () => report(to), { tabindex: -1, "aria-label": action, disabled: to < min || to > max });
  const entry = typing((text, input) => {
    if (input.validity.valid) return report(Number(text));
    const fields = { label, min, max: grouped(max) };
    throw new SettingError(gettext("`{label}` must be a whole number from {min} to {max}.", fields));
  });
  const style = `--digits:${String(value).length}`;
  return h(
    "span",
    { class: "tfb-stepper" },
    nudge("−", gettext("decrease {label}", { label }), value - 1),
    h("input", { type: "number", "aria-label": label, min, max, value, style, ...entry }),
    nudge("+", gettext("increase {label}", { label }), value + 1),
  );
}

/** @param {string} label @param {number} value @param {[number, number]} bounds @param {(value: number) => void} report */
export const captionedStepper = (label, value, bounds, report, caption = label) =>
  h("div", { class: "tfb-field" }, h("span", { class: "tfb-caption" }, caption), stepper(label, value, bounds, report));

/** @param {string} label @param {number} value @param {(value: number) => void} report */
export function numberField(label, value, report) {
  const entry = typing((text, input) => {
    if (input.validity.valid) return report(Number(text));
    throw new SettingError(gettext("`{label}` must be a number.", { label }));
  });
  return field(label, h("input", { type: "number", step: "any", value, ...entry }));
}

/**
 * A slider that stops only at the given values.
 * @param {string} label @param {number} value @param {number[]} stops @param {(value: number) => void} report
 */
export function slider(label, value, stops, report) {
  const gaps = stops.map((stop) => Math.abs(stop - value));
  return h("input", {
    type: "range",
    autocomplete: "off",
    "aria-label": label,
    "aria-valuetext": String(value),
    min: 0,
    max: stops.length - 1,
    value: gaps.indexOf(Math.min(...gaps)),
    oninput: (/** @type {any} */ { target }) => report(stops[target.value]),
  });
}

/**
 * @param {string} label @param {string | number} value
 * @param {string[] | Record<string, string>} options Values that are code, or values with their captions.
 * @param {(value: string) => void} report
 */
export function choice(label, value, options, report, caption = label) {
  const pairs = Array.isArray(options) ? options.map((option) => [option, option]) : Object.entries(options);
  const onchange = (/** @type {any} */ event) => report(event.target.value);
  const items = pairs.map(([option, text]) => h("option", { value: option }, text));
  return field(caption, h("select", { "aria-label": label, autocomplete: "off", value, onchange }, items));
}

/**
 * @param {string} label @param {string} value @param {(text: string) => void} report May throw SettingError.
 * @param {{look?: string, bracketed?: boolean, placeholder?: string}} options
 */
export function textField(label, value, report, { look = "tfb-values", bracketed, placeholder } = {}) {
  const input = h("input", {
    type: "text",
    spellcheck: "false",
    autocapitalize: "off",
    value,
    placeholder,
    ...typing(report, bracketed),
  });
  return h("div", { class: look, style: `--letters:${value.length}` }, field(label, input));
}

/** A choice of False or True. @param {string} label @param {boolean} value @param {(value: boolean) => void} report */
export const flagChoice = (label, value, report) =>
  choice(label, value ? "True" : "False", ["False", "True"], (next) => report(next === "True"));

/** @param {...Child} controls */
export const row = (...controls) => h("div", { class: "tfb-row" }, ...controls);

/**
 * Copies text and says so on the button.
 * @param {string} label @param {() => string} text
 */
export function copyButton(label, text) {
  const onclick = async (/** @type {any} */ { currentTarget: target }) => {
    try {
      await navigator.clipboard.writeText(text());
      target.dataset.said = gettext("copied");
    } catch {
      target.dataset.said = gettext("the browser refused; copy it by hand");
    }
    setTimeout(() => delete target.dataset.said, 2500);
  };
  return h("button", { type: "button", class: "tfb-copy", onclick }, label);
}
