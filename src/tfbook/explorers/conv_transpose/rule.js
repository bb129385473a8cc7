// Transposed convolution of one channel: each input stamps the kernel, then the sum is cut to size.

import { literal } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { oneOf, optional, SettingError, wholePerAxis } from "../kit/settings.js";
import { argument, checkRanks, lastLine, operands, SLIDING_SETTINGS, slidingWindows } from "../kit/sliding.js";
import { fromNested, indices, inside, perAxis, ravel, shapeOf, sizeOf, sum } from "../kit/tensor.js";
import { sentences } from "../kit/text.js";
import { kerasSize, legalSizes, slide, spanOf } from "../kit/window.js";

/**
 * @typedef {object} Settings
 * @property {any[]} x
 * @property {any[]} kernel
 * @property {number | number[]} stride
 * @property {string} padding
 * @property {number | number[]} dilation
 * @property {number | number[] | null} output_size Asks the raw op for this size; null leaves it to Keras.
 * @property {number | number[] | null} output_padding
 */

const SETTINGS = {
  ...SLIDING_SETTINGS,
  padding: oneOf(["VALID", "SAME"]),
  output_size: optional(wholePerAxis(1, LIMITS.output_size)),
  output_padding: optional(wholePerAxis(0, LIMITS.stride)),
};

/** @param {Settings} settings */
function axesOf(settings) {
  const { output_size, output_padding } = settings;
  const windows = slidingWindows(settings, shapeOf(settings.kernel));
  return windows.map((window, axis) => {
    const extra = output_padding === null ? null : perAxis(output_padding, windows.length)[axis];
    const size = output_size === null ? kerasSize(window, extra) : perAxis(output_size, windows.length)[axis];
    const [least, most] = legalSizes(window);
    const stamped = (window.n - 1) * window.stride + spanOf(window);
    // What is cropped here is what the forward convolution would have padded.
    const crop = size >= least && size <= most ? slide({ ...window, n: size }).before : 0;
    return { window, extra, size, least, most, stamped, crop };
  });
}

/** @param {Settings} settings */
function check(settings) {
  const { output_size, output_padding } = settings;
  checkRanks(settings, { output_size, output_padding });
  if (output_size !== null && output_padding !== null) {
    throw new SettingError(gettext("Give `output_size` or `output_padding`, not both."));
  }
  const axes = axesOf(settings);
  const widest = sizeOf(axes.map(({ stamped, most }) => Math.max(stamped, most)));
  // In one dimension each input's stamp is drawn in a row of its own.
  const cells = axes.length === 1 ? axes[0].window.n * widest : widest;
  if (cells <= LIMITS.grid_cells) return;
  throw new SettingError(
    ngettext(
      "The stamps would have {count} cell, too many to draw: the limit is {limit}.",
      "The stamps would have {count} cells, too many to draw: the limit is {limit}.",
      cells,
      { limit: LIMITS.grid_cells },
    ),
  );
}

/** @param {Settings} settings */
function layerRefusal(settings) {
  if (settings.output_size !== null) return undefined;
  const axes = axesOf(settings);
  if (axes.some(({ window }) => window.stride > 1) && axes.some(({ window }) => window.dilation > 1)) {
    return gettext("A Keras layer takes a stride above 1 or a dilation above 1, not both. The raw op takes both.");
  }
  const axis = axes.findIndex(({ extra, window }) => extra !== null && extra >= window.stride);
  if (axis < 0) return undefined;
  const { stride } = axes[axis].window;
  return gettext("On axis {axis}, `output_padding` must be less than the stride, {stride}.", { axis, stride });
}

/** @param {Settings} settings */
function sizeRefusal(settings) {
  const axes = axesOf(settings);
  const axis = axes.findIndex(({ size, least, most }) => size < least || size > most);
  if (axis < 0) return undefined;
  const { window, size, least, most } = axes[axis];
  const forward = Math.max(slide({ ...window, n: size }).out, 0);
  const fields = { axis, size, forward, length: window.n };
  const problem =
    settings.output_size === null
      ? gettext(
          "On axis {axis} Keras asks for length {size}, but a forward convolution turns {size} into {forward}, and `x` has length {length}.",
          fields,
        )
      : gettext(
          "On axis {axis} you ask for length {size}, but a forward convolution turns {size} into {forward}, and `x` has length {length}.",
          fields,
        );
  const legal =
    least === most
      ? gettext("The only legal size is {size}.", { size: least })
      : gettext("The legal sizes are {least} to {most}.", { least, most });
  return sentences(problem, legal);
}

/** Why the displayed code goes through the XLA compiler, where it does. @param {Settings} settings */
function caveatOf(settings) {
  if (layerRefusal(settings)) return undefined;
  if (sizeRefusal(settings)) {
    return gettext(
      "The error for an illegal size depends on oneDNN, a library that TensorFlow uses on some processors; it even lets a few through. The code below compiles the call with `jit_compile=True`, which refuses it either way.",
    );
  }
  if (axesOf(settings).every(({ window }) => window.dilation === 1)) return undefined;
  return gettext(
    "On a CPU, a dilated transposed convolution needs oneDNN, a library that TensorFlow uses on some processors. The code below compiles the call with `jit_compile=True`, which runs with or without it.",
  );
}

/** @param {Settings} settings */
function solve(settings) {
  const x = fromNested(settings.x);
  const kernel = fromNested(settings.kernel);
  const axes = axesOf(settings);
  const error = layerRefusal(settings) ?? sizeRefusal(settings);
  const shape = axes.map(({ size }) => size);
  /** The sheet holds every stamp and every cell of the result. */
  const sheet = axes.map(({ stamped, crop, size }) => (error ? stamped : Math.max(stamped, crop + size)));
  const taps = indices(kernel.shape);
  /** For each input, the cells of the sheet that it stamps, in the kernel's order. */
  const stamps = indices(x.shape).map((from) =>
    taps.map((tap) =>
      ravel(
        axes.map(({ window }, axis) => from[axis] * window.stride + tap[axis] * window.dilation),
        sheet,
      ),
    ),
  );
  const cells = indices(sheet).map((index) => {
    const at = index.map((i, axis) => i - axes[axis].crop);
    return { out: !error && inside(at, shape) ? ravel(at, shape) : -1, terms: /** @type {number[][]} */ ([]) };
  });
  stamps.forEach((stamp, from) => {
    for (const [tap, cell] of stamp.entries()) cells[cell].terms.push([from, tap]);
  });
  const sums = cells.map(({ terms }) => sum(terms.map(([from, tap]) => x.values[from] * kernel.values[tap])));
  const y = error ? undefined : { shape, values: sums.filter((_, i) => cells[i].out >= 0) };
  return { x, kernel, axes, sheet, stamps, cells, sums, error, caveat: caveatOf(settings), y };
}

/** @param {Settings} settings */
function code(settings) {
  const { x, kernel, padding, output_size, output_padding } = settings;
  const axes = axesOf(settings);
  const rank = axes.length;
  const strides = argument(axes.map(({ window }) => window.stride));
  const dilations = axes.map(({ window }) => window.dilation);
  const dilated = Math.max(...dilations) > 1;
  const compiled = (/** @type {string} */ call) =>
    caveatOf(settings) ? `tf.function(${call}, jit_compile=True)` : call;
  const lines = operands(x, kernel, "out, in");
  if (output_size === null) {
    let options = `strides=${strides}, padding="${padding.toLowerCase()}"`;
    if (dilated) options += `, dilation_rate=${argument(dilations)}`;
    if (output_padding !== null) options += `, output_padding=${argument(axes.map(({ extra }) => extra))}`;
    lines.push(
      `layer = tf.keras.layers.Conv${rank}DTranspose(`,
      `    1, ${argument(shapeOf(kernel))}, ${options}, use_bias=False)`,
      "layer.build(x.shape)",
      "layer.set_weights([kernel])",
      `y = ${compiled("layer")}(x)`,
    );
  } else {
    const shape = literal([1, ...axes.map(({ size }) => size), 1]);
    const last = dilated ? `, dilations=${argument(dilations)}` : "";
    lines.push(
      `y = ${compiled(`tf.nn.conv${rank}d_transpose`)}(`,
      `    x, kernel, output_shape=${shape}, strides=${strides}, padding="${padding}"${last})`,
    );
  }
  return [...lines, lastLine(rank)].join("\n");
}

export const rule = { kind: "conv_transpose", settings: SETTINGS, check, solve, code };
