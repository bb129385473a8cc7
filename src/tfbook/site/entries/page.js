// Mounts the widgets that a page stores, each on a stand-in for the kernel's model.

import { copyButton } from "../../explorers/kit/controls.js";
import { h, patch } from "../../explorers/kit/dom.js";
import { gettext } from "../../explorers/kit/messages.js";

/** @typedef {import("../../explorers/kit/mount.js").Host} Host */

/**
 * Only the widget itself changes a stand-in, so nothing needs to listen to it.
 * @param {Record<string, any>} state @param {() => void} saved @returns {Host["model"]}
 */
const standIn = (state, saved) => ({
  get: (name) => state[name],
  set: (name, value) => {
    state[name] = value;
  },
  save_changes: saved,
  on: () => {},
  off: () => {},
});

/** The page's address with all of one widget's settings in it. @param {string} kind @param {object} state */
function addressWith(kind, state) {
  const address = new URL(location.href);
  address.searchParams.set(kind, JSON.stringify(state));
  return address;
}

/**
 * Applies the settings that the address holds for a widget, and offers a link to the current ones.
 * @param {HTMLElement} el @param {string} kind @param {object} state
 */
function link(el, kind, state) {
  const sent = new URL(location.href).searchParams.get(kind);
  let unreadable = false;
  try {
    const detail = sent === null ? null : { ...JSON.parse(sent) };
    if (detail) el.firstChild?.dispatchEvent(new CustomEvent("tfb-settings", { detail }));
  } catch {
    unreadable = true;
  }
  const sendable = () => {
    const address = new URL(`#${el.closest("section")?.id ?? ""}`, location.href);
    address.search = new URLSearchParams({ [kind]: JSON.stringify(state) }).toString();
    return address.href;
  };
  const bar = document.createElement("div");
  bar.className = "tfb tfb-link-bar";
  patch(bar, [
    copyButton(gettext("Copy a link to these settings"), sendable),
    unreadable
      ? h(
          "span",
          { role: "alert" },
          gettext("The settings in this link are cut short or damaged, so these are the usual ones."),
        )
      : "",
  ]);
  el.after(bar);
}

/** Each kind's script calls this. @param {string} kind @param {(host: Host) => unknown} render */
export function mount(kind, render) {
  for (const el of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[data-tfbook="${kind}"]`))) {
    const state = JSON.parse(el.dataset.state ?? "{}");
    const linked = el.closest("[data-linked]") !== null;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    // Changing the address costs more than a redraw, so it waits until a control is at rest.
    const saved = () => {
      clearTimeout(timer);
      if (linked) timer = setTimeout(() => history.replaceState(null, "", addressWith(kind, state)), 300);
    };
    render({ model: standIn(state, saved), el });
    if (linked) link(el, kind, state);
  }
}
