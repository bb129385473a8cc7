"""`make test-tf1` holds the records to TensorFlow 1.15. These hold the book to the records."""

import re
import shutil

import nbformat
import pytest
import tensorflow as tf

from tfbook.migration import ports, program
from tools import refresh
from tools.tf1 import check


def test_every_program_has_a_record_and_each_that_a_chapter_names_exists():
    names = {path.stem for path in ports.PROGRAMS.glob("*.py")}
    assert names == {path.name for path in ports.RECORDS.iterdir()}
    notebooks = [nbformat.read(path, 4) for path in refresh.ROOT.glob("notebooks/*.ipynb")]
    sources = "\n".join(cell.source for notebook in notebooks for cell in notebook.cells)
    assert set() < set(re.findall(r'program\("(\w+)"\)', sources)) <= names


@pytest.mark.parametrize(
    ("results", "cause"),
    [
        ({"full": [12.0, 17.0], "sale": [9.0, 12.76]}, r"`sale` was \[9.0, 12.75\]"),
        ({"full": [[12.0, 17.0]], "sale": [9.0, 12.75]}, "`full` was"),
        ({"full": tf.constant([12, 17]), "sale": [9.0, 12.75]}, "`full` was"),
        ({"full": [12.0, 17.0]}, "with the keys"),
        (None, "with the keys"),
    ],
)
def test_a_port_that_differs_is_refused(results, cause):
    with pytest.raises(AssertionError, match=cause):
        program("placeholders").compare(lambda: results)


def test_a_port_is_shown_beside_its_original_as_text():
    def port():  # <img src=x>
        return {"full": tf.constant([12.0, 17]), "sale": (9.0, tf.Variable(12.75))}

    html = program("placeholders").compare(port)._repr_html_()
    assert html.index("tf.placeholder") < html.index("&lt;img src=x&gt;") < html.index("12.75]")


def test_a_mistyped_program_suggests_the_nearest():
    with pytest.raises(ValueError, match="Did you mean 'placeholders'"):
        program("placeholder")


def test_a_run_that_departs_from_its_record_is_noticed(tmp_path):
    recorded = program("placeholders").folder
    fresh = shutil.copytree(recorded, tmp_path / "fresh")
    assert not check.differences(recorded, fresh)
    (fresh / "results.json").write_text('{"full": [12.0, 17.5]}')
    (fresh / "model.index").touch()
    assert check.differences(recorded, fresh) == [
        "model.index is not recorded",
        "full was [12.0, 17.0], and is [12.0, 17.5]",
        "sale was [9.0, 12.75], and is None",
    ]
