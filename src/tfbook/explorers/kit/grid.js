// A tensor of rank 0 to 5 as a grid of cells that can be pointed at by mouse, finger or arrow keys.

import { h } from "./dom.js";
import { gettext } from "./messages.js";
import { inside, range, sizeOf, unravel } from "./tensor.js";
import { axisName } from "./text.js";

/**
 * @typedef {object} Cell
 * @property {string} text
 * @property {(string | false | undefined)[]} looks Names of `is-` classes in explorer.css.
 * @property {string | false} [badge] A small note in the corner.
 */

/**
 * @typedef {object} Grid
 * @property {string} name Its `data-grid`, which is the same in every language.
 * @property {string} [title] For a grid whose name is no variable of the code.
 * @property {string} [detail] Follows the title; usually the shape.
 * @property {number[]} shape
 * @property {(flat: number) => Cell} cell
 * @property {(flat: number) => void} [point] Leave out for a grid that only shows.
 * @property {number} [current] The cell that is pointed at.
 * @property {((axis: number, i: number) => string | number) | false} [tick] What to write beside position i.
 * @property {number} [chars] The least room in a cell, for grids whose columns must line up.
 * @property {number} [columns] Size cells as if there were this many to a row, for the same reason.
 */

/** @param {Grid} spec @param {KeyboardEvent} event */
function move({ shape, point, current }, event) {
  const at = current ?? 0;
  const width = shape.at(-1) ?? 1;
  const last = sizeOf(shape) - 1;
  /** @type {Record<string, number>} */
  const targets = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - width,
    ArrowDown: at + width,
    Home: 0,
    End: last,
  };
  const target = targets[event.key];
  if (target === undefined) return;
  event.preventDefault();
  if (!inside([target], [last + 1])) return;
  point?.(target);
  const element = /** @type {Element} */ (event.currentTarget);
  element.querySelector(".is-current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {Grid} spec */
function pointing(spec) {
  const { point, current } = spec;
  if (!point) return {};
  // Not pointerover: that also fires when the picture changes under a mouse at rest.
  const follow = (/** @type {any} */ event) => {
    const flat = event.target.dataset.cell;
    if (flat !== undefined && Number(flat) !== current) point(Number(flat));
  };
  return {
    onpointermove: follow,
    onpointerdown: follow,
    onkeydown: (/** @type {KeyboardEvent} */ event) => move(spec, event),
    onfocus: (/** @type {any} */ event) => current === undefined && event.target.matches(":focus-visible") && point(0),
  };
}

/** What a screen reader calls the grid. @param {Grid} spec */
function spokenName({ name, title = name, detail, shape, current, point }) {
  let label = detail ? `${title} ${detail}` : title;
  if (current !== undefined) {
    const index = unravel(current, shape).join(", ");
    label = gettext("{grid} at {index}", { grid: label, index });
  }
  return point ? gettext("{grid}. The arrow keys move between cells.", { grid: label }) : label;
}

/** @param {Grid} spec */
export function grid(spec) {
  const { name, title = name, detail, shape, current, tick = (_, i) => i } = spec;
  const rank = shape.length;
  const [height, width] = [1, 1, ...shape].slice(-2);
  const cells = range(sizeOf(shape)).map(spec.cell);
  const chars = Math.max(spec.chars ?? 1, ...cells.map((cell) => cell.text.length));

  /** @type {(axis: number, i: number) => import("./dom.js").Tree} */
  const tickMark = (axis, i) =>
    h("span", { class: `tfb-tick tfb-axis-${axis}`, "aria-hidden": "true" }, tick ? String(tick(axis, i)) : "");

  const drawCell = (/** @type {number} */ flat) => {
    const { text, looks, badge } = cells[flat];
    let classes = flat === current ? "tfb-cell is-current" : "tfb-cell";
    for (const look of looks) if (look) classes += ` is-${look}`;
    return h("span", { class: classes, role: "gridcell", "data-cell": flat, "data-badge": badge }, text);
  };

  /** @type {(axis: number, i: number) => import("./dom.js").Tree} */
  const boxName = (axis, i) =>
    h(
      "div",
      { class: `tfb-plane-name tfb-axis-${axis}`, "aria-hidden": "true" },
      gettext("axis {axis} at {position}", { axis, position: i }),
    );

  const drawPlane = (/** @type {number} */ plane) =>
    h(
      "div",
      { class: "tfb-plane", role: "rowgroup" },
      rank > 2 && boxName(rank - 3, plane % shape[rank - 3]),
      tick &&
        rank > 0 &&
        h(
          "div",
          { class: "tfb-line tfb-ticks", "aria-hidden": "true" },
          rank > 1 && h("span", { class: "tfb-tick" }),
          range(width).map((i) => tickMark(rank - 1, i)),
        ),
      range(height).map((i) =>
        h(
          "div",
          { class: "tfb-line", role: "row" },
          rank > 1 && tick && tickMark(rank - 2, i),
          range(width).map((j) => drawCell((plane * height + i) * width + j)),
        ),
      ),
    );

  /** Axes before the last three are boxes around planes. @type {(axis: number, outer: number) => import("./dom.js").Tree[]} */
  const drawFrom = (axis, outer) =>
    range(rank > 2 ? shape[axis] : 1).map((i) => {
      const number = outer * (shape[axis] ?? 1) + i;
      if (axis >= rank - 3) return drawPlane(number);
      return h("div", { class: `tfb-planes tfb-axis-${axis}` }, boxName(axis, i), drawFrom(axis + 1, number));
    });

  const arrows = ["↓", "→"].slice(-rank).map((arrow, i, all) => {
    const axis = rank - all.length + i;
    return h("span", { class: `tfb-arrow tfb-axis-${axis}` }, `${axisName(axis)} ${arrow}`);
  });
  return h(
    "div",
    { class: "tfb-figure", "data-grid": name },
    h("div", { class: "tfb-title" }, h("b", {}, title), detail && ` ${detail}`, rank > 1 && tick && arrows),
    h(
      "div",
      {
        class: `tfb-grid tfb-rank-${rank}`,
        role: cells.length ? "grid" : "note",
        tabindex: 0,
        "aria-label": spokenName(spec),
        style: `--tfb-columns:${spec.columns ?? width};--tfb-chars:${chars}`,
        ...pointing(spec),
      },
      cells.length ? drawFrom(0, 0) : h("span", { class: "tfb-title" }, gettext("no cells")),
    ),
  );
}

/** A key to the kinds of cell in a picture. @param {([string, string] | false)[]} entries Looks with their meanings. */
export const legend = (entries) =>
  h(
    "div",
    { class: "tfb-legend" },
    entries.map((entry) => entry && h("span", {}, h("span", { class: `tfb-cell is-${entry[0]}` }), entry[1])),
  );
