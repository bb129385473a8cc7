// Random shape problems for the drill. Their answers and working come from the explorers' rules.

import { align } from "../broadcast/rule.js";
import { literal } from "../kit/code.js";
import { gettext, ngettext } from "../kit/messages.js";
import { range } from "../kit/tensor.js";
import { onAxis, shapeText } from "../kit/text.js";
import { kerasSize, slide } from "../kit/window.js";
import { kerasWorking, slideWorking } from "../kit/working.js";
import { MODES, outline as outlinePad } from "../pad/rule.js";
import { outline as outlineSlice } from "../slice/rule.js";

/**
 * @typedef {object} Problem
 * @property {string} code Leaves its result in `y`.
 * @property {number[] | undefined} shape Undefined where TensorFlow raises an error.
 * @property {string[]} working
 */

/** @param {number} least @param {number} most */
const randomWhole = (least, most) => least + Math.floor(Math.random() * (most - least + 1));

/** @template T @param {T[]} options */
export const pick = (options) => options[randomWhole(0, options.length - 1)];

/** @param {number[]} shape */
const ones = (shape) => `x = tf.ones(${literal(shape)})`;

/** @returns {Problem} */
function slicing() {
  const shape = range(randomWhole(1, 3)).map(() => randomWhole(3, 7));
  const parts = shape.slice(0, randomWhole(1, shape.length)).map((n) => {
    const [i, j] = [randomWhole(0, n - 1), randomWhole(1, n + 1)];
    return pick([
      ":",
      `${i}`,
      `${j}`,
      `-${j}`,
      `${i}:`,
      `:${j}`,
      `-${j}:`,
      `:-${j}`,
      `${i}:${i + j}`,
      "::2",
      "1::2",
      "::-1",
      `${i}::-2`,
    ]);
  });
  for (const extra of ["None", "..."]) if (Math.random() < 0.25) parts.splice(randomWhole(0, parts.length), 0, extra);
  const index = parts.join(", ");
  const { y, error, stages } = outlineSlice({ x: { shape }, index, floats: [] });
  return {
    code: `${ones(shape)}\ny = x[${index}]`,
    shape: y?.shape.map(Number),
    working: error ? [error] : stages[0].moves.map(({ explanation }) => explanation),
  };
}

/** @returns {Problem} */
function broadcasting() {
  const full = range(randomWhole(2, 4)).map(() => randomWhole(2, 6));
  const operand = () => full.slice(pick([0, randomWhole(0, full.length - 1)])).map((n) => pick([n, n, 1]));
  // The usual slip: a shape that would fit if shapes were lined up from the left.
  const [a, b] = [operand(), Math.random() < 0.25 ? full.slice(0, randomWhole(1, full.length - 1)) : operand()];
  const columns = align(a, b);
  return {
    code: `a = tf.ones(${literal(a)})\nb = tf.ones(${literal(b)})\ny = a + b`,
    shape: columns.some(({ clash }) => clash) ? undefined : columns.map(({ length }) => Number(length)),
    working: columns.map(({ explanation }) => explanation).reverse(),
  };
}

/** @returns {Problem} */
function padding() {
  const shape = range(randomWhole(1, 3)).map(() => randomWhole(2, 5));
  const paddings = shape.map(() => [randomWhole(0, 3), randomWhole(0, 3)]);
  const mode = pick(["CONSTANT", ...MODES]);
  const { y, error, padded } = outlinePad({ x: { shape }, paddings, mode, constant_values: 0, floats: [] });
  return {
    code: `${ones(shape)}\ny = tf.pad(x, ${literal(paddings)}, mode="${mode}")`,
    shape: y?.shape.map(Number),
    working: error
      ? [error]
      : paddings.map(([before, after], axis) =>
          gettext("axis {axis}: before + n + after = {numbers}", {
            axis,
            numbers: `${before} + ${shape[axis]} + ${after} = ${padded[axis]}`,
          }),
        ),
  };
}

/** @param {number[]} shape @param {number | undefined} filters */
function conclusion(shape, filters) {
  const fields = { shape: shapeText(shape) };
  if (!filters) return gettext("The batch stays, and so do the channels: {shape}.", fields);
  return ngettext(
    "The batch stays, and the channels become the {count} filter: {shape}.",
    "The batch stays, and the channels become the {count} filters: {shape}.",
    filters,
    fields,
  );
}

/**
 * A Keras layer on a batch of signals or images.
 * @param {string} name The class, with # for the number of axes.
 * @param {number[]} sides @param {number | undefined} filters Undefined for pooling.
 * @param {Omit<import("../kit/window.js").Window, "n">} window
 * @param {(window: import("../kit/window.js").Window) => [number, string[]]} along
 * @returns {Problem}
 */
function layer(name, sides, filters, window, along) {
  const [batch, channels] = [randomWhole(1, 8), randomWhole(1, 4)];
  const { kernel, stride, dilation } = window;
  const options = [
    filters,
    kernel,
    `strides=${stride}`,
    `padding="${String(window.padding).toLowerCase()}"`,
    dilation > 1 && `dilation_rate=${dilation}`,
  ];
  const axes = sides.map((n) => along({ ...window, n }));
  const shape = [batch, ...axes.map(([out]) => out), filters ?? channels];
  const fits = axes.every(([out]) => out >= 1);
  const className = name.replace("#", `${sides.length}D`);
  const lines = [
    ones([batch, ...sides, channels]),
    `layer = tf.keras.layers.${className}(${options.filter(Boolean).join(", ")})`,
    "y = layer(x)",
  ];
  return {
    code: lines.join("\n"),
    shape: fits ? shape : undefined,
    working: [
      ...axes.flatMap(([, steps], axis) => steps.map((step) => onAxis(axis + 1, step))),
      fits ? conclusion(shape, filters) : gettext("The window does not fit even once."),
    ],
  };
}

/** @returns {Problem} */
function convolution() {
  const pooling = Math.random() < 0.25;
  const stride = pick([1, 2, 2, 3]);
  const dilation = stride === 1 && !pooling ? randomWhole(1, 3) : 1;
  const window = { kernel: randomWhole(2, 5), stride, dilation, padding: pick(["VALID", "SAME"]) };
  // A pooling window always fits: what happens otherwise depends on oneDNN.
  const sides = range(randomWhole(1, 2)).map(() => randomWhole(5, 20));
  return layer(pooling ? "MaxPooling#" : "Conv#", sides, pooling ? undefined : randomWhole(2, 16), window, (axis) => [
    slide(axis).out,
    slideWorking(axis),
  ]);
}

/** @returns {Problem} */
function transposed() {
  const window = {
    kernel: randomWhole(2, 5),
    stride: randomWhole(1, 3),
    dilation: 1,
    padding: pick(["VALID", "SAME"]),
  };
  const sides = range(randomWhole(1, 2)).map(() => randomWhole(2, 9));
  return layer("Conv#Transpose", sides, randomWhole(2, 16), window, (axis) => [
    kerasSize(axis, null),
    kerasWorking(axis, null),
  ]);
}

/** @type {Record<string, () => Problem>} */
export const PROBLEMS = { slicing, broadcasting, padding, convolution, transposed };
