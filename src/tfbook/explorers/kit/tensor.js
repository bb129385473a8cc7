// Just enough of a tensor: a shape, and values in row-major order.

/** @typedef {{shape: number[], values: number[]}} Tensor */
/** @typedef {any[]} Nested A tensor as nested lists, the form in which settings hold it. */

/** @param {number} n */
export function range(n) {
  const numbers = [];
  for (let i = 0; i < n; i++) numbers.push(i);
  return numbers;
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {number[]} shape */
export const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);

/** @param {number[]} index @param {number[]} shape */
export const ravel = (index, shape) => index.reduce((flat, i, axis) => flat * shape[axis] + i, 0);

/** @param {number[]} index @param {number[]} shape */
export const inside = (index, shape) => index.every((i, axis) => i >= 0 && i < shape[axis]);

/** @param {number} flat @param {number[]} shape */
export function unravel(flat, shape) {
  const index = shape.map(() => 0);
  for (let axis = shape.length - 1, rest = flat; axis >= 0; axis--) {
    index[axis] = rest % shape[axis];
    rest = Math.floor(rest / shape[axis]);
  }
  return index;
}

/** Every index of a shape, in row-major order. @param {number[]} shape */
export const indices = (shape) => range(sizeOf(shape)).map((flat) => unravel(flat, shape));

/**
 * Where each cell of `shape` lies in the shape `within`, if its neighbours on each axis are `steps` apart.
 * @param {number[]} shape @param {number[]} steps @param {number[]} within
 */
export const places = (shape, steps, within) =>
  indices(shape).map((index) =>
    ravel(
      index.map((i, axis) => i * steps[axis]),
      within,
    ),
  );

/** Whether a setting holds a tensor's values, and not just `{shape}`. @param {any} setting */
export const hasValues = (setting) => !Array.isArray(setting?.shape);

/** @param {any} setting @returns {any[]} A length is null only where there are no values. */
export function shapeOf(setting) {
  if (!hasValues(setting)) return setting.shape;
  return Array.isArray(setting) ? [setting.length, ...shapeOf(setting[0])] : [];
}

/** @param {any} nested @returns {Tensor} */
export const fromNested = (nested) => ({ shape: shapeOf(nested), values: [nested].flat(Infinity) });

/** @param {Nested} nested */
export const hasFraction = (nested) => !nested.flat(Infinity).every(Number.isInteger);

/**
 * @param {number[]} shape
 * @param {(index: number[]) => number} valueAt
 * @param {number[]} prefix
 * @returns {any}
 */
export function build(shape, valueAt, prefix = []) {
  if (prefix.length === shape.length) return valueAt(prefix);
  return range(shape[prefix.length]).map((i) => build(shape, valueAt, [...prefix, i]));
}

/** 1, 2, 3, ... in this shape. @param {number[]} shape @returns {Nested} */
export const counting = (shape) => build(shape, (index) => ravel(index, shape) + 1);

/** The values in row-major order. @param {any} setting */
export const valuesOf = (setting) => (hasValues(setting) ? fromNested(setting).values : []);

/** One number stands for every axis. @param {number | number[]} value @param {number} rank */
export const perAxis = (value, rank) => (Array.isArray(value) ? value : range(rank).map(() => value));

/** @template T @param {T[]} list @param {number} at @param {T} item */
export const replaced = (list, at, item) => list.map((old, i) => (i === at ? item : old));
