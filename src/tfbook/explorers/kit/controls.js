// Native, labelled controls. Each reports a new value and leaves judging it to the explorer's rule.

import { literal } from "./code.js";
import { h } from "./dom.js";
import LIMITS from "./limits.json" with { type: "json" };
import { gettext } from "./messages.js";
import { sizeOf } from "./tensor.js";
import { shapeText } from "./text.js";
import { parseTensor } from "./typed_tensor.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * Handlers that report each keystroke and leave the text alone until the reader leaves the field.
 * @param {(text: string, input: HTMLInputElement) => void} report
 */
function typingHandlers(report) {
  return {
    oninput: (/** @type {any} */ { target }) => {
      target.typing = true;
      if (target.value.trim() !== "") report(target.value, target);
      target.typing = target.getRootNode().activeElement === target;
    },
    onblur: (/** @type {any} */ { target }) => {
      target.typing = false;
      target.dispatchEvent(new CustomEvent("tfb-settle", { bubbles: true }));
    },
  };
}

/** Has the explorer say why what was typed changes nothing. @param {Element} input @param {string} detail */
const reject = (input, detail) => input.dispatchEvent(new CustomEvent("tfb-invalid", { bubbles: true, detail }));

/** @param {string} label @param {() => void} onclick @param {Record<string, any>} props */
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
  // Refused here, before anything of that length is built.
  const handlers = typingHandlers((text, input) => {
    if (input.validity.valid) return report(Number(text));
    reject(input, gettext("`{label}` must be a whole number from {min} to {max}.", { label, min, max }));
  });
  return h(
    "span",
    { class: "tfb-stepper" },
    nudge("−", gettext("decrease {label}", { label }), value - 1),
    h("input", { type: "number", "aria-label": label, min, max, value, ...handlers }),
    nudge("+", gettext("increase {label}", { label }), value + 1),
  );
}

/** @param {string} label @param {number} value @param {[number, number]} bounds @param {(value: number) => void} report */
export const captionedStepper = (label, value, bounds, report, caption = label) =>
  h("div", { class: "tfb-field" }, h("span", { class: "tfb-caption" }, caption), stepper(label, value, bounds, report));

/** @param {string} label @param {number} value @param {(value: number) => void} report */
export const numberField = (label, value, report) =>
  field(label, h("input", { type: "number", step: "any", value, ...typingHandlers((text) => report(Number(text))) }));

/**
 * A slider that stops only at the given values.
 * @param {string} label @param {number} value @param {number[]} stops @param {(value: number) => void} report
 */
export function slider(label, value, stops, report) {
  const gaps = stops.map((stop) => Math.abs(stop - value));
  return h("input", {
    type: "range",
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
  return field(caption, h("select", { "aria-label": label, value, onchange }, items));
}

/** @param {string} label @param {string} value @param {(text: string, input: HTMLInputElement) => void} report */
export function textField(label, value, report, look = "tfb-values") {
  const input = h("input", {
    type: "text",
    spellcheck: "false",
    autocapitalize: "off",
    value,
    ...typingHandlers(report),
  });
  return h("div", { class: look }, field(label, input));
}

/** @param {string} name @param {any[]} nested @param {(nested: any[]) => void} report */
export const tensorField = (name, nested, report) =>
  textField(gettext("values of {name}", { name }), literal(nested), (text) => report(parseTensor(text)));

/**
 * Whole numbers, typed as `(2, 3)`, `[2,3]`, `2x3` or `2 3`.
 * @param {string} label @param {number[]} numbers @param {(numbers: number[], input: HTMLInputElement) => void} report
 */
export function numbersField(label, numbers, report) {
  /** @type {(text: string, input: HTMLInputElement) => void} */
  const read = (text, input) => {
    const parts = text
      .replaceAll("−", "-")
      .split(/[\s,x×()[\]]+/)
      .filter(Boolean);
    if (parts.every((part) => /^-?\d+$/.test(part))) report(parts.map(Number), input);
    else reject(input, gettext("Type `{label}` as whole numbers, such as (2, 3).", { label }));
  };
  return textField(label, shapeText(numbers), read, "tfb-shape");
}

/** Refuses a shape before anything of that size is built. @param {string} name @param {number[]} shape @param {(shape: number[]) => void} report */
export const shapeField = (name, shape, report) =>
  numbersField(gettext("shape of {name}", { name }), shape, (next, input) => {
    const fits = next.length <= LIMITS.rank && next.every((n) => n >= 1) && sizeOf(next) <= LIMITS.input_cells;
    if (fits) return report(next);
    const limits = { cells: LIMITS.input_cells, axes: LIMITS.rank };
    reject(input, gettext("Each length must be 1 or more, and the limit is {cells} cells on {axes} axes.", limits));
  });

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
