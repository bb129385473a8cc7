"""The entries of the error clinic, as `content/clinic/*.toml` holds them."""

import tomllib
from dataclasses import dataclass, field
from typing import Any

from tfbook.chapters import CONTENT


@dataclass(frozen=True, kw_only=True)
class Case:
    title: str
    cause: str
    code: str
    fix: str
    see: str
    """A chapter's file and section."""
    remedies: list[str] = field(default_factory=list)
    """Code that runs each further remedy that `cause` names, and asserts what is said of it."""
    alone: bool = False
    """Whether its fix needs a process in which no op has run."""


@dataclass(frozen=True, kw_only=True)
class Error(Case):
    messages: list[str]
    """What `code` raises or logs, with … where words are left out. oneDNN may make it two."""
    phrases: list[str] = field(default_factory=list)
    """What a traceback must hold, for this entry to be offered."""
    shared_phrases: list[str] = field(default_factory=list)
    """Those that Python or NumPy also use. They count only where TensorFlow is seen at work."""
    others: list[str] = field(default_factory=list)
    """Messages with the same cause, from older releases or from other ops."""
    tell: str = ""
    """How to know that this is the cause. Entries that share a phrase are offered side by side."""


@dataclass(frozen=True, kw_only=True)
class Symptom(Case):
    prints: str
    fix_prints: str


@dataclass(frozen=True, kw_only=True)
class Start:
    """A fault of the installation. `tools/environments/clashes.py` brings each one about."""

    title: str
    cause: str
    messages: list[str]
    phrases: list[str]
    fix: str = ""
    """A command."""
    harmless: bool = False
    """Whether it is only logged. It is then offered only for a text that holds no exception."""
    not_run: str = ""
    """Why it was not reproduced."""
    installed: list[str] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    bare: bool = False
    """Whether it takes a Python with no packages."""
    command: str = ""
    """What gives the message, if not starting TensorFlow."""


@dataclass(frozen=True)
class Topic:
    title: str
    starts: list[Start]
    errors: list[Error]
    symptoms: list[Symptom]


def topics() -> list[Topic]:
    folder = CONTENT / "clinic"
    files = [tomllib.loads(p.read_text(encoding="utf-8")) for p in sorted(folder.glob("*.toml"))]
    return [
        Topic(
            file["topic"],
            [Start(**entry) for entry in file.get("start", [])],
            [Error(**entry) for entry in file.get("error", [])],
            [Symptom(**entry) for entry in file.get("symptom", [])],
        )
        for file in files
    ]


def for_matching(entry: Error | Start) -> dict[str, Any]:
    """The `Entry` of matching.js."""
    if isinstance(entry, Start):
        return {"phrases": entry.phrases, "harmless": entry.harmless}
    if entry.shared_phrases:
        return {"phrases": entry.phrases, "shared": entry.shared_phrases}
    return {"phrases": entry.phrases}
