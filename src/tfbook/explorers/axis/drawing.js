// Draws what `axis` means to a reduction, a join or a split.

import { boolean } from "../kit/code.js";
import { captionedStepper, choice, row, shapeField, tensorField } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { explorer } from "../kit/explorer.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { drawn, linked } from "../kit/linked.js";
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { build, counting, range, ravel, shapeOf } from "../kit/tensor.js";
import { operand, shapeText, short } from "../kit/text.js";
import { CUTS, JOINS, OPS, REDUCTIONS, rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/explorer.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @param {Scene} scene */
function controls({ settings: { x, op, axis, keepdims, other, parts }, change }) {
  const shape = shapeOf(x);
  // One axis more than there is on each side, which only `stack` can use.
  const numbers = [...range(shape.length + 1), ...range(shape.length + 1).map((n) => -1 - n)];
  const axes = [...new Set([...numbers, axis ?? 0])].map(String).concat(op in REDUCTIONS ? ["None"] : []);
  const setOther = (/** @type {number[]} */ own) => change({ other: build(own, (index) => ravel(index, own) + 101) });
  return [
    row(
      choice(gettext("operation"), op, OPS, (next) =>
        change({ op: next, axis: next in REDUCTIONS ? axis : (axis ?? 0) }),
      ),
      choice(gettext("axis"), axis ?? "None", axes, (next) => change({ axis: next === "None" ? null : Number(next) })),
      op.startsWith("reduce") &&
        choice("keepdims", boolean(keepdims), ["False", "True"], (next) => change({ keepdims: next === "True" })),
      op === "split" && captionedStepper(gettext("parts"), parts, [1, LIMITS.axis], (next) => change({ parts: next })),
      shapeField("x", shape, (own) => change({ x: counting(own) })),
      JOINS.includes(op) && shapeField("other", shapeOf(other ?? x), setOther),
      tensorField("x", x, (next) => change({ x: next })),
    ),
  ];
}

/** @param {string[]} texts */
const abridged = (texts) => (texts.length > 12 ? [...texts.slice(0, 3), "…", ...texts.slice(-1)] : texts);

/** @param {string} op @param {number[]} values @param {string} cell @param {string} result */
function workedOut(op, values, cell, result) {
  const total = abridged(values.map(operand)).join(" + ");
  const list = abridged(values.map(short)).join(", ");
  if (op === "argmax")
    return gettext("{cell} = the position of the largest of ({list}) = {result}", { cell, list, result });
  /** @type {Record<string, string>} */
  const formulas = {
    reduce_sum: total,
    reduce_mean: `(${total}) / ${values.length}`,
    reduce_max: `max(${list})`,
    reduce_min: `min(${list})`,
  };
  return `${cell} = ${formulas[op]} = ${result}`;
}

/** @param {Scene} scene */
function picture({ settings: { op }, outcome: { tensors, results, links, explanation, y }, pointer, pointAt, player }) {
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
  const times = cuts ? `${results.length} × ` : "";
  return [
    h("div", { class: "tfb-figures" }, view.inputs, view.outputs),
    y && player("outputs", links.length, view.out ?? 0),
    readout(worked ? workedOut(op, values, view.name, view.cell?.text ?? "") : view.sentence),
    y && h("p", { class: "tfb-caveat" }, `${explanation} ${shapeText(x.shape)} → ${times}${shapeText(y.shape)}`),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture);
