"""Writes the scripts with which a page runs code and keeps progress, and adds them to it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from tfbook import bundles, messages
from tfbook.chapters import Chapter
from tfbook.site import libraries, outline, tasks
from tfbook.site.widgets import write_script

REVIEW = "book/review"


def _json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _without_outputs(book: Path, chapter: Chapter) -> Any:
    """Stored outputs would not be those of a reader's code."""
    path = book / "notebooks" / f"{chapter.stem}.ipynb"
    notebook = outline.parse(path.read_text(encoding="utf-8"))
    for cell in notebook.cells:
        cell.metadata.pop("tfbook", None)
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook


def _write_scripts(app: Sphinx) -> None:
    book, folder = Path(app.srcdir), Path(app.outdir, "_static", "tfbook")
    start = f"{bundles.EXPORTS}.start.bind(null, {_json(tasks.totals(book))})"
    write_script(app, "chapter.js", f"var tfbookChapter = {start}")
    write_script(app, "challenges.js", f"var tfbookChallenge = {bundles.EXPORTS}.open")
    for name, call in [
        ("editor.js", "tfbookEditor = {}.editor"),
        ("kernel.js", "tfbookRun = {}.run"),
    ]:
        script = f"{libraries.bundle(name)}var {call.format(bundles.EXPORTS)};\n"
        (folder / name).write_text(messages.with_catalog(script), encoding="utf-8")
    (folder / "notebooks").mkdir(exist_ok=True)
    for chapter in outline.present(book):
        script = f"var tfbookNotebook = {_json(_without_outputs(book, chapter))};\n"
        (folder / "notebooks" / f"{chapter.stem}.js").write_text(script, encoding="utf-8")


def _add_to_chapter(app: Sphinx, chapter: Chapter) -> None:
    repository = app.config.tfbook_repository
    binder = repository.launch_links("")["Binder"].partition("?")[0] if repository else ""
    about = {"id": chapter.id, "stem": chapter.stem, "binder": binder}
    app.add_js_file("tfbook/chapter.js")
    app.add_js_file(None, body=f"tfbookChapter({_json(about)})")


def _add_to_review(app: Sphinx) -> None:
    listed = [
        {
            "id": chapter.id,
            "stem": chapter.stem,
            "title": app.env.titles[f"notebooks/{chapter.stem}"].astext(),
            "tasks": [
                {name: value for name, value in asdict(task).items() if value}
                for task in tasks.tasks(Path(app.srcdir), chapter)
            ],
        }
        for chapter in outline.present(Path(app.srcdir))
    ]
    script = write_script(app, "review.js", f"{bundles.EXPORTS}.start({_json(listed)})")
    app.add_js_file(script, loading_method="defer")


def _add_scripts(app: Sphinx, page: str, *_: Any) -> None:
    if page == REVIEW:
        _add_to_review(app)
    if chapter := outline.chapter_at(page):
        _add_to_chapter(app, chapter)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _write_scripts)
    app.connect("html-page-context", _add_scripts)
