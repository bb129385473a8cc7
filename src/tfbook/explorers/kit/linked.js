// Inputs beside outputs. Pointing at a cell on one side lights its partners on the other.

import { grid } from "./grid.js";
import { gettext, ngettext } from "./messages.js";
import { sum, unravel } from "./tensor.js";
import { cellName, listed, shapeText, short } from "./text.js";

/**
 * @typedef {object} Drawn
 * @property {string} name
 * @property {number[]} shape
 * @property {(string | null)[]} texts Null where a ragged row has ended.
 * @property {string} [detail]
 * @property {(flat: number) => string | false} [look]
 */

/** @typedef {import("./mount.js").Pointer} Pointer Its grid is "inputs" or "outputs". */

/** @param {string} name @param {import("./tensor.js").Tensor} tensor @param {Drawn["look"]} [look] @returns {Drawn} */
export const drawn = (name, { shape, values }, look) => ({ name, shape, texts: values.map(short), look });

/** @param {Drawn[]} tensors */
const cellsOf = (tensors) => tensors.flatMap((tensor) => tensor.texts.map((text, flat) => ({ tensor, flat, text })));

/** @param {ReturnType<typeof cellsOf>[number]} cell */
const nameOf = ({ tensor, flat }) => cellName(tensor.name, unravel(flat, tensor.shape));

/** A few cells by name, or many by their count. @param {ReturnType<typeof cellsOf>} cells */
function cellList(cells) {
  if (cells.length <= 6) return listed(cells.map(nameOf));
  const tensors = [...new Set(cells.map((cell) => cell.tensor))];
  const counts = tensors.map((tensor) => {
    const count = cells.filter((cell) => cell.tensor === tensor).length;
    return ngettext("{count} cell of `{name}`", "{count} cells of `{name}`", count, { name: tensor.name });
  });
  return listed(counts);
}

/** @param {string} cell @param {boolean} isOutput @param {ReturnType<typeof cellsOf>} partners */
function linkSentence(cell, isOutput, partners) {
  const fields = { cell, cells: cellList(partners) };
  if (isOutput) {
    return partners.length
      ? gettext("{cell} comes from {cells}.", fields)
      : gettext("{cell} takes its value from no input cell.", fields);
  }
  return partners.length ? gettext("{cell} feeds {cells}.", fields) : gettext("{cell} is not in the result.", fields);
}

/** The cells at the other end of the links of the one pointed at. @param {number[][]} links @param {Pointer | undefined} pointer */
function partnersOf(links, pointer) {
  if (!pointer) return [];
  if (pointer.grid === "outputs") return links[pointer.cell] ?? [];
  return links.flatMap((sources, out) => (sources.includes(pointer.cell) ? [out] : []));
}

/**
 * Cells are numbered on through all the tensors of a side.
 * @param {{inputs: Drawn[], outputs: Drawn[]}} sides
 * @param {number[][]} links The input cells of each output cell.
 * @param {Pointer | undefined} pointed Without one, the first output that has a link.
 * @param {((side: string) => (cell: number) => void) | undefined} pointAt
 * @param {Record<string, number[][]>} lesser Other kinds of link, by the look that marks them.
 */
export function linked(sides, links, pointed, pointAt, lesser = {}) {
  const first = links.findIndex((sources) => sources.length);
  const pointer = pointed ?? (first < 0 ? undefined : { grid: "outputs", cell: first });
  const onOutput = pointer?.grid === "outputs";
  const partners = partnersOf(links, pointer);
  const lit = new Set(partners);
  const marks = Object.entries(lesser).map(([look, own]) => ({ look, cells: new Set(partnersOf(own, pointer)) }));
  const columns = Math.max(...[...sides.inputs, ...sides.outputs].map(({ shape }) => shape.at(-1) ?? 1));

  const figures = (/** @type {"inputs" | "outputs"} */ side) =>
    sides[side].map(({ name, detail, shape, texts, look }, n) => {
      const start = sum(sides[side].slice(0, n).map((tensor) => tensor.texts.length));
      const here = pointer?.grid === side ? pointer.cell - start : undefined;
      const lookOf = look ?? (() => side === "outputs" && "output");
      return grid({
        name,
        detail: detail ?? shapeText(shape),
        shape,
        columns,
        current: here !== undefined && here in texts ? here : undefined,
        point: pointAt && ((flat) => pointAt(side)(start + flat)),
        cell: (flat) => ({
          text: texts[flat] ?? "",
          looks: [
            texts[flat] === null ? "void" : lookOf(flat),
            texts[flat] === "True" && "true",
            (here === undefined ? lit.has(start + flat) : flat === here) && "lit",
            ...marks.map(({ look, cells }) => pointer?.grid !== side && cells.has(start + flat) && look),
          ],
        }),
      });
    });

  const [own, others] = (onOutput ? [sides.outputs, sides.inputs] : [sides.inputs, sides.outputs]).map(cellsOf);
  const cell = pointer && own[pointer.cell];
  const name = cell ? nameOf(cell) : "";
  const partnerCells = partners.map((number) => others[number]);
  return {
    inputs: figures("inputs"),
    outputs: figures("outputs"),
    /** The output cell pointed at. */
    out: onOutput ? pointer.cell : undefined,
    cell,
    name,
    partners,
    /** For each lesser kind of link, its cells in words, or nothing. */
    marked: Object.fromEntries(marks.map(({ look, cells }) => [look, cellList([...cells].map((n) => others[n]))])),
    sentence: cell ? linkSentence(name, onOutput, partnerCells) : "",
  };
}
