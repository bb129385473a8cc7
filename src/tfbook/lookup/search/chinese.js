// Cuts Chinese into words, and reads each as English, so that 损失, 代价函数 and `loss` are one term.
// QuickJS has no Intl.Segmenter, and browsers differ in theirs.

export const CHINESE = /[\u4e00-\u9fff]+/;
const RUNS = new RegExp(CHINESE, "g");
/** A word of the dictionary costs 1. */
const COST_OF_UNKNOWN = 1.2;

/** @type {Map<string, string>} Each word's English, which is empty for a filler. */
const dictionary = new Map();
/** @type {Set<string>} What its words end in, from one character to all. */
const endings = new Set();
/** @type {Map<string, string[]>} */
const wordsByRun = new Map();

/** An edition's script has one dictionary. @param {Record<string, string>} words The Chinese for each English. */
export function setDictionary(words) {
  for (const [english, chinese] of Object.entries(words)) {
    for (const word of chinese.split(" ")) {
      dictionary.set(word, english);
      for (let start = 0; start < word.length; start++) endings.add(word.slice(start));
    }
  }
}

/** The fewest words that spell a run. Characters that are in no word go in pairs. @param {string} run */
function cut(run) {
  const [costs, starts] = [[0], [0]];
  for (let end = 1; end <= run.length; end++) {
    costs[end] = costs[end - 1] + COST_OF_UNKNOWN;
    starts[end] = end - 1;
    // Of two ways that are as short, the one with the longer word last is more often right.
    for (let start = end - 1; start >= 0 && endings.has(run.slice(start, end)); start--) {
      if (costs[start] + 1 <= costs[end] && dictionary.has(run.slice(start, end))) {
        costs[end] = costs[start] + 1;
        starts[end] = start;
      }
    }
  }
  /** @type {string[]} */
  const words = [];
  const isStray = (word = "") => word.length === 1 && !dictionary.has(word);
  for (let end = run.length; end > 0; end = starts[end]) {
    const word = run.slice(starts[end], end);
    if (isStray(word) && isStray(words[0])) words[0] = word + words[0];
    else words.unshift(word);
  }
  return words;
}

/** @param {string} run Of Chinese characters alone. */
export function segmented(run) {
  const words = wordsByRun.get(run) ?? cut(run);
  wordsByRun.set(run, words);
  return words;
}

/** @param {string} word */
export const englishFor = (word) => dictionary.get(word) ?? word;

/** Word for word. What the dictionary lacks stays Chinese, between spaces. @param {string} text */
export const inEnglish = (text) =>
  text.replace(RUNS, (run) => ` ${segmented(run).map(englishFor).filter(Boolean).join(" ")} `);
