// What the rules of convolution and of its transpose share.

import { constant, literal } from "./code.js";
import LIMITS from "./limits.json" with { type: "json" };
import { gettext } from "./messages.js";
import { checkRank, SettingError, tensor, wholePerAxis } from "./settings.js";
import { perAxis, shapeOf } from "./tensor.js";

/** @typedef {{x: any[], kernel: any[], stride: number | number[], dilation: number | number[]}} Sliding */

export const SLIDING_SETTINGS = {
  x: tensor({ mostRank: 2 }),
  kernel: tensor({ mostRank: 2, mostLength: LIMITS.kernel }),
  stride: wholePerAxis(1, LIMITS.stride),
  dilation: wholePerAxis(1, LIMITS.dilation),
};

/** Refuses a kernel, or one of `others`, that is for another rank than `x`. @param {Sliding} settings @param {Record<string, any>} others */
export function checkRanks({ x, kernel, stride, dilation }, others) {
  const rank = shapeOf(x).length;
  const kernelRank = shapeOf(kernel).length;
  if (kernelRank !== rank) {
    const fields = { kernelRank, rank };
    throw new SettingError(
      gettext("`kernel` has rank {kernelRank}, but `x` has rank {rank}. It must have as many axes as `x`.", fields),
    );
  }
  for (const [name, value] of Object.entries({ stride, dilation, ...others })) checkRank(name, value, rank);
}

/**
 * @param {Sliding & {padding: string | number[][]}} settings @param {number[]} sizes The window's, along each axis.
 * @returns {import("./window.js").Window[]}
 */
export function slidingWindows({ x, stride, padding, dilation }, sizes) {
  const shape = shapeOf(x);
  return shape.map((n, axis) => ({
    n,
    kernel: sizes[axis],
    stride: perAxis(stride, shape.length)[axis],
    dilation: perAxis(dilation, shape.length)[axis],
    padding: Array.isArray(padding) ? padding[axis] : padding,
  }));
}

/** A value for each axis, as the 1-D and the 2-D ops take it. @param {any[]} values */
export const argument = (values) => literal(values.length === 1 ? values[0] : values);

/** The lines that give x, and a kernel, the axes that TensorFlow's ops expect. @param {any[]} x @param {any[]} [kernel] */
export function operands(x, kernel, kernelAxes = "in, out") {
  const [slices, names] = shapeOf(x).length === 1 ? [":", "length"] : [":, :", "height, width"];
  const forX = [constant("x", x, true), `x = x[None, ${slices}, None]  # (batch, ${names}, channels)`];
  if (!kernel) return forX;
  return [
    ...forX,
    constant("kernel", kernel, true),
    `kernel = kernel[${slices}, None, None]  # (${names}, ${kernelAxes})`,
  ];
}

/** @param {number} rank */
export const lastLine = (rank) => `y = y[0, ${rank === 1 ? ":" : ":, :"}, 0]  # drop batch and channels`;
