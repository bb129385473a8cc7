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

GENERATED = CONTENT / "tf1" / "generated.json"
ADVICE = CONTENT / "tf1" / "advice"
USES = CONTENT / "tf1" / "uses.toml"
LONGEST_NAME = 200

STATUSES = {
    "removed": "is gone, even from tf.compat.v1",
    "v1-only": "survives only in tf.compat.v1",
    "renamed": "has a new name",
    "changed": "keeps its name, but has changed",
    "current": "is in TensorFlow 2",
    "unknown": "is not a name of TensorFlow 1.15 or 2",
}


@dataclass(frozen=True, repr=False)
class Entry:
    """`status` is "current", "changed", "renamed", "v1-only", "removed" or "unknown"."""

    name: str
    status: str
    advice: str

    def __repr__(self) -> str:
        return f"{self.name} {STATUSES[self.status]}. {self.advice}".strip()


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


@cache
def table() -> dict[str, Entry]:
    """A name that is gone and has no advice of its own has that of the module that held it."""
    entries = {name: Entry(name, *row) for name, row in _generated()["names"].items()}
    for advice in written():
        for name in advice["names"]:
            known = entries.get(name, Entry(name, "unknown", ""))
            status = advice.get("status", known.status.replace("current", "changed"))
            entries[name] = Entry(
                name, status, " ".join([*known.advice.split(), *advice["text"].split()])
            )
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
        raise TypeError(f'Give the name as text, such as "tf.placeholder", not {name!r}.')
    if len(name) > LONGEST_NAME:
        raise ValueError(
            f"That is {len(name):,} characters: the limit for a name is {LONGEST_NAME}."
        )
    bare = re.sub(r"\(.*|[\s`]", "", name, flags=re.S)
    full = "tf." + re.sub(r"^((tf|tensorflow)\.)?(compat\.v1\.|v1\.)?", "", bare)
    known = full
    while known not in table() and known != "tf":
        known = known.rpartition(".")[0]
    if known == full or known not in modules():
        return table()[known]
    if known.startswith("tf.contrib."):
        # A private path, as in `rnn.python.ops.rnn_cell.LSTMCell`, often ends in a public name.
        public = f"{known}.{full.rpartition('.')[2]}"
        return table().get(public, replace(table()[known], name=full))
    nearest = difflib.get_close_matches(full, table(), 1, cutoff=0.7)
    return Entry(full, "unknown", f"Did you mean `{nearest[0]}`?" if nearest else "")
