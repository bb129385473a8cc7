// Draws what `axis` means to a reduction, a join or a split.

import { captionedStepper, choice, row, shapeField, tensorField } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { drawn, linked } from "../kit/linked.js";
import { explorer, readout } from "../kit/mount.js";
import { build, counting, range, ravel, shapeOf } from "../kit/tensor.js";
import { operand, shapeText, short } from "../kit/text.js";
import { CUTS, JOINS, REDUCTIONS, rule } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */
/** @typedef {import("../kit/mount.js").Scene<Settings, ReturnType<typeof rule.solve>>} Scene */

/** @param {Scene} scene */
function controls({ settings: { x, op, axis, keepdims, other, parts }, change }) {
  const shape = shapeOf(x);
  // One axis more than there is on each side, which only `stack` can use.
  const numbers = [...range(shape.length + 1), ...range(shape.length + 1).map((n) => -1 - n)];
  const axes = [...new Set([...numbers, axis ?? 0])].map(String).concat(op in REDUCTIONS ? ["None"] : []);
  const setOther = (/** @type {number[]} */ own) => change({ other: build(own, (index) => ravel(index, own) + 101) });
  return [
    row(
      choice("operation", op, [...Object.keys(REDUCTIONS), ...JOINS, ...CUTS], (next) =>
        change({ op: next, axis: next in REDUCTIONS ? axis : (axis ?? 0) }),
      ),
      choice("axis", axis ?? "None", axes, (next) => change({ axis: next === "None" ? null : Number(next) })),
      op.startsWith("reduce") &&
        choice("keepdims", keepdims ? "True" : "False", ["False", "True"], (next) =>
          change({ keepdims: next === "True" }),
        ),
      op === "split" && captionedStepper("parts", parts, [1, LIMITS.axis], (next) => change({ parts: next })),
      shapeField("shape of x", shape, (own) => change({ x: counting(own) })),
      JOINS.includes(op) && shapeField("shape of other", shapeOf(other ?? x), setOther),
      tensorField("values of x", x, (next) => change({ x: next })),
    ),
  ];
}

/** @param {string} op @param {number[]} values */
function workedOut(op, values) {
  const some = (/** @type {string[]} */ texts) =>
    texts.length > 12 ? [...texts.slice(0, 3), "…", ...texts.slice(-1)] : texts;
  const [total, list] = [some(values.map(operand)).join(" + "), some(values.map(short)).join(", ")];
  if (op === "reduce_sum") return total;
  if (op === "reduce_mean") return `(${total}) / ${values.length}`;
  return op === "argmax" ? `the position of the largest of (${list})` : `${op.slice(-3)}(${list})`;
}

/** @param {Scene} scene */
function picture({ settings: { op }, outcome: { tensors, results, links, says, y }, pointer, pointAt, player }) {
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
    h("div", { class: "tfb-figures" }, view.inputs, view.outputs),
    y && player("outputs", links.length, view.out ?? 0),
    readout(worked ? `${view.name} = ${workedOut(op, values)} = ${view.cell?.text}` : view.sentence),
    y &&
      h(
        "p",
        { class: "tfb-caveat" },
        `${says} ${shapeText(x.shape)} → ${cuts ? `${results.length} × ` : ""}${shapeText(y.shape)}`,
      ),
  ];
}

export const render = explorer(rule, controls, picture);
