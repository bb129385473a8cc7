"""Finds a browser for Playwright: the machine's Chromium or Chrome, or else Playwright's own."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error

# The shell has no window around a page, and opens one in half the time.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-smooth-scrolling",  # or each click and Tab would be followed by a second of frames
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]

HOW_TO_GET_ONE = (
    "no browser was found and Playwright could not download one. Install Chromium or Chrome, "
    "or set TFBOOK_BROWSER to a browser's path"
)


class NoBrowserError(Exception):
    pass


def launch(playwright):
    def attempt(**where):
        return playwright.chromium.launch(args=FLAGS, **where)

    if chosen := os.environ.get("TFBOOK_BROWSER"):
        return attempt(executable_path=chosen)
    on_path = filter(None, map(shutil.which, NAMES))
    for where in [*({"executable_path": path} for path in on_path), {"channel": "chrome"}, {}]:
        try:
            return attempt(**where)
        except Error:
            continue
    try:
        download = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
        subprocess.run(download, capture_output=True, check=True, timeout=600)
        return attempt()
    except (subprocess.SubprocessError, Error) as error:
        raise NoBrowserError(HOW_TO_GET_ONE) from error
