// Draws tf.reshape beside tf.transpose, and follows one cell through both.

import { choice, numbersField, row, shapeField, tensorField } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { grid } from "../kit/grid.js";
import { explorer, readout } from "../kit/mount.js";
import { counting, range, shapeOf, sizeOf, unravel } from "../kit/tensor.js";
import { cellName, literal, shapeText, short } from "../kit/text.js";
import { rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/mount.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @param {number[]} items @returns {number[][]} */
const orders = (items) =>
  items.length
    ? items.flatMap((item) => orders(items.filter((other) => other !== item)).map((rest) => [item, ...rest]))
    : [[]];

/** @param {Scene} scene */
function controls({ settings: { x, shape, perm }, change }) {
  /** A tensor of another shape starts from its own reversal. @param {any[]} next */
  const setX = (next) => {
    const own = shapeOf(next);
    const fresh = { shape: own.toReversed(), perm: range(own.length).reverse() };
    change({ x: next, ...(own.join() === shapeOf(x).join() ? {} : fresh) });
  };
  return row(
    numbersField("reshape to", shape, (next) => change({ shape: next })),
    choice("transpose with", literal(perm), orders(range(perm.length)).map(literal), (next) =>
      change({ perm: JSON.parse(next) }),
    ),
    shapeField("shape of x", shapeOf(x), (own) => setX(counting(own))),
    tensorField("values of x", x, setX),
  );
}

/** @param {Scene} scene */
function picture({ outcome: { x, y, t, sources, working }, pointer, pointAt, player }) {
  const at = pointer?.cell ?? Math.min(1, x.values.length - 1);
  const inOrder = range(x.values.length);
  const band = sizeOf(x.shape.slice(1));
  const columns = Math.max(...[x, t, y ?? x].map(({ shape }) => shape.at(-1) ?? 1));
  /** @type {(title: string, how: string, shape: number[], from: number[]) => import("../kit/dom.js").Tree} */
  const figure = (title, how, shape, from) =>
    grid({
      title,
      detail: `${how}${shapeText(shape)}`,
      shape,
      columns,
      current: from.indexOf(at),
      point: (i) => pointAt("x")(from[i]),
      cell: (i) => ({
        text: short(x.values[from[i]]),
        looks: [`heat-${[1, 3, 2][Math.floor(from[i] / band) % 3]}`, from[i] === at && "lit"],
      }),
    });
  const same = y?.shape.join() === t.shape.join();
  const moved = sources.some((source, i) => source !== i);
  const likeness = moved
    ? "The two have the same shape, and different contents."
    : "Here the two agree: no cell changes its place in the order.";
  const reshaped = y ? ` Reshaping keeps its turn in the reading order: ${cellName("y", unravel(at, y.shape))}.` : "";
  return [
    h("div", { class: "tfb-figures" }, figure("x", "", x.shape, inOrder)),
    h(
      "div",
      { class: "tfb-figures" },
      y && figure("y", "reshaped ", y.shape, inOrder),
      figure("t", "transposed ", t.shape, sources),
    ),
    player("x", x.values.length, at),
    readout(
      `Follow ${cellName("x", unravel(at, x.shape))}.${reshaped} ` +
        `Transposing reorders its index: ${cellName("t", unravel(sources.indexOf(at), t.shape))}.`,
    ),
    h(
      "p",
      { class: "tfb-caveat" },
      ["The shading marks each cell's place on axis 0 of x.", working, same && likeness].filter(Boolean).join(" "),
    ),
  ];
}

export const render = explorer(rule, controls, picture);
