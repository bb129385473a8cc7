// Draws a product by its shapes: a column for each label, and what becomes of it.

import { bars, sideBySide } from "../kit/bars.js";
import { h, prose } from "../kit/dom.js";
import { gettext } from "../kit/messages.js";
import { cellCount } from "../kit/shapes.js";
import { grouped, lengthText } from "../kit/text.js";
import { equationOf, isBroadcast, NAMES } from "./labels.js";

/** @typedef {Omit<ReturnType<typeof import("./rule.js").outline>, "y">} Outline */
/** @typedef {import("./rule.js").Pairing} Pairing */
/** @typedef {import("./rule.js").Settings} Settings */

/** @param {string} label */
const shown = (label) => (isBroadcast(label) ? "..." : label);

/** @param {Pairing} pairing */
function fate({ label, uses, length, kept }) {
  const fields = { label: shown(label), length: lengthText(length ?? null), name: NAMES[uses[0].operand] };
  if (length === undefined) return gettext("`{label}`: the lengths differ", fields);
  const shared = uses.some(({ operand }) => operand !== uses[0].operand);
  if (isBroadcast(label)) {
    const stretches = length !== 1 && (!shared || uses.some((use) => use.length === 1));
    return stretches
      ? gettext("`...` broadcasts: one operand is used again for each of {length}", fields)
      : gettext("`...` pairs up and stays: {length} separate products", fields);
  }
  if (shared) {
    return kept
      ? gettext("`{label}` pairs up and stays: {length} separate products", fields)
      : gettext("`{label}` pairs up and is summed away: {length} terms", fields);
  }
  if (uses.length > 1) {
    return kept
      ? gettext("`{label}` takes the diagonal of `{name}`, and stays", fields)
      : gettext("`{label}` takes the diagonal of `{name}`, and is summed away", fields);
  }
  return kept
    ? gettext("`{label}` is only in `{name}`, and stays", fields)
    : gettext("`{label}` is only in `{name}`, and is summed away", fields);
}

/** @param {Pairing} pairing */
function lookOf({ length, kept }) {
  if (length === undefined) return "missing";
  return kept ? "input" : "lit";
}

/** @param {Settings} settings @param {Outline} outcome */
export function pairingTable({ equation }, { shapes, labels, pairings, error }) {
  if (!labels) return undefined;
  /** @type {(name: string, cell: (pairing: Pairing) => [string, string]) => import("../kit/dom.js").Tree} */
  const line = (name, cell) =>
    h(
      "div",
      { class: "tfb-line" },
      h("b", {}, name),
      pairings.map(cell).map(([text, look]) => h("span", { class: `tfb-cell is-${look}` }, text)),
    );
  const operands = shapes.map((_, n) =>
    line(NAMES[n], (pairing) => {
      const use = pairing.uses.find(({ operand }) => operand === n);
      return use ? [lengthText(use.length), lookOf(pairing)] : ["", "void"];
    }),
  );
  const chars = Math.max(3, ...shapes.flat().map((length) => lengthText(length).length));
  const title = equation
    ? gettext("axes, by their letters")
    : gettext("as einsum: {equation}", { equation: equationOf(labels) });
  return sideBySide(
    h(
      "div",
      { class: "tfb-aligned", "aria-hidden": "true", style: `--tfb-chars:${chars}` },
      h("div", { class: "tfb-title" }, title),
      line("", ({ label }) => [shown(label), "label"]),
      operands,
      !error && line("y", ({ length, kept }) => (kept ? [lengthText(length ?? null), "output"] : ["Σ", "faint"])),
    ),
    h(
      "ul",
      { class: "tfb-working" },
      pairings.map((pairing) => h("li", { class: pairing.length === undefined && "tfb-clash" }, prose(fate(pairing)))),
    ),
  );
}

/** @param {{settings: Settings, outcome: ReturnType<typeof import("./rule.js").outline>}} scene */
export function shapePicture({ settings, outcome }) {
  const { shapes, labels, pairings, y } = outcome;
  const operands = shapes.map((shape, n) => {
    const own = labels?.inputs[n].flatMap((label) => pairings.filter((pairing) => pairing.label === label));
    return bars({
      name: NAMES[n],
      shape,
      look: (axis) => own && lookOf(own[axis]),
      note: (axis) => labels && shown(labels.inputs[n][axis]),
    });
  });
  const lengths = pairings.map(({ length }) => length ?? null);
  const terms = lengths.slice(labels?.output.length);
  return [
    pairingTable(settings, outcome),
    sideBySide(
      operands,
      y && bars({ name: "y", shape: y.shape, look: () => "output", note: (axis) => shown(pairings[axis].label) }),
    ),
    y &&
      terms.length > 0 &&
      !terms.includes(null) &&
      h("p", {}, gettext("Each cell of the result is a sum of {count} terms.", { count: grouped(cellCount(terms)) })),
  ];
}
