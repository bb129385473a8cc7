// The box into which a reader pastes a script or a traceback.

import { h } from "../../explorers/kit/dom.js";
import { ngettext } from "../../explorers/kit/messages.js";

const LONGEST = 500_000;

/** @param {string} label @param {string} placeholder @param {(text: string) => void} report */
export const pasteBox = (label, placeholder, report) =>
  h(
    "label",
    { class: "tfb-field" },
    h("span", { class: "tfb-caption" }, label),
    h("textarea", {
      rows: 7,
      wrap: "off",
      spellcheck: "false",
      placeholder,
      oninput: (/** @type {any} */ event) => report(event.target.value),
    }),
  );

/** Why a text will not be read, if it will not. @param {string} text */
export function refusal(text) {
  if (text.length <= LONGEST) return "";
  return ngettext(
    "That is {count} character: the limit is {limit}.",
    "That is {count} characters: the limit is {limit}.",
    text.length,
    { count: text.length.toLocaleString("en"), limit: LONGEST.toLocaleString("en") },
  );
}
