// Turns a graph's layout into boxes and curves, in pixels.

import { layout } from "./layout.js";

/** @typedef {{name: string, texts: string[], look: string, about: string, line: number | null, opens?: number | null}} Op */
/** @typedef {{title: string, nodes: Op[], edges: [number, number, string][], parent?: number | null}} Panel */
/** @typedef {import("./layout.js").Spot} Spot */

const LETTER_WIDTH = 7;
export const LINE_HEIGHT = 14;
const ROW_GAP = 26;

/** Where a panel's boxes and lines go. @param {Panel} panel */
export function place({ nodes, edges }) {
  const tall = (/** @type {Op} */ op) => op.texts.length * LINE_HEIGHT + 8;
  const height = Math.max(0, ...nodes.map(tall));
  const widths = nodes.map(({ texts }) => Math.max(...texts.map((text) => text.length)) * LETTER_WIDTH + 16);
  const pairs = edges.map(([from, to]) => [from, to]);
  const laid = layout(widths, pairs);
  const middle = (/** @type {Spot} */ { row }) => row * (height + ROW_GAP) + height / 2 + 3;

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
  return { boxes, lines, width: Math.max(laid.width, 0), height: Math.max(laid.rows * (height + ROW_GAP) - 20, 0) };
}
