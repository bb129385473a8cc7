"""Resolves requirements.txt for every Python that the book supports, on each system."""

import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from packaging.requirements import Requirement

from tools.build import ROOT
from tools.environment import NEWEST, OLDEST

LOCK = ROOT / "requirements.txt"
EXCLUDES = ROOT / "tools" / "environments" / "lock-excludes.txt"
PYTHONS = [f"3.{minor}" for minor in range(OLDEST[1], NEWEST[1] + 1)]
SYSTEMS = ["x86_64-manylinux_2_28", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]


def _pins(text: str) -> set[str]:
    return {f"{pin.name}{pin.specifier}" for pin in map(Requirement, text.splitlines())}


def fault(python: str, system: str) -> str:
    """Why the lock will not do there, if it will not. Readers need no compiler, so only wheels."""
    command = [sys.executable, "-m", "uv", "pip", "compile", str(LOCK), "--quiet"]
    options = [
        "--no-header",
        "--no-annotate",
        "--only-binary",
        ":all:",
        "--excludes",
        str(EXCLUDES),
    ]
    target = ["--python-version", python, "--python-platform", system]
    run = subprocess.run([*command, *options, *target], capture_output=True, text=True, check=False)
    if run.returncode:
        return run.stderr
    unpinned = _pins(run.stdout) - _pins(LOCK.read_text(encoding="utf-8"))
    return f"it does not pin {', '.join(sorted(unpinned))}" if unpinned else ""


def main() -> None:
    targets = list(itertools.product(PYTHONS, SYSTEMS))
    with ThreadPoolExecutor(len(PYTHONS)) as pool:
        faults = list(pool.map(lambda target: fault(*target), targets))
    for (python, system), found in zip(targets, faults, strict=True):
        print(f"The lock, for Python {python} on {system}: {found or 'resolves'}")
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
