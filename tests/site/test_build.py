"""Builds of a small book with the real configuration."""

import os
import re
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup

from tfbook.chapters import chapters
from tfbook.site import api_index, outline
from tools.build import ROOT, BuildError, build, draft
from tools.refresh import METADATA

FRONT = """\
<!-- id: front -->
# A title that was changed

[there](../notebooks/13-padding.ipynb#cell-id=pitfalls) [here](#names)

```{explorer} PadExplorer
```

<!-- id: names -->
## A heading that was changed

```{api-index}
```
"""
CHAPTER = {
    "padding": "# Margins\n\n[below](#cell-id=pitfalls) [back](../book/front.md#names)",
    "pitfalls": "## The rule\n\n`tf.pad`, `tf.pad` and `tf.pad`",
    "0000000a": "tf.pad(wrong)",
    "the-rule": "## Pitfalls\n\n`tf.pad`",
    "0000000b": "tf.pad(right)",
    "0000000c": "tfbook.PadExplorer(untagged)",
    "0000000d": "tfbook.PadExplorer(tagged)",
}
CATALOG = """\
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "Run in {service}"
msgstr "Auf {service} starten"
"""


def write_book(folder, front=FRONT, former='pitfalls-of-old = "pitfalls"'):
    """Two sections of its chapter have swapped headings since they got their ids."""
    for name in ("book", "notebooks"):
        (folder / name).mkdir()
    shutil.copy(ROOT / "_config.yml", folder)
    (folder / "_toc.yml").write_text(
        "format: jb-book\nroot: book/front\nchapters:\n- file: notebooks/13-padding"
    )
    (folder / "book/front.md").write_text(front)
    (folder / "book/former-anchors.toml").write_text(f'["notebooks/13-padding"]\n{former}')
    cells = [
        nbformat.v4.new_markdown_cell(source, id=identifier)
        if source.startswith("#")
        else nbformat.v4.new_code_cell(source, id=identifier)
        for identifier, source in CHAPTER.items()
    ]
    cells[-1].metadata.tags = ["remove-input"]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=METADATA)
    nbformat.write(notebook, folder / "notebooks/13-padding.ipynb")


def set_address(book, url):
    config = book / "_config.yml"
    config.write_text(re.sub(r"  url: .*", f'  url: "{url}"', config.read_text()))


def page(site, name):
    return BeautifulSoup((site / f"{name}.html").read_bytes(), "html.parser")


def links(site, name):
    return {link.text: link["href"] for link in page(site, name).select("article p a")}


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    """It has no address, and its build fails if it imports TensorFlow."""
    book, shadow = tmp_path_factory.mktemp("book"), tmp_path_factory.mktemp("shadow")
    write_book(book)
    set_address(book, "")
    (shadow / "tensorflow.py").write_text("raise SystemExit('TensorFlow was imported')")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(shadow), prepend=os.pathsep)
        return build(book, book)


def test_no_address_means_no_buttons(small_site):
    assert not re.search("mybinder|colab|github.com", str(page(small_site, "notebooks/13-padding")))


def test_buttons_use_the_address_and_the_readers_language(tmp_path, monkeypatch):
    write_book(tmp_path)
    set_address(tmp_path, "https://github.com/owner/book")
    (tmp_path / "de.po").write_text(CATALOG)
    monkeypatch.setenv("TFBOOK_LANGUAGE", str(tmp_path / "de.po"))
    buttons = links(build(tmp_path, tmp_path), "notebooks/13-padding")
    file = "notebooks/13-padding.ipynb"
    binder = f"https://mybinder.org/v2/gh/owner/book/main?urlpath=lab/tree/{file}"
    colab = f"https://colab.research.google.com/github/owner/book/blob/main/{file}"
    assert (buttons["Auf Binder starten"], buttons["Auf Colab starten"]) == (binder, colab)


def test_anchors_and_links_follow_ids_and_not_headings(small_site):
    chapter = page(small_site, "notebooks/13-padding")
    assert chapter.select_one("#pitfalls > h2").text.startswith("The rule")
    assert chapter.select_one("#the-rule > h2").text.startswith("Pitfalls")
    assert chapter.select_one("#pitfalls > #pitfalls-of-old")
    assert links(small_site, "notebooks/13-padding") == {
        "below": "#pitfalls",
        "back": "../book/front.html#names",
    }
    assert page(small_site, "book/front").select_one("#front #names #tf")
    assert list(links(small_site, "book/front").items()) == [
        ("there", "../notebooks/13-padding.html#pitfalls"),
        ("here", "#names"),
        ("13. Pitfalls", "../notebooks/13-padding.html#the-rule"),
        ("13. The rule", "../notebooks/13-padding.html#pitfalls"),
    ]


def test_only_a_tag_hides_a_cells_code(small_site):
    text = page(small_site, "notebooks/13-padding").article.text
    assert "PadExplorer(untagged)" in text and "PadExplorer(tagged)" not in text


def test_rewording_every_heading_leaves_the_api_index_as_it_was(tmp_path):
    (tmp_path / "notebooks").mkdir()
    for path in ROOT.glob("notebooks/*.ipynb"):
        notebook = outline.parse(path.read_text(encoding="utf-8"))
        for cell in filter(outline.opening_heading, notebook.cells):
            cell.source = re.sub(r" .*", " Pitfalls", cell.source, count=1)
        reworded = nbformat.v4.writes(notebook)
        (tmp_path / "notebooks" / path.name).write_text(reworded, encoding="utf-8")

    def targets(book):
        index = api_index.index(book, chapters())
        return {name: [(p.chapter.id, p.section.id) for p in index[name]] for name in index}

    before = targets(ROOT)
    assert before["tf.gather_nd"][0] == ("gather-scatter", "fetch-by-address")
    assert targets(tmp_path) == before


def test_each_broken_link_or_id_fails_the_build(tmp_path):
    chapter = "../notebooks/13-padding.ipynb"
    faults = {
        f"[a]({chapter}#cell-id=missing)": "cell-id=missing",
        f"[a]({chapter}#cell-id=0000000a)": "cell-id=0000000a",  # a cell, but no section
        f"[a]({chapter}#Pitfalls)": "'Pitfalls'",  # a heading's words
        f"[a]({chapter}#the-rule)": "'the-rule'",  # JupyterLab would not follow it
        "<!-- id: names -->\n## Again": "Two places on this page have the id 'names'",
        "<!-- id: stray -->\nWords": "No heading follows the id 'stray'",
        "```{clinic-topic} nothing\n```": "There is no such topic",
    }
    write_book(tmp_path, "\n\n".join([FRONT, *faults]), former='old = "gone"')
    with pytest.raises(BuildError) as error:
        build(tmp_path, tmp_path)
    for report in [*faults.values(), "leads 'old' to 'gone'"]:
        assert report in str(error.value)


def test_a_draft_has_one_chapter_as_it_is_now_and_repeats_its_warnings(tmp_path):
    write_book(tmp_path)
    (tmp_path / "book/other.md").write_text("<!-- id: other -->\n# Other")
    with (tmp_path / "_toc.yml").open("a") as contents:
        contents.write("\n- file: book/other")
    name = "notebooks/13-padding"
    path = tmp_path / f"{name}.ipynb"
    sound = path.read_text()
    path.write_text(sound.replace("front.md#names", "front.md#nothing"))
    for _ in range(2):
        with pytest.raises(BuildError, match="nothing"):
            draft(tmp_path, name)
    path.write_text(sound.replace("Margins", "Borders"))
    site = draft(tmp_path, name)
    assert page(site, name).h1.text.startswith("Borders")
    assert links(site, name)["back"] == "../book/front.html#names"
    assert (site / "slides/13-padding.html").exists()
    assert not (site / "book/other.html").exists() and not (tmp_path / "_build/html").exists()


def test_html_is_reused_only_while_it_is_current(tmp_path, monkeypatch):
    book = tmp_path / "the book"
    book.mkdir()
    write_book(book)
    builds = []

    def sphinx(source, site, language):
        builds.append(source)
        site.mkdir(exist_ok=True)
        if "fault" in (source / "book/front.md").read_text():
            raise BuildError

    def is_rebuilt():
        builds.clear()
        build(book, book, reuse=True)
        return bool(builds)

    monkeypatch.setattr("tools.build._run_sphinx", sphinx)
    assert is_rebuilt() and not is_rebuilt()
    for name in (
        "book/front.md",
        "notebooks/13-padding.ipynb",
        "_toc.yml",
        "_config.yml",
        "book/new.md",
    ):
        with (book / name).open("a") as file:
            file.write("\n")
        assert is_rebuilt() and not is_rebuilt(), name
    (book / "notebooks/.ruff_cache").mkdir()
    (book / "notebooks/.ruff_cache/entry").touch()
    assert not is_rebuilt()
    # setuptools puts packages of its own on the path when TensorFlow imports it.
    (tmp_path / "vendored-1.0.dist-info").mkdir()
    (tmp_path / "vendored-1.0.dist-info/METADATA").write_text("Name: vendored\nVersion: 1.0\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert not is_rebuilt()
    monkeypatch.setattr("tools.build.getsitepackages", lambda: [str(tmp_path)])
    assert is_rebuilt()
    monkeypatch.setenv("TFBOOK_LANGUAGE", "fr")
    assert is_rebuilt()

    # A build that failed has spoilt the HTML, even if the fault is then taken back.
    page = book / "book/front.md"
    sound = page.read_text()
    page.write_text("fault")
    with pytest.raises(BuildError):
        is_rebuilt()
    page.write_text(sound)
    assert is_rebuilt()
