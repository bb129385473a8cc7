"""Runs one student's code and the teacher's tests, in a process that `supervisor` watches.

It logs what it is about to do before it does it. If it then hangs or dies, it is started again and
leaves that step out.
"""

import ast
import importlib
import json
import os
import sys
import threading
import types
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import tensorflow as tf

from tfbook.chapters import chapter
from tfbook.classroom.checks.hidden_tests import NotPassedError
from tfbook.classroom.intake import statements
from tfbook.classroom.running.stand_ins import Idle, tfbook_names
from tfbook.classroom.running.steps import Limits, Step, Stop, why_answer_stopped
from tfbook.exercises import view
from tfbook.messages import gettext
from tfbook.quiet.errors import short_message

LONGEST_DIAGNOSIS, LONGEST_DETAILS = 400, 4000


class Mark(NamedTuple):
    status: str
    """A verdict's, or "stopped"."""
    diagnosis: str = ""
    details: str = ""


def _error_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {short_message(error)}"


class Worker:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.job = json.loads((folder / "job.json").read_bytes())
        self.course = Path(self.job["course"])
        self.stopped = {Step(*step): Stop(stop) for step, stop in self.job["stopped"]}
        self.events = (folder / "events.jsonl").open("a", buffering=1)
        self.names = vars(types.ModuleType("__main__")) | tfbook_names(self.course)
        self.names |= {"tf": tf, "np": np, "get_ipython": Idle(), "display": Idle()}
        self.versions: dict[str, dict[Step, Any]] = {name: {} for name in self.job["tests"]}
        """Every function that has had an exercise's name, by the step that defined it."""
        self.errors: dict[str, str] = {}

    def log(self, **event: Any) -> None:
        self.events.write(json.dumps(event) + "\n")

    def run_statement(self, step: Step, file: Path, statement: ast.stmt) -> BaseException | None:
        name = getattr(statement, "name", "")
        if step in self.stopped or (statements.is_placeholder(statement) and name in self.names):
            return None
        self.log(step=step)
        try:
            exec(compile(ast.Module([statement], []), file, "exec"), self.names)
        except BaseException as error:
            self.errors[name] = _error_line(error)
            return error
        finally:
            if not tf.executing_eagerly():
                self.log(step=step, stop=Stop.NOT_EAGER)
                os._exit(1)
            self._note_new_answers(step)
        return None

    def _note_new_answers(self, step: Step) -> None:
        for name, versions in self.versions.items():
            answer = self.names.get(name)
            if callable(answer) and not any(answer is earlier for earlier in versions.values()):
                versions[step] = answer

    def run_cells(self) -> None:
        too_early = []
        for number, cell in self.job["cells"]:
            parsed = statements.parse(cell)
            self.errors |= parsed.errors
            file = self.folder / f"cell_{number}.py"
            file.write_text(parsed.source, encoding="utf-8")  # AutoGraph reads a function's source
            for statement in parsed.statements:
                step = Step(number, statement.lineno)
                if isinstance(self.run_statement(step, file, statement), NameError):
                    too_early.append((step, file, statement))
        for step, file, statement in too_early:  # cells may have been moved above what they need
            self.run_statement(step, file, statement)

    def run_test(self, step: Step) -> Mark:
        if step in self.stopped:
            limits = Limits(**self.job["limits"])
            return Mark("stopped", why_answer_stopped(self.stopped[step], limits))
        self.log(step=step)
        try:
            exec(self.job["tests"][step.test], self.names | tfbook_names(self.course))
        except NotPassedError as failure:
            verdict = failure.verdict
            if verdict.status == "not attempted":
                return Mark(verdict.status)
            return Mark(verdict.status, view.summary(verdict), view.details(verdict))
        except BaseException as error:  # from a test that the teacher wrote
            return Mark("wrong", _error_line(error))
        return Mark("passed")

    def mark(self, name: str) -> Mark:
        """Of several answers, any that passes counts. Otherwise the last is explained."""
        if name not in self.job["exercises"]:
            return self.run_test(Step(test=name))
        failures = []
        for definition, answer in reversed(self.versions[name].items()):
            self.names[name] = answer  # it may call itself
            mark = self.run_test(Step(definition.cell, definition.line, name))
            if mark.status == "passed":
                return mark
            if mark.status != "not attempted":
                failures.append(mark)
        if failures:
            return failures[0]
        if name in self.errors:
            return Mark("error", gettext("The function could not be defined."), self.errors[name])
        if self.versions[name]:
            return Mark("not attempted")
        return Mark("not attempted", gettext("There is no function called `{name}`.", name=name))


def _end_with_the_supervisor() -> None:
    """Its end of our standard input closes however it ends. The student's code gets no input."""
    line = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(line, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def work(folder: Path) -> None:
    """Does the job in `folder`, and ends the process."""
    _end_with_the_supervisor()
    worker = Worker(folder)
    # TensorFlow and the exercises start on our time, and before the student's code can alter them.
    for stem in worker.job.get("chapters", []):
        importlib.import_module(chapter(stem).module)
    tf.constant(1.0) + 1
    worker.run_cells()
    for name in worker.job["tests"]:
        if name not in worker.job["marked"]:
            status, diagnosis, details = worker.mark(name)
            mark = Mark(status, diagnosis[:LONGEST_DIAGNOSIS], details[:LONGEST_DETAILS])
            worker.log(name=name, mark=mark._asdict())
    os._exit(0)  # without waiting for any thread that the student left running


def main() -> None:
    work(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
