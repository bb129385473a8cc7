"""Rules of the package's layout, beside the order of its layers, which `make lint` checks."""

import ast
import subprocess
import sys

import pytest

from tfbook.chapters import CONTENT, chapters
from tools.build import ROOT

PACKAGE = CONTENT.parent


def imported_by(path):
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.update([node.module, *(f"{node.module}.{alias.name}" for alias in node.names)])
    return names


@pytest.fixture(scope="module")
def imports():
    paths = [path for path in PACKAGE.rglob("*.py") if CONTENT / "tf1" not in path.parents]
    return {path.relative_to(PACKAGE).as_posix(): imported_by(path) for path in paths}


def importers(imports, prefix):
    return {file for file, names in imports.items() if any(n.startswith(prefix) for n in names)}


def test_one_module_uses_tensorflows_private_api(imports):
    assert importers(imports, "tensorflow.python") == {"tf_private.py"}


def test_only_the_site_knows_sphinx(imports):
    assert {file.partition("/")[0] for file in importers(imports, "sphinx")} == {"site"}


def test_nothing_imports_a_chapters_exercises_by_name(imports):
    assert not importers(imports, tuple(chapter.module for chapter in chapters()))


def test_the_chapters_are_the_notebooks():
    notebooks = sorted(path.stem for path in ROOT.glob("notebooks/*.ipynb"))
    assert notebooks == [chapter.stem for chapter in chapters()]


def test_the_commands_help_does_not_import_tensorflow():
    command = [sys.executable, "-X", "importtime", "-m", "tfbook.cli", "--help"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "tfbook" in imported and "tensorflow" not in imported
