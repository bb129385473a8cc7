// Finds which of the clinic's errors a pasted traceback shows.

const DTYPES = /\b(?:tf\.)?(?:b?float\d*|q?u?int\d*|complex\d*|double|half|bool|string)(?:_ref)?\b|\bdt_\w+/g;
// Every script has an import and start-up logs, and a folder can have any name.
const NO_SIGN = /\b(?:import|from|rebuild) (?:tensorflow|keras)\b|File "|\.(?:py|cc)\b|\b(?:np|numpy)\.gradient/i;
const ITS_FILE = /packages[/\\]\w*(?:tensorflow|keras)/;
const ITS_WORD = /\btf\.|tensorflow|[Kk]eras|Tensor|\.(?:numpy|gradient)\(/;
// NumPy code has gradients too, so one is a sign only beside a None, which a tape gives.
const GRADIENT = /\bgrad(?:ient)?s?(?![a-z(])/;
const OTHER_LIBRARIES = /\b(?:torch|jax)[./\\]/;
const EXCEPTION = /Traceback \(|\w+(?:Error|Exception)\b(?!\.)/;
const LONGEST_GAP = 300;
const FEWEST_TYPED = 12;

/** A text without its colours, case, quotes and layout. @param {string} text */
function plain(text) {
  return (
    text
      // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours
      .replace(/\x1b\[[\d;]*m/g, "")
      .toLowerCase()
      .replace(/[`'"‘’“”]/g, "")
      .replace(/\s+/g, " ")
  );
}

/** A plain text without what is the reader's own: numbers and dtypes. @param {string} text */
const normalized = (text) => text.replace(DTYPES, "dtype").replace(/-?\b\d+\b/g, "0");

/** Whether a traceback shows TensorFlow at work. @param {string} text */
function showsTensorFlow(text) {
  const words = text.includes("NoneType") ? [ITS_WORD, GRADIENT] : [ITS_WORD];
  /** @param {string} line */
  const isSign = (line) => (NO_SIGN.test(line) ? [ITS_FILE] : words).some((sign) => sign.test(line));
  return text.split("\n").some(isSign) && !OTHER_LIBRARIES.test(text);
}

/** @param {string} text */
const shapeless = (text) => text.replace(/[[(](?:0|none|[?, ]){0,80}[\])]/g, "[]");

/** Whether a phrase's pieces stand in the text in order, and not far apart. @param {string} text @param {string[]} pieces */
function holds(text, [first, ...others]) {
  for (let at = text.indexOf(first); at >= 0; at = text.indexOf(first, at + first.length)) {
    let end = at + first.length;
    const follows = others.every((piece) => {
      const gap = text.slice(end, end + LONGEST_GAP + piece.length).indexOf(piece);
      end += gap + piece.length;
      return gap >= 0;
    });
    if (follows) return true;
  }
  return false;
}

/**
 * The entries that the text shows. The `best` are those whose phrase says most, and there are several
 * where one message has several causes. A `*` in a phrase stands for any short stretch, and
 * a space at its end for the end of a word. After a leading `=`, its numbers and dtypes count too.
 * @template {{phrases: string[], shared?: string[], harmless?: boolean}} E
 * @param {string} pasted @param {E[]} entries
 */
export function matching(pasted, entries) {
  const exact = `${plain(pasted).trim()} `;
  const withShapes = normalized(exact);
  const text = shapeless(withShapes);
  const typed = text.trim();
  /** @param {string} written */
  function scoreOf(written) {
    if (written.startsWith("=")) {
      const pieces = plain(written.slice(1)).split("*");
      return holds(exact, pieces) ? pieces.join("").length : 0;
    }
    const phrase = shapeless(normalized(plain(written)));
    const pieces = phrase.split("*").filter(Boolean);
    // A phrase can ask for the start of a shape, as in `(None, *`.
    if (holds(text, pieces) || holds(withShapes, pieces)) return pieces.join("").length;
    // The reader may have typed only a few words of it. One piece of several may be anyone's.
    return pieces.length === 1 && typed.length >= FEWEST_TYPED && phrase.includes(typed) ? 1 / phrase.length : 0;
  }
  const atWork = showsTensorFlow(pasted);
  const raised = EXCEPTION.test(pasted);
  const scored = entries.map((entry) => {
    const phrases = atWork ? [...entry.phrases, ...(entry.shared ?? [])] : entry.phrases;
    // Harmless lines top many a traceback, and are never its cause.
    return { entry, score: entry.harmless && raised ? 0 : Math.max(0, ...phrases.map(scoreOf)) };
  });
  const found = scored.filter(({ score }) => score).sort((a, b) => b.score - a.score);
  const top = found[0]?.score ?? 0;
  return {
    best: found.filter(({ score }) => score === top).map(({ entry }) => entry),
    others: found.filter(({ score }) => score < top).map(({ entry }) => entry),
    whole: top >= 1,
  };
}
