"""The lines of a traceback that are the reader's: all but those of libraries known not to be."""

import linecache
import re
import sys
import sysconfig
import traceback
from pathlib import Path

from tfbook.messages import gettext

_LIBRARIES = [
    *("tensorflow", "keras", "tf_keras", "numpy", "optree", "wrapt", "matplotlib", "traitlets"),
    *("IPython", "ipykernel", "tfbook"),
]
_GENERATED = "__autograph_generated"

# Inside a tf.function the traceback's frames are AutoGraph's, and the message names the real ones.
_TRACED = re.compile(r'^ {4}File "([^"]*)", line (\d+), in (\S+).*\n {8}(.*)', re.M)
# An op that fails as a graph runs says where it was made, and does not quote the lines.
_MADE_AT = re.compile(r'^ {2,4}File "([^"]*)", line (\d+), in (\S+)$', re.M)


def _is_library(filename: str) -> bool:
    path = Path(filename)
    if filename.startswith("<frozen") or _GENERATED in filename:
        return True
    loaded = [sys.modules[name].__file__ for name in _LIBRARIES if name in sys.modules]
    if any(path.is_relative_to(Path(file).parent) for file in loaded if file):
        return True
    # Outside a virtual environment, installed packages lie inside the standard library's folder.
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return path.is_relative_to(sysconfig.get_path("stdlib")) and not installed


def _named_in_message(error: BaseException) -> list[tuple[str, str, str, str]]:
    """Each line's file, number, function and source."""
    message = str(error)
    if not message.startswith("Graph execution error"):
        return _TRACED.findall(message)
    # Up to the cell's own line, the frames are those of Jupyter.
    inside = re.split(r", in <(?:module>|cell line)", message)[-1]
    return [
        (file, number, function, linecache.getline(file, int(number)))
        for file, number, function in _MADE_AT.findall(inside)
    ]


def _line(module: str, function: str, number: int | str, source: str) -> str:
    place = ".".join(part for part in (module, function) if part not in ("", "<module>", "None"))
    if place:
        return gettext(
            "in {place}, line {number}: {source}", place=place, number=number, source=source.strip()
        )
    return gettext("line {number}: {source}", number=number, source=source.strip())


def reader_lines(error: BaseException, module: str = "__main__") -> list[str]:
    """Outermost first. A line outside `module`, where the reader works, names its own module."""
    places: list[tuple[str, str, int | str, str]] = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        file, owner = frame.f_code.co_filename, frame.f_globals.get("__name__") or ""
        at_work = owner == module and _GENERATED not in file
        if at_work or not _is_library(file):
            source = linecache.getline(file, number)
            places.append(("" if at_work else owner, frame.f_code.co_name, number, source))
    home = getattr(sys.modules.get(module), "__file__", None)
    for file, line, function, source in _named_in_message(error):
        if not _is_library(file):
            stem = Path(file).stem  # a cell's file is named by a number
            owner = stem if stem.isidentifier() and file != home and "ipython" not in stem else ""
            places.append((owner, function, line, source))
    lines = [_line(*place) for place in places if place[-1].strip()]
    return list(dict.fromkeys(lines))  # a runaway recursion repeats its lines
