// The size arithmetic of a window that slides along one axis, forwards and transposed.

/**
 * @typedef {object} Window
 * @property {number} n The input's length.
 * @property {number} kernel
 * @property {number} stride
 * @property {number} dilation
 * @property {string | number[]} padding "VALID", "SAME" or [before, after].
 */

/** How far a kernel reaches from its first cell to its last. @param {Window} window */
export const spanOf = ({ kernel, dilation }) => (kernel - 1) * dilation + 1;

/** `out` is below 1 where the window does not fit. @param {Window} window */
export function slide(window) {
  const { n, stride, padding } = window;
  const span = spanOf(window);
  let [before, after] = Array.isArray(padding) ? padding : [0, 0];
  if (padding === "SAME") {
    const total = Math.max((Math.ceil(n / stride) - 1) * stride + span - n, 0);
    before = Math.floor(total / 2);
    after = total - before;
  }
  const padded = before + n + after;
  return { span, before, after, padded, out: Math.floor((padded - span) / stride) + 1 };
}

/** @param {Window} window */
function spanWorking(window) {
  const { kernel, dilation } = window;
  return dilation > 1
    ? [`span = (kernel − 1) × dilation + 1 = (${kernel} − 1) × ${dilation} + 1 = ${spanOf(window)}`]
    : [];
}

/** @param {Window} window */
const spanName = ({ dilation }) => (dilation > 1 ? "span" : "kernel");

/** The size formula with the numbers in it, a line to a step. @param {Window} window */
export function slideWorking(window) {
  const { n, stride, padding } = window;
  const { span, before, after, out } = slide(window);
  const name = spanName(window);
  if (padding === "SAME") {
    return [
      ...spanWorking(window),
      `out = ⌈n / stride⌉ = ⌈${n} / ${stride}⌉ = ${out}`,
      `padding = max((out − 1) × stride + ${name} − n, 0) = max(${out - 1} × ${stride} + ${span} − ${n}, 0) = ` +
        `${before + after}: ${before} before, ${after} after`,
    ];
  }
  const [words, numbers] = padding === "VALID" ? ["n", n] : ["before + n + after", `${before} + ${n} + ${after}`];
  return [
    ...spanWorking(window),
    `out = ⌊(${words} − ${name}) / stride⌋ + 1 = ⌊(${numbers} − ${span}) / ${stride}⌋ + 1 = ${out}`,
  ];
}

/** The least and most length that a forward convolution turns into n. @param {Window} window */
export function legalSizes(window) {
  const least = (window.n - 1) * window.stride + (window.padding === "SAME" ? 1 : spanOf(window));
  return [least, least + window.stride - 1];
}

/** The length that a Keras transposed layer picks. @param {Window} window @param {number | null} outputPadding */
export function kerasSize(window, outputPadding) {
  const { n, stride, padding } = window;
  const span = spanOf(window);
  if (outputPadding === null) return n * stride + (padding === "SAME" ? 0 : Math.max(span - stride, 0));
  return (n - 1) * stride + span - (padding === "SAME" ? 2 * Math.floor(span / 2) : 0) + outputPadding;
}

/** @param {Window} window @param {number | null} outputPadding */
export function kerasWorking(window, outputPadding) {
  const { n, stride, padding } = window;
  const [span, name, same] = [spanOf(window), spanName(window), padding === "SAME"];
  const out = kerasSize(window, outputPadding);
  if (outputPadding === null) {
    const [words, numbers] = same ? ["", ""] : [` + max(${name} − stride, 0)`, ` + max(${span} − ${stride}, 0)`];
    return [...spanWorking(window), `out = n × stride${words} = ${n} × ${stride}${numbers} = ${out}`];
  }
  const [words, numbers] = same ? [` − 2 × ⌊${name} / 2⌋`, ` − ${2 * Math.floor(span / 2)}`] : ["", ""];
  return [
    ...spanWorking(window),
    `out = (n − 1) × stride + ${name}${words} + output_padding = ${n - 1} × ${stride} + ${span}${numbers} + ` +
      `${outputPadding} = ${out}`,
  ];
}

/** @param {Window} window */
export function legalWorking(window) {
  const [least, most] = legalSizes(window);
  const [words, last] = window.padding === "SAME" ? ["1", 1] : [spanName(window), spanOf(window)];
  return [
    ...spanWorking(window),
    `least = (n − 1) × stride + ${words} = ${window.n - 1} × ${window.stride} + ${last} = ${least}`,
    `most = least + stride − 1 = ${most}`,
  ];
}
