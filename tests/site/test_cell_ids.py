"""A cell gets an id once, and keeps it through whatever an author does to the chapter."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tfbook.site.cell_ids import IdError, with_ids

FROM_JUPYTERLAB = "166bfce4-d361-46e3-8d1d-6226a72702bb"


def mended(*cells):
    """Each cell's source by its id. Mending again must change nothing."""
    once = with_ids(list(cells))
    sources = {cell.id: cell.source for cell in once}
    assert [(cell.id, cell.source) for cell in with_ids(once)] == list(sources.items())
    return sources


def test_new_words_change_no_id():
    cells = [
        new_markdown_cell("## Traps", id="pitfalls"),
        new_markdown_cell("Other words", id=FROM_JUPYTERLAB),
        new_code_cell("# other code", id="0a1b2c3d"),
    ]
    assert list(mended(*cells)) == ["pitfalls", FROM_JUPYTERLAB, "0a1b2c3d"]


def test_each_heading_gets_a_cell_and_an_id_of_its_own():
    code = "```python\n# no heading\n```"
    cell = new_markdown_cell(
        f"{code}\n\n## `tf.pad`\n\nWords\n### Pitfalls\n## 填充", id="0a1b2c3d"
    )
    assert mended(cell, new_markdown_cell("## Traps", id="pitfalls")) == {
        "0a1b2c3d": code,
        "tf-pad": "## `tf.pad`\n\nWords",
        "pitfalls-2": "### Pitfalls",
        "section": "## 填充",
        "pitfalls": "## Traps",
    }


def test_a_long_heading_gets_an_id_that_nbformat_takes():
    heading = "## " + "word " * 30
    assert max(map(len, mended(new_markdown_cell(heading), new_markdown_cell(heading)))) <= 64


def test_a_comment_chooses_the_id():
    cell = new_markdown_cell("<!-- id: pitfalls -->\n\n## Traps\n<!-- id: 0a1b2c3d -->\nWords")
    assert mended(cell) == {"pitfalls": "## Traps", "0a1b2c3d": "Words"}


def test_a_section_keeps_its_id_when_its_cell_is_split():
    halves = (
        new_markdown_cell("## Traps", id=FROM_JUPYTERLAB),
        new_markdown_cell("Words", id="pitfalls"),
    )
    assert mended(*halves)["pitfalls"] == "## Traps"
    assert mended(new_markdown_cell("Words\n\n## Traps", id="pitfalls"))["pitfalls"] == "## Traps"


def test_an_id_that_nbformat_would_not_take_is_refused():
    with pytest.raises(IdError, match="'two words' is not"):
        with_ids([new_markdown_cell("<!-- id: two words -->\n## Traps")])
