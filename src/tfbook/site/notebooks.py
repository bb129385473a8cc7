"""Adapts a chapter for readers of the site, who run nothing.

Tags say what is hidden. MyST-NB itself leaves out the code of a cell tagged `remove-input`.
"""

import re
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt
from nbformat import NotebookNode
from sphinx.application import Sphinx

from tfbook.messages import gettext, translatable
from tfbook.site import outline, widgets

_OWN_STYLE = re.compile(r"<style data-tfbook-style>.*?</style>")
_FOLDED_CELLS = {
    "setup": (translatable("Show the set-up cell"), translatable("Hide the set-up cell")),
    "imports": (
        translatable("Show this chapter's own set-up"),
        translatable("Hide this chapter's own set-up"),
    ),
}


def _opening(summary: str) -> str:
    return f'<details class="tfb-fold"><summary>{summary}</summary>'


def fold(summary: str, markdown: str) -> str:
    """Markdown that shows only its summary, until the reader opens it."""
    return f"{_opening(summary)}\n\n{markdown}\n\n</details>"


def _folded_help(stored: NotebookNode) -> NotebookNode:
    folds = [
        fold(gettext("Hint {number}", number=number), hint)
        for number, hint in enumerate(stored["hints"], 1)
    ]
    folds.append(fold(gettext("Solution"), stored["solution"]))
    cell: NotebookNode = nbformat.v4.new_markdown_cell("\n\n".join(folds))
    return cell


def _adapt(cell: NotebookNode) -> list[NotebookNode]:
    if "id" in cell and outline.opening_heading(cell):
        cell.source = f"{outline.id_comment(cell.id)}\n{cell.source}"
    if cell.cell_type != "code":
        return [cell]
    tags = cell.metadata.setdefault("tags", [])
    if "install" in tags:
        return []
    for tag, (show, hide) in _FOLDED_CELLS.items():
        if tag in tags:
            tags.append("hide-input")
            prompts = {"code_prompt_show": gettext(show), "code_prompt_hide": gettext(hide)}
            cell.metadata["mystnb"] = prompts
    for output in cell.outputs:
        if output.output_type == "error":
            output.traceback = output.traceback[-1:]
        elif "text/html" in output.get("data", {}):  # the site has these styles once, for all
            html = _OWN_STYLE.sub("", output.data["text/html"])
            is_linked = "id" in cell and widgets.is_explorer(html)
            output.data["text/html"] = widgets.linked(html, cell.id) if is_linked else html
    if "exercise" in tags:
        cell.outputs = []  # "not attempted"
        return [cell, _folded_help(cell.metadata["tfbook"])]
    return [cell]


def _with_folds(cells: list[NotebookNode]) -> list[NotebookNode]:
    """A cell tagged `fold`, and those tagged `folded` after it, fold up under its first line."""
    arranged: list[NotebookNode] = []
    is_open = False
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if is_open and "folded" not in tags:
            arranged.append(nbformat.v4.new_markdown_cell("</details>"))
            is_open = False
        if "fold" in tags:
            summary, _, rest = cell.source.partition("\n")
            cell.source = f"{_opening(MarkdownIt().renderInline(summary))}\n\n{rest}"
            is_open = True
        arranged.append(cell)
    return arranged


def _read(app: Sphinx, docname: str, source: list[str]) -> None:
    if Path(app.env.doc2path(docname)).suffix == ".ipynb":
        notebook = outline.parse(source[0])
        notebook.cells = [new for cell in _with_folds(notebook.cells) for new in _adapt(cell)]
        source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> None:
    app.connect("source-read", _read)
