// Draws attention: queries against keys give scores, their softmax gives weights, and those mix the values.

import { sideBySide } from "../kit/bars.js";
import { captionedStepper, choice, flagChoice, row } from "../kit/controls.js";
import { explorer } from "../kit/explorer.js";
import { grid } from "../kit/grid.js";
import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { fromNested, shapeOf, unravel } from "../kit/tensor.js";
import { tensorFields } from "../kit/tensor_controls.js";
import { abridged, cellName, equals, operand, precise, shapeText, short } from "../kit/text.js";
import { MASK_LOOKS, maskLegend, shapePicture } from "./bars.js";
import { fill, maskAt, NAMES, rule, sequences, share } from "./rule.js";

/** @typedef {import("../kit/explorer.js").Scene<import("./rule.js").Settings, ReturnType<typeof rule.solve>>} Scene */

/**
 * @typedef {object} Focus What the reader points at.
 * @property {string} on The grid.
 * @property {number} cell
 * @property {number} head
 * @property {number} query
 * @property {number} [key] For a score or a weight.
 * @property {number} [place] For a cell of y.
 */

const SOURCES = { shared: gettext("the queries themselves"), own: gettext("other tensors") };

/** @param {Scene} scene */
function controls(scene) {
  const { settings, outcome, change } = scene;
  const { q, k, v, heads, padding, causal } = settings;
  const filled = sequences(settings);
  const separate = k !== null || v !== null;
  /** Fewer keys may leave no room for the padding. @param {any} keys */
  const fitPadding = (keys) => ({ padding: Math.max(Math.min(padding, shapeOf(keys).at(-2) - 1), 0) || 0 });
  const keyName = k === null ? "q" : "k";
  return [
    row(
      captionedStepper(gettext("heads"), heads, [1, LIMITS.heads], (next) => change({ heads: next })),
      captionedStepper(gettext("padded keys"), padding, [0, outcome.sizes[1].tokens - 1], (next) =>
        change({ padding: next }),
      ),
      flagChoice(gettext("causal"), causal, (next) => change({ causal: next })),
      choice(gettext("keys and values"), separate ? "own" : "shared", SOURCES, (source) =>
        change(source === "own" ? { k: q, v: q } : { k: null, v: null, ...fitPadding(q) }),
      ),
    ),
    NAMES.slice(0, separate ? 3 : 1).map((name, n) =>
      row(tensorFields(scene, name, { value: filled[n], fill, others: name === keyName ? fitPadding : undefined })),
    ),
  ];
}

/** @param {Scene} scene @returns {Focus} */
function focusOf({ settings: { heads }, outcome: { sizes }, pointer }) {
  const [q, k, v] = sizes;
  const { grid: on, cell } = pointer ?? { grid: "y", cell: 0 };
  if (on === "y") {
    const [query, place] = unravel(cell, [q.tokens, v.width]);
    return { on, cell, query, place, head: Math.floor((place * heads) / v.width) };
  }
  const [head, query, key] = unravel(cell, [heads, q.tokens, k.tokens]);
  return { on, cell, head, query, key };
}

/** @param {Scene} scene @param {Focus} focus */
function explain(
  { settings, outcome: { scores, weights, scoreShape, y } },
  { on, cell, head, query, key = 0, place = 0 },
) {
  /** @type {number[][][]} */
  const [q, k, v] = sequences(settings);
  const name = cellName(on, on === "y" ? [query, place] : unravel(cell, scoreShape.map(Number)));
  const seen = k.map((_, n) => n).filter((n) => !maskAt(settings, k.length, query, n));
  if (on === "y") {
    const shares = weights[head][query];
    const terms = abridged(seen.map((n) => `${short(shares[n])}×${operand(v[n][place])}`));
    const exact = seen.every((n) => short(shares[n]) === precise(shares[n]));
    const value = y?.values[cell] ?? 0;
    return `${name} = ${terms.join(" + ")} ${exact ? equals(value, shares) : `≈ ${short(value)}`}`;
  }
  const fields = { cell: name, query, key };
  const mask = maskAt(settings, k.length, query, key);
  if (mask === "padding")
    return gettext("{cell}: key {key} is padding, so its score is −∞ and its weight is 0.", fields);
  if (mask)
    return gettext("{cell}: key {key} comes after query {query}, so its score is −∞ and its weight is 0.", fields);
  const own = scores[head][query];
  if (on === "weights") {
    const power = (/** @type {number} */ n) => `exp(${short(own[n])})`;
    return `${name} = ${power(key)} / (${abridged(seen.map(power)).join(" + ")}) ≈ ${short(weights[head][query][key])}`;
  }
  const [asked, offered] = [q[query], k[key]].map((token) => share(token, settings.heads, head));
  const products = abridged(asked.map((value, i) => `${operand(value)}×${operand(offered[i])}`));
  return `${name} = (${products.join(" + ")}) / √${asked.length} ${equals(own[key], [...asked, ...offered])}`;
}

/** @param {Scene} scene @param {Focus | undefined} focus */
const inputGrids = ({ settings }, focus) =>
  sequences(settings).map((nested, n) => {
    const { shape, values } = fromNested(nested);
    /** @param {number} token @param {number} place @param {number} head */
    function isLit(token, place, head) {
      if (!focus || head !== focus.head) return false;
      if (NAMES[n] === "v") return place === focus.place && !maskAt(settings, shape[0], focus.query, token);
      return focus.on !== "y" && token === (NAMES[n] === "q" ? focus.query : focus.key);
    }
    return grid({
      name: NAMES[n],
      detail: shapeText(shape),
      shape,
      cell: (i) => {
        const [token, place] = unravel(i, shape);
        const head = Math.floor((place * settings.heads) / shape[1]);
        return { text: short(values[i]), looks: [head % 2 === 1 && "kernel", isLit(token, place, head) && "lit"] };
      },
    });
  });

/** @param {Scene} scene @param {Focus} focus */
function pairGrids({ settings, outcome, pointAt }, focus) {
  const [q, k] = outcome.sizes;
  const details = { scores: gettext("a row for each query"), weights: gettext("each row sums to 1") };
  return /** @type {const} */ (["scores", "weights"]).map((name) =>
    grid({
      name,
      detail: details[name],
      shape: outcome.scoreShape.map(Number),
      current: focus.on === name ? focus.cell : undefined,
      point: pointAt(name),
      cell: (i) => {
        const [head, query, key] = unravel(i, [settings.heads, q.tokens, k.tokens]);
        const value = outcome[name][head][query][key];
        const mask = maskAt(settings, k.tokens, query, key);
        const inRow = head === focus.head && query === focus.query;
        const lit = inRow && (focus.on === "y" ? name === "weights" && !mask : key === focus.key);
        const look = name === "weights" && `heat-${Math.ceil(3 * value)}`;
        const text = name === "weights" ? String(Number(value.toFixed(2))) : short(value);
        return { text: value === -Infinity ? "−∞" : text, looks: [mask ? MASK_LOOKS[mask] : look, lit && "lit"] };
      },
    }),
  );
}

/** @param {Scene} scene */
function picture(scene) {
  const { settings, outcome, pointAt, player } = scene;
  const { y } = outcome;
  if (!y) return sideBySide(inputGrids(scene, undefined));
  const focus = focusOf(scene);
  const onResult = focus.on === "y" ? focus.cell : undefined;
  const result = grid({
    name: "y",
    detail: shapeText(y.shape),
    shape: y.shape,
    current: onResult,
    point: pointAt("y"),
    cell: (i) => ({ text: short(y.values[i]), looks: ["output", i === onResult && "lit"] }),
  });
  return [
    sideBySide(inputGrids(scene, focus)),
    sideBySide(pairGrids(scene, focus), result),
    maskLegend(settings),
    player("y", y.values.length, onResult ?? 0),
    readout(explain(scene, focus)),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture, shapePicture);
