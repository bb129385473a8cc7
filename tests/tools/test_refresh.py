import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from tfbook.repository import Repository, setup_cell
from tfbook.site.cell_ids import IdError
from tools import refresh


@pytest.fixture
def chapter(tmp_path):
    shutil.copy(refresh.ROOT / "_config.yml", tmp_path)
    return tmp_path / "99-trial.ipynb"


def test_an_unchanged_chapter_stays_byte_for_byte_even_through_its_text_form(tmp_path):
    original = refresh.ROOT / "notebooks" / "13-padding.ipynb"
    copy = tmp_path / original.name
    shutil.copy(original, copy)
    refresh.write_text(copy, tmp_path)
    assert refresh.refresh(copy) == "unchanged"
    assert copy.read_bytes() == original.read_bytes()
    assert not copy.with_suffix(".md").exists()


@pytest.mark.parametrize(
    ("cell", "error"),
    [
        ("```python\n1 / 0\n```", CellExecutionError),
        ('```python tags=["raises-exception"]\n1\n```', refresh.ChapterError),
    ],
)
def test_a_chapter_that_fails_is_not_stored_and_its_text_is_kept(chapter, cell, error):
    chapter.with_suffix(".md").write_text(f"# Trial\n\n{cell}\n")
    with pytest.raises(error):
        refresh.refresh(chapter, chapter.parent)
    assert chapter.with_suffix(".md").exists() and not chapter.exists()


def test_a_copied_cell_that_kept_its_id_is_refused_in_either_form(chapter):
    cell = '{"cell_type": "markdown", "id": "twin", "metadata": {}, "source": "Words"}'
    chapter.write_text(
        f'{{"cells": [{cell}, {cell}], "metadata": {{}}, "nbformat": 4, "nbformat_minor": 5}}'
    )
    for step in (refresh.write_text, refresh.refresh):
        with pytest.raises(IdError, match="2 cells have the id 'twin'"):
            step(chapter, chapter.parent)
    chapter.with_suffix(".md").write_text(
        '<!-- id: twin -->\nWords\n\n```python id="twin"\n1\n```\n'
    )
    with pytest.raises(IdError, match="2 cells have the id 'twin'"):
        refresh.refresh(chapter, chapter.parent)


def test_the_kernels_own_log_is_shown_only_if_it_dies(chapter, capfd):
    def run(source):
        refresh.execute(new_notebook(cells=[new_code_cell(source)]), chapter.parent)

    logs = "import os, time; os.write(2, b'last words'); time.sleep(0.5)"
    run(logs)
    assert "last words" not in capfd.readouterr().err
    with pytest.raises(refresh.ChapterError, match="Kernel died\nlast words"):
        run(f"{logs}; os._exit(1)")


def test_edits_in_either_form_are_never_overwritten(chapter):
    text = chapter.with_suffix(".md")
    text.write_text("# Older\n")
    nbformat.write(new_notebook(), chapter)
    shutil.copystat(refresh.ROOT / "LICENSE", text)
    for step in (refresh.write_text, refresh.refresh):
        with pytest.raises(refresh.ChapterError, match=text.name):
            step(chapter, chapter.parent)


@pytest.mark.parametrize("repository", [None, Repository("github.com", "owner/book", "main")])
def test_the_set_up_cell_is_short_and_asks_nothing(repository):
    cells = [new_code_cell("", metadata={"tags": ["setup"]})]
    elsewhere = refresh.with_setup(cells, Repository("example.org", "old/book", "main"))
    *install, setup = (cell.source for cell in refresh.with_setup(elsewhere, repository))
    for source in [*install, setup]:
        assert len(source.splitlines()) <= 4 and "input(" not in source
    if repository:
        [source] = install
        assert source.endswith("%pip install --quiet git+https://github.com/owner/book@main")
    else:
        assert not install and "%pip install" in setup.splitlines()[0]


def test_lines_added_to_the_set_up_cell_are_not_lost():
    cell = new_code_cell(f"{setup_cell(None)}\nimport math", metadata={"tags": ["setup"]})
    with pytest.raises(refresh.ChapterError, match="tagged imports"):
        refresh.with_setup([cell], None)


def test_the_command_reports_a_failure_and_no_start_up_noise(chapter):
    root = chapter.parent
    shutil.copytree(refresh.ROOT / "tools", root / "tools")
    (root / "notebooks").mkdir()
    cells = '```python\n1 / 0\n```\n\n```python tags=["exercise"]\n```\n'
    (root / "notebooks" / "13-padding.md").write_text(cells)
    command = [sys.executable, root / "tools" / "refresh.py"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr.startswith("13-padding.ipynb is left as it was.")
    assert "ZeroDivisionError" in run.stderr
