"""Creates .venv-tf1 when it is missing or stale. This needs no package, and so no .venv."""

import subprocess
import sys
from pathlib import Path

from tools.environments import interpreters

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE.parent.parent / ".venv-tf1"
PYTHON = ENVIRONMENT / "bin" / "python"
REQUIREMENTS = HERE / "requirements.txt"


def set_up() -> None:
    stamp, wanted = ENVIRONMENT / "made-from", f"{ENVIRONMENT}\n{REQUIREMENTS.read_text()}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv-tf1. The first time, this takes a few minutes.", flush=True)
    interpreters.create(ENVIRONMENT, "3.7")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "-r", str(REQUIREMENTS)]
    if subprocess.call(install):
        sys.exit(f"Could not set up .venv-tf1: `{' '.join(install)}` failed, as told above.")
    stamp.write_text(wanted)


if __name__ == "__main__":
    set_up()
