// Draws a traced function: its inputs and results, with the links that Python found and stored.

import { h, patch, prose } from "../kit/dom.js";
import { linked } from "../kit/linked.js";
import { gettext } from "../kit/messages.js";
import { frame, readout } from "../kit/mount.js";

/** @typedef {import("../kit/linked.js").Drawn} Drawn */

/** @param {import("../kit/mount.js").Host} host */
export function render({ model, el }) {
  const root = frame(el, { explorer: "trace" });
  /** @type {{inputs: Drawn[], outputs: Drawn[], links: number[][], reason: string}} */
  const { links, reason, ...sides } = model.get("drawing");
  const owners = sides.inputs.flatMap((tensor) => tensor.texts.map(() => tensor));
  const flowing = new Set(links.flat().map((cell) => owners[cell]));
  /** @type {import("../kit/mount.js").Pointer | undefined} */
  let pointer;

  const pointAt = (/** @type {string} */ grid) => (/** @type {number} */ cell) => {
    pointer = { grid, cell };
    draw();
  };

  /** @param {ReturnType<typeof linked>} view */
  function explain({ cell, out, sentence }) {
    if (!cell) return links.length ? gettext("No cell of the result takes its value from an input cell.") : "";
    if (cell.text === null) return gettext("This row has ended.");
    if (out !== undefined || flowing.has(cell.tensor)) return sentence;
    return gettext("No value of `{name}` is in the result. At most, it chooses which cells are.", {
      name: cell.tensor.name,
    });
  }

  function draw() {
    const view = linked(sides, links, pointer, reason ? undefined : pointAt);
    patch(root, [
      h(
        "div",
        { class: "tfb-picture" },
        h("div", { class: "tfb-figures" }, view.inputs, view.outputs),
        reason ? h("p", { class: "tfb-caveat" }, prose(reason)) : readout(explain(view)),
      ),
    ]);
  }

  draw();
}
