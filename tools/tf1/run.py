"""Runs TensorFlow 1 programs, and stores the `results` of each in a folder. For Python 3.7."""

import json
import multiprocessing
import os
import runpy
import sys
from pathlib import Path
from typing import Any

import tensorflow as tf


def as_json(value: Any) -> Any:
    return value.decode() if isinstance(value, bytes) else value.tolist()


def run(script: Path, folder: Path) -> None:
    """Runs in `folder`, and leaves what it prints in a .log file beside that."""
    folder.mkdir()
    os.chdir(folder)
    with folder.with_suffix(".log").open("w") as log:
        os.dup2(log.fileno(), sys.stdout.fileno())
        os.dup2(log.fileno(), sys.stderr.fileno())
    sys.argv = [str(script)]
    results = runpy.run_path(str(script), run_name="__main__")["results"]
    rows = [
        f"{json.dumps(key)}: {json.dumps(value, default=as_json)}" for key, value in results.items()
    ]
    Path("results.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


def main() -> None:
    if tf.__version__ != "1.15.5":
        sys.exit(f"This needs TensorFlow 1.15.5, not {tf.__version__}.")
    scratch, *scripts = map(Path, sys.argv[1:])
    dir(tf.contrib)  # it loads on first use, and slowly
    # No op has run, so a fork is as good as a new process, without the import.
    context = multiprocessing.get_context("fork")
    for script in scripts:
        process = context.Process(target=run, args=(script, scratch / script.stem))
        process.start()
        process.join()


if __name__ == "__main__":
    main()
