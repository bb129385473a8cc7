"""What the doctor finds out about this Python, without importing anything that may be broken."""

import json
import os
import platform
import struct
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path

from packaging.utils import canonicalize_name

from tfbook_doctor.messages import gettext
from tfbook_doctor.probe import MARK

SECONDS = 300
TENSORFLOWS = ["tensorflow", "tensorflow-cpu", "tensorflow-macos", "tensorflow-intel", "tf-nightly"]
CHECKED = [*TENSORFLOWS, "keras", "tf-keras", "h5py", "ml-dtypes", "anywidget", "tfbook"]
"""The packages whose own requirements are compared with what is installed."""


@dataclass(frozen=True)
class Step:
    """How one step of the probe ended."""

    result: str = ""
    error: str = ""
    traceback: str = ""


@dataclass(frozen=True)
class Machine:
    python: tuple[int, int]
    system: str
    processor: str
    bits: int = 64
    versions: Mapping[str, str] = field(default_factory=dict)
    requirements: Mapping[str, list[str]] = field(default_factory=dict)
    variables: Mapping[str, str] = field(default_factory=dict)
    own_modules: list[str] = field(default_factory=list)
    """What can be imported from the working folder, which Python searches first."""
    steps: Mapping[str, Step] = field(default_factory=dict)
    exit_code: int = 0


def _probe() -> tuple[dict[str, Step], int]:
    # With -c the working folder is searched first, as it is in a notebook.
    command = [sys.executable, "-c", "from tfbook_doctor.probe import main; main()"]
    try:
        run = subprocess.run(command, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return {
            "tensorflow": Step(
                error=gettext("It had not started after {seconds} seconds.", seconds=SECONDS)
            )
        }, 0
    lines = run.stdout.decode(errors="replace").splitlines()
    reported = [json.loads(line.removeprefix(MARK)) for line in lines if line.startswith(MARK)]
    steps = {name: Step(**outcome) for name, outcome in reported}
    if run.returncode:
        log = run.stderr.decode(errors="replace").strip()
        last_line = log.rpartition("\n")[2]
        crash = Step(
            error=gettext(
                "Python stopped with code {code}. {error}", code=run.returncode, error=last_line
            ),
            traceback=log,
        )
        steps.setdefault("keras" if "tensorflow" in steps else "tensorflow", crash)
    return steps, run.returncode


def examine() -> Machine:
    installed: dict[str, metadata.Distribution] = {}
    for package in metadata.distributions():  # of two copies, the first is the one imported
        if "Name" in package.metadata:  # an install that was cut short may have none
            installed.setdefault(canonicalize_name(package.name), package)
    steps, exit_code = _probe()
    own = [*Path().glob("*.py"), *(path.parent for path in Path().glob("*/__init__.py"))]
    return Machine(
        python=sys.version_info[:2],
        system=platform.system(),
        processor=platform.machine(),
        bits=8 * struct.calcsize("P"),
        versions={name: package.version for name, package in installed.items()},
        requirements={
            name: installed[name].requires or [] for name in CHECKED if name in installed
        },
        variables=os.environ,
        own_modules=[path.name for path in own],
        steps=steps,
        exit_code=exit_code,
    )
