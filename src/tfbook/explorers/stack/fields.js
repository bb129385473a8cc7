// Receptive fields: what one cell of a layer can depend on, in each map before it.

import { range, sizeOf } from "../kit/tensor.js";
import { enlargement, isJoin } from "./layers.js";
import { broadcasts } from "./stages.js";

/** @typedef {import("./stages.js").Stage} Stage */

/** @param {import("./stages.js").Step} step @param {number[]} outputs The first and the last. */
function stepBack({ stamps, stride, span, before }, [first, last]) {
  if (stamps) return [Math.ceil((first + before - span + 1) / stride), Math.floor((last + before) / stride)];
  return [first * stride - before, last * stride - before + span - 1];
}

/**
 * For the image and each layer, the first and last position that position `at` of the last stage can
 * depend on, padding included. Between two stamps nothing arrives, and there is then no entry.
 * @param {Stage[]} stages @param {number} axis @param {number} at
 */
export function reach(stages, axis, at) {
  /** @type {(number[] | undefined)[]} */
  const found = new Array(stages.length + 1);
  found[stages.length] = [at, at];
  for (let number = stages.length; number > 0; number--) {
    const outputs = found[number];
    if (!outputs) continue;
    for (const { source, steps } of stages[number - 1].branches) {
      const [first, last] = stepBack(steps[axis], outputs);
      const [low, high] = found[source] ?? [first, last];
      if (first <= last) found[source] = [Math.min(low, first), Math.max(high, last)];
    }
  }
  return found;
}

/** How many times over the layers enlarge an axis. @param {import("./layers.js").Layer[]} layers */
export const upsampling = (layers) => sizeOf(layers.map(enlargement));

/**
 * Of the last stage, unless its cells have no place in the image. After upsampling the field differs
 * from cell to cell, and repeats; this is the widest.
 * @param {Stage[]} stages
 */
export function fieldOf(stages) {
  if (stages.some((stage) => stage.shape.length === 1 || broadcasts(stage))) return undefined;
  const layers = stages.map(({ layer }) => layer);
  const period = range(upsampling(layers));
  const widths = (/** @type {number} */ axis) =>
    period.map((at) => reach(stages, axis, at)[0] ?? [0, -1]).map(([first, last]) => last - first + 1);
  const exact = !layers.some((layer) => layer.op === "conv_transpose" || layer.op === "upsample" || isJoin(layer));
  return { sides: [0, 1].map((axis) => Math.max(...widths(axis))), exact };
}
