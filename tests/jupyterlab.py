"""A real JupyterLab on the loopback address, with settings of its own."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import nbformat

from tools.refresh import METADATA


def _address(runtime):
    """Waits for the server to write its record, which it does once it is listening."""
    for _ in range(1200):
        for record in runtime.glob("jpserver-*.json"):
            with suppress(json.JSONDecodeError):  # half written
                return json.loads(record.read_text())["url"]
        time.sleep(0.1)
    raise TimeoutError("JupyterLab did not start.")


@contextmanager
def serving(folder, sources):
    """Yields the address of a notebook that has these code cells."""
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), folder / "trial.ipynb")
    settings = folder / "config" / "lab" / "user-settings" / "@jupyterlab" / "notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    # ipykernel does not forward C++ output while this variable is set, and for a reader it does.
    environment = {k: v for k, v in os.environ.items() if k != "PYTEST_CURRENT_TEST"}
    for name in ("config", "data", "runtime"):
        environment[f"JUPYTER_{name.upper()}_DIR"] = str(folder / name)
    token = secrets.token_hex(16)
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"),
        f"--IdentityProvider.token={token}",
        # JupyterLab would otherwise ask other hosts for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with (
        (folder / "server.log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            yield f"{_address(folder / 'runtime')}lab/tree/trial.ipynb?token={token}"
        finally:
            server.terminate()
            # It can hang on its way out, once a kernel has been shut down.
            with suppress(subprocess.TimeoutExpired):
                server.wait(10)
            server.kill()


class Notebook:
    def __init__(self, page, address):
        self.page = page
        page.set_default_timeout(90_000)
        page.goto(address)
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
        page.wait_for_function(f"{session}?.kernel?.status == 'idle'")

    def run(self, number):
        """Runs a cell with Ctrl+Enter, and returns its output area."""
        cell = self.page.locator(".jp-Notebook .jp-CodeCell").nth(number)
        prompt = cell.locator(".jp-InputPrompt").first
        before = prompt.inner_text()
        cell.locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")
        self.page.wait_for_function(
            "([prompt, before]) => /\\d/.test(prompt.innerText) && prompt.innerText != before",
            arg=[prompt.element_handle(), before],
        )
        return cell.locator(".jp-Cell-outputArea")
