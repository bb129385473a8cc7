"""Runs a clinic entry's code as a reader's script, here or in a process of its own."""

import contextlib
import io
import json
import logging
import runpy
import subprocess
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

import tensorflow as tf
from tensorflow.python.eager.polymorphic_function import polymorphic_function

from tfbook.quiet.errors import short_message


def _run_here(code):
    # TensorFlow counts the traces of all Keras models together, and would warn of earlier scripts'.
    polymorphic_function._frequent_tracing_detector_manager._detectors.clear()
    printed, logged = io.StringIO(), io.StringIO()
    outcome = {"error": "", "traceback": ""}
    handler = logging.StreamHandler(logged)
    tf.get_logger().addHandler(handler)
    soft_placement = tf.config.get_soft_device_placement()
    # AutoGraph reads a function's source, so the code must be in a file.
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(printed),
        warnings.catch_warnings(record=True) as warned,
    ):
        warnings.simplefilter("always", UserWarning)
        script = Path(folder, "my model.py")
        script.write_text(f"import numpy as np\nimport tensorflow as tf\n{code}", encoding="utf-8")
        try:
            runpy.run_path(str(script), run_name="__main__")
        except Exception as error:
            outcome["error"] = f"{type(error).__name__}: {short_message(error)}"
            outcome["traceback"] = traceback.format_exc()
        finally:
            tf.get_logger().removeHandler(handler)
            tf.random.set_seed(None)
            tf.config.set_soft_device_placement(soft_placement)
    notices = [f"UserWarning: {w.message}" for w in warned if w.category is UserWarning]
    return outcome | {
        "printed": printed.getvalue(),
        "logged": logged.getvalue() + "\n".join(notices),
    }


def run(code, alone=False):
    """What it `printed` and `logged`, and any `error`, short and as a whole `traceback`."""
    if not alone:
        return _run_here(code)
    done = subprocess.run([sys.executable, __file__, code], capture_output=True, check=True)
    return json.loads(done.stdout)


if __name__ == "__main__":
    print(json.dumps(_run_here(sys.argv[1])))
