"""How to set and read the explorers on a page."""

import json

import tensorflow as tf

_APPLY = """(root, settings) => {
  if (settings) root.dispatchEvent(new CustomEvent("tfb-settings", { detail: settings }));
  const texts = (selector) => [...root.querySelectorAll(selector)].map((e) => e.textContent);
  const results = ':is([data-grid="y"], [data-grid="t"], [data-grid^="pieces"])';
  const roles = ["shape", "parameters", "field", "total", "fate"];
  return {
    result: JSON.parse(root.dataset.result),
    code: texts('[data-role="code"]')[0],
    complaint: texts(".tfb-complaint").join(),
    caveat: texts(".tfb-caveat").join(),
    drawn: texts(`${results} .tfb-cell:not(.is-unread)`),
    epochs: [...root.querySelectorAll('[data-role="epoch"]')].map((epoch) =>
      [...epoch.children].map((chip) => JSON.parse(chip.textContent))),
    facts: Object.fromEntries(roles.map((role) => [role, texts(`[data-role="${role}"]`)])),
  };
}"""


def run(code):
    """The names that an explorer's code leaves."""
    names = {"tf": tf}
    exec(code, names)
    return names


def find(page, kind):
    return page.locator(f'[data-explorer="{kind}"]').first


def shown(root, settings=None):
    """What an explorer shows, after taking `settings` if there are any."""
    return root.evaluate(_APPLY, settings)


def settings_of(explorer):
    return explorer.trait_values(setting=True)


def result(root):
    return json.loads(root.get_attribute("data-result"))


def cell(root, grid, flat):
    return root.locator(f'[data-grid="{grid}"] [data-cell="{flat}"]')


def marked(root, grid, look="lit"):
    cells = root.locator(f'[data-grid="{grid}"] .is-{look}')
    return cells.evaluate_all("cells => cells.map((cell) => Number(cell.dataset.cell))")


def readout(root):
    return root.locator(".tfb-readout").inner_text()
