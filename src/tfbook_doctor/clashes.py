"""The known reasons why TensorFlow does not start, each with its fix."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from tfbook_doctor.machine import TENSORFLOWS, Machine
from tfbook_doctor.messages import gettext

OLDEST, NEWEST = (3, 11), (3, 14)
# The signal on Linux and macOS, and Windows's status.
_ILLEGAL_INSTRUCTION = (-4, 0xC000001D)
_NUMPY_MISMATCH = ("numpy.dtype size changed", "compiled using NumPy 1.x", "_ARRAY_API not found")


@dataclass(frozen=True)
class Clash:
    cause: str
    fix: str = ""
    pip: tuple[str, ...] = ()
    """The arguments with which pip mends it."""


def _python(machine: Machine) -> Iterator[Clash]:
    if not OLDEST <= machine.python <= NEWEST:
        this, oldest, newest = (f"{a}.{b}" for a, b in (machine.python, OLDEST, NEWEST))
        yield Clash(
            gettext(
                "This is Python {version}, and the book needs {oldest} to {newest}.",
                version=this,
                oldest=oldest,
                newest=newest,
            ),
            gettext("Install one of those, and make a new environment with it."),
        )
    if machine.bits < 64:
        yield Clash(
            gettext("This Python is 32-bit, and TensorFlow is not."),
            gettext("Install the 64-bit Python."),
        )
    if machine.system == "Darwin" and machine.processor == "x86_64":
        yield Clash(
            gettext("This Python is built for Intel Macs, for which TensorFlow stopped at 2.16."),
            gettext(
                "On Apple silicon, install the arm64 Python and make a new environment with it. "
                "On an Intel Mac, use Binder or Colab."
            ),
        )


def _packages(machine: Machine) -> Iterator[Clash]:
    copies = [name for name in TENSORFLOWS if name in machine.versions]
    if not copies:
        yield Clash(
            gettext("TensorFlow is not installed in this Python."), pip=("install", "tensorflow")
        )
    elif len({machine.versions[name] for name in copies}) > 1:
        yield Clash(
            gettext(
                "{packages} and {last} are different releases, and write over each other's files.",
                packages=", ".join(copies[:-1]),
                last=copies[-1],
            ),
            gettext("Remove them with this, and then install tensorflow again."),
            ("uninstall", "--yes", *copies),
        )


def _unmet(package: str, requirement: str, installed: str | None) -> str:
    if installed:
        return gettext(
            "{package} needs {requirement}, and this is {version}.",
            package=package,
            requirement=requirement,
            version=installed,
        )
    return gettext(
        "{package} needs {requirement}, and it is not installed.",
        package=package,
        requirement=requirement,
    )


def _requirements(machine: Machine) -> Iterator[Clash]:
    """The fix for a package meets the needs of all that ask for it, so as to break none of them."""
    needs: dict[str, list[tuple[str, SpecifierSet]]] = {}
    for asker, lines in machine.requirements.items():
        for need in map(Requirement, lines):
            if not need.marker or need.marker.evaluate({"extra": ""}):
                needs.setdefault(canonicalize_name(need.name), []).append((asker, need.specifier))
    for name, askers in needs.items():
        has = machine.versions.get(name)
        if name == "tensorflow" and not has:
            continue  # it has other names, and `_packages` says if there is none
        unmet = [
            _unmet(f"{asker} {machine.versions[asker]}", f"{name}{wanted}", has)
            for asker, wanted in askers
            if not has or not wanted.contains(has, prereleases=True)
        ]
        if unmet:
            together = ",".join(sorted({str(part) for _, wanted in askers for part in wanted}))
            yield Clash(" ".join(unmet), pip=("install", name + together))


def _keras(machine: Machine) -> Iterator[Clash]:
    backend = machine.variables.get("KERAS_BACKEND") or "tensorflow"
    if backend != "tensorflow":
        yield Clash(
            gettext(
                "KERAS_BACKEND is {backend}, so Keras does not compute with TensorFlow.",
                backend=backend,
            ),
            gettext("Set KERAS_BACKEND to tensorflow before Python starts."),
        )
    if machine.variables.get("TF_USE_LEGACY_KERAS") in ("1", "true", "True"):
        yield Clash(
            gettext(
                "TF_USE_LEGACY_KERAS is set, so tf.keras is Keras 2. The book is written for "
                "Keras 3."
            ),
            gettext("Unset TF_USE_LEGACY_KERAS before Python starts."),
        )


def _own_files(machine: Machine) -> Iterator[Clash]:
    taken = {"tensorflow", "keras", "numpy", "h5py", *sys.stdlib_module_names}
    for file in machine.own_modules:
        if file.removesuffix(".py") in taken:
            yield Clash(
                gettext(
                    "{file}, in this folder, is imported in place of the module of that name.",
                    file=file,
                ),
                gettext("Rename it."),
            )


def _failure(machine: Machine) -> Iterator[Clash]:
    """Causes that show only in how the import failed."""
    log = "\n".join(step.traceback for step in machine.steps.values())
    if "DLL load failed" in log:
        yield Clash(
            gettext("Windows could not load a library of TensorFlow's."),
            gettext(
                "Install the newest Microsoft Visual C++ Redistributable for x64, and restart. If "
                "that does not help, the processor may lack AVX: use Binder or Colab."
            ),
        )
    if "libmetal_plugin" in log:
        yield Clash(
            gettext("Apple's GPU plug-in does not fit this TensorFlow. The book needs no GPU."),
            pip=("uninstall", "--yes", "tensorflow-metal"),
        )
    if machine.exit_code in _ILLEGAL_INSTRUCTION or "compiled to use AVX instructions" in log:
        yield Clash(
            gettext(
                "The processor, or the virtual machine, lacks instructions that TensorFlow uses "
                "(AVX)."
            ),
            gettext("In a virtual machine, turn AVX on. Otherwise use Binder or Colab."),
        )
    if any(words in log for words in _NUMPY_MISMATCH):
        numpy = Version(machine.versions.get("numpy", "2")).major
        if not any(_requirements(machine)):  # which would have named the package
            yield Clash(
                gettext(
                    "A package was compiled for another NumPy than this one, which is {major}.x.",
                    major=numpy,
                ),
                gettext("Upgrade the package that the traceback names last."),
            )


def clashes(machine: Machine) -> list[Clash]:
    checks = [_python, _packages, _requirements, _keras, _own_files]
    found = [clash for check in checks for clash in check(machine)]
    return [*found, *_failure(machine)]
