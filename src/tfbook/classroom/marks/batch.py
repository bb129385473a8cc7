"""Grades several students at a time."""

import os
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

import psutil

from tfbook.classroom.intake.files import File
from tfbook.classroom.intake.notebooks import Cell
from tfbook.classroom.marks.marking import Marker
from tfbook.classroom.marks.register import Record
from tfbook.classroom.marks.result import Result

Work = list[tuple[Record, list[File]]]


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, psutil.virtual_memory().available // 10**9))


def mark_all(marker: Marker, work: Work, jobs: int) -> Iterator[tuple[Record, Result, list[Cell]]]:
    """As they finish. Only `jobs` students are in hand at a time, however large the class."""
    waiting = work[::-1]
    running: dict[Future[tuple[Result, list[Cell]]], Record] = {}
    with ThreadPoolExecutor(jobs) as pool:
        try:
            while waiting or running:
                while waiting and len(running) < jobs:
                    record, files = waiting.pop()
                    running[pool.submit(marker.mark, files, record.result)] = record
                for future in wait(running, 1, FIRST_COMPLETED).done:
                    yield running.pop(future), *future.result()
        finally:
            marker.supervisor.stop.set()
