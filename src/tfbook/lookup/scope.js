// What a script's own names stand for, as far as its imports and assignments tell.

import { chains } from "./python.js";

/** @typedef {import("./python.js").Token} Token */
/** @typedef {ReturnType<typeof chains>[number]} Chain */
/**
 * Where a value comes from. `maker` is the name that made it, such as `tensorflow.Session`.
 * @typedef {{from: "tensorflow" | "elsewhere" | "unknown", maker?: string}} Origin
 */

// A star import brings in names like these too, but a script that uses one means Python's own.
const BUILT_IN = new Set("abs bool complex pow print range round slice tuple".split(" "));

/** @param {Chain} chain */
export const namesOf = (chain) => chain.links.slice(0, chain.dotted).map((link) => link.token.text);

/** @param {Token[]} statement */
export const isImport = (statement) =>
  statement[0].text === "import" || (statement[0].text === "from" && statement.some(({ text }) => text === "import"));

/** Each thing imported: its full path, the name that it gets, and its line. @param {Token[]} statement */
function imported(statement) {
  const at = statement.findIndex(({ text }) => text === "import");
  const from = statement
    .slice(1, Math.max(at, 1))
    .map(({ text }) => text)
    .join("");
  /** @type {Token[][]} */
  const items = [[]];
  for (const token of statement.slice(at + 1)) {
    if (token.text === ",") items.push([]);
    else if (token.text !== "(" && token.text !== ")") items[items.length - 1].push(token);
  }
  return items
    .filter((item) => item.length)
    .map((item) => {
      const words = item.map(({ text }) => text);
      const name = (words.includes("as") ? words.slice(0, words.indexOf("as")) : words).join("");
      const own = words.includes("as") ? words[words.length - 1] : from ? name : "";
      return { path: from ? `${from}.${name}` : name, own, line: item[0].line };
    });
}

export class Scope {
  /** The dotted path that each name stands for. */
  paths = new Map(Object.entries({ tf: "tensorflow", tensorflow: "tensorflow" }));
  /** @type {Map<string, Origin>} */
  origins = new Map([["keras", { from: "tensorflow" }]]);
  /** @type {string[]} Modules of TensorFlow that were imported with a star. */
  starred = [];
  /** @type {{path: string, line: number}[]} */
  imports = [];

  /**
   * @param {Token[][]} statements
   * @param {(path: string) => boolean} isName @param {(path: string) => boolean} isModule
   */
  constructor(statements, isName, isModule) {
    this.isName = isName;
    this.isModule = isModule;
    for (const item of statements.filter(isImport).flatMap(imported)) this.addImport(item);
    for (const statement of statements) if (!isImport(statement)) this.addBindings(statement);
  }

  /** @param {{path: string, own: string, line: number}} item */
  addImport({ path, own, line }) {
    const [first] = path.split(".");
    if (first !== "tensorflow") {
      this.paths.delete(own);
      // A module of the reader's own may well hand out tensors.
      const foreign = /^(numpy|pandas|scipy|sklearn|torch|jax|sympy|networkx|ast|os|re)$/.test(first);
      this.origins.set(own || first, { from: first === "keras" ? "tensorflow" : foreign ? "elsewhere" : "unknown" });
    } else if (own === "*") this.starred.push(path.slice(0, -2));
    else if (own) this.paths.set(own, path);
    if (first === "tensorflow") this.imports.push({ path: path.replace(/\.\*$/, ""), line });
  }

  /** @param {Token[]} statement */
  addBindings(statement) {
    const texts = statement.map(({ text }) => text);
    if (texts[0] === "def" || texts[0] === "class" || texts[0] === "for") {
      const end = texts[0] === "for" ? texts.indexOf("in") : undefined;
      for (const [at, text] of texts.slice(0, end).entries()) {
        const isBound = at === 1 || (texts[0] !== "class" && "(,*".includes(texts[at - 1]));
        if (isBound && !this.origins.has(text)) this.origins.set(text, { from: "unknown" });
      }
    } else if (texts[0] === "with" && texts.includes("as")) {
      const at = texts.indexOf("as");
      this.bind(texts[at + 1], statement.slice(1, at));
    } else if (texts.includes("=")) {
      const at = texts.indexOf("=");
      const targets = texts.slice(0, at).join("");
      if (/[([]/.test(targets)) return;
      for (const target of targets.split(",")) this.bind(target, statement.slice(at + 1));
    }
  }

  /** A name that ever holds something of TensorFlow's keeps that origin. @param {string} name @param {Token[]} value */
  bind(name, value) {
    const [first] = chains(value);
    const path = first && value.length === 2 * first.dotted - 1 ? this.path(first) : "";
    if (this.isModule(path))
      this.paths.set(name, path); // as in `slim = tf.contrib.slim`
    else if (this.origins.get(name)?.from !== "tensorflow") this.origins.set(name, this.originOf(value));
  }

  /** The name of TensorFlow that a chain starts with, or "". @param {Chain} chain */
  path(chain) {
    const [first, ...rest] = namesOf(chain);
    if (!first) return "";
    if (this.paths.has(first)) return [this.paths.get(first), ...rest].join(".");
    if (this.origins.has(first) || BUILT_IN.has(first) || chain.isTarget) return "";
    const module = this.starred.findLast((starred) => this.isName(`${starred}.${first}`));
    return module ? [module, first, ...rest].join(".") : "";
  }

  /** @param {Chain} chain @returns {Origin} */
  origin(chain) {
    const [path, names] = [this.path(chain), namesOf(chain)];
    if (path) return { from: "tensorflow", maker: path };
    return this.origins.get(names.slice(0, 2).join(".")) ?? this.origins.get(names[0]) ?? { from: "unknown" };
  }

  /** @param {Token[]} expression @returns {Origin} */
  originOf(expression) {
    const all = chains(expression).map((chain) => this.origin(chain));
    if (all[0]?.from === "elsewhere" || !all.length) return { from: "elsewhere" };
    return all.find(({ from }) => from === "tensorflow") ?? { from: "unknown" };
  }
}
