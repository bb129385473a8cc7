"""Brings about each start-up fault of the clinic, asks the doctor about it, and runs the fix."""

import os
import re
import site
import subprocess
import sys
import tempfile
import venv
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from tfbook.lookup import clinic
from tfbook_doctor.messages import gettext
from tfbook_doctor.report import CLASH_TITLE
from tools.build import ROOT

START = 'python -c "import tensorflow as tf; tf.keras.layers.Dense(1)(tf.ones([1, 2]))"'


class Scratch:
    """An environment that sees this one's packages, behind whatever is installed into it."""

    def __init__(self, folder: Path, entry: clinic.Start) -> None:
        self.folder = folder / "work"
        self.folder.mkdir()
        venv.create(folder / "venv", symlinks=True)
        [self.packages] = folder.glob("venv/lib/*/site-packages")
        # The fixes must not move TensorFlow itself to a release that comes out later.
        pins = folder / "constraints.txt"
        pins.write_text(f"tensorflow=={version('tensorflow')}" if entry.fix else "")
        path = f"{folder / 'venv' / 'bin'}{os.pathsep}{os.environ['PATH']}"
        self.variables = os.environ | {"PATH": path, "PIP_CONSTRAINT": str(pins)} | entry.variables

    def share_packages(self) -> None:
        shared = [*site.getsitepackages(), str(ROOT / "src")]
        (self.packages / "shared.pth").write_text("\n".join(shared))

    def run(self, command: str) -> tuple[int, str]:
        done = subprocess.run(
            ["sh", "-c", command],
            cwd=self.folder,
            env=self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        return done.returncode, done.stdout


def _holds(text: str, message: str) -> bool:
    pieces = [re.escape(piece.strip()) for piece in message.split("…")]
    return bool(re.search(".*".join(pieces), text, re.S))


def fault(entry: clinic.Start, scratch: Scratch) -> str:
    if not entry.bare:
        scratch.share_packages()
    for name, source in entry.files.items():
        (scratch.folder / name).write_text(source)
    for package in entry.installed:
        scratch.run(f"python -m pip install --no-deps {package}")
    code, output = scratch.run(entry.command or START)
    if bool(code) == entry.harmless or not _holds(output, entry.messages[0]):
        return f"it does not give its message:\n{output}"
    if entry.harmless or entry.command or entry.bare:
        return ""
    code, output = scratch.run("python -m tfbook_doctor")
    if not code or f"\n{gettext(CLASH_TITLE)} " not in output:
        return f"the doctor names no clash:\n{output}"
    # Where the doctor has a command of its own, pip must be able to follow that too.
    for command in re.findall(r"-m pip install .*", output):
        if scratch.run(f"python {command} --dry-run")[0]:
            return f"pip refuses the doctor's `{command}`"
    code, output = scratch.run(f"{entry.fix} && {START}")
    return f"its fix does not mend it:\n{output}" if code else ""


def attempt(entry: clinic.Start) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        found = fault(entry, Scratch(Path(folder), entry))
    print(f"{entry.title}: {found or 'as the clinic says'}", flush=True)
    return not found


def main() -> None:
    topics = clinic.topics()
    entries = [entry for topic in topics for entry in topic.starts if not entry.not_run]
    with ThreadPoolExecutor(2) as pool:
        sys.exit(not all(list(pool.map(attempt, entries))))


if __name__ == "__main__":
    main()
