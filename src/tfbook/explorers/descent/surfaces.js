// The losses to descend. Each gradient is rounded to float32 in the order in which TensorFlow works it out.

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

export const f32 = Math.fround;

// biome-ignore format: a table
/** @type {Record<string, Surface>} */
export const SURFACES = {
  parabola: {
    formula: "tf.square(w[0] - 3)",
    start: [0], view: [[-2, 8]], minima: [[3]],
    loss: ([x]) => (x - 3) ** 2,
    gradient: ([x]) => [2 * f32(x - 3)],
  },
  two_valleys: {
    formula: "tf.square(tf.square(w[0]) - 4) / 8 + w[0] / 2 + 2",
    start: [3.5], view: [[-3.8, 3.8]], minima: [[-2.1149], [1.8608]],
    loss: ([x]) => (x * x - 4) ** 2 / 8 + x / 2 + 2,
    gradient: ([x]) => [f32(f32((f32(f32(x * x) - 4) * x) / 2) + 0.5)],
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
    gradient: ([x, y]) => [2 * x, f32(20 * y)],
    unfold: (a, b) => [a, b / Math.sqrt(10)],
  },
  banana: {
    formula: "tf.square(1 - w[0]) + 5 * tf.square(w[1] - tf.square(w[0]))",
    start: [-1.5, 0], view: [[-2.5, 2.5], [-1, 2.5]], minima: [[1, 1]],
    loss: ([x, y]) => (1 - x) ** 2 + 5 * (y - x * x) ** 2,
    gradient([x, y]) {
      const across = f32(10 * f32(y - f32(x * x)));
      return [f32(f32(-across * 2 * x) - 2 * f32(1 - x)), across];
    },
    unfold: (a, b) => [1 - a, b / Math.sqrt(5) + (1 - a) ** 2],
  },
};
