// Reads a prediction as people type it, and as TensorFlow and NumPy print it.

const DTYPE = "(?:(?:b?float|u?int|complex)\\d+|double|half|bool|string)";
const OPENING = /^(?:(?:the|it'?s|it|is|an?|of|y|values?|shape|dtype|gives|numpy\(\))(?![\w(])|\.(?!\d)|[ :=])+/;
const SHAPE_FIELD = /,? *\bshape ?= ?([([][^)\]]*[)\]])/;
const DTYPE_FIELD = new RegExp(`(?:,? *\\bdtype ?= ?|, *)(${DTYPE}|object)(?=[ ,]*(?:[)>]|numpy|name|shape))`);
const WRAPPER = /^(?:constant|(?:eager)?tensor|variable|array|(?:tensor)?shape|dtype) ?\((.*)\)$/;
const DTYPE_NAMES = new Map([
  ["double", "float64"],
  ["half", "float16"],
  ["boolean", "bool"],
]);

const FAILS = "(?:error|exception|rais|throw|fail|crash)";
const NOT = "(?:\\b(?:no(?!,)|not|non|never|nothing|without|cannot|zero|0|(?:do|does|is|wo)nt)\\b|n't)";
const DENIES = new RegExp(
  `(?:\\w*${NOT} (?:(?:an?|any|be|is|give) )*|\\bno-?)\\w*?${FAILS}\\w*(?: an error)?|${FAILS}\\w*\\W+(?:free|none|no|nothing)\\W*$`,
);

/** @param {string} typed */
const tidy = (typed) =>
  typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .replace(/\b(?:tf|np|numpy)\.(?:ragged\.)?|\bdt_/g, "")
    .trim();

/**
 * Whether the reader says that the code fails, says that it does not, or cannot be understood.
 * @param {string} typed @returns {"fails" | "runs" | "unclear" | undefined}
 */
export function readOutcome(typed) {
  const text = tidy(typed);
  if (/^\w*error:./.test(text) && !/^errors?:/.test(text)) return "fails"; // a message may say anything
  if (DENIES.test(text)) return "runs";
  if (text.match(`${NOT}.*${FAILS}`)) return "unclear";
  return text.match(FAILS) ? "fails" : undefined;
}

/** What is left when `y = `, `array(...)` and the like are taken off. @param {string} typed */
export function unwrapped(typed) {
  let text = tidy(typed)
    .replace(DENIES, "")
    .replace(/^[ ,;]+|(?<=\D)\.$/g, "")
    .replace(OPENING, "")
    .replace(/^<.*numpy= ?(.*)>$|^<(?:raggedtensor|dtype:|class) (.*)>$/, "$1$2")
    .replace(new RegExp(`${DTYPE}\\(([^()]*)\\)`, "g"), "$1");
  if (/^\w+ ?\(/.test(text)) text = text.replace(SHAPE_FIELD, "").replace(DTYPE_FIELD, "");
  return text.replace(WRAPPER, "$1").replace(/\bb(?=["'])|["'`]|(?<=true|false)_/g, "");
}

/**
 * `(2, 3)`, `[2,3]`, `2x3` and `2 3` are all the same. A printed tensor can be read in two ways: it
 * may be `y`, or `tf.shape(y)`.
 * @param {string} typed @returns {string[][]}
 */
export function readShapes(typed) {
  const texts = [tidy(typed).match(/(?:tensor|variable|array)\b.*shape ?= ?(\([^)]*\))/)?.[1] ?? "", unwrapped(typed)];
  return texts
    .filter((text) => /\d|none|\?|[([] ?[)\]]|scalar/.test(text))
    .map((text) =>
      text
        .replaceAll("?", "none")
        .split(/[\s,;x×*()[\]]+|by|scalar/)
        .filter(Boolean),
    )
    .filter((sizes) => sizes.every((size) => /^(\d+|none)$/.test(size)))
    .map((sizes) => sizes.map((size) => size.replace(/^0+\B/, "")));
}

/** @param {string} typed */
export function readDtype(typed) {
  const name = (tidy(typed).match(DTYPE_FIELD)?.[1] ?? unwrapped(typed)).replaceAll(" ", "");
  const usual = DTYPE_NAMES.get(name) ?? name;
  return new RegExp(`^${DTYPE}$`).test(usual) ? usual : undefined;
}

/** @param {string} typed */
export const readValues = (typed) =>
  unwrapped(typed)
    .replace(/ ?[/⁄] ?/g, "/")
    .split(/[\s,;()[\]]+|\band\b/)
    .filter(Boolean);
