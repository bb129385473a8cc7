"""Runs a learner's code without hanging their notebook.

This guards against accidents. It is no sandbox.
"""

import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from tfbook.exercises import findings
from tfbook.exercises.errors import TooSlowError

T = TypeVar("T")

SECONDS = 10.0
THREAD = "tfbook-check"


def within_time(work: Callable[[], T], seconds: float | None = SECONDS) -> T:
    """The result of `work`, which runs in a thread so that it can be given up on."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, name=THREAD, daemon=True)
    thread.start()
    try:
        thread.join(seconds)
        if outcome.done():
            return outcome.result()
    finally:
        if not outcome.done():  # too slow, or the learner pressed Interrupt
            stop = ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), stop)
    thread.join(1)
    finding = findings.STILL_BUSY if thread.is_alive() else findings.TOO_SLOW
    raise TooSlowError(finding.filled(seconds=seconds))
