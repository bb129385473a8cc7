"""Adapts a chapter for the site.

Tags say what is hidden. MyST-NB itself leaves out the code of a cell tagged `remove-input`.
"""

import re
from html import escape
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt
from nbformat import NotebookNode
from sphinx.application import Sphinx

from tfbook.messages import gettext, translatable
from tfbook.site import challenges, outline, tasks, widgets

_OWN_STYLE = re.compile(r"<style data-tfbook-style>.*?</style>")
_FOLDED_CELLS = {
    "setup": (translatable("Show the set-up cell"), translatable("Hide the set-up cell")),
    "imports": (
        translatable("Show this chapter's own set-up"),
        translatable("Hide this chapter's own set-up"),
    ),
}


def _opening(summary: str, classes: str = "tfb-fold") -> str:
    return f'<details class="{classes}"><summary>{summary}</summary>'


def fold(summary: str, markdown: str, classes: str = "tfb-fold") -> str:
    """Markdown that shows only its summary, until the reader opens it."""
    return f"{_opening(summary, classes)}\n\n{markdown}\n\n</details>"


def _editor(name: str, source: str) -> str:
    """It holds the stub. The page adds the line that checks it."""
    stub = source.removesuffix(f"tfbook.check({name})").rstrip()
    label = escape(gettext("Your code for {name}", name=name))
    text = escape(stub, quote=False).replace("\n", "&#10;")  # a blank line would end the HTML
    return (
        f'<div class="cell" data-exercise="{name}"><div class="cell_input"><textarea wrap="off" '
        f'rows="{len(stub.splitlines())}" spellcheck="false" autocapitalize="off" '
        f'autocomplete="off" aria-label="{label}">{text}</textarea></div></div>'
    )


def _exercise(name: str, answer: NotebookNode) -> NotebookNode:
    stored = answer.metadata["tfbook"]
    folds = [
        fold(gettext("Hint {number}", number=number), hint, "tfb-fold tfb-hint")
        for number, hint in enumerate(stored["hints"], 1)
    ]
    folds.append(fold(gettext("Solution"), stored["solution"]))
    cell: NotebookNode = nbformat.v4.new_markdown_cell(
        "\n\n".join([_editor(name, answer.source), *folds])
    )
    return cell


def _adapt(cell: NotebookNode) -> list[NotebookNode]:
    if "id" in cell and outline.opening_heading(cell):
        cell.source = f"{outline.id_comment(cell.id)}\n{cell.source}"
    if cell.cell_type != "code":
        return [cell]
    tags = cell.metadata.setdefault("tags", [])
    if "install" in tags:
        return []
    if name := tasks.exercise_of(cell):
        return [_exercise(name, cell)]
    # A tag becomes a class, by which the page's script knows the cell.
    if "id" in cell and "remove-input" not in tags:
        tags.append(f"id-{cell.id}")
    if name := tasks.milestone_of(cell):
        tags.append(f"milestone-{name}")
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
            if "id" in cell and widgets.is_explorer(html):
                html = widgets.linked(html, cell.id)
            elif name := tasks.question_of(cell):
                html = f'<div data-question="{name}">{html}</div>'
            output.data["text/html"] = html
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


def _add_challenges(cells: list[NotebookNode], docname: str) -> None:
    """They go before the exercises, which are harder."""
    ids = [cell.get("id") for cell in cells]
    chapter = outline.chapter_at(docname)
    if chapter and (section := challenges.markdown(chapter.id)):
        at = ids.index("exercises") if "exercises" in ids else len(cells)
        cells.insert(at, nbformat.v4.new_markdown_cell(section, id="challenges"))


def _read(app: Sphinx, docname: str, source: list[str]) -> None:
    if Path(app.env.doc2path(docname)).suffix == ".ipynb":
        notebook = outline.parse(source[0])
        _add_challenges(notebook.cells, docname)
        notebook.cells = [new for cell in _with_folds(notebook.cells) for new in _adapt(cell)]
        source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> None:
    app.connect("source-read", _read)
