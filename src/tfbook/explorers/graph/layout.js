// Lays a graph out in rows, so that every edge runs down and few of them cross.

import { range, sum } from "../kit/tensor.js";

/**
 * @typedef {object} Spot A node, or the place where a long edge passes a row.
 * @property {number} row
 * @property {number} width
 * @property {number} x Its middle.
 * @property {Spot[]} above
 * @property {Spot[]} below
 */

const GAP = 12;
const SWEEPS = 8;

/** Each node goes below all that it takes, and one that takes nothing goes just above its first use.
 * @param {number} count @param {number[][]} edges */
function rowsOf(count, edges) {
  const rows = range(count).map(() => 0);
  // A graph can gain an edge to an earlier op, so one pass may not do. No path is longer than this.
  for (let pass = 0, moved = true; moved && pass < count; pass++) {
    moved = false;
    for (const [from, to] of edges) {
      if (rows[to] > rows[from]) continue;
      rows[to] = rows[from] + 1;
      moved = true;
    }
  }
  for (const node of range(count).reverse()) {
    const uses = edges.filter(([from]) => from === node).map(([, to]) => rows[to]);
    const takes = edges.filter(([, to]) => to === node).length;
    if (uses.length && takes <= uses.length) rows[node] = Math.max(rows[node], Math.min(...uses) - 1);
  }
  return rows;
}

/** Puts each spot as near its wish as its neighbours allow. @param {Spot[]} row @param {number[]} wishes */
function settle(row, wishes) {
  /** @type {{from: number, to: number, wanted: number}[]} Runs of spots that touch. */
  const runs = [];
  const offsets = row.map((spot, i) => sum(row.slice(0, i).map(({ width }) => width + GAP)) + spot.width / 2);
  const start = (/** @type {(typeof runs)[0]} */ run) => run.wanted / (run.to - run.from);
  for (const i of range(row.length)) {
    let run = { from: i, to: i + 1, wanted: wishes[i] - offsets[i] };
    while (runs.length && start(runs[runs.length - 1]) > start(run)) {
      const [before] = runs.splice(-1);
      run = { from: before.from, to: run.to, wanted: before.wanted + run.wanted };
    }
    runs.push(run);
  }
  for (const run of runs) for (let i = run.from; i < run.to; i++) row[i].x = start(run) + offsets[i];
}

/**
 * @param {number[]} widths @param {number[][]} edges Each from one node to another.
 * @returns {{nodes: Spot[], routes: Spot[][], width: number, rows: number}}
 */
export function layout(widths, edges) {
  /** @type {Spot[][]} */
  const rows = [];
  /** @type {(row: number, width: number) => Spot} */
  const spot = (row, width) => {
    const made = { row, width, x: 0, above: [], below: [] };
    rows[row] = [...(rows[row] ?? []), made];
    return made;
  };
  const nodes = rowsOf(widths.length, edges).map((row, node) => spot(row, widths[node]));
  const routes = edges.map(([from, to]) => {
    const passed = range(Math.max(nodes[to].row - nodes[from].row - 1, 0));
    const route = [nodes[from], ...passed.map((i) => spot(nodes[from].row + 1 + i, 0)), nodes[to]];
    route.slice(1).forEach((lower, i) => {
      lower.above.push(route[i]);
      route[i].below.push(lower);
    });
    return route;
  });

  const filled = rows.filter(Boolean);
  for (const row of filled) settle(row, range(row.length).fill(0));
  for (const sweep of range(SWEEPS + 1)) {
    const down = sweep % 2 === 0;
    for (const row of down ? filled : [...filled].reverse()) {
      const wish = (/** @type {Spot} */ { above, below, x }) => {
        const [first, second] = down ? [above, below] : [below, above];
        const pulls = first.length ? first : second;
        return pulls.length ? sum(pulls.map((other) => other.x)) / pulls.length : x;
      };
      row.sort((a, b) => wish(a) - wish(b));
      settle(row, row.map(wish));
    }
  }
  const all = filled.flat();
  const left = all.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity) - GAP / 2;
  for (const each of all) each.x -= left;
  const width = all.reduce((most, { x, width }) => Math.max(most, x + width / 2), 0) + GAP / 2;
  return { nodes, routes, width, rows: rows.length };
}
