// What every page adds to the theme's own script.

/** @param {string} selector */
const input = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** Ctrl+K goes to the search box, opening the menu if that hides it. Escape closes either drawer. */
function listenForKeys() {
  const menu = input("#__navigation");
  const search = input(".sidebar-search");
  document.addEventListener("keydown", (event) => {
    if (event.key === "k" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      if (getComputedStyle(search).visibility === "hidden") menu.checked = true;
      search.focus({ preventScroll: true });
      search.select();
    } else if (event.key === "Escape") {
      for (const toggle of [menu, input("#__toc")].filter(({ checked }) => checked)) {
        toggle.checked = false;
        toggle.focus({ preventScroll: true });
      }
    }
  });
}

/** The drawer would otherwise go on covering the section that the reader chose. */
function closeContentsOnChoice() {
  document.querySelector(".toc-tree")?.addEventListener("click", () => {
    input("#__toc").checked = false;
  });
}

function showCurrentPageInMenu() {
  const list = document.querySelector(".sidebar-scroll");
  const current = document.querySelector(".sidebar-tree .current-page");
  if (!list || !current) return;
  const depth = current.getBoundingClientRect().top - list.getBoundingClientRect().top;
  list.scrollTo({ top: depth - list.clientHeight / 2, behavior: "instant" });
}

/** What scrolls is a tab stop, so that the arrow keys can scroll it. What fits is not. */
function letKeyboardScroll() {
  const observer = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const box of document.querySelectorAll("article :is(.highlight pre, .table-wrapper)")) observer.observe(box);
}

/** Jupyter Book's own theme stores a reader's choice as "mode", and under "theme" what that came to. */
function keepChosenTheme() {
  const mode = localStorage.getItem("mode");
  if (mode !== "auto" && mode !== "light" && mode !== "dark") return;
  localStorage.removeItem("mode");
  localStorage.setItem("theme", mode);
  document.body.dataset.theme = mode;
}

export function start() {
  listenForKeys();
  closeContentsOnChoice();
  showCurrentPageInMenu();
  letKeyboardScroll();
  keepChosenTheme();
}
