"""Keeps a worker within its time and memory, and starts it again after a step that broke them."""

import json
import shutil
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import psutil

from tfbook.classroom.errors import CannotGradeError
from tfbook.classroom.running.launching import STARTING_SECONDS, worker_process
from tfbook.classroom.running.steps import (
    Limits,
    Step,
    Stop,
    why_grader_stopped,
    why_statement_stopped,
)
from tfbook.messages import ngettext

MOST_BAD_STATEMENTS = 8
MOST_STOPS_FOR_EACH_TEST = 3


def _has_ended(process: psutil.Process) -> bool:
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@dataclass
class Supervisor:
    seconds: float
    megabytes: float
    handed_out: Path
    """The folder whose files, besides the notebook, each student had."""
    stop: threading.Event = field(default_factory=threading.Event)

    def _watch(self, worker: psutil.Process, log: Path) -> Stop:
        """Until it ends or breaks a limit. Its log tells a crash from a job that is done."""
        size, deadline = 0, time.monotonic() + STARTING_SECONDS
        family: dict[psutil.Process, float] = {worker: 0}
        try:
            while not _has_ended(worker):
                if self.stop.wait(0.05):
                    raise KeyboardInterrupt
                if (now := log.stat().st_size) > size:
                    size, deadline = now, time.monotonic() + self.seconds
                with suppress(psutil.Error):
                    for child in worker.children(recursive=True):
                        family.setdefault(child, time.monotonic() + 1)
                    # A child that is only starting a program seems to have all its parent's memory.
                    settled = [p for p in family if p.is_running() and time.monotonic() > family[p]]
                    if sum(process.memory_info().rss for process in settled) > self.megabytes * 1e6:
                        return Stop.MEMORY
                if time.monotonic() > deadline:
                    return Stop.TIME
            return Stop.CRASH
        finally:
            for process in family:
                with suppress(psutil.Error):
                    process.kill()
            while not _has_ended(worker):
                time.sleep(0.01)

    def _run_once(self, job: dict[str, Any]) -> tuple[list[dict[str, Any]], Stop]:
        """The worker's events, and why it ended."""
        with tempfile.TemporaryDirectory(prefix="tfbook-", ignore_cleanup_errors=True) as name:
            folder, scratch, log = Path(name), Path(name, "scratch"), Path(name, "events.jsonl")
            shutil.copytree(self.handed_out, scratch, ignore=shutil.ignore_patterns("*.ipynb"))
            (folder / "job.json").write_text(json.dumps(job))
            log.touch()
            try:
                with worker_process(folder, scratch, self.stop) as worker:
                    stop = self._watch(worker, log)
            except TimeoutError:
                stop = Stop.TIME
            except (EOFError, ConnectionError):
                stop = Stop.CRASH
            if self.stop.is_set():
                raise KeyboardInterrupt
            return [json.loads(line) for line in log.read_bytes().split(b"\n")[:-1]], stop

    def marks(self, job: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """The mark of each test, and a note on each statement that had to be left out."""
        limits = Limits(self.seconds, self.megabytes)
        marks: dict[str, Any] = {}
        stopped: dict[Step, Stop] = {}
        stops = 0
        while True:
            progress = {"marked": list(marks), "stopped": list(stopped.items())}
            events, stop = self._run_once(job | progress | {"limits": asdict(limits)})
            marks |= {event["name"]: event["mark"] for event in events if "mark" in event}
            left_out = [step for step in stopped if not step.test]
            if marks.keys() == job["tests"].keys():
                notes = [why_statement_stopped(step, stopped[step], limits) for step in left_out]
                return marks, notes
            if not events:
                at_start = Limits(STARTING_SECONDS, self.megabytes)
                raise CannotGradeError(why_grader_stopped(stop, at_start))
            most_stops = MOST_STOPS_FOR_EACH_TEST * len(job["tests"]) + len(left_out)
            if len(left_out) == MOST_BAD_STATEMENTS or stops > most_stops:
                raise CannotGradeError(
                    ngettext(
                        "its code had to be stopped {count} time",
                        "its code had to be stopped {count} times",
                        stops + 1,
                    )
                )
            stops += 1
            if "step" in events[-1]:
                stopped[Step(*events[-1]["step"])] = Stop(events[-1].get("stop", stop))
