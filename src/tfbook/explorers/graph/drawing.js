// Draws ops and their edges beside the code that made them. Python found and stored both.

import { h, patch, prose } from "../kit/dom.js";
import { frame, readout } from "../kit/mount.js";
import { layout } from "./rule.js";

/** @typedef {{name: string, texts: string[], look: string, about: string, line: number | null}} Op */
/** @typedef {{title: string, nodes: Op[], edges: [number, number, string][]}} Panel */
/** @typedef {import("./rule.js").Spot} Spot */

const [LETTER, LINE, BETWEEN] = [7, 14, 26];
const WIDEST_BESIDE_CODE = 470;
const KEYS = /** @type {Record<string, number>} */ ({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 });
const MEANINGS = {
  data: "a value flows",
  control: "must run first",
  gradient: "a value flows down, and its gradient back up",
  cut: "no gradient gets back",
};

/** Where a panel's boxes and lines go. @param {Panel} panel */
function place({ nodes, edges }) {
  const tall = (/** @type {Op} */ op) => op.texts.length * LINE + 8;
  const height = Math.max(0, ...nodes.map(tall));
  const widths = nodes.map(({ texts }) => Math.max(...texts.map((text) => text.length)) * LETTER + 16);
  const pairs = edges.map(([from, to]) => [from, to]);
  const laid = layout(widths, pairs);
  const middle = (/** @type {Spot} */ { row }) => row * (height + BETWEEN) + height / 2 + 3;

  /** Edges share a box's side in the order of their other ends. @type {(edge: number, end: 0 | 1) => number} */
  const port = (edge, end) => {
    const next = (/** @type {number} */ other) => laid.routes[other].at(end ? -2 : 1)?.x ?? 0;
    const node = pairs[edge][end];
    const sharing = pairs.flatMap((pair, i) => (pair[end] === node ? [i] : [])).sort((a, b) => next(a) - next(b));
    return laid.nodes[node].x + widths[node] * 0.8 * ((sharing.indexOf(edge) + 1) / (sharing.length + 1) - 0.5);
  };
  const lines = laid.routes.map((route, edge) => {
    const [from, to] = pairs[edge];
    const start = [port(edge, 0), middle(laid.nodes[from]) + tall(nodes[from]) / 2];
    const end = [port(edge, 1), middle(laid.nodes[to]) - tall(nodes[to]) / 2 - 6];
    const passes = route
      .slice(1, -1)
      .flatMap((spot) => [-1, 1].map((by) => [spot.x, middle(spot) + (by * height) / 2]));
    const points = [start, [start[0], middle(laid.nodes[from]) + height / 2], ...passes];
    points.push([end[0], middle(laid.nodes[to]) - height / 2 - 6], end);
    const curves = points.slice(1).map(([x, y], i) => {
      const half = (y + points[i][1]) / 2;
      return `C${points[i][0]} ${half} ${x} ${half} ${x} ${y}`;
    });
    return { d: `M${start}${curves.join("")}`, end };
  });
  const boxes = laid.nodes.map((spot, i) => ({
    x: spot.x - spot.width / 2,
    y: middle(spot) - tall(nodes[i]) / 2,
    width: spot.width,
    height: tall(nodes[i]),
  }));
  return { boxes, lines, width: Math.max(laid.width, 0), height: Math.max(laid.rows * (height + BETWEEN) - 20, 0) };
}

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
  const places = panels.map(place);
  const wide = places.some(({ width }) => width > WIDEST_BESIDE_CODE);
  const ops = panels.flatMap((panel) => panel.nodes);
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

  /** @param {Op[]} nodes @param {KeyboardEvent} event */
  function move(nodes, event) {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    const op = nodes[chosen.op && nodes.includes(chosen.op) ? nodes.indexOf(chosen.op) + KEYS[event.key] : 0];
    if (op) choose({ op, line: op.line });
    root.querySelector(".tfb-op.is-lit")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Op} op @param {{x: number, y: number, width: number, height: number}} box */
  const opMark = (op, box) =>
    h(
      "g",
      { class: `tfb-op is-${op.look}${isLit(op) ? " is-lit" : ""}`, ...pointing({ op, line: op.line }) },
      h("rect", { ...box, rx: op.look === "input" || op.look === "variable" ? 13 : 3 }),
      op.texts.map((text, i) => h("text", { x: box.x + box.width / 2, y: box.y + (i + 1) * LINE + 1 }, text)),
    );

  /** @param {Panel} panel @param {number} number */
  function panelMark({ title, nodes, edges }, number) {
    const { boxes, lines, width, height } = places[number];
    const label = `${title || "The graph"}: ${nodes.length} nodes. The arrow keys step through them.`;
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
      nodes.map((op, i) => opMark(op, boxes[i])),
    );
    const onkeydown = (/** @type {KeyboardEvent} */ event) => move(nodes, event);
    return h(
      "div",
      { class: "tfb-graph", role: "group", "aria-label": label, tabindex: 0, onkeydown },
      title && h("div", { class: "tfb-title" }, title),
      svg,
    );
  }

  function sentence() {
    if (chosen.op) return chosen.op.about + (chosen.op.line === null ? "" : ` Line ${chosen.op.line + 1} made it.`);
    if (typeof chosen.line !== "number")
      return code.length ? "Point at a node, or at a line of the code." : "Point at a node.";
    const made = ops.filter(isLit).map((op) => `\`${op.name}\``);
    return `Line ${chosen.line + 1} made ${made.join(", ") || "no op"}.`;
  }

  function draw() {
    const listing = code.map((text, line) =>
      h("span", { class: line === chosen.line && "is-lit", "data-line": line + 1, ...pointing({ line }) }, text),
    );
    const legend = Object.entries(MEANINGS).flatMap(([look, meaning]) => {
      const sample = h("svg", { width: 12, height: 24, "aria-hidden": "true" }, edgeMark(look, "M6 0V17", [6, 17]));
      return used.has(look) ? [h("span", {}, sample, meaning)] : [];
    });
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
        h("div", { class: "tfb-panels" }, panels.map(panelMark)),
      ),
      ...notes.map((note) => h("p", { class: "tfb-note tfb-after" }, prose(note))),
    ]);
  }

  draw();
}
