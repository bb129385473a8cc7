// Draws tf.pad: the input beside the result, each padded cell linked to the cell that it copies.

import { axisRows, choice, numberField, pairColumns, row, tensorField } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { grid, legend } from "../kit/grid.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { explorer, readout } from "../kit/mount.js";
import { counting, range, resize, shapeOf, unravel } from "../kit/tensor.js";
import { cellName, count, listed, shapeText, short } from "../kit/text.js";
import { MODES, rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/mount.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

const STARTING_SHAPES = [[4], [2, 3], [2, 3, 4]];

/** @param {Scene} scene */
function controls({ settings, change }) {
  const { x, paddings, mode, constant_values } = settings;
  const shape = shapeOf(x);
  /** New values of another rank keep the padding of the axes that remain. @param {any[]} next */
  const setX = (next) =>
    change({ x: next, paddings: range(shapeOf(next).length).map((axis) => paddings[axis] ?? [0, 0]) });
  return [
    row(
      choice("rank", shape.length, ["1", "2", "3"], (rank) => {
        const fresh = STARTING_SHAPES[Number(rank) - 1];
        change({ x: counting(fresh), paddings: fresh.map(() => [1, 1]) });
      }),
      choice("mode", mode, MODES, (next) => change({ mode: next })),
      mode === "CONSTANT" && numberField("fill value", constant_values, (next) => change({ constant_values: next })),
      tensorField("values of x", x, setX),
    ),
    axisRows([
      { label: "length", values: shape, bounds: [1, LIMITS.axis], report: (next) => change({ x: resize(x, next) }) },
      ...pairColumns(paddings, LIMITS.pad, (next) => change({ paddings: next })),
    ]),
  ];
}

/** @param {Scene} scene */
function explain({ settings: { mode }, outcome: { x, shape, cells, error }, pointer }) {
  if (!pointer) return "Point at a cell of `y` to see where it comes from, or at a cell of `x` to see where it goes.";
  if (pointer.grid === "x") {
    const copies = cells.filter(({ source, axes }) => source === pointer.cell && axes.length).length;
    const name = cellName("x", unravel(pointer.cell, x.shape));
    return `${name} is kept, and the padding holds ${copies === 1 ? "1 copy" : `${copies || "no"} copies`} of it.`;
  }
  const { source, axes } = cells[pointer.cell];
  const name = cellName("y", unravel(pointer.cell, shape));
  const along = listed(axes.map((axis) => `axis ${axis}`));
  if (source < 0 && error) return `${name} has nothing to copy: its mirror image lies past the far edge of \`x\`.`;
  if (source < 0) return `${name} is padding along ${along}. It copies no cell: it holds the fill value.`;
  const origin = `${cellName("x", unravel(source, x.shape))} = ${short(x.values[source])}`;
  if (!axes.length) return `${name} is the original ${origin}.`;
  const mirror = mode === "REFLECT" ? "on the edge cell" : "just outside the edge cell";
  return `${name} copies ${origin}, mirrored along ${along}. The mirror stands ${mirror}.`;
}

/** @param {Scene} scene */
function picture(scene) {
  const { settings, outcome, pointer, pointAt } = scene;
  const { x, shape, cells, error } = outcome;
  const onX = pointer?.grid === "x" ? pointer.cell : undefined;
  const onY = pointer?.grid === "y" ? pointer.cell : undefined;
  const lit = onY === undefined ? onX : cells[onY].source;
  const columns = shape[shape.length - 1];
  const sizes = x.shape.map((n, axis) => {
    const [before, after] = settings.paddings[axis];
    return h(
      "li",
      { class: `tfb-axis-${axis}` },
      `axis ${axis}: ${before} + ${n} + ${after} = ${count(shape[axis], "cell")}`,
    );
  });
  return [
    h(
      "div",
      { class: "tfb-figures" },
      grid({
        title: "x",
        detail: shapeText(x.shape),
        shape: x.shape,
        columns,
        current: onX,
        point: pointAt("x"),
        cell: (i) => ({ text: short(x.values[i]), looks: [i === lit && "lit"] }),
      }),
      grid({
        title: "y",
        detail: error ? "cannot be made" : shapeText(shape),
        shape,
        current: onY,
        point: pointAt("y"),
        cell: (i) => {
          const { source, axes } = cells[i];
          if (source < 0 && error) return { text: "?", looks: ["missing"] };
          const linked = source >= 0 && source === lit && (onX !== undefined || !axes.length || i === onY);
          return {
            text: short(source < 0 ? settings.constant_values : x.values[source]),
            looks: [axes.length > 0 && "pad", axes.length === 1 && `along-${axes[0]}`, linked && "lit"],
          };
        },
      }),
    ),
    legend([["input", "from x"], ["pad", "padding"], Boolean(error) && ["missing", "nothing to copy"]]),
    readout(explain(scene)),
    h("ul", { class: "tfb-working" }, sizes),
  ];
}

export const render = explorer(rule, controls, picture);
