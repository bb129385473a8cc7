// Shows, under the box for a traceback, the entries of this page that it matches.

import { h, patch } from "../../explorers/kit/dom.js";
import { frame } from "../../explorers/kit/mount.js";
import { matching } from "../../lookup/matching.js";
import { pasteBox, refusal } from "../static/pasting.js";

const MISSING_NAME = /module '(tensorflow[\w.]*)' has no attribute '(\w+)'|No module named '(tensorflow\.[\w.]+)'/;

/** A copy of an entry. @param {HTMLElement} section @param {boolean} unfolded */
function copyOf(section, unfolded) {
  const copy = document.createElement("div");
  copy.append(...section.cloneNode(true).childNodes);
  for (const element of copy.querySelectorAll("[id]")) element.removeAttribute("id");
  for (const element of copy.querySelectorAll(".copybtn")) element.remove();
  copy.querySelector("details")?.toggleAttribute("open", unfolded);
  return copy;
}

/** A link to the name finder, if the error is about a name that TensorFlow lacks. @param {string} text */
function finderLink(text) {
  const [, module, attribute, imported] = text.match(MISSING_NAME) ?? [];
  if (!module && !imported) return "";
  const name = (imported ?? `${module}.${attribute}`).replace(/^tensorflow\w*(\._api\.v\d)?/, "tf");
  return h(
    "p",
    {},
    h("a", { href: `names.html?${new URLSearchParams({ name })}` }, `Look up ${name} in the name finder.`),
  );
}

/** @param {{title?: string}[]} best @param {boolean} whole Whether the text holds a whole phrase. */
function summary(best, whole) {
  if (!best.length) {
    return "No entry matches this error. Make sure that you pasted its last lines, or look through the topics below.";
  }
  if (!whole) return "These words are part of the error below. Paste all of yours, to be sure.";
  if (best.length === 1) return `This looks like: ${best[0].title}.`;
  return `This has ${best.length} possible causes. Each one below says how to tell whether it is yours.`;
}

export function start() {
  const place = /** @type {HTMLElement} */ (document.querySelector("[data-clinic]"));
  const root = frame(place, { finder: "clinic" });
  const answer = place.appendChild(Object.assign(document.createElement("div"), { className: "tfb-diagnosis" }));
  const entries = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-entry]"))].map((pre) => {
    const section = /** @type {HTMLElement} */ (pre.closest("section"));
    const title = section.querySelector("h3")?.textContent?.replace(/#$/, "");
    return { .../** @type {{phrases: string[]}} */ (JSON.parse(pre.dataset.entry ?? "")), section, title };
  });

  /** @param {string} text */
  function draw(text) {
    const { best, others, whole } = matching(refusal(text) ? "" : text, entries);
    const said = refusal(text) || (text.trim() && summary(best, whole));
    const links = others.slice(0, 3).map(({ section, title }) => h("a", { href: `#${section.id}` }, title));
    patch(root, [
      h("div", { class: "tfb-controls" }, pasteBox("Your traceback", "Traceback (most recent call last): …", draw)),
      h(
        "div",
        { class: "tfb-picture" },
        h("p", { role: "status" }, said),
        !refusal(text) && finderLink(text),
        links.map((link) => h("p", {}, "If not, see ", link, ".")),
      ),
    ]);
    answer.replaceChildren(...best.map(({ section }) => copyOf(section, best.length === 1)));
  }
  draw("");
}

// The tests call this by itself.
export { matching };
