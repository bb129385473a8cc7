// Draws a transposed convolution by its shapes, with the overlaps and the cropping at both ends of each axis.

import { bars, sideBySide, strip } from "../kit/bars.js";
import { legend } from "../kit/grid.js";
import { gettext } from "../kit/messages.js";
import { kernelBars, layoutNote, roleOf } from "../kit/sliding_bars.js";
import { shapeOf } from "../kit/tensor.js";
import { legalSizes, sizeWorking } from "./sizes.js";

/** @typedef {ReturnType<typeof import("./rule.js").outline>} Outline */

/** How many stamps reach a position. @param {import("../kit/window.js").Window} window @param {number} at */
function overlaps({ n, kernel, stride, dilation }, at) {
  const least = Math.max(0, Math.ceil((at - (n - 1) * stride) / dilation));
  const most = Math.min(kernel - 1, Math.floor(at / dilation));
  const landing = [];
  // The taps that land here are evenly spaced, and at most a stride apart.
  for (let tap = least; tap <= Math.min(most, least + 2 * stride) && landing.length < 2; tap++) {
    if ((at - tap * dilation) % stride === 0) landing.push(tap);
  }
  return landing.length < 2 ? landing.length : Math.floor((most - landing[0]) / (landing[1] - landing[0])) + 1;
}

/** @param {Outline["axes"][number]} along @param {number} axis */
const edges = ({ window, stamped, crop, size }, axis) =>
  strip({
    axis,
    title: gettext("axis {axis} of `y`, and the stamps on each position", { axis }),
    length: Math.max(stamped, crop + size),
    edges: [crop, crop + 4, crop + size - 4, crop + size, stamped],
    cell: (at) => {
      const count = overlaps(window, at);
      if (at < crop || at >= crop + size) return { text: count, tick: "", looks: ["unread"] };
      return { text: count, tick: at - crop, looks: [count ? `heat-${Math.min(count, 3)}` : "pad"] };
    },
  });

/** @param {import("./sizes.js").Scene & {outcome: Outline}} scene */
export function shapePicture(scene) {
  const { x, kernel } = scene.settings;
  const { layout, axes, y } = scene.outcome;
  const first = layout.batch.length;
  const note = (/** @type {number} */ axis) => roleOf(layout, axis);
  /** @type {import("../kit/bars.js").Bars["parts"]} */
  const parts = (axis) => {
    if (!axes[axis - first]) return undefined;
    const { stamped, crop, size } = axes[axis - first];
    return [
      [crop, "unread"],
      [size, "output"],
      [Math.max(stamped - crop - size, 0), "unread"],
    ];
  };
  return [
    sideBySide(
      bars({ name: "x", shape: shapeOf(x), note }),
      kernelBars(kernel, layout, true),
      y && bars({ name: "y", shape: y.shape, look: () => "output", note, parts }),
    ),
    y && axes.map((along, n) => edges(along, first + n)),
    y &&
      legend([
        ["unread", gettext("cropped")],
        ["pad", gettext("no stamp reaches it")],
      ]),
    layoutNote(x, kernel, layout),
    legalSizes(scene),
    sizeWorking(scene),
  ];
}
