"""Starts a worker's process: by a fork where that is safe, and otherwise anew.

multiprocessing's own fork server would hand each worker the teacher's environment and terminal.
"""

import atexit
import multiprocessing
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from tfbook import messages

STARTING_SECONDS = 300
CAN_FORK = sys.platform == "linux"  # macOS has `fork`, but its system libraries do not survive one


def _environment(home: Path) -> dict[str, str]:
    """Nothing of the teacher's, but their language and where Python and the system are."""
    system = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
    folders = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(home))
    threads = dict.fromkeys(["TF_NUM_INTRAOP_THREADS", "OMP_NUM_THREADS"], "1")
    language = messages.language()
    if language.endswith(".po"):
        language = str(Path(language).resolve())
    others = {
        "PYTHONPATH": os.pathsep.join(str(Path(path).resolve()) for path in sys.path),
        "PYTHONUTF8": "1",
        "PIP_NO_INDEX": "1",
        "MPLBACKEND": "Agg",
        "CUDA_VISIBLE_DEVICES": "-1",
        "KERAS_HOME": ".keras",  # Keras reads this before the fork, and each worker needs its own
        messages.VARIABLE: language,
    }
    return system | folders | threads | others


@contextmanager
def _python(module: str, argument: str, home: Path, **options: Any) -> Iterator[psutil.Popen]:
    """A worker ends when this process's standard input closes, as it does however we end."""
    with psutil.Popen(
        [sys.executable, "-m", module, argument],
        cwd=home,
        env=_environment(home),
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # or Ctrl-C would reach it first, and look like its crash
        **options,
    ) as process:
        try:
            yield process
        finally:
            with suppress(psutil.Error):
                process.kill()


class ForkServer:
    """Our end of `fork_server`, which starts when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._resources = ExitStack()
        self._process: psutil.Popen | None = None

    def _start(self) -> psutil.Popen:
        home = tempfile.TemporaryDirectory(prefix="tfbook-", ignore_cleanup_errors=True)
        self._resources.enter_context(home)
        self._connection, theirs = multiprocessing.Pipe()
        with theirs:
            server = _python(
                "tfbook.classroom.running.fork_server",
                str(theirs.fileno()),
                Path(home.name),
                pass_fds=[theirs.fileno()],
            )
            return self._resources.enter_context(server)

    def _reply(self, interrupted: threading.Event) -> int:
        deadline = time.monotonic() + STARTING_SECONDS
        while not self._connection.poll(0.05):
            if interrupted.is_set():
                raise KeyboardInterrupt
            if time.monotonic() > deadline:
                raise TimeoutError
        return int(self._connection.recv())

    def fork(self, folder: Path, scratch: Path, interrupted: threading.Event) -> psutil.Process:
        with self._lock:
            if interrupted.is_set():
                raise KeyboardInterrupt
            if self._process is None or self._process.poll() is not None:
                self._process = self._start()
            try:
                self._connection.send((folder, scratch, _environment(scratch)))
                return psutil.Process(self._reply(interrupted))
            except BaseException:
                # Otherwise its late reply would be taken for that to the next request.
                with suppress(psutil.Error):
                    self._process.kill()
                self._process = None
                raise

    def close(self) -> None:
        self._resources.close()


_FORK_SERVER = ForkServer()
atexit.register(_FORK_SERVER.close)


@contextmanager
def worker_process(
    folder: Path, scratch: Path, interrupted: threading.Event
) -> Iterator[psutil.Process]:
    """A worker on the job in `folder`, with `scratch` as its home and its working directory.

    A fork server that hangs raises `TimeoutError`, and one that dies `EOFError` or
    `ConnectionError`.
    """
    if CAN_FORK:
        yield _FORK_SERVER.fork(folder, scratch, interrupted)
    else:
        with _python("tfbook.classroom.running.worker", str(folder), scratch) as process:
            yield process
