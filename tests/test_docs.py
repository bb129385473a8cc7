"""The manual's whole examples work, and its links lead somewhere."""

import re
import runpy
import shutil
import tomllib

import pytest
import tensorflow as tf

from tests.browser.reading import beside_their_pages, run
from tests.clinic import running
from tfbook import bundles
from tfbook.lookup import clinic
from tfbook.site import outline
from tfbook.site.finders import clinic_table
from tools import bundle
from tools.build import ROOT

DOCS = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def blocks(page, language):
    text = (ROOT / "docs" / "authoring" / page).read_text(encoding="utf-8")
    return re.findall(f"^```{language}\n(.*?)^```$", text, re.M | re.S)


def defined(source, path):
    path.write_text(source, encoding="utf-8")
    return runpy.run_path(str(path))


def test_the_exercise(tmp_path):
    [source] = blocks("exercise.md", "python")
    exercise = defined(source, tmp_path / "example.py")["indent_lines"]
    assert exercise.judge(exercise.reference).passed
    for diagnosis, answer in exercise.mistakes.items():
        assert exercise.judge(answer, seed=1).findings == (diagnosis,)


@pytest.mark.skipif(not (ROOT / "node_modules").exists(), reason="`make bundles` gets esbuild")
def test_the_explorer(tmp_path, stored, monkeypatch):
    folder = tmp_path / "roll"
    folder.mkdir()
    for name, source in zip(["rule.js", "drawing.js"], blocks("explorer.md", "js"), strict=True):
        (folder / name).write_text(source, encoding="utf-8")
    built = shutil.copytree(bundles.FOLDER, tmp_path / "bundles")
    bundle.build({"roll.js": folder / "drawing.js"}, built, on_kit=True)
    monkeypatch.setattr(bundles, "FOLDER", built)
    [source] = blocks("explorer.md", "python")
    roll = defined(source, folder / "widget.py")["RollExplorer"]

    root = stored(roll())
    explorers = [roll(shift=shift, axis=axis) for shift in range(-4, 5) for axis in range(3)]
    for explorer, page in beside_their_pages(root, explorers):
        assert page["code"] == explorer.code
        if "error" in page["result"]:
            with pytest.raises(tf.errors.InvalidArgumentError):
                run(page["code"])
        else:
            assert page["result"]["values"] == explorer.result.numpy().ravel().tolist()
    with pytest.raises(ValueError, match="from -32 to 32"):
        roll(shift=33)


def test_the_clinic_entry(browser):
    [source] = blocks("clinic-entry.md", "toml")
    entry = clinic.Error(**tomllib.loads(source)["error"][0])
    broken = running.run(entry.code)
    assert entry.messages[0].partition(": ")[2] in broken["traceback"]
    assert not running.run(entry.fix)["traceback"]
    assert entry.section_id in {section.id for section in outline.sections(ROOT, entry.chapter)}
    entries = [other for page in clinic_table().values() for other in page]
    entries.append({"id": entry.id, **clinic.for_matching(entry)})
    with browser.new_page() as page:
        page.add_script_tag(content=bundles.read("clinic.js"))
        match = f"([text, all]) => {bundles.EXPORTS}.matching(text, all).best.map((e) => e.id)"
        for text in (broken["traceback"], *entry.messages):
            assert page.evaluate(match, [text, entries]) == [entry.id], text


def anchors(path):
    """As GitHub makes them of the headings."""
    headings = outline.headings(path.read_text(encoding="utf-8")).values()
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_each_link_leads_somewhere(path):
    links = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), anchor
