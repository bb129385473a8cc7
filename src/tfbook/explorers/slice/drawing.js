// Draws x[index]: the cells that an index takes, and what each of its parts does to an axis.

import { sideBySide } from "../kit/bars.js";
import { row, textField } from "../kit/controls.js";
import { explorer } from "../kit/explorer.js";
import { drawn, linked } from "../kit/linked.js";
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { tensorFields } from "../kit/tensor_controls.js";
import { shapePicture, stageLines, takenLegend } from "./bars.js";
import { rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @param {Scene} scene */
const controls = (scene) =>
  row(
    textField(gettext("index, as in x[index]"), scene.settings.index, (index) => scene.change({ index })),
    tensorFields(scene, "x"),
  );

/** @param {Scene} scene */
function picture({ outcome: { x, y, stages, sources }, pointer, pointAt }) {
  const taken = new Set(sources);
  const sides = {
    inputs: [drawn("x", x, (i) => (taken.has(i) ? "output" : "faint"))],
    outputs: y ? [drawn("y", y)] : [],
  };
  const view = linked(
    sides,
    sources.map((source) => [source]),
    pointer,
    pointAt,
  );
  return [
    sideBySide(view.inputs, view.outputs),
    takenLegend(),
    readout(
      y && !sources.length ? gettext("No cell is taken. That is no error: `y` is an empty tensor.") : view.sentence,
    ),
    stageLines(stages),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture, shapePicture);
