// tf.reshape keeps the order of the cells; tf.transpose keeps each cell's index, and reorders its parts.

import { constant, literal } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { SettingError, tensor, wholePerAxis } from "../kit/settings.js";
import { fromNested, hasFraction, indices, range, ravel, shapeOf, sizeOf } from "../kit/tensor.js";

/** @typedef {{x: any[], shape: number[], perm: number[]}} Settings */

/** A whole number for each axis. @param {number} least @param {number} most @returns {import("../kit/settings.js").Parser} */
const wholeList = (least, most) => (name, value) => {
  if (Array.isArray(value) && value.length <= LIMITS.rank) return wholePerAxis(least, most)(name, value);
  throw new SettingError(
    gettext("`{name}` must be a list, and the limit is {limit} axes.", { name, limit: LIMITS.rank }),
  );
};

const SETTINGS = {
  x: tensor({ mostRank: 4, mostLength: LIMITS.input_cells }),
  shape: wholeList(-1, LIMITS.input_cells),
  perm: wholeList(0, 3),
};

/** @param {Settings} settings */
function check({ x, perm }) {
  const axes = range(shapeOf(x).length);
  if (perm.toSorted().join() === axes.join()) return;
  const example = literal(axes.toReversed());
  throw new SettingError(gettext("`perm` must hold each axis of `x` once, as {example} does.", { example }));
}

/** The shape with its -1 worked out, and the working; or why there is none. @param {number[]} asked @param {number} size */
function resolve(asked, size) {
  const fixed = asked.filter((n) => n !== -1);
  const room = sizeOf(fixed);
  const product = fixed.length > 1 ? `${fixed.join(" × ")} = ${room}` : String(room);
  if (asked.length - fixed.length > 1) {
    return { error: gettext("Only one length may be -1. With two, there could be several answers.") };
  }
  if (asked.length === fixed.length) {
    if (room === size) return { shape: asked };
    const error = ngettext(
      "`x` has {count} cell, and this shape has room for {product}.",
      "`x` has {count} cells, and this shape has room for {product}.",
      size,
      { product },
    );
    return { error };
  }
  if (!room || size % room) {
    const error = ngettext(
      "`x` has {count} cell, which is no multiple of {product}, so no length fits the -1.",
      "`x` has {count} cells, which is no multiple of {product}, so no length fits the -1.",
      size,
      { product },
    );
    return { error };
  }
  const length = size / room;
  return {
    shape: asked.map((n) => (n === -1 ? length : n)),
    working: gettext("The -1 stands for {size} / {room} = {length}.", { size, room, length }),
  };
}

/** @param {Settings} settings */
function solve({ x: nested, shape: asked, perm }) {
  const x = fromNested(nested);
  const { shape, error, working } = resolve(asked, x.values.length);
  const turned = perm.map((axis) => x.shape[axis]);
  const sources = indices(turned).map((index) =>
    ravel(
      x.shape.map((_, axis) => index[perm.indexOf(axis)]),
      x.shape,
    ),
  );
  const t = { shape: turned, values: sources.map((source) => x.values[source]) };
  return { x, t, sources, working, error, y: shape && { shape, values: x.values } };
}

/** @param {Settings} settings */
const code = ({ x, shape, perm }) =>
  `${constant("x", x, hasFraction(x))}\nt = tf.transpose(x, ${literal(perm)})\ny = tf.reshape(x, ${literal(shape)})`;

export const rule = { kind: "reshape", settings: SETTINGS, check, solve, code };
