// Random shape problems for the drill. Their answers and working come from the explorers' rules.

import { align } from "../broadcast/rule.js";
import { counting, range } from "../kit/tensor.js";
import { literal, shapeText } from "../kit/text.js";
import { kerasSize, kerasWorking, slide, slideWorking } from "../kit/window.js";
import { MODES, solve as solvePad } from "../pad/rule.js";
import { solve as solveSlice } from "../slice/rule.js";

/**
 * @typedef {object} Problem
 * @property {string} code Leaves its result in `y`.
 * @property {number[] | undefined} shape Undefined where TensorFlow raises an error.
 * @property {string[]} working
 */

/** @param {number} least @param {number} most */
const between = (least, most) => least + Math.floor(Math.random() * (most - least + 1));

/** @template T @param {T[]} options */
export const oneOf = (options) => options[between(0, options.length - 1)];

/** @param {number[]} shape */
const ones = (shape) => `x = tf.ones(${literal(shape)})`;

/** @returns {Problem} */
function slicing() {
  const shape = range(between(1, 3)).map(() => between(3, 7));
  const parts = shape.slice(0, between(1, shape.length)).map((n) => {
    const [i, j] = [between(0, n - 1), between(1, n + 1)];
    return oneOf([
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
  for (const extra of ["None", "..."]) if (Math.random() < 0.25) parts.splice(between(0, parts.length), 0, extra);
  const index = parts.join(", ");
  const { y, error, moves } = solveSlice({ x: counting(shape), index });
  return {
    code: `${ones(shape)}\ny = x[${index}]`,
    shape: y?.shape,
    working: error ? [error] : moves.map(({ says }) => says),
  };
}

/** @returns {Problem} */
function broadcasting() {
  const full = range(between(2, 4)).map(() => between(2, 6));
  const operand = () => full.slice(oneOf([0, between(0, full.length - 1)])).map((n) => oneOf([n, n, 1]));
  // The usual slip: a shape that would fit if shapes were lined up from the left.
  const [a, b] = [operand(), Math.random() < 0.25 ? full.slice(0, between(1, full.length - 1)) : operand()];
  const columns = align(a, b);
  return {
    code: `a = tf.ones(${literal(a)})\nb = tf.ones(${literal(b)})\ny = a + b`,
    shape: columns.some(({ clash }) => clash) ? undefined : columns.map(({ length }) => length),
    working: columns.map(({ says }) => says).reverse(),
  };
}

/** @returns {Problem} */
function padding() {
  const shape = range(between(1, 3)).map(() => between(2, 5));
  const paddings = shape.map(() => [between(0, 3), between(0, 3)]);
  const mode = oneOf(["CONSTANT", ...MODES]);
  const { y, error, shape: padded } = solvePad({ x: counting(shape), paddings, mode, constant_values: 0 });
  return {
    code: `${ones(shape)}\ny = tf.pad(x, ${literal(paddings)}, mode="${mode}")`,
    shape: y?.shape,
    working: error
      ? [error]
      : paddings.map(
          ([before, after], axis) =>
            `axis ${axis}: before + n + after = ${before} + ${shape[axis]} + ${after} = ${padded[axis]}`,
        ),
  };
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
  const [batch, channels] = [between(1, 8), between(1, 4)];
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
  const rest = filters ? `the channels become the ${filters} filters` : "so do the channels";
  return {
    code: `${ones([batch, ...sides, channels])}\nlayer = tf.keras.layers.${name.replace("#", `${sides.length}D`)}(${options.filter(Boolean).join(", ")})\ny = layer(x)`,
    shape: fits ? shape : undefined,
    working: [
      ...axes.flatMap(([, lines], axis) => lines.map((line) => `axis ${axis + 1}: ${line}`)),
      fits ? `The batch stays, and ${rest}: ${shapeText(shape)}.` : "The window does not fit even once.",
    ],
  };
}

/** @returns {Problem} */
function convolution() {
  const pooling = Math.random() < 0.25;
  const stride = oneOf([1, 2, 2, 3]);
  const dilation = stride === 1 && !pooling ? between(1, 3) : 1;
  const window = { kernel: between(2, 5), stride, dilation, padding: oneOf(["VALID", "SAME"]) };
  // A pooling window always fits: what happens otherwise depends on oneDNN.
  const sides = range(between(1, 2)).map(() => between(5, 20));
  return layer(pooling ? "MaxPooling#" : "Conv#", sides, pooling ? undefined : between(2, 16), window, (axis) => [
    slide(axis).out,
    slideWorking(axis),
  ]);
}

/** @returns {Problem} */
function transposed() {
  const window = { kernel: between(2, 5), stride: between(1, 3), dilation: 1, padding: oneOf(["VALID", "SAME"]) };
  const sides = range(between(1, 2)).map(() => between(2, 9));
  return layer("Conv#Transpose", sides, between(2, 16), window, (axis) => [
    kerasSize(axis, null),
    kerasWorking(axis, null),
  ]);
}

/** @type {Record<string, () => Problem>} */
export const PROBLEMS = { slicing, broadcasting, padding, convolution, transposed };
