"""Runs the chapters and stores their outputs, so that an unchanged chapter stays byte for byte."""

import argparse
import hashlib
import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from tfbook.quiet.native_log import NativeLog
from tfbook.repository import Repository, configured, install_cell, setup_cell

ROOT = Path(__file__).resolve().parent.parent

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
KEPT_METADATA = ("tags", "mystnb", "tfbook")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class ChapterError(Exception):
    """A chapter cannot be stored as it is."""


def with_setup(cells: list[NotebookNode], repository: Repository | None) -> list[NotebookNode]:
    """The cells, with the set-up cell written anew, and an install cell if there is an address."""
    written = []
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if "setup" in tags:
            if repository:
                source = install_cell(repository)
                written.append(nbformat.v4.new_code_cell(source, metadata={"tags": ["install"]}))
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
    notebook.cells = with_setup(with_exercises(notebook.cells, chapter), configured(root))
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in KEPT_METADATA and v}
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]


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
            client.execute(stderr=log)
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


def refresh(path: Path, root: Path = ROOT) -> str:
    """Store a chapter's outputs. Its Markdown form, if there is one, is taken back and removed."""
    text = path.with_suffix(".md")
    if text.exists() and path.exists() and path.stat().st_mtime > text.stat().st_mtime:
        raise ChapterError(f"It was saved after {text.name}. Merge the two, or remove that file.")
    notebook = jupytext.read(text) if text.exists() else nbformat.read(path, as_version=4)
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
    jupytext.write(
        nbformat.read(path, as_version=4),
        text,
        fmt={"extension": ".md", "cell_metadata_filter": "tags,mystnb,-all"},
    )
    return f"edit {text.relative_to(root)}, then run make refresh"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", help="numbers or names; all if none is given")
    parser.add_argument("--text", action="store_true", help="write Markdown to edit instead")
    arguments = parser.parse_args()
    chapters = sorted({p.with_suffix(".ipynb") for p in (ROOT / "notebooks").glob("[0-9][0-9]-*")})
    chosen = []
    for name in arguments.chapters:
        found = [p for p in chapters if name.zfill(2) in (p.stem, *p.stem.split("-", 1))]
        if not found:
            parser.error(f"no chapter {name!r}; there are {', '.join(p.stem for p in chapters)}")
        chosen += found

    def attempt(path: Path) -> str | None:
        try:
            print(f"{path.name}: {(write_text if arguments.text else refresh)(path)}", flush=True)
        except (ChapterError, CellExecutionError) as error:
            return f"{path.name} is left as it was. {error}"
        return None

    log = NativeLog()
    log.capture()
    try:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            failures = list(filter(None, pool.map(attempt, chosen or chapters)))
    finally:
        log.release()
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
