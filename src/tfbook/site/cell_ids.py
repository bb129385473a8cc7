"""Gives each heading of a chapter a cell of its own, and each cell an id that it then keeps."""

import re
from collections import Counter
from itertools import pairwise

from docutils.nodes import make_id
from nbformat import NotebookNode, v4
from nbformat.corpus.words import generate_corpus_id

from tfbook.site import outline

_ALLOWED = re.compile(r"[A-Za-z0-9_-]{1,64}")  # by nbformat
_RANDOM = re.compile(r"[0-9a-f]{8}([0-9a-f-]{28})?")  # as nbformat and JupyterLab make them
_LONGEST_STEM = 60


class IdError(Exception):
    """Only the author can say which id a cell should have."""


def _split(cell: NotebookNode) -> list[NotebookNode]:
    """A Markdown cell, cut before each heading and each id comment. A comment becomes the id."""
    if cell.cell_type != "markdown":
        return [cell]
    headings, comments = outline.headings(cell.source), outline.id_comments(cell.source)
    if not comments and set(headings) <= {0}:
        return [cell]
    pieces: list[NotebookNode] = []
    lines = cell.source.split("\n")
    cell.source = ""
    piece = cell
    for number, line in enumerate(lines):
        if (number in headings or number in comments) and piece.source.strip():
            pieces.append(piece)
            piece = v4.new_markdown_cell()
        if number in comments:
            piece.id = comments[number]
        else:
            piece.source += f"{line}\n"
    pieces.append(piece)
    for piece in pieces:
        piece.source = piece.source.strip("\n")
    return pieces


def _check(cells: list[NotebookNode]) -> None:
    for identifier, count in Counter(cell.id for cell in cells).items():
        if not _ALLOWED.fullmatch(identifier):
            raise IdError(f"An id is 1 to 64 letters, digits, - and _, and {identifier!r} is not.")
        if count > 1:
            openings = [cell.source.partition("\n")[0] for cell in cells if cell.id == identifier]
            raise IdError(
                f"{count} cells have the id {identifier!r}. They start with {openings}. "
                "Delete it from each copy, which then gets its own."
            )


def _unused_id(heading: str, taken: set[str]) -> str:
    stem = make_id(heading)[:_LONGEST_STEM].rstrip("-") or "section"
    identifier, number = stem, 1
    while identifier in taken:
        number += 1
        identifier = f"{stem}-{number}"
    return identifier


def _is_unnamed_section(cell: NotebookNode) -> bool:
    return bool(_RANDOM.fullmatch(cell.id) and outline.opening_heading(cell))


def _is_named_prose(cell: NotebookNode) -> bool:
    is_prose = cell.cell_type == "markdown" and not outline.opening_heading(cell)
    return is_prose and not _RANDOM.fullmatch(cell.id)


def _return_ids_to_headings(cells: list[NotebookNode]) -> None:
    """Splitting a section's cell can leave its id on the half that has no heading."""
    for first, second in pairwise(cells):
        for heading, prose in [(first, second), (second, first)]:
            if _is_unnamed_section(heading) and _is_named_prose(prose):
                heading.id, prose.id = prose.id, heading.id


def _name_new_sections(cells: list[NotebookNode]) -> None:
    """A section's id is in its address, so a random one gives way, once, to the heading's words."""
    for cell in filter(_is_unnamed_section, cells):
        taken = {other.id for other in cells if other is not cell}
        cell.id = _unused_id(outline.opening_heading(cell) or "", taken)


def with_ids(cells: list[NotebookNode]) -> list[NotebookNode]:
    for cell in cells:
        cell.setdefault("id", generate_corpus_id())
    pieces = [piece for cell in cells for piece in _split(cell)]
    _check(pieces)
    _return_ids_to_headings(pieces)
    _name_new_sections(pieces)
    return pieces
