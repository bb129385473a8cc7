"""Writes what TensorFlow's own tables and signatures say of each name of 1.15. Run as a module."""

import functools
import json
from pathlib import Path
from typing import Any

import tensorflow as tf
from tensorflow.tools.compatibility import all_renames_v2, tf_upgrade_v2

from tfbook.lookup.names import GENERATED
from tools.tf1 import inventory

OLD: dict[str, Any] = json.loads(
    Path(inventory.__file__).with_name("inventory-1.15").joinpath("results.json").read_bytes()
)
_KEYWORDS = tf_upgrade_v2.TFAPIChangeSpec().function_keyword_renames
MISSING = object()


def resolve(name: str) -> Any:
    try:
        return functools.reduce(getattr, name.split(".")[1:], tf)
    except (AttributeError, ImportError):
        return MISSING


def _parameters(old_name: str, new_name: str) -> tuple[list[str], list[str], dict[str, str]]:
    """The old, the new, and those that were renamed. None, if a signature does not list them."""
    old, new = OLD[old_name], inventory.parameters(resolve(new_name))
    if not isinstance(old, list) or not new or {"args", "kwargs"} & {*old, *new}:
        return [], [], {}
    return old, new, {a: b for a, b in _KEYWORDS.get(old_name, {}).items() if a in old and b in new}


def lost_keywords(name: str) -> dict[str, str]:
    """Of a function that has kept its name or has a new one."""
    target = name if resolve(name) is not MISSING else all_renames_v2.symbol_renames.get(name)
    if not target or target.startswith("tf.compat") or resolve(target) is MISSING:
        return {}
    old, new, renamed = _parameters(name, target)
    return {keyword: renamed.get(keyword, "") for keyword in old if keyword not in new}


def parameter_changes(old_name: str, new_name: str) -> list[str]:
    """Sentences on the parameters that are gone, and the first that has moved."""
    old, new, renamed = _parameters(old_name, new_name)
    sentences = [f"`{a}=` is now `{b}=`." for a, b in renamed.items() if a not in new]
    if lost := [f"`{a}=`" for a in old if a not in new and a not in renamed]:
        sentences.append(f"It has no parameter {' or '.join(lost)} any more.")
    kept = [renamed.get(a, a) for a in old]
    moved = any(a in new and new.index(a) != kept.index(a) for a in kept if a != "name")
    if moved:
        place = next(i for i, (a, b) in enumerate(zip(kept, new, strict=False)) if a != b)
        sentences.append(
            f"Argument {place + 1} was `{old[place]}`, and is now `{new[place]}`, so check a call "
            "that passes that many by position."
        )
    return sentences


def finding(name: str) -> list[str]:
    """A status, and what can be sentences without a person's advice."""
    if resolve(name) is not MISSING:
        changes = parameter_changes(name, name)
        return ["changed" if changes else "current", " ".join(changes)]
    target = all_renames_v2.symbol_renames.get(name, "tf.compat")
    if not target.startswith("tf.compat") and resolve(target) is not MISSING:
        return ["renamed", " ".join([f"Write `{target}`.", *parameter_changes(name, target)])]
    return ["removed" if resolve(f"tf.compat.v1{name[2:]}") is MISSING else "v1-only", ""]


def generated() -> dict[str, Any]:
    new = inventory.walk()
    names = {name: ["current", ""] for name in new} | {name: finding(name) for name in OLD}
    modules = {name for name, entry in (new | OLD).items() if entry == "module"}
    return {
        "modules": ["tf", *sorted(modules)],
        "keywords": {name: lost for name in sorted(OLD) if (lost := lost_keywords(name))},
        "names": dict(sorted(names.items())),
    }


def _by_lines(entries: dict[str, Any]) -> str:
    rows = [f"{json.dumps(name)}: {json.dumps(row)}" for name, row in entries.items()]
    return "{\n" + ",\n".join(rows) + "\n}"


if __name__ == "__main__":
    found = generated()
    text = (
        f'{{"modules": {json.dumps(found["modules"])},\n'
        f'"keywords": {_by_lines(found["keywords"])},\n'
        f'"names": {_by_lines(found["names"])}}}\n'
    )
    GENERATED.write_text(text, encoding="utf-8", newline="\n")
