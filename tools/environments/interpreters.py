"""Makes an environment on another release of Python than the one that is running."""

import shutil
import subprocess
import sys
from pathlib import Path


def create(folder: Path, version: str) -> Path:
    """A new environment with pip in `folder`, and the path of its Python. For Linux and macOS."""
    if version == f"{sys.version_info.major}.{sys.version_info.minor}":
        command = [sys.executable, "-m", "venv", str(folder)]
    elif conda := next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None):
        options = ["--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
        command = [conda, "create", *options, "--prefix", str(folder), f"python={version}", "pip"]
    elif python := shutil.which(f"python{version}"):
        command = [python, "-m", "venv", str(folder)]
    else:
        sys.exit(f"This needs Python {version}. Install that, or micromamba to fetch it.")
    shutil.rmtree(folder, ignore_errors=True)
    if subprocess.call(command):
        sys.exit(f"Could not set up {folder.name}: `{' '.join(command)}` failed, as told above.")
    return folder / "bin" / "python"
