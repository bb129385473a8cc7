"""An assignment's language: that of its handouts and its feedback, whatever the teacher's is."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from tfbook import messages

_TAGS = {"zh": "zh-CN"}


def for_students(language: str) -> AbstractContextManager[None]:
    """An assignment that records none has the teacher's. It holds for every thread."""
    return messages.speaking(language) if language else nullcontext()


def teachers() -> str:
    """For a new assignment to record. English is not recorded, so that format 1 can hold it."""
    name = messages.language()
    return name if name != messages.ENGLISH and name in messages.languages() else ""


def tag() -> str:
    """For a page's `lang`."""
    name = Path(messages.language()).stem
    return _TAGS.get(name, name.replace("_", "-"))


def table_encoding(language: str, chosen: str | None) -> str | None:
    """Chinese Excel's code page would pass for windows-1252, so Chinese tables get no fallback."""
    return chosen or ("utf-8" if "zh" in (language, messages.language()) else None)
