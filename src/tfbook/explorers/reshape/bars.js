// Draws tf.reshape beside tf.transpose by their shapes, with the axes of x that each new axis is made of.

import { bars, plainBars, sideBySide } from "../kit/bars.js";
import { h } from "../kit/dom.js";
import { gettext } from "../kit/messages.js";
import { cellCount } from "../kit/shapes.js";
import { range, shapeOf } from "../kit/tensor.js";
import { sentences, shapeText } from "../kit/text.js";
import { keepsOrder, stillOrders } from "./orders.js";

/** @typedef {import("../kit/shapes.js").ExactShape} Shape */

/** For each axis, the cells that one step along it passes over, and that the whole of it does. @param {Shape} shape */
const reaches = (shape) =>
  shape.map((_, axis) =>
    [axis + 1, axis].map((from) => (shape.slice(from).includes(null) ? Infinity : cellCount(shape.slice(from)))),
  );

/** Which axes of `own` an axis of the reshaped tensor runs through. @param {Shape} own @param {Shape} shape @param {number} axis */
function madeOf(own, shape, axis) {
  if (shape[axis] === 1 || shape[axis] === 1n || [own, shape].some((each) => each.lastIndexOf(null) > 0))
    return undefined;
  const [step, whole] = reaches(shape)[axis];
  const spans = reaches(own);
  const axes = range(own.length).filter((n) => own[n] !== 1 && spans[n][0] < whole && spans[n][1] > step);
  if (!axes.length) return undefined;
  const fields = { axis: axes[0], last: axes[axes.length - 1] };
  const exact = spans[fields.axis][1] === whole && spans[fields.last][0] === step;
  if (axes.length === 1) return exact ? gettext("axis {axis} of x", fields) : gettext("part of axis {axis}", fields);
  return exact
    ? gettext("axes {axis} to {last}, merged", fields)
    : gettext("cuts across axes {axis} to {last}", fields);
}

/** @param {boolean} moved */
export const likeness = (moved) =>
  moved
    ? gettext("The two have the same shape, and different contents.")
    : gettext("Here the two agree: no cell changes its place in the order.");

/** @param {{settings: import("./rule.js").Settings, outcome: ReturnType<typeof import("./rule.js").outline>}} scene */
export function shapePicture({ settings: { x, perm }, outcome: { y, transposed, working } }) {
  const own = shapeOf(x);
  const same = y && shapeText(y.shape) === shapeText(transposed);
  return [
    sideBySide(plainBars("x", own)),
    sideBySide(
      y &&
        bars({
          name: "y",
          shape: y.shape,
          detail: gettext("reshaped {shape}", { shape: shapeText(y.shape) }),
          look: () => "output",
          note: (axis) => madeOf(own, y.shape, axis),
        }),
      bars({
        name: "t",
        shape: transposed,
        detail: gettext("transposed {shape}", { shape: shapeText(transposed) }),
        look: () => "output",
        note: (axis) => gettext("axis {axis} of x", { axis: perm[axis] }),
      }),
    ),
    h("p", { class: "tfb-caveat" }, sentences(working, same && likeness(!keepsOrder(perm, own)), stillOrders(own))),
  ];
}
