"""What a submission finds in place of Jupyter and of `tfbook`. The real package is untouched."""

import builtins
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import tfbook.classroom.checks
from tfbook.classroom.checks.hidden_tests import require_in


class Idle:
    """Takes any call and does nothing: the shell, `display`, and the book's self-checks."""

    def __call__(self, *_: Any, **__: Any) -> "Idle":
        return self

    def __getattr__(self, name: str) -> "Idle":
        return self


def _stand_in(module: ModuleType, **replacements: Any) -> ModuleType:
    stand_in = ModuleType(module.__name__)
    vars(stand_in).update(vars(module), __getattr__=partial(getattr, module), **replacements)
    return stand_in


def tfbook_names(course: Path) -> dict[str, Any]:
    """Globals under which `tfbook`, however it is imported, is a stand-in.

    Its self-checks are idle, and its `require` marks for `course`.
    """
    # The supervisor keeps the time, since it can stop TensorFlow itself.
    require = partial(require_in, course, seconds=None)
    checks = _stand_in(tfbook.classroom.checks, require=require)
    classroom = _stand_in(tfbook.classroom, require=require, checks=checks)
    idle = dict.fromkeys(["check", "hint", "solution", "question"], Idle())
    package = _stand_in(tfbook, classroom=classroom, **idle)

    def import_(*arguments: Any, **keywords: Any) -> ModuleType:
        module = builtins.__import__(*arguments, **keywords)
        if module is tfbook:
            return package
        if module is tfbook.classroom:
            return classroom
        if module is tfbook.classroom.checks:
            return checks
        return module

    return {"tfbook": package, "__builtins__": vars(builtins) | {"__import__": import_}}
