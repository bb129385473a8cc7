// Draws broadcasting by its shapes: lined up from the right, and as bars with the stretched part faint.

import { bars, plainBars, sideBySide } from "../kit/bars.js";
import { h, prose } from "../kit/dom.js";
import { legend } from "../kit/grid.js";
import { gettext } from "../kit/messages.js";
import { shapeOf } from "../kit/tensor.js";
import { lengthText, shapeText } from "../kit/text.js";

/** @typedef {ReturnType<typeof import("./rule.js").outline>} Outline */

export const NAMES = /** @type {const} */ (["a", "b"]);

export const stretchLegend = () =>
  legend([
    ["input", gettext("really there")],
    ["faint", gettext("a stretched copy")],
  ]);

/** @param {Pick<Outline, "columns" | "error">} outcome */
export function alignment({ columns, error }) {
  /** @type {(name: string, cell: (column: typeof columns[number]) => [string, string | false]) => import("../kit/dom.js").Tree} */
  const line = (name, cell) =>
    h(
      "div",
      { class: "tfb-line" },
      h("b", {}, name),
      columns.map((column) => {
        const [text, look] = cell(column);
        return h("span", { class: `tfb-cell is-${column.clash ? "missing" : look}` }, text);
      }),
    );
  const own = (/** @type {number | null | undefined} */ length) => (length === undefined ? "1" : lengthText(length));
  const chars = Math.max(1, ...columns.flatMap(({ lengths }) => lengths.map((length) => own(length).length)));
  const lines = columns.map(({ explanation, clash }, axis) =>
    h("li", { class: clash ? "tfb-clash" : `tfb-axis-${axis}` }, prose(explanation)),
  );
  return sideBySide(
    h(
      "div",
      { class: "tfb-aligned", "aria-hidden": "true", style: `--tfb-chars:${chars}` },
      h("div", { class: "tfb-title" }, gettext("shapes, lined up from the right")),
      NAMES.map((name, n) =>
        line(name, ({ lengths }) => [own(lengths[n]), lengths[n] === undefined ? "faint" : "input"]),
      ),
      line("y", ({ length, clash }) => [clash ? "✗" : lengthText(length), !error && "output"]),
    ),
    h("ul", { class: "tfb-working" }, lines.toReversed()),
  );
}

/** @param {import("../kit/shapes.js").Shape} own @param {import("../kit/shapes.js").ExactShape} full */
export const stretchedDetail = (own, full) =>
  shapeText(own) === shapeText(full) ? shapeText(own) : gettext("{shape} stretched", { shape: shapeText(own) });

/** @param {{settings: import("./rule.js").Settings, outcome: Outline}} scene */
export function shapePicture({ settings, outcome }) {
  const { columns, y } = outcome;
  const operands = NAMES.map((name, n) => {
    const own = shapeOf(settings[name]);
    if (!y) return bars({ name, shape: own, look: (axis) => columns.at(axis - own.length)?.clash && "missing" });
    const stretches = (/** @type {number} */ axis) => {
      const { lengths, length } = columns[axis];
      return length !== 1 && (lengths[n] === undefined || lengths[n] === 1);
    };
    return bars({
      name,
      shape: y.shape,
      detail: stretchedDetail(own, y.shape),
      parts: (axis) =>
        stretches(axis) && [
          [1, "input"],
          [(columns[axis].length ?? 32) - 1, "faint"],
        ],
      note: (axis) => stretches(axis) && gettext("from 1"),
    });
  });
  return [alignment(outcome), sideBySide(operands, y && plainBars("y", y.shape, "output")), y && stretchLegend()];
}
