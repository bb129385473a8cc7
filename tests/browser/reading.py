"""How to set and read the explorers on a page."""

import json

import tensorflow as tf

APPLY = """(root, settings) => {
  if (settings) root.dispatchEvent(new CustomEvent("tfb-settings", { detail: settings }));
  const texts = (selector) => [...root.querySelectorAll(selector)].map((e) => e.textContent);
  const results = ':is([data-grid="y"], [data-grid="t"], [data-grid^="pieces"])';
  const roles = ["shape", "parameters", "field", "total", "fate"];
  return {
    result: JSON.parse(root.dataset.result),
    code: texts('[data-role="code"]')[0],
    complaint: texts(".tfb-complaint").join(),
    caveat: texts(".tfb-caveat").join(),
    memory: texts('[data-role="memory"]').join(),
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


def control(root, label):
    return root.get_by_label(label, exact=True)


def shown(root, settings=None):
    """What an explorer shows, after taking `settings` if there are any."""
    return root.evaluate(APPLY, settings)


def shown_for_each(root, settings):
    """`shown` for each of many settings, in one round trip. Playwright is slow on all but text."""
    script = f"(root, all) => JSON.stringify(JSON.parse(all).map((one) => ({APPLY})(root, one)))"
    return json.loads(root.evaluate(script, json.dumps(settings)))


def beside_their_pages(root, explorers):
    """Each explorer, with what the page shows for its settings."""
    explorers = list(explorers)
    pages = shown_for_each(root, [settings_of(explorer) for explorer in explorers])
    return zip(explorers, pages, strict=True)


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
