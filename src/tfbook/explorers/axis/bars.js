// Draws a reduction, a join or a split by its shapes, with the axis that it works along lit.

import { bars, sideBySide, strip } from "../kit/bars.js";
import { h } from "../kit/dom.js";
import { gettext, ngettext } from "../kit/messages.js";
import { cellCount } from "../kit/shapes.js";
import { grouped, shapeText } from "../kit/text.js";
import { CUTS, JOINS, REDUCTIONS } from "./rule.js";

/** @typedef {ReturnType<typeof import("./rule.js").outline>} Outline */
/** @typedef {import("./rule.js").Plan} Plan */
/** @typedef {import("../kit/shapes.js").Shape} Shape */

/** What becomes of the axis, and of the shape. @param {string} op @param {Pick<Outline, "shapes" | "plan">} outcome */
export function summary(op, { shapes, plan }) {
  if (!plan) return undefined;
  const times = CUTS.includes(op) ? `${grouped(plan.count)} × ` : "";
  const change = `${shapeText(shapes[0])} → ${times}${shapeText(plan.shape)}`;
  return h("p", { class: "tfb-caveat" }, `${plan.explanation} ${change}`);
}

/** @param {Shape} own @param {Plan} plan */
function cellsBehind(own, { axis }) {
  const used = axis === null ? own : [own[axis]];
  if (used.includes(null)) return undefined;
  const cells = cellCount(used);
  const sentence = ngettext(
    "Each cell of the result comes from {cells} cell of x.",
    "Each cell of the result comes from {cells} cells of x.",
    Number(cells),
    { cells: grouped(cells) },
  );
  return h("p", {}, sentence);
}

/** Where the two tensors meet. @param {Shape[]} shapes @param {number} axis */
function seam(shapes, axis) {
  const [first, second] = shapes.map((shape) => shape[axis]);
  if (first === null || second === null) return undefined;
  return strip({
    axis,
    title: gettext("axis {axis} of `y`, and the position in `x` or `other` that each cell comes from", { axis }),
    length: first + second,
    edges: [first],
    cell: (at) => (at < first ? { text: at, looks: ["input"] } : { text: at - first, looks: ["kernel"] }),
  });
}

/** Where the first and the last piece end. @param {number | null} length @param {number} axis @param {number} count */
function cuts(length, axis, count) {
  if (length === null) return undefined;
  const each = length / count;
  return strip({
    axis,
    title: gettext("axis {axis} of `x`, and the piece that each cell goes to", { axis }),
    length,
    edges: [each, length - each],
    cell: (at) => ({ text: Math.floor(at / each), looks: [Math.floor(at / each) % 2 ? "heat-3" : "heat-1"] }),
  });
}

/** @param {{settings: import("./rule.js").Settings, outcome: Outline}} scene */
export function shapePicture({ settings: { op }, outcome }) {
  const { shapes, plan, y } = outcome;
  const along = (/** @type {number} */ axis) => plan !== undefined && (plan.axis ?? axis) === axis;
  const joins = JOINS.includes(op);
  const inputs = shapes.map((shape, n) =>
    bars({ name: n ? "other" : "x", shape, look: (axis) => (along(axis) && !joins ? "lit" : n > 0 && "kernel") }),
  );
  if (!plan || !y) return sideBySide(inputs);
  const result = bars({
    name: CUTS.includes(op) ? "pieces[0]" : "y",
    shape: y.shape,
    look: () => "output",
    parts: (axis) =>
      joins && along(axis) && shapes.map((shape, n) => [op === "stack" ? 1 : shape[axis], n ? "kernel" : "input"]),
  });
  const axis = plan.axis ?? 0;
  return [
    sideBySide(inputs, result),
    op in REDUCTIONS && cellsBehind(shapes[0], plan),
    op === "concat" && seam(shapes, axis),
    CUTS.includes(op) && cuts(shapes[0][axis], axis, plan.count),
    summary(op, outcome),
  ];
}
