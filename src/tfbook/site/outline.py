"""A chapter's sections. Each starts with a cell that opens with a heading, and has that cell's id.

A Markdown file has no cells, so there a comment on the line above a heading gives the id.
"""

import re
from dataclasses import dataclass
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt
from nbformat import NotebookNode

from tfbook.chapters import Chapter, chapters

ID_COMMENT = re.compile(r"<!-- id: (.*?) -->\s*")
CELL_FRAGMENT = "cell-id="
"""Before a cell's id, this makes the `#` part of a link that JupyterLab follows."""

_MARKDOWN = MarkdownIt()


@dataclass(frozen=True)
class Section:
    id: str
    heading: str
    cells: list[NotebookNode]
    """From its heading up to the next, of any level."""


def id_comment(identifier: str) -> str:
    return f"<!-- id: {identifier} -->"


def headings(markdown: str) -> dict[int, str]:
    r"""Each heading, by the number of its line.

    >>> headings("Words\n\n## Padding\n\n```python\n# a comment\n```")
    {2: 'Padding'}
    """
    tokens = _MARKDOWN.parse(markdown)
    return {
        token.map[0]: tokens[number + 1].content
        for number, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    }


def id_comments(markdown: str) -> dict[int, str]:
    """The id that each comment gives, by the number of its line."""
    return {
        token.map[0]: comment[1]
        for token in _MARKDOWN.parse(markdown)
        if token.type == "html_block" and token.level == 0 and token.map
        if (comment := ID_COMMENT.fullmatch(token.content))
    }


def opening_heading(cell: NotebookNode) -> str | None:
    if cell.cell_type != "markdown":
        return None
    return headings(cell.source.lstrip("\n")).get(0)


def parse(text: str) -> NotebookNode:
    """A notebook as it is stored. `nbformat.reads` would swap a repeated id for a random one."""
    notebook: NotebookNode = nbformat.v4.reads(text)
    return notebook


def present(book: Path) -> list[Chapter]:
    """The chapters whose notebooks are there."""
    return [c for c in chapters() if (book / "notebooks" / f"{c.stem}.ipynb").exists()]


def chapter_at(page: str) -> Chapter | None:
    """`page` is Sphinx's name for it.

    >>> chapter_at("notebooks/13-padding").number, chapter_at("book/running")
    (13, None)
    """
    return next((c for c in chapters() if page == f"notebooks/{c.stem}"), None)


def sections(book: Path, chapter: Chapter) -> list[Section]:
    """The first is that of the chapter's title. `book` is the folder that holds `notebooks/`."""
    path = book / "notebooks" / f"{chapter.stem}.ipynb"
    found: list[Section] = []
    for cell in parse(path.read_text(encoding="utf-8")).cells:
        if heading := opening_heading(cell):
            found.append(Section(cell.id, heading, []))
        if found:
            found[-1].cells.append(cell)
    return found


def address(chapter: Chapter, section_id: str) -> str:
    """The target of a Markdown link to a section, from a page in `book/`."""
    return f"../notebooks/{chapter.stem}.ipynb#{CELL_FRAGMENT}{section_id}"
