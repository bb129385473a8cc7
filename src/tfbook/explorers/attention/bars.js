// Draws attention by its shapes, with the keys that the first and the last query may see.

import { bars, sideBySide, strip } from "../kit/bars.js";
import { h, prose } from "../kit/dom.js";
import { legend } from "../kit/grid.js";
import { gettext } from "../kit/messages.js";
import { memoryOf } from "../kit/shapes.js";
import { sentences } from "../kit/text.js";
import { maskAt, NAMES } from "./rule.js";

/** @typedef {import("./rule.js").Settings} Settings */

export const MASK_LOOKS = { padding: "pad", causal: "unread" };

/** @param {Settings} settings */
export const maskLegend = ({ padding, causal }) =>
  legend([
    padding > 0 && [MASK_LOOKS.padding, gettext("hidden: the key is padding")],
    causal && [MASK_LOOKS.causal, gettext("hidden: the key comes after the query")],
  ]);

/** Bars whose last axes have these names, after a batch. @param {string} name @param {import("../kit/shapes.js").ExactShape} shape @param {string[]} roles */
const namedBars = (name, shape, roles, look = "input") =>
  bars({ name, shape, look: () => look, note: (axis) => [gettext("batch"), ...roles].at(axis - shape.length) });

/** @param {Settings} settings @param {number} keys @param {number} query @param {number} axis */
const keysSeen = (settings, keys, query, axis) =>
  strip({
    axis,
    title: gettext("the keys of query {query}", { query }),
    length: keys,
    edges: [keys - settings.padding, settings.causal ? query + 1 : 0],
    cell: (key) => {
      const mask = maskAt(settings, keys, query, key);
      return mask ? { text: "−∞", looks: [MASK_LOOKS[mask]] } : { looks: ["output"] };
    },
  });

/** @param {{settings: Settings, outcome: ReturnType<typeof import("./rule.js").outline>}} scene */
export function shapePicture({ settings, outcome: { sizes, scoreShape, y } }) {
  const { heads, padding, causal } = settings;
  const [q, k] = sizes;
  const [queries, keys, width] = [gettext("queries"), gettext("keys"), gettext("width")];
  const inputs = sizes.map((size, n) =>
    namedBars(NAMES[n], [...size.batch, size.tokens, size.width], [n ? keys : queries, width]),
  );
  if (!y) return sideBySide(inputs);
  const watched = causal ? [...new Set([0, Math.floor(q.tokens / 2), q.tokens - 1])] : [0];
  const note = sentences(
    heads > 1 &&
      gettext("Each head works on {width} / {heads} = {depth} of the width.", {
        width: q.width,
        heads,
        depth: q.width / heads,
      }),
    memoryOf("scores", scoreShape, "float32"),
    gettext("Twice the tokens would take four times as much."),
  );
  return [
    sideBySide(inputs),
    sideBySide(
      namedBars("scores", scoreShape, [...(heads > 1 ? [gettext("heads")] : []), queries, keys], "kernel"),
      namedBars("y", y.shape, [queries, width], "output"),
    ),
    (causal || padding > 0) && watched.map((query) => keysSeen(settings, k.tokens, query, scoreShape.length - 1)),
    maskLegend(settings),
    h("p", { class: "tfb-caveat" }, prose(note)),
  ];
}
