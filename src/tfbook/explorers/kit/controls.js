// Native, labelled controls. Each reports a new value and leaves judging it to the explorer's check.

import { h } from "./dom.js";
import LIMITS from "./limits.json" with { type: "json" };
import { replaced, sizeOf } from "./tensor.js";
import { literal, shapeText } from "./text.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * Handlers that report each keystroke and leave the text alone until the reader leaves the field.
 * @param {(text: string, input: HTMLInputElement) => void} report
 */
function typed(report) {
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

/** @param {Element} input @param {string} detail */
const complain = (input, detail) => input.dispatchEvent(new CustomEvent("tfb-complaint", { bubbles: true, detail }));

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
  /** @type {(sign: string, verb: string, to: number) => Child} */
  const nudge = (sign, verb, to) =>
    button(sign, () => report(to), { tabindex: -1, "aria-label": `${verb} ${label}`, disabled: to < min || to > max });
  // Refused here, before anything of that length is built.
  const handlers = typed((text, input) => {
    if (input.validity.valid) return report(Number(text));
    complain(input, `\`${label}\` must be a whole number from ${min} to ${max}.`);
  });
  return h(
    "span",
    { class: "tfb-stepper" },
    nudge("−", "decrease", value - 1),
    h("input", { type: "number", "aria-label": label, min, max, value, ...handlers }),
    nudge("+", "increase", value + 1),
  );
}

/** @param {string} label @param {number} value @param {[number, number]} bounds @param {(value: number) => void} report */
export const captionedStepper = (label, value, bounds, report, caption = label) =>
  h("div", { class: "tfb-field" }, h("span", { class: "tfb-caption" }, caption), stepper(label, value, bounds, report));

/** @param {string} label @param {number} value @param {(value: number) => void} report */
export const numberField = (label, value, report) =>
  field(label, h("input", { type: "number", step: "any", value, ...typed((text) => report(Number(text))) }));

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
 * @param {string[] | Record<string, string>} options Values, or values with their captions.
 * @param {(value: string) => void} report
 */
export function choice(label, value, options, report, caption = label) {
  const pairs = Array.isArray(options) ? options.map((option) => [option, option]) : Object.entries(options);
  const onchange = (/** @type {any} */ event) => report(event.target.value);
  const items = pairs.map(([option, text]) => h("option", { value: option }, text));
  return field(caption, h("select", { "aria-label": label, value, onchange }, items));
}

/**
 * A tensor from `[[1, 2], [3, 4]]` or `1 2; 3 4`. Anything else comes back in a form that the
 * explorer's check will refuse.
 * @param {string} text
 */
function parseTensor(text) {
  const json = text
    .replaceAll("−", "-")
    .replace(/[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi, (number) => ` ${Number(number)} `)
    .replaceAll(",", " ")
    .replace(/([\d\]])\s*(?=\[)|([\d\]])\s+(?=[-\d])/g, "$1$2,");
  const rows = json.split(";").filter((row) => row.trim());
  try {
    if (text.includes("[")) return JSON.parse(json);
    return JSON.parse(text.includes(";") ? `[[${rows.join("],[")}]]` : `[${json}]`);
  } catch {
    return [text];
  }
}

/** @param {string} label @param {string} value @param {(text: string, input: HTMLInputElement) => void} report */
export function textField(label, value, report, look = "tfb-values") {
  const input = h("input", { type: "text", spellcheck: "false", autocapitalize: "off", value, ...typed(report) });
  return h("div", { class: look }, field(label, input));
}

/** @param {string} label @param {any[]} nested @param {(nested: any[]) => void} report */
export const tensorField = (label, nested, report) =>
  textField(label, literal(nested), (text) => report(parseTensor(text)));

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
    else complain(input, `Type \`${label}\` as whole numbers, such as (2, 3).`);
  };
  return textField(label, shapeText(numbers), read, "tfb-shape");
}

/** Refuses a shape before anything of that size is built. @param {string} label @param {number[]} shape @param {(shape: number[]) => void} report */
export const shapeField = (label, shape, report) =>
  numbersField(label, shape, (next, input) => {
    if (next.length <= LIMITS.rank && next.every((n) => n >= 1) && sizeOf(next) <= LIMITS.input_cells) report(next);
    else
      complain(
        input,
        `Each length must be 1 or more, and the limit is ${LIMITS.input_cells} cells on ${LIMITS.rank} axes.`,
      );
  });

/** @param {...Child} controls */
export const row = (...controls) => h("div", { class: "tfb-row" }, ...controls);

/**
 * @typedef {object} Column One setting that has a value for each axis.
 * @property {string} label
 * @property {number[]} values
 * @property {[number, number]} bounds
 * @property {(values: number[]) => void} report
 */

/** A row of steppers for each axis, in the axis's colour. @param {(Column | false)[]} columns */
export function axisRows(columns) {
  const shown = columns.filter((column) => column !== false);
  const rows = shown[0].values.map((_, axis) =>
    h(
      "div",
      { class: `tfb-row tfb-axis-row tfb-axis-${axis}` },
      h("span", { class: "tfb-axis-name" }, `axis ${axis}`),
      shown.map(({ label, values, bounds, report }) =>
        captionedStepper(
          `axis ${axis} ${label}`,
          values[axis],
          bounds,
          (n) => report(replaced(values, axis, n)),
          label,
        ),
      ),
    ),
  );
  return h("div", {}, rows);
}

/**
 * The "before" and "after" columns of a list of padding pairs.
 * @param {number[][]} pairs @param {number} most @param {(pairs: number[][]) => void} report
 * @returns {Column[]}
 */
export const pairColumns = (pairs, most, report) =>
  ["before", "after"].map((label, side) => ({
    label,
    values: pairs.map((pair) => pair[side]),
    bounds: [0, most],
    report: (widths) => report(pairs.map((pair, axis) => replaced(pair, side, widths[axis]))),
  }));

/** Equal values become one number, which a linked slider can hold. @param {number[]} values */
export const collapsed = (values) => (values.every((value) => value === values[0]) ? values[0] : values);

/**
 * Copies text and says so on the button.
 * @param {string} label @param {() => string} text
 */
export function copyButton(label, text) {
  const onclick = async (/** @type {any} */ { currentTarget: target }) => {
    try {
      await navigator.clipboard.writeText(text());
      target.dataset.said = "copied";
    } catch {
      target.dataset.said = "the browser refused; copy it by hand";
    }
    setTimeout(() => delete target.dataset.said, 2500);
  };
  return h("button", { type: "button", class: "tfb-copy", onclick }, label);
}
