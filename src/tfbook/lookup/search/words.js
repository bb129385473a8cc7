// Turns text into the terms that the index holds.

import { stemmer } from "stemmer";
import { inEnglish } from "./chinese.js";
import fillers from "./fillers.json" with { type: "json" };

const FILLERS = new Set(fillers);
const WORD = /[\p{L}\p{N}_]+/gu;
const PART = /\p{Lu}+(?=\p{Lu}\p{Ll})|\d+[dD](?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lu}+|\d+/gu;

/** @type {Map<string, string[]>} */
const termsByWord = new Map();

/** The stemmer would take these for `normal`, `general`, `active` and so on, which mean something else here. */
const KEPT = /^(?:normaliz|generat|activat|initializ|optimiz|regulariz|embed|tokeniz|vectoriz|operator|trainable)/;
/** It would not see that these are plurals. @type {Map<string, string>} */
const SINGULARS = new Map(Object.entries({ axes: "axis", indices: "index", matrices: "matrix", biases: "bias" }));

/** @param {string} word In lower case. */
export function stem(word) {
  const american = word.replace(/(?<=\w{3}[lmnr])is(e|ed|es|er|ers|ing|ation)$/, "iz$1");
  return american.match(KEPT)?.[0] ?? stemmer(SINGULARS.get(word) ?? american);
}

/** A text's words, with "doesn't" as "does not", and Chinese as English. @param {string} text */
export const wordsOf = (text) =>
  inEnglish(text)
    .replace(/\b(ca|wo|do|does|did|is|are)n['’]?t\b|\bcannot\b/gi, "not")
    .replace(/['’]s\b/g, "")
    .replace(/(?<=\btf\.)(?=function\b)/g, "tf_") // the decorator, which is not just any function
    .replace(/(?<=^|\s)@(?=[\s?]|$)/g, "matmul")
    .match(WORD) ?? [];

/** The words of an identifier: `reduce_sum` and `GradientTape` have two. @param {string} word */
export const partsOf = (word) => (word.match(PART) ?? [word]).map((part) => part.toLowerCase());

/** @param {string} word */
export const isFiller = (word) => FILLERS.has(word.toLowerCase());

/** An identifier's first term is the whole of it, so that `one_hot`, `OneHot` and `onehot` meet. @param {string} word */
export function termsOfWord(word) {
  let terms = termsByWord.get(word);
  if (!terms) {
    const parts = partsOf(word);
    const whole = parts.join("");
    const pieces = parts.length > 1 ? parts.filter((part) => !FILLERS.has(part)) : [];
    terms = !whole || FILLERS.has(whole) ? [] : [...new Set([whole, ...pieces].map(stem))];
    termsByWord.set(word, terms);
  }
  return terms;
}

/** @param {string} text */
export function termsOf(text) {
  const terms = [];
  for (const word of wordsOf(text)) terms.push(...termsOfWord(word));
  return terms;
}
