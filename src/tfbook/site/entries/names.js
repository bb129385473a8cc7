// The name finder's two tools: a search by name, and a scan of a pasted script.

import { h, patch, prose } from "../../explorers/kit/dom.js";
import { frame } from "../../explorers/kit/mount.js";
import { count } from "../../explorers/kit/text.js";
import { lookup, nearest } from "../../lookup/lookup.js";
import { scan } from "../../lookup/scanning.js";
import { pasteBox, refusal } from "../static/pasting.js";

/** @typedef {import("../../lookup/lookup.js").Table} Table */
/** @typedef {import("../../lookup/lookup.js").Entry & {lines?: number[], unsure?: boolean}} Found */

const [MOST_LISTED, MOST_LINES, MOST_SUGGESTIONS] = [25, 30, 20];

/** @param {Table} table @param {Found[]} entries */
function listing(table, entries) {
  let suggestions = 0;
  const items = entries.map(({ name, status, advice, lines = [], unsure }) => {
    const near = status === "unknown" && suggestions++ < MOST_SUGGESTIONS && nearest(table, name);
    const more = lines.length > MOST_LINES ? ` and ${lines.length - MOST_LINES} more` : "";
    return h(
      "li",
      { "data-name": name, "data-status": unsure ? "unsure" : status },
      h("p", {}, h("b", {}, h("code", {}, name)), ` ${table.statuses[status]}.`),
      unsure && h("p", {}, h("i", {}, "Unsure: this matters only if the value there comes from TensorFlow.")),
      lines.length > 0 &&
        h(
          "p",
          { class: "tfb-caption" },
          `Line${lines.length > 1 ? "s" : ""} ${lines.slice(0, MOST_LINES).join(", ")}${more}`,
        ),
      h("p", {}, prose(near ? `Did you mean \`${near}\`?` : advice)),
    );
  });
  return h("ul", { class: "tfb-findings" }, items);
}

/** The arguments and attributes that a query such as `global_step=` or `x.op.name` names. @param {Table} table @param {string} query */
function usesNamed(table, query) {
  const words = query.split(/\W+/);
  const asked = query.includes("=") ? table.uses.argument : [];
  const fromArguments = asked.flatMap(({ of, keywords, text }) =>
    keywords.filter((word) => words.includes(word)).map((word) => [`${of[0]}(${word}=)`, text]),
  );
  const fromAttributes = table.uses.attribute.flatMap((use) =>
    use.words.filter((word) => words.slice(1).includes(word)).map((word) => [`.${word}`, use.text]),
  );
  return [...fromArguments, ...fromAttributes].map(([name, advice]) => ({ name, status: "use", advice }));
}

/** The name itself, then the names that contain it. @param {Table} table @param {string} query @returns {[string, Found[]]} */
function search(table, query) {
  const exact = lookup(table, query);
  const part = query.replace(/\(.*|\s|^tf\./gs, "").toLowerCase();
  if (!part) return ["", []];
  const uses = exact.status === "unknown" ? usesNamed(table, query) : [];
  if (uses.length && !query.trim().startsWith("tf.")) return [`${count(uses.length, "use")}.`, uses];
  const names = Object.keys(table.names).filter((name) => name !== exact.name && name.toLowerCase().includes(part));
  const first = exact.status === "unknown" && names.length ? [] : [exact];
  names.sort((a, b) => a.length - b.length);
  const others = names.slice(0, MOST_LISTED).map((name) => lookup(table, name));
  const total = count(names.length + first.length, "name");
  const said = names.length > MOST_LISTED ? `${total}. These are the shortest.` : `${total}.`;
  return [first[0]?.status === "unknown" ? "No such name." : said, [...first, ...others]];
}

/** What must change comes before what may have to. @param {Table} table @param {string} script @returns {[string, Found[]]} */
function review(table, script) {
  if (!script.trim() || refusal(script)) return [refusal(script), []];
  const found = scan(table, script);
  const changed = found.filter(({ status, unsure }) => status === "changed" || unsure);
  const gone = found.filter((entry) => !changed.includes(entry) && entry.status !== "current");
  const said = found.length
    ? `Of ${count(found.length, "TensorFlow name")}: ${gone.length} to replace, and ${changed.length} to check.`
    : "There is no name of TensorFlow in this text.";
  return [said, [...gone, ...changed]];
}

/**
 * @param {Table} table @param {string} kind @param {typeof search} answer
 * @param {(report: (text: string) => void) => import("../../explorers/kit/dom.js").Tree} control
 */
function tool(table, kind, answer, control, first = "") {
  const root = frame(/** @type {HTMLElement} */ (document.querySelector(`[data-names="${kind}"]`)), { finder: kind });
  /** @param {string} text */
  function draw(text) {
    const [said, entries] = answer(table, text);
    patch(root, [
      h("div", { class: "tfb-controls" }, control(draw)),
      h("div", { class: "tfb-picture" }, h("p", { role: "status" }, said), listing(table, entries)),
    ]);
  }
  draw(first);
  return root;
}

/** @param {Table} table */
export function start(table) {
  const asked = new URL(location.href).searchParams.get("name")?.slice(0, 200) ?? "";
  const box = (/** @type {(text: string) => void} */ report) =>
    h(
      "label",
      { class: "tfb-field" },
      h("span", { class: "tfb-caption" }, "A name, or part of one"),
      h("input", {
        type: "text",
        maxlength: 200,
        spellcheck: "false",
        autocapitalize: "off",
        placeholder: "tf.placeholder",
        oninput: (/** @type {any} */ event) => report(event.target.value),
      }),
    );
  const input = tool(table, "search", search, box, asked).querySelector("input");
  if (input) input.value = asked;
  tool(table, "script", review, (report) => pasteBox("A script", "import tensorflow as tf", report));
}

// The tests call this by itself.
export { lookup };
