// Draws ops and their edges beside the code that made them. Python found and stored both.

import { button } from "../kit/controls.js";
import { h, patch, prose } from "../kit/dom.js";
import { gettext, ngettext } from "../kit/messages.js";
import { frame, readout } from "../kit/mount.js";
import { sentences } from "../kit/text.js";
import { LINE_HEIGHT, place } from "./geometry.js";

/** @typedef {import("./geometry.js").Op} Op */
/** @typedef {import("./geometry.js").Panel} Panel */

const WIDEST_BESIDE_CODE = 470;
const KEYS = /** @type {Record<string, number>} */ ({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 });
const MEANINGS = {
  data: gettext("a value flows"),
  control: gettext("must run first"),
  gradient: gettext("a value flows down, and its gradient back up"),
  cut: gettext("no gradient gets back"),
};

/** An edge, ending in an arrow, or in a cross where it is cut. @param {string} look @param {string} d @param {number[]} end */
const edgeMark = (look, d, end, lit = false) =>
  h(
    "g",
    { class: `tfb-edge is-${look}${lit ? " is-lit" : ""}` },
    h("path", { d }),
    h("path", { class: "tfb-tip", d: `M${end}${look === "cut" ? "m-5 -6l10 10m0 -10l-10 10" : "m-3 0h6l-3 5z"}` }),
  );

/** @param {import("../kit/mount.js").Host} host */
export function render({ model, el }) {
  const root = frame(el, { explorer: "graph" });
  /** @type {{code: string[], panels: Panel[], notes: string[]}} */
  const { code, panels, notes } = model.get("drawing");
  /** Laid out when first shown. @type {ReturnType<typeof place>[]} */
  const places = [];
  /** @param {number} number */
  function placeOf(number) {
    places[number] ??= place(panels[number]);
    return places[number];
  }
  /** For each graph, the number of the panel in view: its own, or that of a scope inside it. */
  let inView = panels.flatMap(({ parent }, number) => (typeof parent === "number" ? [] : [number]));
  const used = new Set(panels.flatMap((panel) => panel.edges.map((edge) => edge[2])));
  /** @type {{op?: Op, line?: number | null}} */
  let chosen = {};

  /** @param {typeof chosen} choice */
  function choose(choice) {
    if (choice.op === chosen.op && choice.line === chosen.line) return;
    chosen = choice;
    draw();
  }
  const pointing = (/** @type {typeof chosen} */ choice) => ({
    onpointermove: () => choose(choice),
    onpointerdown: () => choose(choice),
  });
  const isLit = (/** @type {Op} */ op) => (chosen.op ? op === chosen.op : op.line === chosen.line);

  /** @param {number} from @param {number | null | undefined} to */
  function open(from, to) {
    if (typeof to !== "number") return;
    inView = inView.map((number) => (number === from ? to : number));
    chosen = {};
    draw();
    const graph = /** @type {HTMLElement} */ (root.querySelectorAll(".tfb-graph")[inView.indexOf(to)]);
    graph.focus({ preventScroll: true });
    if (graph.getBoundingClientRect().top < 0) root.scrollIntoView();
  }

  /** @param {number} number @param {KeyboardEvent} event */
  function move(number, event) {
    const { nodes, parent } = panels[number];
    if (event.target !== event.currentTarget) return;
    if (event.key === "Enter" && chosen.op && nodes.includes(chosen.op)) open(number, chosen.op.opens);
    if (event.key === "Escape") open(number, parent);
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    const op = nodes[chosen.op && nodes.includes(chosen.op) ? nodes.indexOf(chosen.op) + KEYS[event.key] : 0];
    if (op) choose({ op, line: op.line });
    root.querySelector(".tfb-op.is-lit")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Op} op @param {{x: number, y: number, width: number, height: number}} box @param {number} panel */
  const opMark = (op, box, panel) =>
    h(
      "g",
      {
        class: `tfb-op is-${op.look}${isLit(op) ? " is-lit" : ""}`,
        "data-opens": op.opens ?? undefined,
        onclick: () => open(panel, op.opens),
        ...pointing({ op, line: op.line }),
      },
      h("rect", { ...box, rx: op.look === "input" || op.look === "variable" ? 13 : 3 }),
      op.texts.map((text, i) => h("text", { x: box.x + box.width / 2, y: box.y + (i + 1) * LINE_HEIGHT + 1 }, text)),
    );

  /** @param {number} number */
  function panelMark(number) {
    const { title, nodes, edges, parent } = panels[number];
    const { boxes, lines, width, height } = placeOf(number);
    const label = ngettext(
      "{title}: {count} node. The arrow keys step through them.",
      "{title}: {count} nodes. The arrow keys step through them.",
      nodes.length,
      { title: title || gettext("The graph") },
    );
    const svg = h(
      "svg",
      {
        viewBox: `0 0 ${width} ${height}`,
        style: `width: ${width}px; min-width: ${0.75 * width}px`,
        "aria-hidden": "true",
      },
      edges.map(([from, to, look], i) =>
        edgeMark(look, lines[i].d, lines[i].end, nodes[from] === chosen.op || nodes[to] === chosen.op),
      ),
      nodes.map((op, i) => opMark(op, boxes[i], number)),
    );
    const onkeydown = (/** @type {KeyboardEvent} */ event) => move(number, event);
    return h(
      "div",
      { class: "tfb-graph", role: "group", "aria-label": label, tabindex: 0, onkeydown },
      typeof parent === "number" && button(gettext("Fold again"), () => open(number, parent)),
      title && h("div", { class: "tfb-title" }, title),
      svg,
    );
  }

  function sentence() {
    const { op, line } = chosen;
    if (op) {
      return sentences(
        op.about,
        op.line !== null && gettext("Line {line} made it.", { line: op.line + 1 }),
        typeof op.opens === "number" && gettext("Click it, or press Enter, to look inside."),
      );
    }
    if (typeof line !== "number") {
      return code.length ? gettext("Point at a node, or at a line of the code.") : gettext("Point at a node.");
    }
    const names = inView
      .flatMap((number) => panels[number].nodes)
      .filter(isLit)
      .map(({ name }) => `\`${name}\``);
    if (!names.length) return gettext("Line {line} made no op.", { line: line + 1 });
    return gettext("Line {line} made {ops}.", { line: line + 1, ops: names.join(", ") });
  }

  function draw() {
    const listing = code.map((text, line) =>
      h("span", { class: line === chosen.line && "is-lit", "data-line": line + 1, ...pointing({ line }) }, text),
    );
    const legend = Object.entries(MEANINGS).flatMap(([look, meaning]) => {
      const sample = h("svg", { width: 12, height: 24, "aria-hidden": "true" }, edgeMark(look, "M6 0V17", [6, 17]));
      return used.has(look) ? [h("span", {}, sample, meaning)] : [];
    });
    const wide = inView.some((number) => placeOf(number).width > WIDEST_BESIDE_CODE);
    const beside = h(
      "div",
      { class: "tfb-beside" },
      code.length > 0 && h("pre", { class: "tfb-listing", tabindex: 0 }, listing),
      h("div", { class: "tfb-legend" }, legend),
      readout(sentence()),
    );
    patch(root, [
      h(
        "div",
        { class: `tfb-picture tfb-graphs${wide ? " is-wide" : ""}` },
        beside,
        h("div", { class: "tfb-panels" }, inView.map(panelMark)),
      ),
      ...notes.map((note) => h("p", { class: "tfb-note tfb-after" }, prose(note))),
    ]);
  }

  draw();
}
