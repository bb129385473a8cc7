// Draws tf.matmul and tf.einsum: the cells behind each cell of the result, and the sum that they make.

import { sideBySide } from "../kit/bars.js";
import { choice, flagChoice, row, textField } from "../kit/controls.js";
import { explorer } from "../kit/explorer.js";
import { drawn, linked } from "../kit/linked.js";
import { gettext } from "../kit/messages.js";
import { readout } from "../kit/mount.js";
import { tensorFields } from "../kit/tensor_controls.js";
import { abridged, equals, operand } from "../kit/text.js";
import { pairingTable, shapePicture } from "./bars.js";
import { equationOf, NAMES } from "./labels.js";
import { operands, rule } from "./rule.js";

/** @typedef {import("../kit/explorer.js").Scene<import("./rule.js").Settings, ReturnType<typeof rule.solve>>} Scene */

/** @param {Scene} scene */
function controls(scene) {
  const { settings, outcome, change } = scene;
  const { equation, transpose_a, transpose_b } = settings;
  const asEinsum = outcome.labels ? equationOf(outcome.labels) : "ik,kj->ij";
  return [
    row(
      choice(gettext("operation"), equation ? "einsum" : "matmul", ["matmul", "einsum"], (op) =>
        change({ equation: op === "einsum" ? asEinsum : null }),
      ),
      equation
        ? textField(gettext("equation"), equation, (next) => change({ equation: next }))
        : [
            flagChoice("transpose_a", transpose_a, (next) => change({ transpose_a: next })),
            flagChoice("transpose_b", transpose_b, (next) => change({ transpose_b: next })),
          ],
    ),
    Object.keys(operands(settings)).map((name) => row(tensorFields(scene, name, { scalar: true }))),
  ];
}

/** @param {Scene} scene @param {number} out @param {string} cell */
function workedOut({ outcome: { tensors, terms, y } }, out, cell) {
  const factors = terms[out].map((cells) => cells.map((flat, n) => tensors[n].values[flat]));
  const products = abridged(factors.map((numbers) => numbers.map(operand).join("×")));
  return `${cell} = ${products.join(" + ")} ${equals(y?.values[out] ?? 0, factors.flat())}`;
}

/** @param {Scene} scene */
function picture(scene) {
  const { settings, outcome, pointer, pointAt, player } = scene;
  const { tensors, terms, y } = outcome;
  const starts = [0, tensors[0].values.length];
  const links = terms.map((own) => [...new Set(own.flatMap((cells) => cells.map((flat, n) => starts[n] + flat)))]);
  const sides = {
    inputs: tensors.map((tensor, n) => drawn(NAMES[n], tensor, () => n > 0 && "kernel")),
    outputs: y ? [drawn("y", y)] : [],
  };
  const view = linked(sides, links, pointer, pointAt);
  return [
    pairingTable(settings, outcome),
    sideBySide(view.inputs, view.outputs),
    y && player("outputs", links.length, view.out ?? 0),
    readout(view.out === undefined ? view.sentence : workedOut(scene, view.out, view.name)),
  ];
}

export const { render, forPython } = explorer(rule, controls, picture, shapePicture);
