"""The book's chapters, each with its id and number, and where its content lies."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

CONTENT = Path(__file__).with_name("content")


@dataclass(frozen=True)
class Chapter:
    id: str
    number: int

    @property
    def stem(self) -> str:
        """The name of its notebook and its page, such as "13-padding"."""
        return f"{self.number:02}-{self.id}"

    @property
    def is_lesson(self) -> bool:
        """The opening tour and the projects have no exercises, and teach nothing new."""
        return self.number > 0 and not self.is_project

    @property
    def is_project(self) -> bool:
        return self.id.startswith("project-")

    @property
    def module(self) -> str:
        """The module of its exercises and questions."""
        return f"tfbook.content.exercises.ch{self.number:02}_{self.id.replace('-', '_')}"

    @property
    def spellings(self) -> set[str]:
        """What a person may call it."""
        return {self.id, self.stem, str(self.number), f"{self.number:02}"}


@cache
def chapters() -> tuple[Chapter, ...]:
    """In the book's order."""
    numbers = tomllib.loads((CONTENT / "chapters.toml").read_text(encoding="utf-8"))
    return tuple(Chapter(*entry) for entry in numbers.items())


def chapter(name: str) -> Chapter:
    """
    >>> chapter("6") == chapter("indexing") == chapter("06-indexing") == Chapter("indexing", 6)
    True
    """
    for candidate in chapters():
        if name in candidate.spellings:
            return candidate
    stems = ", ".join(candidate.stem for candidate in chapters())
    raise ValueError(f"There is no chapter {name!r}. content/chapters.toml lists {stems}.")
