"""A process that imports TensorFlow once, and forks a worker whenever `launching` asks for one.

It must run no op, since TensorFlow's threads do not survive a fork. It runs no student's code
either, so each worker starts as clean as a new process would.
"""

import os
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np

from tfbook.classroom.running import worker


def _start_afresh(scratch: Path, environment: dict[str, str]) -> None:
    """Gives a forked worker its own of all that a new process takes from its surroundings."""
    os.setsid()
    os.chdir(scratch)
    sys.path[0] = str(scratch)  # a module may have been handed out
    os.environ.update(environment)
    tempfile.tempdir = None
    np.random.seed()


def _forget_ended_workers() -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG) != (0, 0):
            pass


def serve(connection: Connection) -> None:
    while True:
        try:
            folder, scratch, environment = connection.recv()
        except EOFError:
            return
        # No sooner, so that each worker's id is still its own when the supervisor looks it up.
        _forget_ended_workers()
        pid = os.fork()
        if pid == 0:
            try:
                connection.close()
                _start_afresh(scratch, environment)
                worker.work(folder)
            finally:
                os._exit(1)
        connection.send(pid)


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])))
