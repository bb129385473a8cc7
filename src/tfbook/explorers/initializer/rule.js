// Looks up the spread of activations and gradients in runs recorded from TensorFlow.

import { literal, repr } from "../kit/code.js";
import { gettext } from "../kit/messages.js";
import { oneOf, SettingError } from "../kit/settings.js";
import RECORDS from "./runs.json" with { type: "json" };

/** @typedef {{initializer: string, activation: string, depth: number}} Settings */
/** @typedef {{activations: number[], histograms: string[], gradients: Record<string, number[]>}} Run */

/** @type {Record<string, Run>} */
const RUNS = RECORDS;

/** @type {Record<string, string>} */
const INITIALIZERS = {
  "normal_0.01": "RandomNormal(stddev=0.01, seed=layer)",
  "normal_0.05": "RandomNormal(stddev=0.05, seed=layer)",
  normal_1: "RandomNormal(stddev=1.0, seed=layer)",
  lecun_normal: "LecunNormal(seed=layer)",
  glorot_uniform: "GlorotUniform(seed=layer)",
  he_normal: "HeNormal(seed=layer)",
};

/** The values that a histogram covers, for each activation. @type {Record<string, number[]>} */
export const SPANS = { linear: [-3, 3], tanh: [-1, 1], sigmoid: [0, 1], relu: [-3, 3] };
export const DEPTHS = [2, 5, 10, 20];

/** @type {import("../kit/settings.js").Parser} */
function parseDepth(name, value) {
  if (DEPTHS.includes(value)) return value;
  const fields = { name, depths: literal(DEPTHS), value: repr(value) };
  throw new SettingError(gettext("`{name}` must be one of the recorded depths {depths}, not {value}.", fields));
}

const SETTINGS = {
  initializer: oneOf(Object.keys(INITIALIZERS)),
  activation: oneOf(Object.keys(SPANS)),
  depth: parseDepth,
};

/** Undoes `histogram` in tools/record_initializers.py. @param {string} letters */
const shares = (letters) => [...letters].map((letter) => ((letter.charCodeAt(0) - 97) / 25) ** 2);

/** @param {Settings} settings */
function solve({ initializer, activation, depth }) {
  const run = RUNS[`${initializer} ${activation}`];
  const [activations, gradients] = [run.activations.slice(0, depth), run.gradients[depth]];
  const y = { shape: [2, depth], values: [...activations, ...gradients] };
  return { y, activations, gradients, histograms: run.histograms.map(shares), spoken: "" };
}

/** @param {Settings} settings */
const code = ({ initializer, activation, depth }) =>
  [
    "# 256 examples, and a stand-in for the loss's gradient. float32 could overflow.",
    "x, arriving = tf.random.stateless_normal([2, 256, 100], [1, 2], dtype=tf.float64)",
    "outputs = []",
    "with tf.GradientTape() as tape:",
    "    tape.watch(x)",
    `    for layer in range(${depth}):`,
    `        initializer = tf.keras.initializers.${INITIALIZERS[initializer]}`,
    '        kernel = initializer([100, 100], dtype="float64")',
    `        x = tf.keras.activations.${activation}(x @ kernel)`,
    "        outputs.append(x)",
    "gradients = tape.gradient(x, outputs, output_gradients=arriving)",
    "y = tf.math.reduce_std(tf.stack([outputs, gradients]), axis=[2, 3])",
  ].join("\n");

const tables = { initializers: Object.keys(INITIALIZERS), spans: SPANS, depths: DEPTHS };

export const rule = { kind: "initializer", settings: SETTINGS, solve, code, tables };
