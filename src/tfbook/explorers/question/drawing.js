// Asks the reader to predict a result, tells a wrong answer why, and then explains.

import { compare, ERROR } from "../kit/answers.js";
import { button } from "../kit/controls.js";
import { h, patch, prose } from "../kit/dom.js";
import { frame } from "../kit/mount.js";
import { prediction, reply } from "../kit/quiz.js";

/** @param {import("../kit/mount.js").Host} host */
export function render({ model, el }) {
  const root = frame(el, { quiz: "question" });
  const [asks, code, answer, explanation, misses] = ["asks", "code", "answer", "explanation", "misses"].map((name) =>
    model.get(name),
  );
  /** @type {import("../kit/dom.js").Child} */
  let said = null;
  let revealed = false;

  /** @param {string} typed */
  function submit(typed) {
    const { right, unreadable, why = "" } = compare(asks, typed, answer.error ? ERROR : answer.text);
    const known = Object.keys(misses).find((miss) => compare(asks, typed, miss, true).right);
    said = reply(unreadable ? undefined : right, right ? "" : known ? misses[known] : why);
    revealed ||= right;
    draw();
  }

  function reveal() {
    said = null;
    revealed = true;
    draw();
  }

  function draw() {
    const outcome = h("div", { class: "tfb-code" }, h("pre", { "data-role": "answer" }, answer.error ?? answer.text));
    patch(root, [
      h("p", {}, h("b", {}, "Predict. "), prose(`What is the ${asks} of \`y\`?`)),
      ...prediction(asks, code, submit, button("Show the answer", reveal)),
      h("div", { role: "status" }, said, revealed && outcome, revealed && h("p", {}, prose(explanation))),
    ]);
  }

  draw();
}

// The tests call this by itself.
export { compare };
