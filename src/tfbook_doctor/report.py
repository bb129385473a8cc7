"""Prints what the doctor found."""

import platform
import sys
import textwrap

from tfbook_doctor.clashes import Clash, clashes
from tfbook_doctor.machine import TENSORFLOWS, Machine, examine
from tfbook_doctor.messages import gettext, translatable

CLASH_TITLE = translatable("Clash")
_ALWAYS_LISTED = ["tfbook", "keras", "numpy", "h5py", "protobuf", "ipywidgets", "anywidget"]
_LISTED_IF_THERE = [*TENSORFLOWS, "tensorflow-metal", "tf-keras", "jupyterlab", "notebook"]
_FOR_A_GPU = {
    "Linux": translatable(
        'An NVIDIA card needs its driver, and pip install "tensorflow[and-cuda]".'
    ),
    "Windows": translatable("On Windows, TensorFlow uses one only inside WSL2."),
    "Darwin": translatable("TensorFlow itself has no support for a Mac's GPU."),
}


def _widgets(machine: Machine) -> str:
    """Python's side is tried. The browser's side is in whichever Python runs Jupyter."""
    step = machine.steps.get("widgets")
    if not step:
        return gettext("cannot draw: Python stopped before they were tried.")
    if step.error:
        return gettext("cannot draw: {error}", error=step.error)
    if "google-colab" in machine.versions:
        return gettext("work in Python, and Colab draws them.")
    if "jupyterlab" not in machine.versions:
        return gettext(
            "work in Python. This Python has no JupyterLab, so whatever shows your notebooks "
            "must draw them: another JupyterLab needs anywidget in its own environment."
        )
    if "jupyterlab-widgets" not in machine.versions:
        return gettext(
            "cannot draw in JupyterLab, until you install jupyterlab_widgets and restart it."
        )
    return gettext("can draw. If they show as text, restart JupyterLab and reload its page.")


def _state(machine: Machine) -> dict[str, str]:
    rows = {}
    for name, title in [("tensorflow", "TensorFlow"), ("keras", "Keras")]:
        if step := machine.steps.get(name):
            rows[title] = (
                gettext("does not start: {error}", error=step.error)
                if step.error
                else gettext("starts.")
            )
    step = machine.steps.get("tensorflow")
    if not step or step.error:
        devices = gettext("unknown, until TensorFlow starts.")
    elif "GPU" in step.result:
        devices = step.result
    else:
        found = gettext("{devices}. No GPU, and the book needs none.", devices=step.result)
        devices = found + " " + gettext(_FOR_A_GPU.get(machine.system, ""))
    return rows | {gettext("Devices"): devices, gettext("Widgets"): _widgets(machine)}


def _command(arguments: tuple[str, ...]) -> str:
    """Double quotes mean the same to every shell that a reader is likely to have."""
    words = [sys.executable, "-m", "pip", *arguments]
    return " ".join(f'"{word}"' if set(word) & set(" <>!*()") else word for word in words)


def _row(title: str, text: str) -> str:
    return textwrap.fill(
        text, 100, initial_indent=f"{title:<18}", subsequent_indent=" " * 18, break_long_words=False
    )


def report(machine: Machine, found: list[Clash]) -> str:
    listed = [*(name for name in _LISTED_IF_THERE if name in machine.versions), *_ALWAYS_LISTED]
    lines = [
        f"{'Python':<18}{platform.python_version()}, {sys.executable}",
        _row(gettext("System"), f"{machine.system}, {machine.processor}"),
        *(_row(name, machine.versions.get(name, gettext("not installed"))) for name in listed),
        "",
        *(_row(title, text) for title, text in _state(machine).items()),
    ]
    for clash in found:
        lines += [
            "",
            _row(gettext(CLASH_TITLE), clash.cause),
            _row(gettext("Fix"), clash.fix or gettext("Run this:")),
        ]
        if clash.pip:
            lines.append(f"{'':<18}{_command(clash.pip)}")
    if not found:
        failures = [step.traceback for step in machine.steps.values() if step.error]
        lines += ["", gettext("No known clash."), *failures[:1]]
    return "\n".join(lines)


def doctor() -> None:
    """Exits with 1 if there is a clash, or if anything fails to start."""
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    print(gettext("Starting TensorFlow, which can take a minute."), end="\n\n", flush=True)
    machine = examine()
    found = clashes(machine)
    print(report(machine, found))
    sys.exit(1 if found or any(step.error for step in machine.steps.values()) else 0)
