// tf.reshape keeps the order of the cells; tf.transpose keeps each cell's index, and reorders its parts.

import { literal, program } from "../kit/code.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { SettingError, wholePerAxis } from "../kit/settings.js";
import { cellCount, outlineOf, withValues } from "../kit/shapes.js";
import { fromNested, indices, range, ravel, shapeOf } from "../kit/tensor.js";
import { dtypeOf, floats, tensor } from "../kit/tensor_setting.js";
import { grouped } from "../kit/text.js";

/** @typedef {{x: any, shape: number[], perm: number[], floats: string[]}} Settings */
/** @typedef {import("../kit/shapes.js").Shape} Shape */
/** @typedef {{shape?: import("../kit/shapes.js").ExactShape, working?: string, error?: string, late?: boolean}} Resolved */

const DEFAULT_SHAPE = [2, 3];

/** A whole number for each axis. @param {number} least @param {number} most @returns {import("../kit/settings.js").Parser} */
const wholeList = (least, most) => (name, value) => {
  if (Array.isArray(value) && value.length <= LIMITS.rank) return wholePerAxis(least, most)(name, value);
  throw new SettingError(
    gettext("`{name}` must be a list, and the limit is {limit} axes.", { name, limit: LIMITS.rank }),
  );
};

/** @type {import("../kit/settings.js").Parser} */
function parseTarget(name, value) {
  if (Array.isArray(value) && value.includes(null)) {
    throw new SettingError(gettext("`tf.reshape` takes no None. Write -1 for the length that it is to work out."));
  }
  return wholeList(-1, LIMITS.output_size)(name, value);
}

const SETTINGS = { x: tensor(), shape: parseTarget, perm: wholeList(0, LIMITS.rank - 1), floats };

/** @param {Settings} settings */
function check({ x, perm }) {
  const axes = range(shapeOf(x).length);
  if (perm.toSorted().join() === axes.join()) return;
  const example = literal(axes.toReversed());
  throw new SettingError(gettext("`perm` must hold each axis of `x` once, as {example} does.", { example }));
}

/** @param {number[]} asked @param {bigint} size @param {bigint} room @param {string} product @returns {Resolved} */
function resolveKnown(asked, size, room, product) {
  const [count, fields] = [Number(size), { size: grouped(size), product }];
  if (!asked.includes(-1)) {
    if (room === size) return { shape: asked };
    const error = ngettext(
      "`x` has {size} cell, and this shape has room for {product}.",
      "`x` has {size} cells, and this shape has room for {product}.",
      count,
      fields,
    );
    return { error };
  }
  if (!room || size % room) {
    const error = ngettext(
      "`x` has {size} cell, which is no multiple of {product}, so no length fits the -1.",
      "`x` has {size} cells, which is no multiple of {product}, so no length fits the -1.",
      count,
      fields,
    );
    return { error, late: !room };
  }
  const length = size / room;
  const numbers = { size: grouped(size), room: grouped(room), length: grouped(length) };
  return {
    shape: asked.map((n) => (n === -1 ? length : n)),
    working: gettext("The -1 stands for {size} / {room} = {length}.", numbers),
  };
}

/** Where x has `size` cells for each unit of None. @param {number[]} asked @param {bigint} size @param {bigint} room @param {string} product @returns {Resolved} */
function resolveUnknown(asked, size, room, product) {
  const fields = { size: grouped(size), room: grouped(room), product };
  if (asked.includes(-1) && !room)
    return { error: gettext("Beside a length of 0, no length fits the -1."), late: true };
  if (asked.includes(-1)) {
    const working =
      room === size
        ? gettext("The other lengths use all {size} cells of each example, so the -1 stands for None itself.", fields)
        : gettext("The -1 stands for None × {size} / {room}, so it no longer counts what None counted.", fields);
    return { shape: asked.map((n) => (n === -1 ? null : n)), working };
  }
  if (room % size) {
    return { error: gettext("`x` has None × {size} cells, which can never be {product}.", fields), late: true };
  }
  const working = gettext("This works only if None turns out to be {length}.", { length: grouped(room / size) });
  return { shape: asked, working };
}

/** The shape with its -1 worked out, and the working; or why there is none. @param {number[]} asked @param {Shape} own @returns {Resolved} */
function resolve(asked, own) {
  const fixed = asked.filter((n) => n !== -1);
  if (asked.length - fixed.length > 1) {
    return { error: gettext("Only one length may be -1. With two, there could be several answers."), late: true };
  }
  const room = cellCount(fixed);
  const product = fixed.length > 1 ? `${fixed.join(" × ")} = ${grouped(room)}` : grouped(room);
  return (own.includes(null) ? resolveUnknown : resolveKnown)(asked, cellCount(own), room, product);
}

/** @param {Settings} settings */
export function outline({ x, shape: asked, perm, floats }) {
  /** @type {Shape} */
  const own = shapeOf(x);
  const { working, ...resolved } = resolve(asked, own);
  const outlined = outlineOf({ tensors: [x], dtype: dtypeOf({ x }, floats), ...resolved });
  return { ...outlined, working, transposed: perm.map((axis) => own[axis]) };
}

/** @param {Settings} settings */
function solve(settings) {
  const { perm } = settings;
  const outlined = outline(settings);
  const x = fromNested(settings.x);
  const turned = outlined.transposed.map(Number);
  const sources = indices(turned).map((index) =>
    ravel(
      x.shape.map((_, axis) => index[perm.indexOf(axis)]),
      x.shape,
    ),
  );
  const t = { shape: turned, values: sources.map((source) => x.values[source]) };
  return { ...outlined, x, t, sources, y: withValues(outlined.y, x.values) };
}

/** @param {Settings} settings */
function code(settings) {
  const { x, shape, perm, floats } = settings;
  const steps = [`t = tf.transpose(x, ${literal(perm)})`, `y = tf.reshape(x, ${literal(shape)})`];
  return program({ x }, dtypeOf({ x }, floats), steps, outline(settings).traced);
}

/** @param {Partial<Settings>} settings */
function defaults({ x, shape, perm }) {
  const own = x === undefined ? DEFAULT_SHAPE : shapeOf(x);
  const order = perm ?? range(own.length).reverse();
  return { perm: order, shape: shape ?? order.filter((axis) => axis < own.length).map((axis) => own[axis] ?? -1) };
}

export const rule = { kind: "reshape", settings: SETTINGS, check, outline, solve, code, defaults };
