"""Runs one student's code and the teacher's tests, in a process that `supervisor` watches.

It says what it is about to do before it does it. If it then hangs or dies, it is started again and
told to leave that step out.
"""

import ast
import json
import os
import sys
import threading
import types
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

import tfbook
from tfbook.classroom import checks, statements
from tfbook.exercises import catalog
from tfbook.quiet.errors import short_message

LONGEST = 4000


class _Idle:
    """Takes any call and does nothing: the shell, `display`, and the book's self-checks."""

    def __call__(self, *_: Any, **__: Any) -> "_Idle":
        return self

    def __getattr__(self, name: str) -> "_Idle":
        return self


def _said(error: BaseException) -> str:
    return f"{type(error).__name__}: {short_message(error)}"


class Worker:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.job = json.loads((folder / "job.json").read_bytes())
        self.events = (folder / "events.jsonl").open("a", buffering=1)
        self.names = types.ModuleType("__main__").__dict__
        self.names |= {
            "tf": tf,
            "np": np,
            "tfbook": tfbook,
            "get_ipython": _Idle(),
            "display": _Idle(),
        }
        self.versions: dict[str, dict[str, Any]] = {name: {} for name in self.job["tests"]}
        """Every function that has had an exercise's name, by the step that defined it."""
        self.errors: dict[str, str] = {}

    def tell(self, **event: Any) -> None:
        self.events.write(json.dumps(event) + "\n")

    def run_statement(self, step: str, file: Path, statement: ast.stmt) -> BaseException | None:
        name = getattr(statement, "name", "")
        if step in self.job["skipped"] or (
            statements.is_placeholder(statement) and name in self.names
        ):
            return None
        self.tell(step=step)
        try:
            exec(compile(ast.Module([statement], []), file, "exec"), self.names)
        except BaseException as error:
            self.errors[name] = _said(error)
            return error
        finally:
            if not tf.executing_eagerly():
                self.tell(step=step, reason="switched off eager execution")
                os._exit(1)
            for name, versions in self.versions.items():
                answer = self.names.get(name)
                if callable(answer) and not any(answer is known for known in versions.values()):
                    versions[step] = answer
        return None

    def run_cells(self) -> None:
        too_early = []
        for number, cell in self.job["cells"]:
            parsed = statements.parse(cell)
            self.errors |= parsed.errors
            file = self.folder / f"cell_{number}.py"
            file.write_text(parsed.source, encoding="utf-8")  # AutoGraph reads a function's source
            for statement in parsed.statements:
                step = (f"cell {number}, line {statement.lineno}", file, statement)
                if isinstance(self.run_statement(*step), NameError):
                    too_early.append(step)
        for step in too_early:  # cells may have been moved above what they need
            self.run_statement(*step)

    def attempt(self, name: str, place: str) -> tuple[str, str, str]:
        """A status, a sentence and the details, for the answer defined at `place`."""
        step = f"{name} from {place}"
        if reason := self.job["skipped"].get(step):
            return "stopped", f"It {reason}.", ""
        self.tell(step=step)
        answer = {name: self.versions[name][place]} if place else {}
        self.names |= answer  # it may call itself
        try:
            exec(self.job["tests"][name], self.names | {"tfbook": tfbook})
        except checks.NotPassedError as failure:
            verdict = failure.verdict
            if verdict.status == "not attempted":
                return verdict.status, "", ""
            cause = verdict.error.strip().splitlines()[-1:] or [""]
            lines = repr(replace(verdict, has_hints=False)).splitlines()[1:]
            return verdict.status, verdict.diagnosis or cause[0], "\n".join(lines)
        except BaseException as error:  # from a test that the teacher wrote
            return "wrong", _said(error), ""
        return "passed", "", ""

    def mark(self, name: str) -> tuple[str, str, str]:
        """Of several answers, any that passes counts. Otherwise the last is explained."""
        places = [*reversed(self.versions[name])] if name in self.job["exercises"] else [""]
        outcomes = []
        for place in places:
            outcomes.append(self.attempt(name, place))
            if outcomes[-1][0] == "passed":
                return outcomes[-1]
        if tried := [outcome for outcome in outcomes if outcome[0] != "not attempted"]:
            return tried[0]
        if name in self.errors:
            return "error", "The function could not be defined.", self.errors[name]
        return "not attempted", "" if places else f"There is no function called `{name}`.", ""


def _end_with_the_supervisor() -> None:
    """Its end of our standard input closes however it ends. The student's code gets no input."""
    line = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(line, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def main() -> None:
    _end_with_the_supervisor()
    worker = Worker(Path(sys.argv[1]))
    checks.course = Path(worker.job["course"])
    for name in ("check", "hint", "solution", "question"):
        setattr(tfbook, name, _Idle())
    catalog()
    tf.constant(1.0) + 1  # TensorFlow starts on our time, not the student's
    worker.run_cells()
    for name in worker.job["tests"]:
        if name not in worker.job["marked"]:
            status, diagnosis, details = worker.mark(name)
            mark = {"status": status, "diagnosis": diagnosis[:400], "details": details[:LONGEST]}
            worker.tell(name=name, mark=mark)
    os._exit(0)  # without waiting for any thread that the student left running


if __name__ == "__main__":
    main()
