// Draws tf.pad: the input beside the result, each padded cell linked to the cell that it copies.

import { axisRows, pairColumns } from "../kit/axis_controls.js";
import { choice, numberField, row } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import { grid } from "../kit/grid.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext, ngettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { range, shapeOf, unravel } from "../kit/tensor.js";
import { tensorFields } from "../kit/tensor_controls.js";
import { axisName, cellName, listed, precise, sentences, shapeText, short } from "../kit/text.js";
import { lengthLines, paddingLegend, shapePicture } from "./bars.js";
import { MODES, rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** A shape to start from, for each rank. */
const STARTING_SHAPES = [[4], [2, 3], [2, 3, 4], [32, 224, 224, 3], [8, 16, 112, 112, 3], [4, 8, 16, 112, 112, 3]];

/** @param {Scene} scene */
function controls(scene) {
  const { settings, change, reshaped } = scene;
  const { x, paddings, mode, constant_values } = settings;
  const shape = shapeOf(x);
  /** A tensor of another rank keeps the padding of the axes that remain. @param {any} next */
  const others = (next) => ({ paddings: range(shapeOf(next).length).map((axis) => paddings[axis] ?? [0, 0]) });
  const ranks = STARTING_SHAPES.map((each) => String(each.length));
  return [
    row(
      choice(gettext("rank"), shape.length, ranks, (rank) => {
        const fresh = STARTING_SHAPES[Number(rank) - 1];
        const isBatchOrChannels = (/** @type {number} */ axis) =>
          fresh.length > 3 && [0, fresh.length - 1].includes(axis);
        const widths = fresh.map((_, axis) => (isBatchOrChannels(axis) ? [0, 0] : [1, 1]));
        change({ x: reshaped("x", x, fresh), paddings: widths });
      }),
      choice(gettext("mode"), mode, MODES, (next) => change({ mode: next })),
      mode === "CONSTANT" &&
        numberField(gettext("fill value"), constant_values, (next) => change({ constant_values: next })),
      tensorFields(scene, "x", { others }),
    ),
    axisRows([
      {
        label: gettext("length"),
        values: shape,
        bounds: [1, LIMITS.length],
        report: (next) => change({ x: reshaped("x", x, next) }),
      },
      ...pairColumns(paddings, (next) => change({ paddings: next })),
    ]),
  ];
}

/** @param {Scene} scene @param {number} flat */
function explainInput({ outcome: { x, cells } }, flat) {
  const copies = cells.filter(({ source, axes }) => source === flat && axes.length).length;
  const cell = cellName("x", unravel(flat, x.shape));
  if (!copies) return gettext("{cell} is kept, and the padding holds no copies of it.", { cell });
  return ngettext(
    "{cell} is kept, and the padding holds {count} copy of it.",
    "{cell} is kept, and the padding holds {count} copies of it.",
    copies,
    { cell },
  );
}

/** @param {Scene} scene @param {number} flat */
function explainOutput({ settings: { mode }, outcome: { x, shape, cells, error } }, flat) {
  const { source, axes } = cells[flat];
  const fields = { cell: cellName("y", unravel(flat, shape)), axes: listed(axes.map(axisName)) };
  if (source < 0) {
    return error
      ? gettext("{cell} has nothing to copy: its mirror image lies past the far edge of `x`.", fields)
      : gettext("{cell} is padding along {axes}. It copies no cell: it holds the fill value.", fields);
  }
  const origin = `${cellName("x", unravel(source, x.shape))} = ${precise(x.values[source])}`;
  if (!axes.length) return gettext("{cell} is the original {origin}.", { ...fields, origin });
  return sentences(
    gettext("{cell} copies {origin}, mirrored along {axes}.", { ...fields, origin }),
    mode === "REFLECT"
      ? gettext("The mirror stands on the edge cell.")
      : gettext("The mirror stands just outside the edge cell."),
  );
}

/** @param {Scene} scene */
function explain(scene) {
  const { pointer } = scene;
  if (!pointer) {
    return gettext("Point at a cell of `y` to see where it comes from, or at a cell of `x` to see where it goes.");
  }
  return pointer.grid === "x" ? explainInput(scene, pointer.cell) : explainOutput(scene, pointer.cell);
}

/** @param {Scene} scene */
function picture(scene) {
  const { settings, outcome, pointer, pointAt } = scene;
  const { x, shape, cells, error } = outcome;
  const onX = pointer?.grid === "x" ? pointer.cell : undefined;
  const onY = pointer?.grid === "y" ? pointer.cell : undefined;
  const lit = onY === undefined ? onX : cells[onY].source;
  const columns = shape[shape.length - 1];
  return [
    h(
      "div",
      { class: "tfb-figures" },
      grid({
        name: "x",
        detail: shapeText(x.shape),
        shape: x.shape,
        columns,
        current: onX,
        point: pointAt("x"),
        cell: (i) => ({ text: short(x.values[i]), looks: [i === lit && "lit"] }),
      }),
      grid({
        name: "y",
        detail: error ? gettext("cannot be made") : shapeText(shape),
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
    paddingLegend(outcome),
    readout(explain(scene)),
    lengthLines(settings, outcome),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture, shapePicture);
