// What the pictures of shapes share between convolution and its transpose.

import { bars } from "./bars.js";
import { h } from "./dom.js";
import { gettext } from "./messages.js";
import { cellCount } from "./shapes.js";
import { shapeOf } from "./tensor.js";
import { grouped, sentences, shapeText } from "./text.js";

/** @typedef {import("./sliding.js").Layout} Layout */

/** Names an axis of x or y that the window does not slide along. @param {Layout} layout @param {number} axis */
export function roleOf({ batch, lengths }, axis) {
  if (axis < batch.length) return gettext("batch");
  return axis === batch.length + lengths.length && gettext("channels");
}

/** @param {any} kernel @param {Layout} layout @param {boolean} transposed */
export function kernelBars(kernel, { sizes }, transposed) {
  const pair = [gettext("channels in"), gettext("channels out")];
  return bars({
    name: "kernel",
    shape: shapeOf(kernel),
    look: () => "kernel",
    note: (axis) => (transposed ? pair.toReversed() : pair)[axis - sizes.length],
  });
}

/** How x is read, and how many weights there are. @param {any} x @param {any} kernel Undefined for pooling. @param {Layout} layout */
export function layoutNote(x, kernel, { plain }) {
  const own = shapeOf(x);
  const weights = kernel === undefined ? undefined : shapeOf(kernel);
  const text = sentences(
    own.length === 3 &&
      gettext("Three axes are read as (batch, length, channels). For one image, type {shape}.", {
        shape: shapeText([1, ...own]),
      }),
    !plain &&
      weights &&
      gettext("The kernel has {product} = {count} weights.", {
        product: weights.join(" × "),
        count: grouped(cellCount(weights)),
      }),
  );
  return text && h("p", { class: "tfb-caveat" }, text);
}
