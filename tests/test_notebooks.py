"""The comparison of stored outputs is strict, and nothing in a chapter escapes it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import nbformat
import pytest

import tfbook
from tfbook.chapters import chapter
from tfbook.exercises import catalog, questions
from tfbook.repository import configured, setup_cell
from tfbook.site.cell_ids import with_ids
from tools import refresh

NOTEBOOKS = sorted((refresh.ROOT / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if chapter(path.stem).is_lesson]
every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(path):
    return [cell for cell in read(path).cells if cell.cell_type == "code"]


def test_a_changed_value_and_a_changed_error_each_fail(tmp_path):
    cells = code_cells(refresh.ROOT / "notebooks" / "13-padding.ipynb")

    def first(text):
        return nbformat.from_dict(next(cell for cell in cells if text in cell.source))

    def altered(text, replacement):
        cell = first(text)
        cell.source = cell.source.replace(text, replacement)
        return cell

    def measured(value, with_styles=False):
        """It was stored when it showed 0.5."""
        cell = nbformat.v4.new_code_cell(f'tfbook.show_measured("loss", {value}, usual=(0, 1))')
        with mock.patch("tfbook.pictures.measured.display") as display:
            tfbook.show_measured("loss", 0.5, usual=(0, 1))
        [still] = display.call_args.args
        html = still._repr_html_()
        html = html if with_styles else html.rpartition("</style>")[2]
        data = {"text/plain": repr(still), "text/html": html}
        cell.outputs, cell.execution_count = [nbformat.v4.new_output("display_data", data)], 1
        return cell

    failing = '[[3, 0]], "REFLECT"'
    trial = [
        (first("%load_ext tfbook"), "PASSED"),
        (first("x = tf.constant([7, 8, 9])"), "PASSED"),
        (first(failing), "PASSED"),
        (altered("x = tf.constant([7, 8, 9])", "x = tf.constant([7, 8, 6])"), "FAILED"),
        (altered("PadExplorer([7, 8, 9]", "PadExplorer([7, 8, 6]"), "FAILED"),
        (altered(failing, '[[4, 0]], "REFLECT"'), "FAILED"),  # the same type, other words
        (altered(failing, "undefined_name"), "FAILED"),
        (altered(failing, '[[2, 0]], "REFLECT"'), "FAILED"),  # no error at all
        (measured(0.5, with_styles=True), "PASSED"),
        (measured(0.75), "PASSED"),
        (measured(1.25), "FAILED"),
        (measured("np.nan"), "FAILED"),
    ]
    for number, (cell, _) in enumerate(trial):
        cell.id = f"cell-{number}"
    notebook = nbformat.v4.new_notebook(
        cells=[cell for cell, _ in trial], metadata=refresh.METADATA
    )
    nbformat.write(notebook, tmp_path / "trial.ipynb")
    options = ["--nbval", "-v", "--tb=no", "-c", "pyproject.toml", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", *options, tmp_path / "trial.ipynb"]
    run = subprocess.run(command, cwd=refresh.ROOT, capture_output=True, text=True)
    assert re.findall(r"Cell \d+ (\w+) +\[", run.stdout) == [outcome for _, outcome in trial], run


@every_notebook
def test_no_cell_escapes_the_comparison(path):
    cells = code_cells(path)
    # nbval does not compare a cell that was stored unrun.
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert "nbval" not in path.read_text(encoding="utf-8").lower()
    for cell in cells:
        raised = any(output.output_type == "error" for output in cell.outputs)
        assert raised == ("raises-exception" in cell.metadata.get("tags", []))
        figures = str(cell.outputs).count("⟨")  # which tests/measured.cfg lets vary
        assert figures == cell.source.count("tfbook.show_measured(")
        assert "outside its usual range" not in str(cell.outputs)


@every_notebook
def test_outputs_hold_no_noise(path):
    noise = (
        r"\x1b|site-packages|ipykernel_|/tmp/|/home/|/root/|[A-Z]:\\|0x[0-9a-f]{8}|model_id|<script"
    )
    for cell in code_cells(path):
        for output in cell.outputs:
            texts = [output.get("text", ""), *output.get("traceback", []), *output.get("data", {})]
            text = "\n".join([*texts, *output.get("data", {}).values()])
            assert not re.search(f"{noise}|widget-view|function_node|oneDNN custom", text), (
                cell.source
            )
            if output.output_type == "error":
                assert len(output.evalue) < 450, cell.source


@every_notebook
def test_the_derived_cells_are_current(path):
    """The set-up cell, the exercises' cells, and a cell for each heading. Run make refresh."""
    stored, derived = read(path), read(path)
    refresh.prepare(derived, path.stem, refresh.ROOT)
    assert [(c.id, c.source, c.metadata) for c in stored.cells] == [
        (c.id, c.source, c.metadata) for c in derived.cells
    ]
    cells = [cell for cell in code_cells(path) if cell.metadata.get("tags") != ["install"]]
    assert cells[0].source == setup_cell(configured(refresh.ROOT))


@every_notebook
def test_its_text_form_keeps_every_cell_and_id(path, tmp_path):
    copy = Path(shutil.copy(path, tmp_path))
    refresh.write_text(copy, tmp_path)
    returned = with_ids(refresh.read_text(copy.with_suffix(".md")).cells)
    assert [(c.id, c.source, c.metadata.get("tags")) for c in returned] == [
        (c.id, c.source, c.metadata.get("tags")) for c in read(path).cells
    ]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_chapter_has_its_exercises_all_unattempted(path):
    stubs = [cell for cell in code_cells(path) if "exercise" in cell.metadata.get("tags", [])]
    assert len(stubs) == sum(e.chapter == path.stem for e in catalog().values()) >= 5
    assert all("Not attempted" in cell.outputs[0].data["text/plain"] for cell in stubs)


def test_every_question_is_asked_once():
    sources = "\n".join(cell.source for path in NOTEBOOKS for cell in code_cells(path))
    assert sorted(re.findall(r'tfbook\.question\("(\w+)"\)', sources)) == sorted(questions())


@every_notebook
def test_prose_reads_in_jupyter_too(path):
    for cell in read(path).cells:
        if cell.cell_type == "markdown":
            assert not re.search(r"```\{|:::|\{\w+\}`", cell.source), (
                "a directive only Sphinx knows"
            )
            for target in re.findall(r"\]\((?!https:)([^)#]+)", cell.source):
                assert (path.parent / target).exists()
