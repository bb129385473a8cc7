// The form that questions and the drill share: some code, and a prediction about its `y`.

import { ERROR } from "./answers.js";
import { button } from "./controls.js";
import { h, prose } from "./dom.js";
import { gettext } from "./messages.js";

/** @param {string} asks "shape", "value" or "dtype". */
function wording(asks) {
  if (asks === "shape") return { question: gettext("What is the shape of `y`?"), label: gettext("shape of `y`") };
  if (asks === "dtype") return { question: gettext("What is the dtype of `y`?"), label: gettext("dtype of `y`") };
  return { question: gettext("What is the value of `y`?"), label: gettext("value of `y`") };
}

/** @param {string} headline @param {string} asks */
export const prompt = (headline, asks) => [h("b", {}, `${headline} `), ...prose(wording(asks).question)];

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
        h("span", {}, prose(wording(asks).label)),
        h("input", { ...input, onkeydown }),
      ),
      h("button", { type: "submit" }, gettext("Check")),
      button(gettext("It raises an error"), () => submit(ERROR)),
      ...buttons,
    ),
  ];
}

/** @param {boolean | undefined} right Undefined for a remark that is no verdict. @param {string} sentence */
export function reply(right, sentence) {
  if (right === undefined) return h("p", { class: "tfb-reply" }, prose(sentence));
  const look = right ? "is-right" : "is-wrong";
  const headline = right ? gettext("✓ Right.") : gettext("✗ Not quite.");
  return h("p", { class: `tfb-reply ${look}` }, h("b", {}, `${headline} `), prose(sentence));
}
