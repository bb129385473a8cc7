// Draws tf.pad by its shapes, with the cells on either side of each edge of x.

import { bars, plainBars, sideBySide, strip, workingLines } from "../kit/bars.js";
import { legend } from "../kit/grid.js";
import { gettext, ngettext } from "../kit/messages.js";
import { inside } from "../kit/tensor.js";
import { lengthText, onAxis, shapeText, short } from "../kit/text.js";
import { mirrored } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {Pick<ReturnType<typeof import("./rule.js").outline>, "own" | "padded" | "error">} Outline */

/** @param {Outline} outcome */
export const paddingLegend = ({ error }) =>
  legend([
    ["input", gettext("from x")],
    ["pad", gettext("padding")],
    Boolean(error) && ["missing", gettext("nothing to copy")],
  ]);

/** @param {Settings} settings @param {Outline} outcome */
export const lengthLines = ({ paddings }, { own, padded }) =>
  workingLines(
    padded.map((length, axis) => {
      const sum = `${paddings[axis][0]} + ${lengthText(own[axis])} + ${paddings[axis][1]}`;
      if (length === null) return { axis, explanation: onAxis(axis, `${sum} = None`) };
      const fields = { axis, sum };
      return {
        axis,
        explanation: ngettext(
          "axis {axis}: {sum} = {count} cell",
          "axis {axis}: {sum} = {count} cells",
          length,
          fields,
        ),
      };
    }),
  );

/** @param {Settings} settings @param {number | null} n @param {number} axis */
function edges({ paddings, mode, constant_values }, n, axis) {
  const [before, after] = paddings[axis];
  if (n === null || before + after === 0) return undefined;
  return strip({
    axis,
    title: gettext("axis {axis} of `y`, and what each position holds", { axis }),
    length: before + n + after,
    edges: [before, before + n],
    cell: (at) => {
      const source = mirrored(at - before, n, mode);
      if (inside([source], [n])) return { text: `x[${source}]`, looks: [source === at - before ? "input" : "pad"] };
      return mode === "CONSTANT" ? { text: short(constant_values), looks: ["pad"] } : { text: "?", looks: ["missing"] };
    },
  });
}

/** @param {{settings: Settings, outcome: Outline}} scene */
export function shapePicture({ settings, outcome }) {
  const { own, padded, error } = outcome;
  const result = bars({
    name: "y",
    shape: padded,
    detail: error ? gettext("cannot be made") : shapeText(padded),
    parts: (axis) => [
      [settings.paddings[axis][0], "pad"],
      [own[axis], "input"],
      [settings.paddings[axis][1], "pad"],
    ],
  });
  return [
    sideBySide(plainBars("x", own), result),
    own.map((n, axis) => edges(settings, n, axis)),
    paddingLegend(outcome),
    lengthLines(settings, outcome),
  ];
}
