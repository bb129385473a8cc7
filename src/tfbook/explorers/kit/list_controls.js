// The buttons that move an item within an ordered list of controls.

import { button } from "./controls.js";
import { gettext } from "./messages.js";

/**
 * The focus goes with the item, so that pressing again moves it on. At an end of the list a button is
 * not `disabled`, since that would drop the focus.
 * @param {number} at @param {number} count @param {[string, string]} labels For earlier, and for later.
 * @param {(to: number) => boolean} move Gives whether the item has moved.
 */
export const movers = (at, count, labels, move) =>
  [-1, 1].map((by, side) => {
    const to = at + by;
    const stuck = to < 0 || to >= count;
    const onclick = (/** @type {any} */ { currentTarget }) => {
      const list = currentTarget.closest("ol");
      if (!stuck && move(to)) list.children[to].querySelector(`[data-by="${by}"]`).focus();
    };
    return button(side ? "↓" : "↑", onclick, {
      "aria-label": labels[side],
      "aria-disabled": stuck && "true",
      "data-by": by,
      title: side ? gettext("Move later") : gettext("Move earlier"),
    });
  });
