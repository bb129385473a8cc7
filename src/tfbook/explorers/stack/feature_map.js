// Draws one layer's output as a pile of sheets.

import { h } from "../kit/dom.js";

/**
 * One feature map to scale, with a sheet behind it for each doubling of the channels.
 * @param {string} caption @param {number[]} shape @param {number} scale
 * @param {number[][] | undefined} patch The first and last row, and column, to light.
 * @param {(() => void) | undefined} point
 */
export function featureMap(caption, shape, scale, patch, point) {
  const [height, width, channels] = [1, 1, ...shape].slice(-3);
  const [tall, wide] = [height, width].map((n) => Math.max(n * scale, 3));
  const sheets = Math.ceil(Math.log2(channels));
  const depth = sheets * 2.5;
  const behind = Array.from({ length: sheets + 1 }, (_, i) =>
    h("rect", {
      class: point ? "tfb-map" : "tfb-image",
      x: 1 + depth - i * 2.5,
      y: 1 + i * 2.5,
      width: wide,
      height: tall,
    }),
  );
  const [rows, columns] = (patch ?? []).map(([first, last], axis) => {
    const [start, end] = [Math.max(first, 0), Math.min(last + 1, [height, width][axis])];
    return [start * scale, Math.max((end - start) * scale, 2)];
  });
  return h(
    "div",
    { class: "tfb-feature-map", onpointermove: point, onpointerdown: point },
    h(
      "svg",
      { width: wide + depth + 2, height: tall + depth + 2, "aria-hidden": "true" },
      behind,
      rows &&
        h("rect", {
          class: "tfb-patch",
          x: 1 + columns[0],
          y: 1 + depth + rows[0],
          width: columns[1],
          height: rows[1],
        }),
    ),
    h("b", {}, caption),
    h("span", {}, shape.join("×")),
  );
}
