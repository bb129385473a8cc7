// Convolution and pooling of one channel: the window behind each output, and what TensorFlow refuses.

import { literal } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { oneOf, paddingPairs, SettingError, wholePerAxis } from "../kit/settings.js";
import { argument, checkRanks, lastLine, operands, SLIDING_SETTINGS, slidingWindows } from "../kit/sliding.js";
import { fromNested, indices, inside, perAxis, ravel, shapeOf, sizeOf, sum } from "../kit/tensor.js";
import { sentences } from "../kit/text.js";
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

const SETTINGS = {
  ...SLIDING_SETTINGS,
  padding: parsePadding,
  op: oneOf(["conv", "max_pool", "avg_pool"]),
  window: wholePerAxis(1, LIMITS.kernel),
};

/** @type {import("../kit/settings.js").Parser} */
function parsePadding(name, value) {
  const parse = typeof value === "string" ? oneOf(["VALID", "SAME"]) : paddingPairs;
  return parse(name, value);
}

/** @param {Settings} settings */
function windowsOf(settings) {
  const { x, kernel, op, window } = settings;
  return slidingWindows(settings, op === "conv" ? shapeOf(kernel) : perAxis(window, shapeOf(x).length));
}

/** @param {Settings} settings */
function check(settings) {
  checkRanks(settings, { window: settings.window, padding: settings.padding });
  const cells = sizeOf(windowsOf(settings).map((window) => slide(window).padded));
  if (cells <= LIMITS.grid_cells) return;
  throw new SettingError(
    ngettext(
      "The padded input would have {count} cell, too many to draw: the limit is {limit}.",
      "The padded input would have {count} cells, too many to draw: the limit is {limit}.",
      cells,
      { limit: LIMITS.grid_cells },
    ),
  );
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
    if (padding === "SAME") return gettext("Dilated pooling does not work with SAME padding.");
    if (windows.some(({ stride }) => stride > 1))
      return gettext("Pooling takes a stride above 1 or a dilation above 1, not both.");
  }
  if (!Array.isArray(padding) || padsFirst(settings)) return undefined;
  if (op === "avg_pool")
    return gettext("Average pooling takes only VALID or SAME. To choose the widths, call `tf.pad` first.");
  const axis = windows.findIndex(({ kernel }, i) => Math.max(...padding[i]) >= kernel);
  if (axis < 0) return undefined;
  return gettext(
    "On axis {axis} the padding must be narrower than the window, {window}. Otherwise a window could hold only padding, and have no maximum.",
    { axis, window: windows[axis].kernel },
  );
}

/** @param {Settings} settings */
function misfit(settings) {
  const axes = windowsOf(settings).map(slide);
  const axis = axes.findIndex(({ out }) => out < 1);
  if (axis < 0) return undefined;
  const { span, padded } = axes[axis];
  const problem = ngettext(
    "On axis {axis} the window spans {span} cells and has only {count} cell to stand on.",
    "On axis {axis} the window spans {span} cells and has only {count} cells to stand on.",
    padded,
    { axis, span },
  );
  return sentences(problem, gettext("Use a smaller window, a longer input or more padding."));
}

const misfitCaveat = () =>
  gettext(
    "What an eager call does with a window that does not fit depends on oneDNN, a library that TensorFlow uses on some processors: it may raise an error, return an empty tensor or return arbitrary numbers. The code below calls it inside `tf.function`, which refuses it either way.",
  );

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
  const fill = settings.op === "conv" || padsFirst(settings) ? 0 : undefined;
  /** What each cell of the padded input holds; nothing, for padding that pooling leaves out. */
  const held = sources.map((source) => (source >= 0 ? x.values[source] : fill));
  const values = reads.map((cells) => {
    if (settings.op === "conv") return sum(cells.map((cell, tap) => (held[cell] ?? 0) * kernel.values[tap]));
    const real = cells.flatMap((cell) => held[cell] ?? []);
    return settings.op === "max_pool" ? Math.max(...real) : sum(real) / real.length;
  });
  const caveat = error && !refusal ? misfitCaveat() : undefined;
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

/** @param {Settings} settings */
function code(settings) {
  const { x, kernel, padding, op } = settings;
  const windows = windowsOf(settings);
  const rank = windows.length;
  const sizes = windows.map((window) => window.kernel);
  const strides = windows.map((window) => window.stride);
  const dilations = windows.map((window) => window.dilation);
  const dilated = Math.max(...dilations) > 1;
  const lines = operands(x, op === "conv" ? kernel : undefined);
  let pads = literal(Array.isArray(padding) ? [[0, 0], ...padding, [0, 0]] : padding);
  if (padsFirst(settings)) {
    lines.push(`x = tf.pad(x, ${pads})  # this op takes no widths`);
    pads = '"VALID"';
  }
  let call = `tf.nn.${op}${rank}d`;
  let rest = `ksize=${argument(sizes)}, strides=${argument(strides)}, padding=${pads}`;
  if (op === "conv") {
    rest = `kernel, ${rank === 1 ? "stride" : "strides"}=${argument(strides)}, padding=${pads}`;
    if (dilated) rest += `, dilations=${argument(dilations)}`;
  } else if (dilated) {
    call = "tf.nn.pool";
    rest =
      `${literal(sizes)}, "${op === "max_pool" ? "MAX" : "AVG"}", strides=${literal(strides)}, ` +
      `padding=${pads}, dilations=${literal(dilations)}`;
  }
  if (misfit(settings)) call = `tf.function(${call})`;
  return [...lines, `y = ${call}(x, ${rest})`, lastLine(rank)].join("\n");
}

export const rule = { kind: "conv", settings: SETTINGS, check, solve, code };
