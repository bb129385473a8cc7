"""Creates .venv from requirements.txt when it is missing or stale.

This file keeps to the syntax of Python 3.5, so that an old Python gets a message from it.
"""

import hashlib
import os
import subprocess
import sys

# Keras 3.16 needs 3.11, and TensorFlow 2.22 has no wheels after 3.14.
OLDEST, NEWEST = (3, 11), (3, 14)


def main() -> None:
    os.chdir(os.path.join(os.path.dirname(os.path.abspath(__file__)), os.pardir))
    python = os.path.join(
        ".venv", *(["Scripts", "python.exe"] if os.name == "nt" else ["bin", "python"])
    )
    stamp = os.path.join(".venv", "made-from")
    # The folder's own path counts too: an environment that has moved points at the old sources.
    digest = hashlib.sha256(os.fsencode(os.getcwd()))
    for name in ("requirements.txt", "pyproject.toml"):
        with open(name, "rb") as file:
            digest.update(file.read())
    if os.path.exists(python) and os.path.exists(stamp):
        with open(stamp) as made_from:
            if made_from.read() == digest.hexdigest():
                return

    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        sys.exit(
            "The book needs Python %d.%d to %d.%d, and this is %d.%d: name another, as in "
            "`make book PYTHON=python3.12`." % (OLDEST + NEWEST + sys.version_info[:2])
        )
    print("Setting up .venv. The first time, this takes a few minutes.", flush=True)
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    install.append("--no-deps")  # the lock names all that is needed
    steps = [[*install, "-r", "requirements.txt"], [*install, "--editable", "."]]
    if not os.path.exists(python) or subprocess.call([python, "-c", "import pip"]):
        steps.insert(0, [sys.executable, "-m", "venv", "--clear", ".venv"])
    for step in steps:
        if subprocess.call(step):
            sys.exit("Could not set up .venv: `%s` failed, as told above." % " ".join(step))
    with open(stamp, "w") as made_from:
        made_from.write(digest.hexdigest())


if __name__ == "__main__":
    main()
