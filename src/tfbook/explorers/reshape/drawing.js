// Draws tf.reshape beside tf.transpose, and follows one cell through both.

import { literal } from "../kit/code.js";
import { choice, numbersField, row, shapeField, tensorField } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import { grid } from "../kit/grid.js";
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { counting, range, shapeOf, sizeOf, unravel } from "../kit/tensor.js";
import { cellName, sentences, shapeText, short } from "../kit/text.js";
import { rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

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
    numbersField(gettext("reshape to"), shape, (next) => change({ shape: next })),
    choice(gettext("transpose with"), literal(perm), orders(range(perm.length)).map(literal), (next) =>
      change({ perm: JSON.parse(next) }),
    ),
    shapeField("x", shapeOf(x), (own) => setX(counting(own))),
    tensorField("x", x, setX),
  );
}

/** @param {Scene} scene */
function picture({ outcome: { x, y, t, sources, working }, pointer, pointAt, player }) {
  const at = pointer?.cell ?? Math.min(1, x.values.length - 1);
  const inOrder = range(x.values.length);
  const band = sizeOf(x.shape.slice(1));
  const columns = Math.max(...[x, t, y ?? x].map(({ shape }) => shape.at(-1) ?? 1));
  /** @type {(name: string, detail: string, shape: number[], from: number[]) => import("../kit/dom.js").Tree} */
  const figure = (name, detail, shape, from) =>
    grid({
      name,
      detail,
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
    ? gettext("The two have the same shape, and different contents.")
    : gettext("Here the two agree: no cell changes its place in the order.");
  const journey = sentences(
    gettext("Follow {cell}.", { cell: cellName("x", unravel(at, x.shape)) }),
    y &&
      gettext("Reshaping keeps its turn in the reading order: {cell}.", { cell: cellName("y", unravel(at, y.shape)) }),
    gettext("Transposing reorders its index: {cell}.", { cell: cellName("t", unravel(sources.indexOf(at), t.shape)) }),
  );
  return [
    h("div", { class: "tfb-figures" }, figure("x", shapeText(x.shape), x.shape, inOrder)),
    h(
      "div",
      { class: "tfb-figures" },
      y && figure("y", gettext("reshaped {shape}", { shape: shapeText(y.shape) }), y.shape, inOrder),
      figure("t", gettext("transposed {shape}", { shape: shapeText(t.shape) }), t.shape, sources),
    ),
    player("x", x.values.length, at),
    readout(journey),
    h(
      "p",
      { class: "tfb-caveat" },
      sentences(gettext("The shading marks each cell's place on axis 0 of x."), working, same && likeness),
    ),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture);
