// The steps of Keras's SGD. A path that bounces magnifies the last bit, so each operation is rounded
// to float32, in the order in which TensorFlow does it.

import { checkBetween, checkChoice, checkWhole, demand } from "../kit/checks.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { sum } from "../kit/tensor.js";
import { literal } from "../kit/text.js";

/** @typedef {{surface: string, start: number[], learning_rate: number, momentum: number, clip: number, steps: number}} Settings */

/**
 * @typedef {object} Surface
 * @property {string} formula
 * @property {number[]} start
 * @property {number[][]} view The range to draw of each weight.
 * @property {number[][]} minima The lowest first.
 * @property {(w: number[]) => number} loss
 * @property {(w: number[]) => number[]} gradient
 * @property {(a: number, b: number) => number[]} [unfold] The weights at which the loss is a² + b².
 */

const f = Math.fround;
const RUNAWAY = 10_000;
const NEAR = 0.02;

// biome-ignore format: a table
/** @type {Record<string, Surface>} */
export const SURFACES = {
  parabola: {
    formula: "tf.square(w[0] - 3)",
    start: [0], view: [[-2, 8]], minima: [[3]],
    loss: ([x]) => (x - 3) ** 2,
    gradient: ([x]) => [2 * f(x - 3)],
  },
  two_valleys: {
    formula: "tf.square(tf.square(w[0]) - 4) / 8 + w[0] / 2 + 2",
    start: [3.5], view: [[-3.8, 3.8]], minima: [[-2.1149], [1.8608]],
    loss: ([x]) => (x * x - 4) ** 2 / 8 + x / 2 + 2,
    gradient: ([x]) => [f(f((f(f(x * x) - 4) * x) / 2) + 0.5)],
  },
  bowl: {
    formula: "tf.square(w[0]) + tf.square(w[1])",
    start: [-4, 2], view: [[-5, 5], [-3.5, 3.5]], minima: [[0, 0]],
    loss: ([x, y]) => x * x + y * y,
    gradient: ([x, y]) => [2 * x, 2 * y],
    unfold: (a, b) => [a, b],
  },
  ravine: {
    formula: "tf.square(w[0]) + 10 * tf.square(w[1])",
    start: [-4, 2], view: [[-5, 5], [-3.5, 3.5]], minima: [[0, 0]],
    loss: ([x, y]) => x * x + 10 * y * y,
    gradient: ([x, y]) => [2 * x, f(20 * y)],
    unfold: (a, b) => [a, b / Math.sqrt(10)],
  },
  banana: {
    formula: "tf.square(1 - w[0]) + 5 * tf.square(w[1] - tf.square(w[0]))",
    start: [-1.5, 0], view: [[-2.5, 2.5], [-1, 2.5]], minima: [[1, 1]],
    loss: ([x, y]) => (1 - x) ** 2 + 5 * (y - x * x) ** 2,
    gradient([x, y]) {
      const across = f(10 * f(y - f(x * x)));
      return [f(f(-across * 2 * x) - 2 * f(1 - x)), across];
    },
    unfold: (a, b) => [1 - a, b / Math.sqrt(5) + (1 - a) ** 2],
  },
};

/** @param {Settings} settings */
function check({ surface, start, learning_rate, momentum, clip, steps }) {
  checkChoice("surface", surface, Object.keys(SURFACES));
  const needed = SURFACES[surface].start.length;
  demand(Array.isArray(start) && start.length === needed, `Here \`start\` is ${needed > 1 ? "a pair" : "one number"}.`);
  for (const number of start) checkBetween("start", number, -LIMITS.start, LIMITS.start);
  checkBetween("learning_rate", learning_rate, 0, LIMITS.learning_rate);
  checkBetween("momentum", momentum, 0, LIMITS.momentum);
  checkBetween("clip", clip, 0, LIMITS.clip);
  checkWhole("steps", steps, 1, LIMITS.steps);
}

/** @param {number[]} gradient @param {number} clip */
function clipped(gradient, clip) {
  const norm = f(Math.sqrt(f(sum(gradient.map((g) => f(g * g))))));
  const scale = f(f(clip) * Math.min(f(1 / norm), f(1 / clip)));
  return gradient.map((g) => f(g * scale));
}

/** @param {number[]} a @param {number[]} b */
const distance = (a, b) => Math.hypot(...a.map((x, i) => x - b[i]));

/** @param {number[]} w */
const ranAway = (w) => w.some((x) => Math.abs(x) >= RUNAWAY);

/** @typedef {{w: number[], loss: number, gradient: number[], move: number[]}} Stop With the move that led to it. */

/** What becomes of a path, as a word and a sentence. @param {Stop[]} stops @param {Surface} surface */
function fateOf(stops, { minima }) {
  const last = stops[stops.length - 1];
  if (ranAway(last.w)) return ["Diverges.", `After step ${stops.length - 1} a weight is past 10,000.`];
  for (const [rank, minimum] of minima.entries()) {
    const from = stops.findLastIndex(({ w }) => distance(w, minimum) > NEAR) + 1;
    // Three stops, so that merely passing over the minimum does not count.
    if (from <= stops.length - 3) {
      const where = rank ? "the higher valley's minimum" : "the minimum";
      return ["Converges.", `From step ${from} on, it stays within ${NEAR} of ${where}.`];
    }
  }
  const late = stops.slice(Math.floor(stops.length / 2));
  const rising = late.length > 1 && late.every(({ loss }, i) => !i || loss > late[i - 1].loss * 1.001);
  if (rising && last.loss > stops[0].loss) return ["Diverges.", "It has overshot, and the loss grows at every step."];
  const turns = late.filter(({ move }, i) => i && sum(move.map((x, axis) => x * late[i - 1].move[axis])) < 0);
  if (turns.length) return ["Oscillates.", "It overshoots and turns back, and has not yet settled."];
  if (Math.hypot(...last.move) === 0) return ["Stands still.", "The gradient or the learning rate is 0."];
  return ["On its way.", "The steps run out before it settles."];
}

/** @param {Settings} settings */
function solve({ surface: name, start, learning_rate, momentum, clip, steps }) {
  const surface = SURFACES[name];
  /** @type {(w: number[], move: number[]) => Stop} */
  const stopAt = (w, move) => ({ w, move, loss: surface.loss(w), gradient: surface.gradient(w) });
  let here = stopAt(
    start.map(f),
    start.map(() => 0),
  );
  const stops = [here];
  while (stops.length <= steps && !ranAway(here.w)) {
    const used = clip ? clipped(here.gradient, clip) : here.gradient;
    const move = here.move.map((before, i) => f(f(before * f(momentum)) - f(used[i] * f(learning_rate))));
    here = stopAt(
      here.w.map((x, i) => f(x + move[i])),
      move,
    );
    stops.push(here);
  }
  const y = { shape: [stops.length, start.length], values: stops.flatMap(({ w }) => w) };
  const fate = fateOf(stops, surface);
  return { y, stops, fate, spoken: fate.join(" ") };
}

/** @param {Settings} settings */
function code({ surface, start, learning_rate, momentum, clip, steps }) {
  const options = [
    `learning_rate=${learning_rate}${Number.isInteger(learning_rate) ? ".0" : ""}`,
    momentum && `momentum=${momentum}`,
    clip && `global_clipnorm=${clip}`,
  ];
  return [
    `w = tf.Variable(${literal(start)}, dtype=tf.float32)`,
    `optimizer = tf.keras.optimizers.SGD(${options.filter(Boolean).join(", ")})`,
    "path = [w.numpy()]",
    `while len(path) <= ${steps} and max(abs(w)) < 10_000:  # stop if it runs away`,
    "    with tf.GradientTape() as tape:",
    `        loss = ${SURFACES[surface].formula}`,
    "    optimizer.apply_gradients([(tape.gradient(loss, w), w)])",
    "    path.append(w.numpy())",
    "y = tf.stack(path)",
  ].join("\n");
}

export const rule = {
  kind: "descent",
  settings: ["surface", "start", "learning_rate", "momentum", "clip", "steps"],
  check,
  solve,
  code,
};
