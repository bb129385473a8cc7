// Brings an entry of the clinic from its topic's page. `finders.py` writes each such page as a script too.

import { h, patch } from "../../explorers/kit/dom.js";

/** @typedef {{id: string, title: string, page: string}} Entry */

/** @type {Map<string, Promise<Document | null>>} */
const loaded = new Map();

/** @param {Entry} entry */
export const addressOf = ({ page, id }) => `${page}.html#${id}`;

/** It gives null if the page cannot be had, and tries again the next time. @param {string} page */
function load(page) {
  /** @type {Promise<Document | null>} */
  const loading = new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: `${page}.js` });
    script.onload = () => {
      resolve(new DOMParser().parseFromString(script.dataset.html ?? "", "text/html"));
      script.remove();
    };
    script.onerror = () => {
      loaded.delete(page);
      resolve(null);
      script.remove();
    };
    document.head.append(script);
  });
  loaded.set(page, loading);
  return loading;
}

/** A copy of an entry, or a link to it if its topic did not load. @param {Entry} entry @param {boolean} unfolded */
export async function copyOf(entry, unfolded) {
  const topic = await (loaded.get(entry.page) ?? load(entry.page));
  const section = topic?.getElementById(entry.id);
  const copy = document.createElement("div");
  if (!section) {
    patch(copy, [h("p", {}, h("a", { href: addressOf(entry) }, entry.title))]);
    return copy;
  }
  copy.append(...section.cloneNode(true).childNodes);
  for (const element of copy.querySelectorAll("[id]")) element.removeAttribute("id");
  for (const link of copy.querySelectorAll('a[href^="#"]')) {
    link.setAttribute("href", `${entry.page}.html${link.getAttribute("href")}`);
  }
  copy.querySelector("details")?.toggleAttribute("open", unfolded);
  return copy;
}
