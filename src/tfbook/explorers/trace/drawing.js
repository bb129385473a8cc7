// Draws a traced function: its inputs and results, with the links that Python found and stored.

import { h, patch, prose } from "../kit/dom.js";
import { legend } from "../kit/grid.js";
import { linked } from "../kit/linked.js";
import { gettext } from "../kit/messages.js";
import { frame, readout } from "../kit/mount.js";
import { sentences } from "../kit/text.js";

/** @typedef {import("../kit/linked.js").Drawn} Drawn */

/** @param {ReturnType<typeof linked>} view */
function explain({ cell, name, out, partners, marked, sentence }) {
  if (!cell) return gettext("No value was seen to pass from an input to the result. Point at a cell for more.");
  if (cell.text === null) return gettext("This row has ended.");
  const [other, dormant] = [marked.other, marked.dormant].map((cells) => cells && { cells });
  const onOutput = out !== undefined;
  return sentences(
    partners.length || !dormant ? sentence : gettext("No link was found for {cell}.", { cell: name }),
    other && onOutput && gettext("A large enough change elsewhere would change it too, in {cells}.", other),
    other && !onOutput && gettext("Changed far enough, it would change {cells}.", other),
    dormant && gettext("Ops also join it to {cells}, but no change that was tried got through.", dormant),
  );
}

/** @param {import("../kit/mount.js").Host} host */
export function render({ model, el }) {
  const root = frame(el, { explorer: "trace" });
  /** @type {{inputs: Drawn[], outputs: Drawn[], links: number[][], others?: number[][], dormant?: number[][], reason: string}} */
  const { links, others = [], dormant = [], reason, ...sides } = model.get("drawing");
  /** @type {import("../kit/mount.js").Pointer | undefined} */
  let pointer;

  const pointAt = (/** @type {string} */ grid) => (/** @type {number} */ cell) => {
    pointer = { grid, cell };
    draw();
  };

  function draw() {
    const view = linked(sides, links, pointer, reason ? undefined : pointAt, { other: others, dormant });
    patch(root, [
      h(
        "div",
        { class: "tfb-picture" },
        h("div", { class: "tfb-figures" }, view.inputs, view.outputs),
        legend([
          others.length + dormant.length > 0 && ["lit", gettext("a value flows")],
          others.length > 0 && ["other", gettext("only chooses, or is not chosen")],
          dormant.length > 0 && ["dormant", gettext("shut out, as by a zero or a mask")],
        ]),
        reason ? h("p", { class: "tfb-caveat" }, prose(reason)) : readout(explain(view)),
      ),
    ]);
  }

  draw();
}
