// A tensor too large for cells: a bar for each axis, and a strip of cells along the edges of one.

import { h, prose } from "./dom.js";
import { gettext } from "./messages.js";
import { range } from "./tensor.js";
import { axisName, grouped, shapeText } from "./text.js";

/**
 * @typedef {object} Bars
 * @property {string} name
 * @property {import("./shapes.js").ExactShape} shape
 * @property {string} [detail] Follows the title, in place of the shape.
 * @property {(axis: number) => string | false | undefined} [look] Names an `is-` class of cells.
 * @property {(axis: number) => [number | null, string][] | false | undefined} [parts] Lengths with looks, end to end.
 * @property {(axis: number) => string | false | undefined} [note] Follows the length.
 */

const MARGIN = 2;

/** A bar grows by the same width for each tenfold length. @param {number | bigint | null} length */
const widthOf = (length) => Math.round(14 + 30 * Math.log10(Math.max(Number(length ?? 32), 1)));

/** @param {Bars} spec */
export function bars({ name, shape, detail = shapeText(shape), look, parts, note }) {
  const rows = shape.map((length, axis) => {
    const pieces = parts?.(axis) || [[1, look?.(axis) || "input"]];
    return h(
      "div",
      { class: `tfb-bar-row tfb-axis-${axis}` },
      h("span", { class: "tfb-bar-name" }, axisName(axis)),
      h(
        "span",
        { class: length === null ? "tfb-bar is-open" : "tfb-bar", style: `width:${widthOf(length)}px` },
        pieces.map(([n, kind]) => n !== 0 && h("span", { class: `tfb-cell is-${kind}`, style: `flex:${n ?? 32}` })),
      ),
      h("b", {}, length === null ? "None" : grouped(length)),
      h("span", { class: "tfb-title" }, note?.(axis)),
    );
  });
  return h(
    "div",
    { class: "tfb-figure", "data-bars": name },
    h("div", { class: "tfb-title" }, h("b", {}, name), ` ${detail}`),
    shape.length ? rows : h("div", { class: "tfb-title" }, gettext("one cell, and no axes")),
  );
}

/**
 * @typedef {object} Strip
 * @property {number} axis
 * @property {string} title
 * @property {number} length
 * @property {number[]} edges Besides the two ends, the cells on either side of each of these are drawn.
 * @property {(position: number) => {text?: string | number, tick?: string | number, looks: (string | false)[]}} cell
 */

/** @param {number} length @param {number[]} edges */
function positionsNear(length, edges) {
  const near = [1, ...edges, length - 1].flatMap((edge) => range(2 * MARGIN).map((i) => edge - MARGIN + i));
  const kept = new Set(near.filter((position) => position >= 0 && position < length));
  // One cell takes less room than a note that it is left out.
  for (const position of [...kept]) if (kept.has(position + 2)) kept.add(position + 1);
  return [...kept].sort((a, b) => a - b);
}

/** @param {Strip} spec */
export function strip({ axis, title, length, edges, cell }) {
  const positions = positionsNear(length, edges);
  const items = positions.flatMap((position, i) => {
    const { text = "", tick = position, looks } = cell(position);
    const classes = looks.flatMap((look) => (look ? [`is-${look}`] : []));
    const skipped = i ? position - positions[i - 1] - 1 : 0;
    const column = h(
      "span",
      { class: "tfb-strip-place" },
      h("span", { class: "tfb-strip-tick" }, tick),
      h("span", { class: ["tfb-cell", ...classes].join(" "), "data-position": position }, text),
    );
    const gap = h("span", { class: "tfb-strip-gap" }, gettext("⋯ {count} more ⋯", { count: grouped(skipped) }));
    return skipped ? [gap, column] : [column];
  });
  return h(
    "div",
    { class: `tfb-strip tfb-axis-${axis}`, "data-strip": axis },
    h("div", { class: "tfb-title" }, prose(title)),
    h("div", { class: "tfb-strip-cells", "aria-hidden": "true" }, items),
  );
}

/** Bars for a tensor that the picture has nothing to mark on. @param {string} name @param {Bars["shape"]} shape */
export const plainBars = (name, shape, look = "input") => bars({ name, shape, look: () => look });

/** @param {...import("./dom.js").Child} figures */
export const sideBySide = (...figures) => h("div", { class: "tfb-figures" }, ...figures);

/** Lines of working, each in the colour of its axis. @param {{axis?: number, explanation: string}[]} lines */
export const workingLines = (lines) =>
  h(
    "ul",
    { class: "tfb-working" },
    lines.map(({ axis, explanation }) => h("li", { class: `tfb-axis-${axis ?? "new"}` }, prose(explanation))),
  );
