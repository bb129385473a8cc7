// Looks up names of TensorFlow 1. `lookup` is that of names.py.

/**
 * @typedef {object} Table
 * @property {Record<string, [string, number]>} names Each one's status, and the number of its advice.
 * @property {string[]} advice
 * @property {string[]} modules Those whose names are all listed.
 * @property {Record<string, string>} attributes The name that each stands for, on any object.
 * @property {Record<string, Record<string, string>>} keywords Those that a function has lost, with their new names.
 * @property {{argument: Argument[], attribute: Attribute[]}} uses As in content/tf1/uses.toml.
 * @property {Record<string, string>} statuses Each as a sentence, with the field `name` still to fill.
 */
/** @typedef {{of: string[], keywords: string[], text: string, only_a_tensor?: boolean}} Argument */
/** @typedef {{words: string[], text: string, only_of?: string[]}} Attribute */
/** @typedef {{name: string, status: string, advice: string}} Entry */

/** How many letters must be added, dropped or changed. @param {string} a @param {string} b */
function distance(a, b) {
  let row = [...Array(b.length + 1).keys()];
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

/** @param {Table} table @param {string} name */
export function nearest(table, name) {
  let [best, least] = ["", Math.max(2, name.length / 3)];
  for (const listed in table.names) {
    if (Math.abs(listed.length - name.length) >= least) continue;
    const apart = distance(name.toLowerCase(), listed.toLowerCase());
    if (apart < least) [best, least] = [listed, apart];
  }
  return best;
}

/** @param {Table} table @param {string} name @returns {Entry} */
function entry(table, name) {
  const [status, advice] = table.names[name];
  return { name, status, advice: table.advice[advice] };
}

/** @param {Table} table @param {string} written @returns {Entry} */
export function lookup(table, written) {
  const full = `tf.${written.replace(/\(.*|[\s`]/gs, "").replace(/^((tf|tensorflow)\.)?(compat\.v1\.|v1\.)?/, "")}`;
  let name = full;
  while (!Object.hasOwn(table.names, name) && name !== "tf") name = name.slice(0, name.lastIndexOf("."));
  if (name === full || !table.modules.includes(name)) return entry(table, name);
  if (!name.startsWith("tf.contrib.")) return { name: full, status: "unknown", advice: "" };
  const inPublic = name + full.slice(full.lastIndexOf("."));
  return Object.hasOwn(table.names, inPublic) ? entry(table, inPublic) : { ...entry(table, name), name: full };
}
