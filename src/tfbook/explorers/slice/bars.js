// Draws x[index] by its shapes: the stretch of each axis that is taken, and the cells at its two ends.

import { bars, plainBars, sideBySide, strip, workingLines } from "../kit/bars.js";
import { legend } from "../kit/grid.js";
import { gettext } from "../kit/messages.js";
import { shapeOf } from "../kit/tensor.js";
import { shapeText } from "../kit/text.js";

/** @typedef {import("./rule.js").Stage} Stage */
/** @typedef {import("./rule.js").Move} Move */

export const takenLegend = () =>
  legend([
    ["output", gettext("taken")],
    ["faint", gettext("left")],
  ]);

/** A line for each move, under a heading for each pair of brackets if there are several. @param {Stage[]} stages */
export function stageLines(stages) {
  const heading = (/** @type {Stage} */ { name, shape }) => ({
    explanation: gettext("The next brackets index `{name}`, of shape {shape}.", { name, shape: shapeText(shape) }),
  });
  return workingLines(stages.flatMap((stage, n) => (n ? [heading(stage), ...stage.moves] : stage.moves)));
}

/** The lowest position taken, and the one after the highest. @param {Move} move */
function extent({ from, step, length }) {
  if (!length) return [0, 0];
  const last = from + (length - 1) * step;
  return [Math.min(from, last), Math.max(from, last) + 1];
}

/** @param {Stage} stage */
function stageBars({ name, shape, moves }) {
  const real = moves.filter(({ axis }) => axis !== undefined);
  return bars({
    name,
    shape,
    look: () => "output",
    parts: (axis) => {
      const length = shape[axis];
      if (length === null) return undefined;
      const [low, high] = extent(real[axis]);
      return [
        [low, "faint"],
        [high - low, "output"],
        [length - high, "faint"],
      ];
    },
    note: (axis) => Math.abs(real[axis].step) > 1 && gettext("one in {step}", { step: Math.abs(real[axis].step) }),
  });
}

/** @param {Stage} stage */
const stageStrips = ({ name, shape, moves }) =>
  moves.map((move) => {
    const { axis, from, step } = move;
    const length = axis === undefined ? null : shape[axis];
    if (axis === undefined || !length || move.length === length) return undefined;
    const [low, high] = extent(move);
    return strip({
      axis,
      title: gettext("axis {axis} of `{name}`", { axis, name }),
      length,
      edges: [low, high],
      cell: (at) => ({ looks: [at >= low && at < high && (at - from) % step === 0 ? "output" : "faint"] }),
    });
  });

/** @param {{settings: import("./rule.js").Settings, outcome: ReturnType<typeof import("./rule.js").outline>}} scene */
export const shapePicture = ({ settings, outcome: { stages, y } }) => [
  sideBySide(
    stages.length ? stages.map(stageBars) : plainBars("x", shapeOf(settings.x)),
    y && plainBars("y", y.shape, "output"),
  ),
  stages.flatMap(stageStrips),
  takenLegend(),
  stageLines(stages),
];
