// Carries the reader's values through changes of shape.

import LIMITS from "./limits.json" with { type: "json" };
import { fitsGrid, fitsInput } from "./shapes.js";
import { build, counting, fromNested, hasValues, inside, ravel, sizeOf, sum } from "./tensor.js";

/** @typedef {(shape: number[]) => any} Fill */
/** @typedef {(name: string, current: any, shape: any[], fill?: Fill) => any} Reshaper */

/**
 * As many cells as before are poured into the new shape. Otherwise values keep their places, and new
 * cells get small numbers that are easy to add up. Values that `fill` made are made anew.
 * @param {any} own @param {any[]} shape @param {Fill} fill
 */
function reshaped(own, shape, fill) {
  if (own === undefined || !shape.every((n) => n >= 1) || !fitsGrid(shape, LIMITS.kept_values)) return { shape };
  const old = fromNested(own);
  const inOrder = old.values.length === sizeOf(shape) || old.shape.length !== shape.length;
  if (JSON.stringify(own) === JSON.stringify(fill(old.shape))) return { shape };
  if (!fitsInput(shape) && old.values.length !== sizeOf(shape)) return { shape };
  return build(shape, (index) => {
    const fresh = (sum(index.map((i, axis) => i * (axis + 1))) % 3) + 1;
    if (inOrder) return old.values[ravel(index, shape)] ?? fresh;
    return inside(index, old.shape) ? old.values[ravel(index, old.shape)] : fresh;
  });
}

/**
 * Each new shape starts from the values that the reader last gave, so that those which a smaller or a
 * far larger shape cannot show come back afterwards.
 * @returns {Reshaper}
 */
export function reshaper() {
  /** @type {Map<string, {own: any, derived: Set<string>}>} */
  const memory = new Map();
  return (name, current, shape, fill = counting) => {
    let entry = memory.get(name) ?? { own: undefined, derived: new Set() };
    if (hasValues(current) && !entry.derived.has(JSON.stringify(current))) entry = { own: current, derived: new Set() };
    memory.set(name, entry);
    const next = reshaped(entry.own, shape, fill);
    entry.derived.add(JSON.stringify(next));
    return next;
  };
}
