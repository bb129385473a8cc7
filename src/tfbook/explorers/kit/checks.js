// Refusals of settings that make no sense or are too large to draw. They guard what is typed into
// a control or arrives in a link; settings.py guards what comes from Python.

import LIMITS from "./limits.json" with { type: "json" };
import { shapeOf, sizeOf } from "./tensor.js";
import { listed, shapeText } from "./text.js";

export class SettingError extends Error {}

/** @param {unknown} holds @param {string} complaint */
export function demand(holds, complaint) {
  if (!holds) throw new SettingError(complaint);
}

/** @param {string} name @param {any} value @param {number} least @param {number} most */
export function checkWhole(name, value, least, most) {
  demand(
    Number.isInteger(value) && value >= least && value <= most,
    `\`${name}\` must be a whole number from ${least} to ${most}.`,
  );
}

/** @param {string} name @param {any} value @param {number} rank @param {number} least @param {number} most */
export function checkPerAxis(name, value, rank, least, most) {
  demand(
    !Array.isArray(value) || value.length === rank,
    `\`${name}\` needs one number, or one for each axis of \`x\`.`,
  );
  for (const entry of Array.isArray(value) ? value : [value]) checkWhole(name, entry, least, most);
}

/** @param {string} name @param {any} value @param {string[]} choices */
export function checkChoice(name, value, choices) {
  demand(choices.includes(value), `\`${name}\` must be one of ${listed(choices)}.`);
}

/** @param {string} name @param {any} value */
export function checkNumber(name, value) {
  demand(
    typeof value === "number" && Math.abs(value) <= LIMITS.value,
    `\`${name}\` takes numbers from -${LIMITS.value} to ${LIMITS.value}.`,
  );
}

/** @param {string} name @param {any} value @param {number} least @param {number} most */
export function checkBetween(name, value, least, most) {
  demand(
    typeof value === "number" && value >= least && value <= most,
    `\`${name}\` must be a number from ${least} to ${most}.`,
  );
}

/** @param {string} name @param {any} value @param {number} rank */
export function checkPairs(name, value, rank) {
  demand(
    Array.isArray(value) && value.length === rank && value.every((pair) => Array.isArray(pair) && pair.length === 2),
    `\`${name}\` needs one [before, after] pair for each axis of \`x\`.`,
  );
  for (const width of value.flat()) checkWhole(name, width, 0, LIMITS.pad);
}

/** @param {string} name @param {any} nested @param {number} mostRank @param {number} mostLength */
export function checkTensor(name, nested, mostRank, mostLength, leastRank = 1) {
  const shape = shapeOf(nested);
  demand(
    shape.length >= leastRank && shape.length <= mostRank,
    `\`${name}\` must have from ${leastRank} to ${mostRank} axes.`,
  );
  demand(!shape.includes(0), `\`${name}\` is empty, so there is nothing to draw.`);
  demand(
    Math.max(...shape) <= mostLength && sizeOf(shape) <= LIMITS.input_cells,
    `\`${name}\` of shape ${shapeText(shape)} is too large to draw: the limit is ${mostLength} cells along an axis ` +
      `and ${LIMITS.input_cells} in all.`,
  );
  /** @type {(part: any, axis: number) => void} */
  const walk = (part, axis) => {
    if (axis === shape.length) return checkNumber(name, part);
    demand(Array.isArray(part) && part.length === shape[axis], `The rows of \`${name}\` must be of one length.`);
    for (const row of part) walk(row, axis + 1);
  };
  walk(nested, 0);
  return shape;
}

/** @param {string} what @param {number[]} shape */
export function checkDrawable(what, shape) {
  demand(
    sizeOf(shape) <= LIMITS.grid_cells,
    `${what} would have ${sizeOf(shape)} cells, too many to draw: the limit is ${LIMITS.grid_cells}.`,
  );
}
