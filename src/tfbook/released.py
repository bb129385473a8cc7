"""Keeps the import path of each module that has moved since it was released.

`released.toml` lists them. The package itself uses none of these paths.
"""

import importlib
import sys
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any


@cache
def moves() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


class _MovedModules(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("tfbook.") or name not in moves():
            return None
        is_package = any(other.startswith(f"{name}.") for other in moves())
        return ModuleSpec(name, self, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        move = moves()[module.__name__]
        for successor in move["now"]:
            names = vars(importlib.import_module(successor))
            vars(module).update({n: v for n, v in names.items() if not n.startswith("__")})
        for old, new in move.get("renamed", {}).items():
            setattr(module, old, getattr(module, new))


def install() -> None:
    sys.meta_path.append(_MovedModules())
