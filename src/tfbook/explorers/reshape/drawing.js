// Draws tf.reshape beside tf.transpose, and follows one cell through both.

import { literal } from "../kit/code.js";
import { choice, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import { grid } from "../kit/grid.js";
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { range, shapeOf, sizeOf, unravel } from "../kit/tensor.js";
import { lengthsField, tensorFields } from "../kit/tensor_controls.js";
import { cellName, sentences, shapeText, short } from "../kit/text.js";
import { likeness, shapePicture } from "./bars.js";
import { orders, stillOrders } from "./orders.js";
import { rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** Past this rank there are too many orders for a list. */
const MOST_LISTED_RANK = 4;

/** @param {Scene} scene */
function controls(scene) {
  const { settings, change } = scene;
  const { shape, perm } = settings;
  /** @param {any} x */
  function others(x) {
    const rank = shapeOf(x).length;
    return rank === perm.length ? {} : { perm: range(rank).reverse() };
  }
  const label = gettext("transpose with");
  return row(
    lengthsField(gettext("reshape to"), shape, (next) => change({ shape: next })),
    perm.length > MOST_LISTED_RANK
      ? lengthsField(label, perm, (next) => change({ perm: next }))
      : choice(label, literal(perm), orders(range(perm.length)).map(literal), (next) =>
          change({ perm: JSON.parse(next) }),
        ),
    tensorFields(scene, "x", { others }),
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
      sentences(
        gettext("The shading marks each cell's place on axis 0 of x."),
        working,
        same && likeness(moved),
        stillOrders(x.shape),
      ),
    ),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture, shapePicture);
