// What a chapter's page needs before anything is run: buttons on its cells, and a record of what the reader does.

import { Cell } from "../live/cell.js";
import { offerNotebook } from "../live/notebook.js";
import { recordAnswers } from "../progress/questions.js";
import { write } from "../progress/store.js";
import { offerChallenges } from "../static/challenge_folds.js";
import { start as startTheme } from "./theme.js";

/** @param {string} chapter */
function rememberPlace(chapter) {
  const sections = [...document.querySelectorAll("article section[id]")];
  const headingOf = (/** @type {Element} */ section) =>
    section.querySelector(":is(h1, h2, h3, h4)")?.textContent?.replace(/#$/, "");
  let timer = 0;
  function remember() {
    const section = sections.findLast((each) => each.getBoundingClientRect().top < innerHeight / 3) ?? sections[0];
    const title = [...new Set([sections[0], section])].map(headingOf).join(" › ");
    write("place", { chapter, section: section.id, title });
  }
  addEventListener("load", remember);
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(remember, 300);
  });
}

/**
 * A chapter loads this in place of theme.js, with which it shares much.
 * @param {import("../progress/contents.js").Totals} totals @param {import("../live/cell.js").Chapter} chapter
 */
export function start(totals, chapter) {
  startTheme(totals);
  /** @type {Map<string, Cell>} */
  const cells = new Map();
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("article div.cell"))) {
    if (!element.querySelector(".cell_input")) continue;
    const cell = new Cell(element, chapter, cells);
    cells.set(cell.id, cell);
  }
  for (const place of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-question]"))) {
    recordAnswers(place, chapter.id);
  }
  offerNotebook(chapter, cells);
  offerChallenges(chapter.id);
  rememberPlace(chapter.id);
}
