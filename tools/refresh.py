"""Runs the chapters and stores their outputs, so that an unchanged chapter stays byte for byte."""

import argparse
import os
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from tfbook import chapters
from tfbook.extension import STORING
from tfbook.quiet.native_log import NativeLog
from tfbook.repository import Repository, configured, install_cell, setup_cell
from tfbook.site import outline
from tfbook.site.cell_ids import IdError, with_ids

ROOT = Path(__file__).resolve().parent.parent

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
KEPT_METADATA = ("tags", "mystnb", "tfbook")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_PREPARING = threading.Lock()


class ChapterError(Exception):
    """A chapter cannot be stored as it is."""


def with_setup(cells: list[NotebookNode], repository: Repository | None) -> list[NotebookNode]:
    """The cells, with the set-up cell written anew, and an install cell if there is an address."""
    written = []
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if "setup" in tags:
            if repository:
                install = nbformat.v4.new_code_cell(install_cell(repository), id="install-tfbook")
                install.metadata.tags = ["install"]
                written.append(install)
            usual = setup_cell(repository)
            if len(cell.source.splitlines()) > len(usual.splitlines()):
                raise ChapterError("Move the set-up cell's own lines to a cell tagged imports.")
            cell.source = usual
        if "install" not in tags:
            written.append(cell)
    return written


def prepare(notebook: NotebookNode, chapter: str, root: Path) -> None:
    """Write the parts of a chapter that are derived, and drop the metadata that editors add."""
    from tfbook.exercises.cells import with_exercises  # starts TensorFlow, so main filters its log

    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    notebook.cells = with_ids(with_setup(with_exercises(notebook.cells, chapter), configured(root)))
    for cell in notebook.cells:
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in KEPT_METADATA and v}


def execute(notebook: NotebookNode, folder: Path) -> None:
    client = NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
        extra_arguments=["--log-level=ERROR"],
    )
    # A kernel may log tracebacks of its own as it shuts down. Its log matters only if it dies.
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            client.execute(stderr=log, env=os.environ | {STORING: "1"})
        except RuntimeError as error:
            log.seek(0)
            raise ChapterError(f"{error}\n{log.read()}") from error
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        for output in outputs:
            output.get("data", {}).pop(WIDGET_VIEW, None)  # it holds a random id
        raised = any(output.output_type == "error" for output in outputs)
        if "raises-exception" in cell.metadata.get("tags", []) and not raised:
            raise ChapterError(f"This cell is tagged raises-exception, and ran:\n{cell.source}")


def read_text(path: Path) -> NotebookNode:
    """A code cell's id is on its fence. `prepare` takes those of the others from their comments."""
    notebook: NotebookNode = jupytext.read(path)
    for cell in notebook.cells:
        if "id" in cell.metadata:
            cell.id = str(cell.metadata.pop("id"))
    return notebook


def refresh(path: Path, root: Path = ROOT) -> str:
    """Store a chapter's outputs. Its Markdown form, if there is one, is taken back and removed."""
    text = path.with_suffix(".md")
    if text.exists() and path.exists() and path.stat().st_mtime > text.stat().st_mtime:
        raise ChapterError(f"It was saved after {text.name}. Merge the two, or remove that file.")
    notebook = read_text(text) if text.exists() else outline.parse(path.read_text(encoding="utf-8"))
    with _PREPARING:  # it calls `ast.parse`, which two threads can break in Python 3.11
        prepare(notebook, path.stem, root)
    execute(notebook, path.parent)
    stored = nbformat.writes(notebook) + "\n"
    same = path.exists() and path.read_text(encoding="utf-8") == stored
    path.write_text(stored, encoding="utf-8", newline="\n")
    text.unlink(missing_ok=True)
    return "unchanged" if same else "refreshed"


def write_text(path: Path, root: Path = ROOT) -> str:
    text = path.with_suffix(".md")
    if text.exists():
        raise ChapterError(f"{text.name} is there already, and may hold your edits.")
    notebook = outline.parse(path.read_text(encoding="utf-8"))
    notebook.cells = with_ids(notebook.cells)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = f"{outline.id_comment(cell.id)}\n{cell.source}"
        else:
            cell.metadata.id = cell.id
    form = {"extension": ".md", "cell_metadata_filter": "id,tags,mystnb,-all"}
    jupytext.write(notebook, text, fmt=form)
    return f"edit {text.relative_to(root)}, then run make refresh"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", help="numbers or names; all if none is given")
    parser.add_argument("--text", action="store_true", help="write Markdown to edit instead")
    arguments = parser.parse_args()
    folder = ROOT / "notebooks"
    stems = {path.stem for path in folder.glob("[0-9][0-9]-*")}
    try:
        chosen = {chapters.chapter(name).stem for name in arguments.chapters}
    except ValueError as error:
        parser.error(str(error))
    if missing := chosen - stems:
        parser.error(f"notebooks/ has no {', '.join(sorted(missing))}")
    paths = [folder / f"{stem}.ipynb" for stem in sorted(chosen or stems)]

    def attempt(path: Path) -> str | None:
        try:
            print(f"{path.name}: {(write_text if arguments.text else refresh)(path)}", flush=True)
        except (ChapterError, IdError, CellExecutionError) as error:
            return f"{path.name} is left as it was. {error}"
        return None

    log = NativeLog()
    log.capture()
    try:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            failures = list(filter(None, pool.map(attempt, paths)))
    finally:
        log.release()
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
