"""Tells the lines of TensorFlow's C++ log that are known to be noise from all the others.

`TF_CPP_MIN_LOG_LEVEL` cannot do this: at 3 it hides real warnings, and still lets the oneDNN
lines through.
"""

import itertools
import re
from collections.abc import Iterator

from tfbook.messages import Message

# Both formats: "W0000 00:00:17.5  54 op.cc:19] " and "2025-01-31 09:00:00.5: W path/op.cc:19] ".
_HEADER = r"^(?:([IWE])\d{4} [\d:.]+ +\d+|[\d-]{10} [\d:.]+: ([IWE])) \S+:\d+\] "
_RECORDS = {
    "I": Message("note", "TensorFlow note: {text}", "TensorFlow note ({count:,} times): {text}"),
    "W": Message(
        "warning", "TensorFlow warning: {text}", "TensorFlow warning ({count:,} times): {text}"
    ),
    "E": Message("error", "TensorFlow error: {text}", "TensorFlow error ({count:,} times): {text}"),
}
_TRACE = re.compile(r"=== Source Location Trace: ===\s*\n(?:.+\n)*\n?")
_NODES = re.compile(r"^\t \[\[.*\]\]\n", re.M)
_PREAMBLE = re.compile(
    r"^(WARNING: All log messages before absl|To enable the following instr"
    r"|INFO: Created TensorFlow Lite XNNPACK delegate).*\n",
    re.M,
)

_NOISE = re.compile(
    # How this copy of TensorFlow was built, and what it found as it started.
    r"oneDNN custom operations are on|This TensorFlow binary is optimized"
    r"|Created device /|successful NUMA node read|Loaded cuDNN version"
    # The machine has no NVIDIA driver, or no GPU. A GPU that fails to start has another code.
    r"|Could not find cuda drivers|failed call to cuInit.*(UNKNOWN ERROR \(303\)|ERROR_NO_DEVICE)"
    # Its compilers, as they start.
    r"|XLA service \w+ initialized|\s*StreamExecutor |Compiled cluster using XLA"
    r"|MLIR V1 optimization pass is not enabled|disabling MLIR crash reproducer"
    # oneDNN has no code for this dtype on this processor, so TensorFlow's own code runs instead.
    r"|oneDNN supports DT_\w+ only on platforms with"
    # Echoes of an exception that Python raises too, or of a dataset reaching its end.
    r"|Local rendezvous (is aborting|\w+ item cancelled)|OP_REQUIRES failed at "
    r"|\S+ \(DEBUG INFO\) Executor start aborting"
    # Now and then an iterator is dropped just as tf.data starts to tune it.
    r"|Optimization loop failed: CANCELLED: "
    # A setting that was left at its default.
    r"|TFRecordDataset `buffer_size` is unspecified|The default buffer size is"
    # The steps of a conversion for LiteRT that succeeds, and two old options that it always sets.
    r"|Reading (SavedModel|meta graph) |Restoring SavedModel bundle|Running initialization op on"
    r"|SavedModel load for tags .*Status: success|Ignored (output_format|drop_control_dependency)"
    # What every distributed dataset says of its own insides.
    r"|Memory patch applied|Input of GeneratorDatasetOp::Dataset will not be optimized"
    # Parts of TensorFlow that register the same thing twice on import.
    r"|Unable to register cu\w+ factory|computation placer already registered"
)


def _pieces(log: str) -> Iterator[tuple[str, str]]:
    """Each record's level and message, and with no level, what was printed between records."""
    printed, *records = re.split(_HEADER, _NODES.sub("", _PREAMBLE.sub("", log)), flags=re.M)
    yield "", printed
    for new_level, old_level, text in zip(records[::3], records[1::3], records[2::3], strict=True):
        # A record ends with its source trace, or else with its line. After it may come tf.print.
        if trace := _TRACE.search(text):
            message, printed = text[: trace.start()], text[trace.end() :]
        else:
            message, _, printed = text.partition("\n")
        # Only its start is matched, since a real warning may quote a line that is noise alone.
        if not _NOISE.match(message):
            yield new_level or old_level, message.rstrip()
        if printed:
            yield "", printed


def without_noise(log: str) -> str:
    """The other records, less their timestamps, and whatever is no log record at all.

    >>> without_noise("W0000 00:00:1.6 7 b.cc:2] Disk is full\\n" * 2)
    'TensorFlow warning (2 times): Disk is full\\n'
    """
    kept = []
    for (level, text), run in itertools.groupby(_pieces(log)):
        count = len(list(run))
        if level:
            kept.append(f"{_RECORDS[level].filled(count=count, text=text)}\n")
        else:
            kept.append(text * count)
    return "".join(kept)
