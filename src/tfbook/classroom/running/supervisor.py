"""Has a worker run a student's code, again after a step that broke a limit, and has it marked."""

import ast
import pickle
import tempfile
import threading
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tfbook.classroom.errors import CannotGradeError
from tfbook.classroom.intake import statements
from tfbook.classroom.running import launching, processes, watching
from tfbook.classroom.running.examining import EXAMINER
from tfbook.classroom.running.judging import Judging
from tfbook.classroom.running.processes import STARTING_SECONDS
from tfbook.classroom.running.sandbox import Sandbox
from tfbook.classroom.running.sitting import Sitting
from tfbook.classroom.running.steps import (
    JOB,
    LOG,
    Job,
    Limits,
    Stop,
    Task,
    why_grader_stopped,
    why_statement_stopped,
)
from tfbook.messages import gettext, ngettext

MOST_BAD_STATEMENTS = 8
MOST_STOPS_FOR_EACH_TEST = 3
LONG_STEPS = 30
"""A student's whole time is that of this many steps, and of three more for each test."""


def _calls(test: str, function: str) -> list[ast.Call]:
    try:
        nodes = ast.walk(statements.tree(test))
    except SyntaxError:  # the worker reports it
        return []
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    return [call for call in calls if ast.unparse(call.func).rpartition(".")[2] == function]


def required(test: str) -> list[tuple[str, str]]:
    """
    >>> required('tfbook.classroom.require("week-1", "delay", delay)')
    [('week-1', 'delay')]
    """
    names = []
    for call in _calls(test, "require"):
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        arguments = dict(zip(["assignment", "name"], call.args, strict=False)) | keywords
        match arguments.get("assignment"), arguments.get("name"):
            case ast.Constant(str(assignment)), ast.Constant(str(name)):
                names.append((assignment, name))
    return names


def uses_catalog(test: str) -> bool:
    return bool(_calls(test, "catalog"))


@dataclass
class Supervisor:
    seconds: float
    megabytes: float
    handed_out: Path
    """The folder whose files, besides the notebook, each student had."""
    stop: threading.Event = field(default_factory=threading.Event)
    sandbox: Sandbox | None = None
    disk_megabytes: float = 200

    @property
    def limits(self) -> Limits:
        return Limits(self.seconds, self.megabytes)

    def _run_once(self, job: Job, until: float) -> tuple[list[Any], Stop]:
        """The worker's events, and why it ended."""
        disk = int(self.disk_megabytes * 1e6) + sum(map(len, job.files.values()))
        with tempfile.TemporaryDirectory(prefix="tfbook-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / JOB).write_bytes(pickle.dumps(job))
            (folder / LOG).touch()
            try:
                with launching.worker_process(folder, self.sandbox, disk, self.stop) as worker:
                    stop = watching.watch(worker, folder / LOG, self.limits, until, self.stop)
            except TimeoutError:
                stop = Stop.TIME
            except (EOFError, ConnectionError):
                stop = Stop.CRASH
            if self.stop.is_set():
                raise KeyboardInterrupt
            return watching.events_in(folder / LOG), stop

    def _sit(self, job: Job, sitting: Sitting) -> None:
        """Starts workers until one has finished."""
        most_stops = MOST_STOPS_FOR_EACH_TEST * len(job.tests)
        seconds = (LONG_STEPS + most_stops) * self.seconds
        until, stops = time.monotonic() + STARTING_SECONDS + seconds, 0
        while True:
            events, stop = self._run_once(
                replace(job, done=[*sitting.stopped, *sitting.tests]), until
            )
            sitting.read(events, stop)
            if sitting.finished:
                return
            if not events:
                at_start = Limits(STARTING_SECONDS, self.megabytes)
                raise CannotGradeError(why_grader_stopped(stop, at_start))
            if time.monotonic() > until:
                raise CannotGradeError(
                    gettext("its code ran for over {seconds:,g} seconds in all", seconds=seconds)
                )
            stops += 1
            left_out = len(sitting.left_out)
            if left_out > MOST_BAD_STATEMENTS or stops > most_stops + left_out + 1:
                raise CannotGradeError(
                    ngettext(
                        "its code had to be stopped {count} time",
                        "its code had to be stopped {count} times",
                        stops,
                    )
                )

    def _job(self, request: dict[str, Any], tasks: dict[tuple[str, str], Task]) -> Job:
        launching.prepare(self.sandbox)
        language = processes.language()
        files = [path for path in self.handed_out.rglob("*") if path.suffix != ".ipynb"]
        return Job(
            cells=request["cells"],
            exercises=request["exercises"],
            tests=request["tests"],
            papers={names: EXAMINER.paper(task, self.handed_out) for names, task in tasks.items()},
            files={
                str(f.relative_to(self.handed_out)): f.read_bytes() for f in files if f.is_file()
            },
            language=language,
            catalog=Path(language).read_bytes() if language.endswith(".po") else b"",
            may_import_solutions=any(map(uses_catalog, request["tests"].values())),
        )

    def marks(self, job: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """The mark of each test, and notes on the student's statements.

        `job` has the `course`, the `cells`, the `exercises`, the `tests`, and any `variants`.
        """
        needs = {test: required(source) for test, source in job["tests"].items()}
        variants = job.get("variants", {})
        tasks = {
            (assignment, name): Task(job["course"], assignment, name, variants.get(name, ""))
            for names in needs.values()
            for assignment, name in names
        }
        first, sitting = self._job(job, tasks), Sitting()
        self._sit(first, sitting)
        judging = Judging(sitting, needs, tasks, self.handed_out, self.limits)
        notes = [
            why_statement_stopped(s, sitting.stopped[s], self.limits) for s in sitting.left_out
        ]

        if doubtful := judging.worth_a_second_look(first.exercises):
            second_look = {name: name in sitting.checked for name in doubtful}
            tests = {name: first.tests[name] for name in doubtful}
            try:
                self._sit(replace(first, tests=tests, second_look=second_look), sitting)
            except CannotGradeError:
                notes.append(gettext("Not every earlier version of an answer could be tried."))
        return {name: judging.final_mark(name) for name in first.tests}, notes + judging.notes()
