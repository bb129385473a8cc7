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
