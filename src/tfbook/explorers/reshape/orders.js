// The orders that tf.transpose can give to the axes, and which of them move no cell.

import { literal } from "../kit/code.js";
import { gettext } from "../kit/messages.js";
import { range } from "../kit/tensor.js";
import { listed } from "../kit/text.js";

const MOST_LISTED = 24;

/** @param {number[]} items @returns {number[][]} */
export const orders = (items) =>
  items.length
    ? items.flatMap((item) => orders(items.filter((other) => other !== item)).map((rest) => [item, ...rest]))
    : [[]];

/** Only axes of length 1 change places. @param {number[]} perm @param {(number | null)[]} shape */
export function keepsOrder(perm, shape) {
  const long = perm.filter((axis) => shape[axis] !== 1);
  return long.every((axis, i) => i === 0 || long[i - 1] < axis);
}

/** Names every transposition that leaves the cells in the order that a reshape leaves them in. @param {(number | null)[]} shape */
export function stillOrders(shape) {
  const axes = range(shape.length);
  if (shape.length < 2) return undefined;
  if (!shape.includes(1))
    return gettext("Only {perm} keeps the cells in their reading order.", { perm: literal(axes) });
  const still = orders(axes).filter((perm) => keepsOrder(perm, shape));
  if (still.length > MOST_LISTED) {
    return gettext("All {count} orders that move only axes of length 1 keep the reading order.", {
      count: still.length,
    });
  }
  return gettext("{perms} all keep the reading order, since only axes of length 1 move.", {
    perms: listed(still.map(literal)),
  });
}
