// x[index]: what each part of an index does to its axis, and which cells are taken.

import { checkTensor, demand } from "../kit/checks.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { fromNested, hasFraction, indices, range, ravel, shapeOf } from "../kit/tensor.js";
import { axesCount, constant, count } from "../kit/text.js";

/** @typedef {{x: any[], index: string}} Settings */

const PART = /^(None|tf\.newaxis|\.\.\.|-?\d{1,4}|(-?\d{1,4})?(:(-?\d{1,4})?){1,2})$/;

/** The parts of an index, each in its plainest spelling. @param {string} index */
function partsOf(index) {
  const bare = index.replaceAll("−", "-").replaceAll("…", "...").replaceAll("np.newaxis", "None");
  const inner = bare.trim().replace(/^x\[(.*)\]$/, "$1");
  const parts = inner.replace(/,\s*$/, "").split(",");
  return parts.map((part) =>
    part
      .trim()
      .replace(/\s*:\s*/g, ":")
      .replace(/\b0+(?=\d)/g, ""),
  );
}

const isNewAxis = (/** @type {string} */ part) => part === "None" || part === "tf.newaxis";

/** @param {Settings} settings */
function check({ x, index }) {
  const shape = checkTensor("x", x, 4, LIMITS.axis);
  demand(
    typeof index === "string" && index.length <= LIMITS.index,
    `\`index\` must be text, and the limit is ${LIMITS.index} characters.`,
  );
  const parts = partsOf(index);
  for (const part of parts) {
    const advice = part.includes("[") ? " To pick several positions, use `tf.gather`." : "";
    demand(
      PART.test(part),
      `"${part}" is not a position such as \`-1\`, a slice such as \`1:4:2\`, \`None\` or \`...\`.${advice}`,
    );
  }
  const rank = shape.length + parts.filter(isNewAxis).length - parts.filter((part) => /^-?\d+$/.test(part)).length;
  demand(rank <= LIMITS.rank, `The result would have rank ${rank}: the limit is ${LIMITS.rank}.`);
}

/** Python's rule, which TensorFlow follows: ends that are out of range are pulled in. @param {string} part @param {number} n */
function sliced(part, n) {
  const [start, stop, step = 1] = part.split(":").map((text) => (text ? Number(text) : undefined));
  const [least, most] = step > 0 ? [0, n] : [-1, n - 1];
  /** @type {(end: number | undefined, usual: number) => number} */
  const place = (end, usual) => (end === undefined ? usual : Math.min(Math.max(end < 0 ? end + n : end, least), most));
  const [from, to] = [place(start, step > 0 ? least : most), place(stop, step > 0 ? most : least)];
  return range(Math.max(0, Math.ceil((to - from) / step))).map((i) => from + i * step);
}

/** @typedef {{axis?: number, kept: number[], stays: boolean, says: string}} Move What one part does. */

/** @param {number[]} shape @param {string[]} parts @returns {Move[] | string} The moves, or why there are none. */
function movesOf(shape, parts) {
  const used = parts.filter((part) => part !== "..." && !isNewAxis(part)).length;
  if (parts.filter((part) => part === "...").length > 1) return "An index may hold only one `...`.";
  if (used > shape.length) return `The index is for ${axesCount(used)}, and \`x\` has ${axesCount(shape.length)}.`;
  /** @type {Move[]} */
  const moves = [];
  let axis = 0;
  const whole = (/** @type {string} */ why) => {
    for (const _ of range(shape.length - used)) {
      moves.push({ axis, kept: range(shape[axis]), stays: true, says: `axis ${axis}: ${why}: length ${shape[axis]}` });
      axis++;
    }
  };
  for (const part of parts) {
    const n = shape[axis];
    if (part === "...") whole("`...` keeps it whole");
    else if (isNewAxis(part)) moves.push({ kept: [0], stays: true, says: `\`${part}\` adds an axis of length 1` });
    else if (part.includes(":")) {
      if (/:.*:-?0$/.test(part)) return `The step of \`${part}\` is 0, which would never arrive.`;
      const kept = sliced(part, n);
      const says = `axis ${axis}: \`${part}\` keeps ${kept.length ? kept.join(", ") : "nothing"}: length ${kept.length}`;
      moves.push({ axis: axis++, kept, stays: true, says });
    } else {
      const at = Number(part);
      if (at < -n || at >= n)
        return `Axis ${axis} has ${count(n, "cell")}, so a position lies from ${-n} to ${n - 1}, not at ${at}.`;
      const says = `axis ${axis}: \`${part}\` picks position ${(at + n) % n}, and the axis goes`;
      moves.push({ axis: axis++, kept: [(at + n) % n], stays: false, says });
    }
  }
  if (!parts.includes("...")) whole("not mentioned, so kept whole");
  return moves;
}

/** @param {Settings} settings */
export function solve({ x: nested, index }) {
  const x = fromNested(nested);
  const moves = movesOf(shapeOf(nested), partsOf(index));
  if (typeof moves === "string") return { x, moves: [], sources: [], error: moves };
  const real = moves.filter(({ axis }) => axis !== undefined);
  const sources = indices(real.map(({ kept }) => kept.length)).map((at) =>
    ravel(
      at.map((i, axis) => real[axis].kept[i]),
      x.shape,
    ),
  );
  const shape = moves.filter(({ stays }) => stays).map(({ kept }) => kept.length);
  return { x, moves, sources, y: { shape, values: sources.map((source) => x.values[source]) } };
}

/** @param {Settings} settings */
const code = ({ x, index }) => `${constant("x", x, hasFraction(x))}\ny = x[${partsOf(index).join(", ")}]`;

export const rule = { kind: "slice", settings: ["x", "index"], check, solve, code };
