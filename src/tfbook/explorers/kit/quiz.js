// The form that questions and the drill share: some code, and a prediction about its `y`.

import { ERROR } from "./answers.js";
import { button } from "./controls.js";
import { h, prose } from "./dom.js";

/**
 * @param {string} asks @param {string} code @param {(typed: string) => void} submit
 * @param {...import("./dom.js").Child} buttons
 */
export function prediction(asks, code, submit, ...buttons) {
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    submit(event.target.elements.prediction.value);
  };
  // JupyterLab keeps Enter from submitting a form.
  const onkeydown = (/** @type {any} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    submit(event.target.value);
  };
  const input = { type: "text", name: "prediction", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return [
    h("div", { class: "tfb-code" }, h("pre", { "data-role": "problem", tabindex: 0 }, code)),
    h(
      "form",
      { class: "tfb-row", onsubmit },
      h(
        "label",
        { class: "tfb-answer" },
        h("span", {}, prose(`${asks} of \`y\``)),
        h("input", { ...input, onkeydown }),
      ),
      h("button", { type: "submit" }, "Check"),
      button("It raises an error", () => submit(ERROR)),
      ...buttons,
    ),
  ];
}

/** @param {boolean | undefined} right Undefined for a remark that is no verdict. @param {string} sentence */
export function reply(right, sentence) {
  const [look, headline] =
    right === undefined ? ["", ""] : right ? ["is-right", "✓ Right. "] : ["is-wrong", "✗ Not quite. "];
  return h("p", { class: `tfb-reply ${look}` }, h("b", {}, headline), prose(sentence));
}
