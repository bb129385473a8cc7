"""Passes on what TensorFlow's C++ code writes to file descriptor 2, less its noise."""

import os
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

from tfbook.messages import gettext
from tfbook.quiet.noise import without_noise

SECONDS_BETWEEN_RELAYS = 3
MOST_BYTES = 1_000_000
"""Of one relay. A dataset that fails on one file for ever logs many times this in a second."""


class NativeLog:
    """Sends file descriptor 2 to a file. A pipe could fill while TensorFlow holds Python's lock."""

    def __init__(self) -> None:
        self._cell_ended = threading.Event()
        self._relaying = threading.Lock()

    def capture(self) -> None:
        self._folder = TemporaryDirectory(prefix="tfbook-", ignore_cleanup_errors=True)
        path = Path(self._folder.name, "stderr")
        self._original = os.dup(2)
        with path.open("ab") as sink:
            os.dup2(sink.fileno(), 2)
        self._reader = path.open("r+b", buffering=0)

    def start_cell(self) -> None:
        """Relays while the cell runs, since a warning may be why it never ends."""
        self._cell_ended.set()
        self._cell_ended = ended = threading.Event()

        def relay_until_ended() -> None:
            while not ended.wait(SECONDS_BETWEEN_RELAYS):
                self._relay()

        threading.Thread(target=relay_until_ended, daemon=True).start()

    def end_cell(self) -> None:
        self._cell_ended.set()
        self._relay()

    def _relay(self) -> None:
        with self._relaying:
            log, notice = self._reader.read(MOST_BYTES), ""
            if len(log) == MOST_BYTES:
                log = log[: log.rfind(b"\n") + 1] or log + b"\n"
                notice = gettext("TensorFlow is logging too fast for all of it to be shown.") + "\n"
                self._reader.truncate(0)
                self._reader.seek(0)
            if text := without_noise(log.decode(errors="replace")) + notice:
                sys.stderr.write(text)
                sys.stderr.flush()

    def release(self) -> None:
        os.dup2(self._original, 2)
        os.close(self._original)
        self.end_cell()
        self._reader.close()
        self._folder.cleanup()
