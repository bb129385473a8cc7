// The legal sizes of a transposed convolution as buttons, and the working of the chosen one.

import { button } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { gettext } from "../kit/messages.js";
import { collapsed } from "../kit/sliding_controls.js";
import { range, replaced } from "../kit/tensor.js";
import { kerasWorking, legalWorking, working } from "../kit/working.js";

/** @typedef {Pick<ReturnType<typeof import("./rule.js").outline>, "axes" | "layout">} Outline */
/** @typedef {Pick<import("../kit/explorer.js").Scene<import("./rule.js").Settings, Outline>, "settings" | "outcome" | "change">} Scene */

const MOST_BUTTONS = 8;

/** A button for each legal size, or for the least and the most of many, which asks the raw op for it. @param {Scene} scene */
export function legalSizes({ outcome: { axes, layout }, change }) {
  const legal = axes.map(({ size, least, most }) => Math.min(Math.max(size, least), most));
  const rows = axes.map(({ size, least, most }, n) => {
    const axis = layout.batch.length + n;
    const offer = (/** @type {number} */ length) =>
      button(
        String(length),
        () => change({ output_size: collapsed(replaced(legal, n, length)), output_padding: null }),
        {
          "aria-pressed": String(length === size),
          "aria-label": gettext("axis {axis} size {size}", { axis, size: length }),
        },
      );
    const count = most - least + 1;
    return h(
      "div",
      { class: `tfb-row tfb-sizes tfb-axis-${axis}` },
      h(
        "span",
        { class: "tfb-axis-name" },
        axes.length > 1 ? gettext("legal sizes of axis {axis}", { axis }) : gettext("legal sizes"),
      ),
      count > MOST_BUTTONS ? [offer(least), "…", offer(most)] : range(count).map((i) => offer(least + i)),
    );
  });
  return h("div", {}, rows);
}

/** @param {Scene} scene */
export const sizeWorking = ({ settings, outcome: { axes, layout } }) =>
  working(
    axes.map(({ window, extra }) =>
      settings.output_size === null ? kerasWorking(window, extra) : legalWorking(window),
    ),
    layout.batch.length,
  );
