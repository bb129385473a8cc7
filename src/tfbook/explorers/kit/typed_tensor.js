// Reads a tensor as people type it into a control.

/**
 * A tensor from `[[1, 2], [3, 4]]` or `1 2; 3 4`. Anything else comes back in a form that the
 * setting's parser will refuse.
 * @param {string} text
 */
export function parseTensor(text) {
  const json = text
    .replaceAll("−", "-")
    .replace(/[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi, (number) => ` ${Number(number)} `)
    .replaceAll(",", " ")
    .replace(/([\d\]])\s*(?=\[)|([\d\]])\s+(?=[-\d])/g, "$1$2,");
  const rows = json.split(";").filter((row) => row.trim());
  try {
    if (text.includes("[")) return JSON.parse(json);
    return JSON.parse(text.includes(";") ? `[[${rows.join("],[")}]]` : `[${json}]`);
  } catch {
    return [text];
  }
}
