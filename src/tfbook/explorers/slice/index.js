// Reads the text between the brackets of x[...].

import LIMITS from "../kit/limits.json" with { type: "json" };
import { gettext } from "../kit/messages.js";
import { SettingError } from "../kit/settings.js";
import { sentences } from "../kit/text.js";
import { plainText } from "../kit/typed_tensor.js";

const PART = /^(None|tf\.newaxis|\.\.\.|-?\d{1,9}|(-?\d{1,9})?(:(-?\d{1,9})?){1,2})$/;

/** @param {string} text */
function partsOf(text) {
  const parts = text.replace(/,\s*$/, "").split(",");
  return parts.map((part) =>
    part
      .trim()
      .replace(/\s*:\s*/g, ":")
      .replace(/\b0+(?=\d)/g, ""),
  );
}

/**
 * The parts in each pair of brackets, in their plainest spelling. `x[0][1]` has two pairs.
 * @param {string} index
 */
export function bracketsOf(index) {
  const text = plainText(index).replace(/\b(np|numpy)\.newaxis/g, "None");
  // Brackets around a list of positions are no part of x[...]: the list is the index.
  const isList = /^\[[-\d\s]+,[-\d\s,]*\]$/.test(text);
  const inner = isList ? text : text.replace(/^(?:\w+\s*=\s*)?[\w.]*\[(.*)\]$/, "$1");
  return inner.split(/\]\s*\[/).map(partsOf);
}

export const isNewAxis = (/** @type {string} */ part) => part === "None" || part === "tf.newaxis";

/** @type {import("../kit/settings.js").Parser} */
export function parseIndex(name, value) {
  if (typeof value !== "string" || value.length > LIMITS.index) {
    const fields = { name, limit: LIMITS.index };
    throw new SettingError(
      gettext('`{name}` must be text such as "1:, ::-2", and the limit is {limit} characters.', fields),
    );
  }
  const parts = bracketsOf(value).flat();
  const part = parts.find((text) => !PART.test(text));
  if (part === undefined) return value;
  throw new SettingError(
    sentences(
      gettext('"{part}" is not a position such as `-1`, a slice such as `1:4:2`, `None` or `...`.', { part }),
      part.startsWith("[") && gettext("To pick several positions, use `tf.gather`."),
    ),
  );
}
