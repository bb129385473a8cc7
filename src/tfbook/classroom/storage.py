"""Writes and reads a course's files."""

import json
from pathlib import Path
from typing import Any

from tfbook.classroom.errors import CourseError
from tfbook.messages import gettext


def write_whole(path: Path, content: bytes) -> None:
    """An interruption leaves the old file or the new one, and never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.unfinished")
    unfinished.write_bytes(content)
    unfinished.replace(path)


def write_json(path: Path, value: Any) -> None:
    write_whole(path, json.dumps(value, indent=1).encode())


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise CourseError(gettext("{path} is damaged: {error}", path=path, error=error)) from error
