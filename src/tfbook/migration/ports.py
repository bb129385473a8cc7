"""The TensorFlow 1 programs, what they gave on 1.15.5, and whether a port gives the same."""

import difflib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from tfbook.chapters import CONTENT
from tfbook.messages import gettext
from tfbook.pictures.arrays import cell_text
from tfbook.pictures.code import highlighted, source_of
from tfbook.pictures.still import Still

PROGRAMS = CONTENT / "tf1" / "programs"
RECORDS = CONTENT / "tf1" / "records"


def plain(value: Any) -> Any:
    """Tensors, arrays and bytes as the lists, numbers and text that a record holds."""
    if isinstance(value, Mapping):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [plain(part) for part in value]
    if hasattr(value, "numpy"):
        return plain(value.numpy())
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    return value.decode() if isinstance(value, bytes) else value


def same(recorded: Any, found: Any) -> bool:
    """Floats may differ as float32 sums in another order do. All else must be equal.

    >>> same([1.0, 2], [1.000001, 2]), same([1.0], [[1.0]]), same(2, 2.0), same(1.0, 1.001)
    (True, False, False, False)
    """
    if type(recorded) is not type(found):
        return False
    if isinstance(recorded, dict):
        return recorded.keys() == found.keys() and all(same(recorded[k], found[k]) for k in found)
    if isinstance(recorded, list):
        return len(recorded) == len(found) and all(map(same, recorded, found))
    if isinstance(recorded, float):
        return bool(np.isclose(found, recorded, rtol=1e-5, atol=1e-6, equal_nan=True))
    return bool(recorded == found)


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_text(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return "None" if value is None else cell_text(value)


def _column(title: str, code: str) -> str:
    head = f'<div class="tfb-head">{escape(title)}</div>'
    return f"<div>{head}<pre>{highlighted(code)}</pre></div>"


@dataclass(frozen=True, repr=False)
class Program:
    """A whole TensorFlow 1 script. Shown by itself, it is its code and what it gave on 1.15.5."""

    name: str

    @property
    def source(self) -> str:
        return (PROGRAMS / f"{self.name}.py").read_text(encoding="utf-8")

    @property
    def results(self) -> dict[str, Any]:
        """The dict `results` that it left on TensorFlow 1.15.5."""
        stored: dict[str, Any] = json.loads((self.folder / "results.json").read_bytes())
        return stored

    @property
    def folder(self) -> Path:
        """Where the files are that it wrote."""
        return RECORDS / self.name

    def _listing(self) -> str:
        return "\n".join(f"{name}: {_text(value)}" for name, value in self.results.items())

    def _picture(self, sentence: str, port: str = "") -> Still:
        columns = _column("TensorFlow 1.15", self.source)
        if port:
            columns += _column("TensorFlow 2", port)
        passed = " tfb-passed" if port else ""
        html = (
            f'<div class="tfb-columns">{columns}</div>'
            f'<div class="tfb-verdict{passed}"><p>{escape(sentence)}</p>'
            f"<pre>{escape(self._listing())}</pre></div>"
        )
        return Still(f"{self.source}\n{sentence}\n{self._listing()}", html, sheets=("code.css",))

    def compare(self, port: Callable[[], Mapping[str, Any]]) -> Still:
        """Run `port`, and show it beside this program. It must return the same `results`."""
        found, recorded = plain(port()), self.results
        if not isinstance(found, dict) or found.keys() != recorded.keys():
            raise AssertionError(
                gettext("The port must return a dict with the keys {keys}.", keys=list(recorded))
            )
        for name, value in recorded.items():
            if not same(value, found[name]):
                raise AssertionError(
                    gettext(
                        "`{name}` was {recorded} on TensorFlow 1.15, and the port gives {found}.",
                        name=name,
                        recorded=value,
                        found=found[name],
                    )
                )
        return self._picture(
            gettext("✓ The port gives what TensorFlow 1.15.5 gave:"), source_of(port)
        )

    def __repr__(self) -> str:
        return repr(self._picture(gettext("On TensorFlow 1.15.5 it gave:")))

    def _repr_html_(self) -> str:
        return self._picture(gettext("On TensorFlow 1.15.5 it gave:"))._repr_html_()


def program(name: str) -> Program:
    """One of the book's TensorFlow 1 programs, with its `source`, `results` and `compare`."""
    names = sorted(path.stem for path in PROGRAMS.glob("*.py"))
    if name not in names:
        nearest = difflib.get_close_matches(name, names, 1, cutoff=0)
        raise ValueError(
            gettext(
                "There is no program {name!r}. Did you mean {nearest!r}?",
                name=name,
                nearest=nearest[0],
            )
        )
    return Program(name)
