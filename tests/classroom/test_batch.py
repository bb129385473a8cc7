"""Several students' code is read at a time, by the threads of one process."""

import gc
import threading
import time
import warnings

import pytest

from tests.classroom.making import DELAY, FRAME
from tfbook.classroom.intake import statements
from tfbook.classroom.marks.batch import in_parallel
from tfbook.classroom.running import supervisor


@pytest.fixture
def interruptions():
    """Each collection of garbage lets another thread run, as a slow finalizer does."""

    def pause(*_):
        time.sleep(0.0001)

    usual = gc.get_threshold()
    gc.callbacks.append(pause)
    gc.set_threshold(50, 10**6, 10**6)
    yield
    gc.set_threshold(*usual)
    gc.callbacks.remove(pause)


def test_students_who_are_read_side_by_side_do_not_disturb_each_other(interruptions):
    code = f'{FRAME}\n{DELAY}\nrequire("week-1", "delay", delay)\n' * 3
    filters = list(warnings.filters)

    def read(_):
        return list(statements.defined(code)), supervisor.required(code)

    found = [result for _, result in in_parallel(read, list(range(100)), 4, threading.Event())]
    assert found == [(["add_frame", "delay"], [("week-1", "delay")] * 3)] * 100
    assert warnings.filters == filters
