// Finds the names, arguments and attributes of TensorFlow 1 in a script.

import { gettext } from "../explorers/kit/messages.js";
import { lookup } from "./lookup.js";
import { chains, statements } from "./python.js";
import { isImport, Scope } from "./scope.js";

/** @typedef {import("./lookup.js").Table} Table */
/** @typedef {import("./lookup.js").Entry} Entry */
/** @typedef {import("./scope.js").Chain} Chain */
/** @typedef {import("./python.js").Token} Token */
/** @typedef {Entry & {line: number, unsure?: boolean}} Use */

/** @param {string} path */
const short = (path) => path.replace(/^tensorflow(\.compat\.v1)?/, "tf");

/** @param {Table} table @param {string} path @param {number} line @returns {Use[]} */
function named(table, path, line) {
  if (!path || /^tensorflow(\.compat(\.v[12])?)?$/.test(path)) return [];
  return [{ ...lookup(table, path.slice(0, 200)), line }];
}

/** @param {Table} table @param {Scope} scope @param {Chain} chain @returns {Generator<Use>} */
function* attributes(table, scope, chain) {
  const { from, maker = "" } = scope.origin(chain);
  // The dotted name itself is looked up as a name, and a chain's first name is no attribute.
  const start = scope.path(chain) ? chain.dotted : Math.min(chain.dotted, 1);
  for (const [at, link] of chain.links.entries()) {
    const { text: word, line } = link.token;
    if (at < start) continue;
    // Other libraries have an `eval` and a `minimize`, but hardly a `make_one_shot_iterator`.
    const unsure = from !== "tensorflow" && !word.includes("_");
    const takesText = word === "eval" && link.arguments[0]?.[0].kind === "string";
    if (Object.hasOwn(table.attributes, word) && !takesText) {
      yield { ...lookup(table, table.attributes[word]), line, unsure };
    }
    const owners = [chain.links[at - 1]?.token.text, maker.slice(maker.lastIndexOf(".") + 1)];
    for (const { words, only_of: only, text } of table.uses.attribute) {
      if (!words.includes(word) || (only && !owners.some((owner) => only.includes(owner)))) continue;
      yield { name: `.${word}`, status: "use", advice: text, line, unsure: unsure && !only };
    }
  }
}

/** @param {Token[]} argument */
const keywordOf = (argument) => (argument[1]?.text === "=" ? argument[0].text : "");

/** Whether an optimizer's rate is a variable or a tensor, or may be. @param {Scope} scope @param {Token[]} rate */
function tensorAsRate(scope, rate) {
  const { from, maker = "" } = scope.originOf(rate);
  if (from === "tensorflow") return /\.(keras|flags|optimizers)\./.test(`${maker}.`) || !maker ? "no" : "yes";
  return from === "unknown" && rate.length === 1 ? "perhaps" : "no";
}

/** @param {Table} table @param {Scope} scope @param {Chain} chain @returns {Generator<Use>} */
function* passedArguments(table, scope, chain) {
  const name = short(scope.path(chain));
  for (const [at, link] of chain.links.entries()) {
    const called = link.token.text;
    const lost = at === chain.dotted - 1 && Object.hasOwn(table.keywords, name) ? table.keywords[name] : {};
    for (const [place, argument] of link.arguments.entries()) {
      const [keyword, { line }] = [keywordOf(argument), argument[0]];
      if (Object.hasOwn(lost, keyword)) {
        const advice = lost[keyword]
          ? gettext("Write `{keyword}=`.", { keyword: lost[keyword] })
          : gettext("It is gone: see `{name}`.", { name });
        yield { name: `${name}(${keyword}=)`, status: "use", advice, line };
      }
      for (const { of, keywords, text, only_a_tensor: onlyTensor } of table.uses.argument) {
        const parameter = keyword || (onlyTensor && place === 0 ? keywords[0] : "");
        if (!of.includes(called) || !keywords.includes(parameter)) continue;
        const applies = onlyTensor ? tensorAsRate(scope, argument.slice(keyword ? 2 : 0)) : "yes";
        if (applies === "no") continue;
        yield { name: `${called}(${parameter}=)`, status: "use", advice: text, line, unsure: applies === "perhaps" };
      }
    }
  }
}

/**
 * What a script uses of TensorFlow, in order, each with its lines.
 * @param {Table} table @param {string} script @returns {(Entry & {lines: number[], unsure?: boolean})[]}
 */
export function scan(table, script) {
  const all = statements(script);
  const isName = (/** @type {string} */ path) => Object.hasOwn(table.names, short(path));
  const scope = new Scope(all, isName, (path) => table.modules.includes(short(path)));
  const uses = scope.imports.flatMap(({ path, line }) => named(table, path, line));
  for (const chain of all.filter((statement) => !isImport(statement)).flatMap(chains)) {
    uses.push(...named(table, scope.path(chain), chain.links[0].token.line));
    if (scope.origin(chain).from === "elsewhere") continue;
    for (const use of [...attributes(table, scope, chain), ...passedArguments(table, scope, chain)]) uses.push(use);
  }

  /** @type {Map<string, Entry & {lines: number[], unsure?: boolean}>} */
  const found = new Map();
  for (const { line, ...entry } of uses.sort((a, b) => a.line - b.line)) {
    const key = `${entry.name} ${Boolean(entry.unsure)}`;
    const lines = found.get(key)?.lines ?? [];
    if (lines.at(-1) !== line) lines.push(line);
    found.set(key, { ...entry, lines });
  }
  return [...found.values()];
}
