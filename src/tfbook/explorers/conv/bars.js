// Draws a convolution or pooling by its shapes, with the first and the last window along each axis.

import { bars, sideBySide, strip } from "../kit/bars.js";
import { legend } from "../kit/grid.js";
import { gettext } from "../kit/messages.js";
import { kernelBars, layoutNote, roleOf } from "../kit/sliding_bars.js";
import { shapeOf } from "../kit/tensor.js";
import { slide } from "../kit/window.js";
import { slideWorking, working } from "../kit/working.js";

/** @typedef {import("../kit/window.js").Window} Window */

/** How many cells at the end of x lie beyond the last window. @param {Window} window */
function droppedCount(window) {
  const { span, before, out } = slide(window);
  return out < 1 ? 0 : Math.min(Math.max(before + window.n - (out - 1) * window.stride - span, 0), window.n);
}

/** @param {Window} window @param {number} axis */
function edges(window, axis) {
  const { n, kernel, stride, dilation } = window;
  const { span, before, padded, out } = slide(window);
  const last = (out - 1) * stride;
  const reaches = (/** @type {number} */ offset) => offset >= 0 && offset < span && offset % dilation === 0;
  /** @param {number} at */
  function isRead(at) {
    const least = Math.max(0, Math.ceil((at - last) / dilation));
    // The remainders by the stride repeat after this many taps.
    for (let tap = least; tap < Math.min(kernel, least + stride) && tap * dilation <= at; tap++) {
      if ((at - tap * dilation) % stride === 0) return true;
    }
    return false;
  }
  return strip({
    axis,
    title: gettext("axis {axis} of `x`, with its first and last window", { axis }),
    length: padded,
    edges: [before, span, last, last + span, before + n],
    cell: (at) => {
      const real = at >= before && at < before + n;
      return {
        text: real ? "" : gettext("pad"),
        tick: real ? at - before : "",
        looks: [real ? "input" : "pad", real && !isRead(at) && "unread", (reaches(at) || reaches(at - last)) && "lit"],
      };
    },
  });
}

/** @param {{settings: import("./rule.js").Settings, outcome: ReturnType<typeof import("./rule.js").outline>}} scene */
export function shapePicture({ settings: { x, kernel, op }, outcome: { layout, windows, axes, y } }) {
  const first = layout.batch.length;
  const conv = op === "conv";
  const input = bars({
    name: "x",
    shape: shapeOf(x),
    parts: (axis) => {
      const window = windows[axis - first];
      if (!window) return undefined;
      const { before, after } = axes[axis - first];
      const dropped = droppedCount(window);
      return [
        [before, "pad"],
        [window.n - dropped, "input"],
        [dropped, "unread"],
        [after, "pad"],
      ];
    },
    note: (axis) => {
      const dropped = windows[axis - first] && droppedCount(windows[axis - first]);
      return dropped ? gettext("the last {count} dropped", { count: dropped }) : roleOf(layout, axis);
    },
  });
  return [
    sideBySide(
      input,
      conv && kernelBars(kernel, layout, false),
      y && bars({ name: "y", shape: y.shape, look: () => "output", note: (axis) => roleOf(layout, axis) }),
    ),
    y && windows.map((window, n) => edges(window, first + n)),
    y &&
      legend([
        ["lit", gettext("in the first or last window")],
        ["pad", gettext("padding")],
        ["unread", gettext("never read")],
      ]),
    layoutNote(x, conv ? kernel : undefined, layout),
    working(windows.map(slideWorking), first),
  ];
}
