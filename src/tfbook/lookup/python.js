// Cuts Python into statements and chains of names. A script may be old, a fragment or broken, so
// nothing is refused.

/** @typedef {{text: string, kind: "name" | "string" | "other", line: number}} Token */
/**
 * A name in a chain such as `tf.ones(3).op.name`, with the arguments if it is called.
 * @typedef {{token: Token, arguments: Token[][]}} Link
 */

const TOKEN =
  /#.*|>>>|(?<joined>\\\n)|(?<prefix>[rbuf]{0,2})(?<quoted>(?<three>"""|''')(?:\\[\s\S]|[^\\])*?\k<three>|(?<one>["'])(?:\\[\s\S]|[^\\\n])*?\k<one>)|(?<name>[\p{L}_][\p{L}\p{N}_]*)|\.?\d[\w.]*|[=!<>]=|[^\s\ufeff]|\n/giu;
const FIELD = /\{\{|\{((?:[^{}]|\{[^{}]*\})*)/g;
const [OPENS, CLOSES] = [new Set("([{"), new Set(")]}")];
const STATEMENT_WORDS = new Set(["import", "from", "def", "class", "with", "return"]);
const LONGEST_CALL = 2000;

/** @param {string} text */
const breaks = (text) => text.split("\n").length - 1;

/** The code in an f-string's fields follows the string, in brackets. @param {string} code @returns {Generator<Token>} */
function* tokens(code, line = 1) {
  for (const { 0: text, groups = {} } of code.matchAll(TOKEN)) {
    if (!groups.joined && text !== ">>>" && !text.startsWith("#")) {
      yield { text, kind: groups.quoted ? "string" : groups.name ? "name" : "other", line };
    }
    let [fieldLine, read] = [line, 0];
    for (const { 1: field, index } of /f/i.test(groups.prefix ?? "") ? text.matchAll(FIELD) : []) {
      [fieldLine, read] = [fieldLine + breaks(text.slice(read, index)), index];
      if (field) yield* tokens(`(${field})`, fieldLine);
    }
    line += breaks(text);
  }
}

/** @param {string} script @returns {Token[][]} */
export function statements(script) {
  /** @type {Token[][]} */
  const found = [[]];
  let [depth, previous] = [0, "\n"];
  for (const token of tokens(script.replace(/\r\n?/g, "\n"))) {
    // These words start a statement, even after a bracket that was never closed.
    if (STATEMENT_WORDS.has(token.text) && (previous === "\n" || previous === ":")) {
      depth = 0;
      found.push([]);
    }
    if (OPENS.has(token.text)) depth++;
    if (CLOSES.has(token.text)) depth = Math.max(0, depth - 1);
    if (token.text !== "\n" && token.text !== ";") found[found.length - 1].push(token);
    else if (!depth) found.push([]);
    previous = token.text;
  }
  return found.filter((statement) => statement.length);
}

/** What lies between the bracket at `at` and its partner, cut at commas. @param {Token[]} statement @param {number} at */
function bracketed(statement, at) {
  /** @type {Token[][]} */
  const parts = [[]];
  let [depth, end] = [0, at + 1];
  for (; end < Math.min(statement.length, at + LONGEST_CALL); end++) {
    const { text } = statement[end];
    if (OPENS.has(text)) depth++;
    if (CLOSES.has(text) && depth-- === 0) break;
    if (text === "," && !depth) parts.push([]);
    else parts[parts.length - 1].push(statement[end]);
  }
  return { parts: parts.filter((part) => part.length), end };
}

/**
 * Each chain of names, with how many of them come before its first bracket. One that hangs on an
 * expression, as in `(a + b).eval()`, has none such.
 * @param {Token[]} statement @returns {{links: Link[], dotted: number, isTarget: boolean}[]}
 */
export function chains(statement) {
  const taken = new Set();
  const found = [];
  for (const [start, first] of statement.entries()) {
    if (first.kind !== "name" || taken.has(first)) continue;
    /** @type {Link[]} */
    const links = [{ token: first, arguments: [] }];
    let [dotted, plain, at] = statement[start - 1]?.text === "." ? [0, false, start + 1] : [1, true, start + 1];
    while (at < statement.length) {
      const { text } = statement[at];
      if (text === "." && statement[at + 1]?.kind === "name") {
        links.push({ token: statement[at + 1], arguments: [] });
        taken.add(statement[at + 1]);
        if (plain) dotted++;
        at += 2;
      } else if (text === "(" || text === "[") {
        const { parts, end } = bracketed(statement, at);
        if (text === "(") links[links.length - 1].arguments.push(...parts);
        [plain, at] = [false, end + 1];
      } else break;
    }
    found.push({ links, dotted, isTarget: statement[at]?.text === "=" });
  }
  return found;
}
