// Draws what `axis` means to a reduction, a join or a split.

import { sideBySide } from "../kit/bars.js";
import { captionedStepper, choice, flagChoice, row } from "../kit/controls.js";
import { explorer } from "../kit/explorer.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { drawn, linked } from "../kit/linked.js";
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { range, shapeOf } from "../kit/tensor.js";
import { shapeField, valuesField } from "../kit/tensor_controls.js";
import { abridged, equals, operand, precise } from "../kit/text.js";
import { shapePicture, summary } from "./bars.js";
import { CUTS, fillOther, JOINS, OPS, REDUCTIONS, rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @param {Scene} scene */
function controls(scene) {
  const { settings, change } = scene;
  const { x, op, axis, keepdims, other, parts } = settings;
  const shape = shapeOf(x);
  // One axis more than there is on each side, which only `stack` can use.
  const numbers = [...range(shape.length + 1), ...range(shape.length + 1).map((n) => -1 - n)];
  const axes = [...new Set([...numbers, axis ?? 0])].map(String).concat(op in REDUCTIONS ? ["None"] : []);
  return [
    row(
      choice(gettext("operation"), op, OPS, (next) =>
        change({ op: next, axis: next in REDUCTIONS ? axis : (axis ?? 0) }),
      ),
      choice(gettext("axis"), axis ?? "None", axes, (next) => change({ axis: next === "None" ? null : Number(next) })),
      op.startsWith("reduce") && flagChoice("keepdims", keepdims, (next) => change({ keepdims: next })),
      op === "split" && captionedStepper(gettext("parts"), parts, [1, LIMITS.parts], (next) => change({ parts: next })),
      shapeField(scene, "x"),
      JOINS.includes(op) && shapeField(scene, "other", { value: other ?? { shape }, fill: fillOther }),
      valuesField(scene, "x"),
      JOINS.includes(op) && other !== null && valuesField(scene, "other"),
    ),
  ];
}

/** @param {string} op @param {number[]} values @param {string} cell */
function workedOut(op, values, cell) {
  const result = REDUCTIONS[op](values);
  const total = abridged(values.map(operand)).join(" + ");
  const list = abridged(values.map(precise)).join(", ");
  if (op === "argmax")
    return gettext("{cell} = the position of the largest of ({list}) = {result}", { cell, list, result });
  /** @type {Record<string, string>} */
  const formulas = {
    reduce_sum: total,
    reduce_mean: `(${total}) / ${values.length}`,
    reduce_max: `max(${list})`,
    reduce_min: `min(${list})`,
  };
  return `${cell} = ${formulas[op]} ${equals(result, values)}`;
}

/** @param {Scene} scene */
function picture({ settings: { op }, outcome, pointer, pointAt, player }) {
  const { tensors, results, links, y } = outcome;
  const [x] = tensors;
  const fromOther = (/** @type {number} */ cell) => cell >= x.values.length && "kernel";
  const cuts = CUTS.includes(op);
  const sides = {
    inputs: tensors.map((tensor, n) => drawn(n ? "other" : "x", tensor, () => n > 0 && "kernel")),
    outputs: results.map((result, n) =>
      drawn(cuts ? `pieces[${n}]` : "y", result, JOINS.includes(op) ? (i) => fromOther(links[i][0]) : undefined),
    ),
  };
  const view = linked(sides, links, pointer, pointAt);
  const worked = op in REDUCTIONS && view.out !== undefined;
  const values = worked ? view.partners.map((cell) => x.values[cell]) : [];
  return [
    sideBySide(view.inputs, view.outputs),
    y && player("outputs", links.length, view.out ?? 0),
    readout(worked ? workedOut(op, values, view.name) : view.sentence),
    summary(op, outcome),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture, shapePicture);
