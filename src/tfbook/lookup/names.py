"""What became of each name of TensorFlow 1.15.

In `content/tf1/`, `generated.json` holds what TensorFlow's own tables and signatures say, and
`advice/` the rest.
"""

import difflib
import json
import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from tfbook.chapters import CONTENT
from tfbook.messages import gettext, language, ngettext, translatable

GENERATED = CONTENT / "tf1" / "generated.json"
ADVICE = CONTENT / "tf1" / "advice"
USES = CONTENT / "tf1" / "uses.toml"
LONGEST_NAME = 200

STATUSES = {
    "removed": translatable("{name} is gone, even from tf.compat.v1."),
    "v1-only": translatable("{name} survives only in tf.compat.v1."),
    "renamed": translatable("{name} has a new name."),
    "changed": translatable("{name} keeps its name, but has changed."),
    "current": translatable("{name} is in TensorFlow 2."),
    "unknown": translatable("{name} is not a name of TensorFlow 1.15 or 2."),
}


@dataclass(frozen=True, repr=False)
class Entry:
    """`status` is "current", "changed", "renamed", "v1-only", "removed" or "unknown"."""

    name: str
    status: str
    advice: str

    def __repr__(self) -> str:
        return f"{gettext(STATUSES[self.status], name=self.name)} {self.advice}".strip()


@cache
def _generated() -> dict[str, Any]:
    found: dict[str, Any] = json.loads(GENERATED.read_bytes())
    return found


def modules() -> list[str]:
    """The modules whose names are all in the table."""
    return list(_generated()["modules"])


def lost_keywords() -> dict[str, dict[str, str]]:
    """For each function, the keywords that it no longer takes, each with its new name or ""."""
    return dict(_generated()["keywords"])


def uses() -> dict[str, list[dict[str, Any]]]:
    """The advice on each `argument` and `attribute`, which belongs to no one name."""
    return tomllib.loads(USES.read_text(encoding="utf-8"))


@cache
def written() -> list[dict[str, Any]]:
    files = sorted(ADVICE.glob("*.toml"))
    return [a for path in files for a in tomllib.loads(path.read_text(encoding="utf-8"))["advice"]]


def texts() -> list[str]:
    """All the advice, for the catalog."""
    findings = [finding for _, finding in _generated()["names"].values() if finding]
    on_uses = [use for of_one_kind in uses().values() for use in of_one_kind]
    return findings + [advice["text"] for advice in [*written(), *on_uses]]


def table() -> dict[str, Entry]:
    """A name that is gone and has no advice of its own has that of the module that held it."""
    return _table(language())


@cache
def _table(language: str) -> dict[str, Entry]:
    """The argument only keeps each language's table apart in the cache."""
    entries = {
        name: Entry(name, status, gettext(finding))
        for name, (status, finding) in _generated()["names"].items()
    }
    for advice in written():
        for name in advice["names"]:
            recorded = entries.get(name, Entry(name, "unknown", ""))
            status = "changed" if recorded.status == "current" else recorded.status
            words = [*recorded.advice.split(), *gettext(advice["text"]).split()]
            entries[name] = Entry(name, advice.get("status", status), " ".join(words))
    for name in sorted(entries):
        entry, parent = entries[name], entries.get(name.rpartition(".")[0])
        if entry.status != "current" and not entry.advice and parent:
            entries[name] = replace(entry, advice=parent.advice)
    return entries


def lookup(name: str) -> Entry:
    """What became of a name of TensorFlow 1, as an entry with a `status` and `advice`.

    The name may be written as in code: `tf.log(x)`, `tensorflow.log` or `tf.compat.v1.log`.

    >>> lookup("tf.log")
    tf.log has a new name. Write `tf.math.log`.
    >>> lookup("tf.placehodler").advice
    'Did you mean `tf.placeholder`?'
    """
    if not isinstance(name, str):
        raise TypeError(
            gettext(
                'Give the name as text, such as "tf.placeholder", not {value}.', value=repr(name)
            )
        )
    if len(name) > LONGEST_NAME:
        raise ValueError(
            ngettext(
                "That is {count:,} character: the limit for a name is {limit}.",
                "That is {count:,} characters: the limit for a name is {limit}.",
                len(name),
                limit=LONGEST_NAME,
            )
        )
    bare = re.sub(r"\(.*|[\s`]", "", name, flags=re.S)
    full = "tf." + re.sub(r"^((tf|tensorflow)\.)?(compat\.v1\.|v1\.)?", "", bare)
    listed = full
    while listed not in table() and listed != "tf":
        listed = listed.rpartition(".")[0]
    if listed == full or listed not in modules():
        return table()[listed]
    if listed.startswith("tf.contrib."):
        # A private path, as in `rnn.python.ops.rnn_cell.LSTMCell`, often ends in a public name.
        public = f"{listed}.{full.rpartition('.')[2]}"
        return table().get(public, replace(table()[listed], name=full))
    nearest = difflib.get_close_matches(full, table(), 1, cutoff=0.7)
    advice = gettext("Did you mean `{name}`?", name=nearest[0]) if nearest else ""
    return Entry(full, "unknown", advice)
