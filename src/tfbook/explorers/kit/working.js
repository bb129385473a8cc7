// The size formulas of a sliding window with the numbers in them, a line to a step.

import { h } from "./dom.js";
import { gettext } from "./messages.js";
import { onAxis } from "./text.js";
import { kerasSize, legalSizes, slide, spanOf } from "./window.js";

/** @typedef {import("./window.js").Window} Window */

/** @param {Window} window */
function spanWorking(window) {
  const { kernel, dilation } = window;
  if (dilation === 1) return [];
  const numbers = `(${kernel} − 1) × ${dilation} + 1 = ${spanOf(window)}`;
  return [gettext("span = (kernel − 1) × dilation + 1 = {numbers}", { numbers })];
}

/** The formulas' name for how far the window reaches. @param {Window} window */
const spanName = ({ dilation }) => (dilation > 1 ? gettext("span") : gettext("kernel"));

/** @param {Window} window */
function slideLines(window) {
  const { n, stride, padding } = window;
  const { span, before, after, out } = slide(window);
  const name = spanName(window);
  if (padding === "SAME") {
    const total = `max(${out - 1} × ${stride} + ${span} − ${n}, 0) = ${before + after}`;
    const fields = { span: name, numbers: total, before, after };
    return [
      gettext("out = ⌈n / stride⌉ = {numbers}", { numbers: `⌈${n} / ${stride}⌉ = ${out}` }),
      gettext("padding = max((out − 1) × stride + {span} − n, 0) = {numbers}: {before} before, {after} after", fields),
    ];
  }
  if (padding === "VALID") {
    const numbers = `⌊(${n} − ${span}) / ${stride}⌋ + 1 = ${out}`;
    return [gettext("out = ⌊(n − {span}) / stride⌋ + 1 = {numbers}", { span: name, numbers })];
  }
  const numbers = `⌊(${before} + ${n} + ${after} − ${span}) / ${stride}⌋ + 1 = ${out}`;
  return [gettext("out = ⌊(before + n + after − {span}) / stride⌋ + 1 = {numbers}", { span: name, numbers })];
}

/** @param {Window} window */
export const slideWorking = (window) => [...spanWorking(window), ...slideLines(window)];

/** @param {Window} window @param {number | null} outputPadding */
function kerasLine(window, outputPadding) {
  const { n, stride, padding } = window;
  const span = spanOf(window);
  const fields = (/** @type {string} */ sum) => ({
    span: spanName(window),
    numbers: `${sum} = ${kerasSize(window, outputPadding)}`,
  });
  if (outputPadding === null) {
    if (padding === "SAME") return gettext("out = n × stride = {numbers}", fields(`${n} × ${stride}`));
    const sum = `${n} × ${stride} + max(${span} − ${stride}, 0)`;
    return gettext("out = n × stride + max({span} − stride, 0) = {numbers}", fields(sum));
  }
  const stamped = `${n - 1} × ${stride} + ${span}`;
  if (padding === "SAME") {
    const sum = `${stamped} − ${2 * Math.floor(span / 2)} + ${outputPadding}`;
    return gettext("out = (n − 1) × stride + {span} − 2 × ⌊{span} / 2⌋ + output_padding = {numbers}", fields(sum));
  }
  const sum = `${stamped} + ${outputPadding}`;
  return gettext("out = (n − 1) × stride + {span} + output_padding = {numbers}", fields(sum));
}

/** @param {Window} window @param {number | null} outputPadding */
export const kerasWorking = (window, outputPadding) => [...spanWorking(window), kerasLine(window, outputPadding)];

/** @param {Window} window */
export function legalWorking(window) {
  const [least, most] = legalSizes(window);
  const same = window.padding === "SAME";
  const numbers = `${window.n - 1} × ${window.stride} + ${same ? 1 : spanOf(window)} = ${least}`;
  return [
    ...spanWorking(window),
    gettext("least = (n − 1) × stride + {span} = {numbers}", { span: same ? 1 : spanName(window), numbers }),
    gettext("most = least + stride − 1 = {most}", { most }),
  ];
}

/** @param {string[][]} linesByAxis @param {number} first The number of the first of these axes. */
export function working(linesByAxis, first = 0) {
  const named = linesByAxis.length > 1 || first > 0;
  const items = linesByAxis.map((lines, axis) =>
    h(
      "li",
      { class: `tfb-axis-${first + axis}` },
      lines.map((line, i) => h("div", {}, named && i === 0 ? onAxis(first + axis, line) : line)),
    ),
  );
  return h("ul", { class: "tfb-working" }, items);
}
