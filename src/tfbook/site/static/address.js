// Keeps the settings of all a page's explorers in its address, so that a link, Back and a reload restore them.

/** Browsers limit how often the address may change. Past a burst, as from a slider, changes wait. */
const BURST = 10;
const PAUSE_MS = 350;

/** @type {Map<string, string | null>} Settings not yet in the address, by key. Null is the usual ones. */
const pending = new Map();
/** Changes to the address that still count towards a burst. One lapses with each pause. */
let recent = 0;

/** The page's address, with every change in it. */
export function currentAddress() {
  const address = new URL(location.href);
  for (const [key, settings] of pending) {
    if (settings === null) address.searchParams.delete(key);
    else address.searchParams.set(key, settings);
  }
  return address;
}

function flush() {
  const { href } = currentAddress();
  pending.clear();
  if (href !== location.href) history.replaceState(history.state, "", href);
}

function lapse() {
  if (pending.size) flush();
  else recent -= 1;
  if (recent) setTimeout(lapse, PAUSE_MS);
}

/** @param {string} key @param {string | null} settings */
export function remember(key, settings) {
  pending.set(key, settings);
  if (recent === BURST || currentAddress().href === location.href) return;
  if (recent === 0) setTimeout(lapse, PAUSE_MS);
  recent += 1;
  flush();
}

/** Calls `restore` whenever the reader moves through the page's history. @param {() => void} restore */
export function onReturn(restore) {
  addEventListener("popstate", () => {
    pending.clear();
    restore();
  });
}

// Before anything that may leave the page, or reload it.
addEventListener("click", (event) => event.target instanceof Element && event.target.closest("a") && flush(), true);
addEventListener("blur", flush);
addEventListener("beforeunload", flush);
