// Convolution and pooling of one channel: the window behind each output, and what TensorFlow refuses.

import { checkChoice, checkDrawable, checkPairs, checkPerAxis, checkTensor, demand } from "../kit/checks.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { fromNested, indices, inside, perAxis, ravel, shapeOf, sum } from "../kit/tensor.js";
import { constant, count, literal } from "../kit/text.js";
import { slide } from "../kit/window.js";

/**
 * @typedef {object} Settings
 * @property {any[]} x
 * @property {any[]} kernel
 * @property {number | number[]} stride
 * @property {string | number[][]} padding
 * @property {number | number[]} dilation
 * @property {string} op
 * @property {number | number[]} window Pooling's stand-in for the kernel's shape.
 */

export const OPS = { conv: "convolution", max_pool: "max pooling", avg_pool: "average pooling" };

/** What convolution and its transpose ask of their settings alike; returns the rank. @param {Omit<Settings, "op" | "window" | "padding">} settings */
export function checkKernel({ x, kernel, stride, dilation }) {
  const rank = checkTensor("x", x, 2, LIMITS.axis).length;
  demand(checkTensor("kernel", kernel, 2, LIMITS.kernel).length === rank, "`kernel` must have as many axes as `x`.");
  checkPerAxis("stride", stride, rank, 1, LIMITS.stride);
  checkPerAxis("dilation", dilation, rank, 1, LIMITS.dilation);
  return rank;
}

/** @param {Omit<Settings, "op" | "window"> & Partial<Settings>} settings @returns {import("../kit/window.js").Window[]} */
export function windowsOf({ x, kernel, stride, padding, dilation, op = "conv", window = 1 }) {
  const shape = shapeOf(x);
  const sizes = op === "conv" ? shapeOf(kernel) : perAxis(window, shape.length);
  return shape.map((n, axis) => ({
    n,
    kernel: sizes[axis],
    stride: perAxis(stride, shape.length)[axis],
    dilation: perAxis(dilation, shape.length)[axis],
    padding: Array.isArray(padding) ? padding[axis] : padding,
  }));
}

/** @param {Settings} settings */
function check(settings) {
  const rank = checkKernel(settings);
  checkChoice("op", settings.op, Object.keys(OPS));
  checkPerAxis("window", settings.window, rank, 1, LIMITS.kernel);
  if (Array.isArray(settings.padding)) checkPairs("padding", settings.padding, rank);
  else checkChoice("padding", settings.padding, ["VALID", "SAME"]);
  const padded = windowsOf(settings).map((window) => slide(window).padded);
  checkDrawable("The padded input", padded);
}

/** Whether the widths go to `tf.pad`, since the op takes none. Pooling then counts the zeros. @param {Settings} settings */
function padsFirst(settings) {
  const windows = windowsOf(settings);
  const takesNone = settings.op === "conv" ? windows.length === 1 : windows.some(({ dilation }) => dilation > 1);
  return Array.isArray(settings.padding) && takesNone;
}

/** @param {Settings} settings */
function poolingRefusal(settings) {
  const { op, padding } = settings;
  if (op === "conv") return undefined;
  const windows = windowsOf(settings);
  if (windows.some(({ dilation }) => dilation > 1)) {
    if (padding === "SAME") return "Dilated pooling does not work with SAME padding.";
    if (windows.some(({ stride }) => stride > 1))
      return "Pooling takes a stride above 1 or a dilation above 1, not both.";
  }
  if (!Array.isArray(padding) || padsFirst(settings)) return undefined;
  if (op === "avg_pool") return "Average pooling takes only VALID or SAME. To choose the widths, call `tf.pad` first.";
  const axis = windows.findIndex(({ kernel }, i) => Math.max(...padding[i]) >= kernel);
  if (axis < 0) return undefined;
  return (
    `On axis ${axis} the padding must be narrower than the window, ${windows[axis].kernel}. ` +
    "Otherwise a window could hold only padding, and have no maximum."
  );
}

/** @param {Settings} settings */
function misfit(settings) {
  const axes = windowsOf(settings).map(slide);
  const axis = axes.findIndex(({ out }) => out < 1);
  if (axis < 0) return undefined;
  const { span, padded } = axes[axis];
  return (
    `On axis ${axis} the window spans ${span} cells and has only ${count(padded, "cell")} to stand on. ` +
    "Use a smaller window, a longer input or more padding."
  );
}

const MISFIT_CAVEAT =
  "What an eager call does with a window that does not fit depends on oneDNN, a library that TensorFlow uses on " +
  "some processors: it may raise an error, return an empty tensor or return arbitrary numbers. " +
  "The code below calls it inside `tf.function`, which refuses it either way.";

/** @param {Settings} settings */
function solve(settings) {
  const x = fromNested(settings.x);
  const kernel = fromNested(settings.kernel);
  const windows = windowsOf(settings);
  const axes = windows.map(slide);
  const padded = axes.map((axis) => axis.padded);
  /** For each cell of the padded input, its place in x, or -1. */
  const sources = indices(padded).map((index) => {
    const from = index.map((i, axis) => i - axes[axis].before);
    return inside(from, x.shape) ? ravel(from, x.shape) : -1;
  });
  const refusal = poolingRefusal(settings);
  const error = refusal ?? misfit(settings);
  const shape = axes.map(({ out }) => out);
  const taps = indices(windows.map((window) => window.kernel));
  /** For each output, the cells of the padded input under its window, in the kernel's order. */
  const reads = (error ? [] : indices(shape)).map((out) =>
    taps.map((tap) =>
      ravel(
        windows.map(({ stride, dilation }, axis) => out[axis] * stride + tap[axis] * dilation),
        padded,
      ),
    ),
  );
  const zeros = settings.op === "conv" || padsFirst(settings);
  /** What each cell of the padded input holds; nothing, for padding that pooling leaves out. */
  const held = sources.map((source) => (source >= 0 ? x.values[source] : zeros ? 0 : undefined));
  const values = reads.map((cells) => {
    if (settings.op === "conv") return sum(cells.map((cell, tap) => (held[cell] ?? 0) * kernel.values[tap]));
    const real = cells.flatMap((cell) => held[cell] ?? []);
    return settings.op === "max_pool" ? Math.max(...real) : sum(real) / real.length;
  });
  const caveat = error && !refusal ? MISFIT_CAVEAT : undefined;
  return {
    x,
    kernel,
    windows,
    axes,
    padded,
    sources,
    held,
    reads,
    error,
    caveat,
    y: error ? undefined : { shape, values },
  };
}

/** The lines that give x, and a kernel, the axes that TensorFlow's ops expect. @param {any[]} x @param {any[]} [kernel] */
export function operands(x, kernel, kernelAxes = "in, out") {
  const [slices, names] = shapeOf(x).length === 1 ? [":", "length"] : [":, :", "height, width"];
  const forX = [constant("x", x, true), `x = x[None, ${slices}, None]  # (batch, ${names}, channels)`];
  if (!kernel) return forX;
  return [
    ...forX,
    constant("kernel", kernel, true),
    `kernel = kernel[${slices}, None, None]  # (${names}, ${kernelAxes})`,
  ];
}

/** @param {number} rank */
export const lastLine = (rank) => `y = y[0, ${rank === 1 ? ":" : ":, :"}, 0]  # drop batch and channels`;

/** @param {Settings} settings */
function code(settings) {
  const { x, kernel, padding, op } = settings;
  const windows = windowsOf(settings);
  const rank = windows.length;
  const each = (/** @type {"kernel" | "stride" | "dilation"} */ name) => windows.map((window) => window[name]);
  const argument = (/** @type {"kernel" | "stride" | "dilation"} */ name) =>
    literal(rank === 1 ? each(name)[0] : each(name));
  const dilated = Math.max(...each("dilation")) > 1;
  const lines = operands(x, op === "conv" ? kernel : undefined);
  let pads = literal(Array.isArray(padding) ? [[0, 0], ...padding, [0, 0]] : padding);
  if (padsFirst(settings)) {
    lines.push(`x = tf.pad(x, ${pads})  # this op takes no widths`);
    pads = '"VALID"';
  }
  let call = `tf.nn.${op}${rank}d`;
  let rest = `ksize=${argument("kernel")}, strides=${argument("stride")}, padding=${pads}`;
  if (op === "conv") {
    rest = `kernel, ${rank === 1 ? "stride" : "strides"}=${argument("stride")}, padding=${pads}`;
    if (dilated) rest += `, dilations=${argument("dilation")}`;
  } else if (dilated) {
    call = "tf.nn.pool";
    rest =
      `${literal(each("kernel"))}, "${op.slice(0, 3).toUpperCase()}", strides=${literal(each("stride"))}, ` +
      `padding=${pads}, dilations=${literal(each("dilation"))}`;
  }
  if (misfit(settings)) call = `tf.function(${call})`;
  return [...lines, `y = ${call}(x, ${rest})`, lastLine(rank)].join("\n");
}

export const rule = {
  kind: "conv",
  settings: ["x", "kernel", "stride", "padding", "dilation", "op", "window"],
  check,
  solve,
  code,
};
