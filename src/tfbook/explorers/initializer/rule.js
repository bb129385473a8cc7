// Looks up the spread of activations and gradients in runs recorded from TensorFlow.

import { checkChoice, demand } from "../kit/checks.js";
import { listed } from "../kit/text.js";
import RECORDS from "./runs.json" with { type: "json" };

/** @typedef {{initializer: string, activation: string, depth: number}} Settings */
/** @typedef {{activations: number[], histograms: string[], gradients: Record<string, number[]>}} Run */

/** @type {{initializers: Record<string, string>, spans: Record<string, number[]>, depths: number[], runs: Record<string, Run>}} */
export const RECORDED = RECORDS;

/** @param {Settings} settings */
function check({ initializer, activation, depth }) {
  checkChoice("initializer", initializer, Object.keys(RECORDED.initializers));
  checkChoice("activation", activation, Object.keys(RECORDED.spans));
  demand(RECORDED.depths.includes(depth), `The recorded depths are ${listed(RECORDED.depths.map(String))}.`);
}

/** Undoes `histogram` in tools/record_initializers.py. @param {string} letters */
const shares = (letters) => [...letters].map((letter) => ((letter.charCodeAt(0) - 97) / 25) ** 2);

/** @param {Settings} settings */
function solve({ initializer, activation, depth }) {
  const run = RECORDED.runs[`${initializer} ${activation}`];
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
    `        initializer = tf.keras.initializers.${RECORDED.initializers[initializer]}`,
    '        kernel = initializer([100, 100], dtype="float64")',
    `        x = tf.keras.activations.${activation}(x @ kernel)`,
    "        outputs.append(x)",
    "gradients = tape.gradient(x, outputs, output_gradients=arriving)",
    "y = tf.math.reduce_std(tf.stack([outputs, gradients]), axis=[2, 3])",
  ].join("\n");

export const rule = { kind: "initializer", settings: ["initializer", "activation", "depth"], check, solve, code };
