"""Builds the HTML of each edition from the stored outputs, with warnings as errors."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distributions
from pathlib import Path
from site import getsitepackages

from filelock import FileLock

from tfbook import messages, repository

ROOT = Path(__file__).resolve().parent.parent


class BuildError(Exception):
    """Sphinx failed or warned."""


def _first_language() -> str:
    """English, unless a catalog is being tried out by its path."""
    return messages.ENGLISH if messages.language() in messages.languages() else messages.language()


def _is_source(path: Path) -> bool:
    """Python, ruff and Jupyter each leave folders of their own among the sources."""
    return not any(part == "__pycache__" or part.startswith(".") for part in path.parts)


def digest(source: Path) -> str:
    """Of all that the HTML depends on: the book, the package, what is installed, and settings."""
    files = [
        source / "_config.yml",
        source / "_toc.yml",
        ROOT / "tools" / "build.py",
        ROOT / "tools" / "run_sphinx.py",
        ROOT / "package-lock.json",
    ]
    code = [ROOT / "src" / "tfbook", ROOT / "tools" / "translation"]
    for folder in (source / "book", source / "notebooks", *code):
        files += sorted(path for path in folder.rglob("*") if _is_source(path.relative_to(folder)))
    files.append(Path(_first_language()))
    contents = [(str(p), hashlib.sha256(p.read_bytes()).hexdigest()) for p in files if p.is_file()]
    # Not by `sys.path`, which differs under pytest, and which importing TensorFlow adds to.
    packages = distributions(path=getsitepackages())
    installed = sorted(f"{package.name} {package.version}" for package in packages)
    try:
        address = repository.of_checkout(source)
    except ValueError as error:
        raise BuildError(str(error)) from error
    inputs = [contents, installed, _first_language(), address]
    return hashlib.sha256(repr(inputs).encode()).hexdigest()


def build(source: Path, destination: Path, *, reuse: bool = False) -> Path:
    """Build the book at `source` under `destination/_build`, and return the folder of its HTML.

    With `reuse`, HTML that is there already is kept if nothing that it depends on has changed.
    """
    folder = destination / "_build"
    folder.mkdir(parents=True, exist_ok=True)
    site, record = folder / "html", folder / "html.digest"
    with FileLock(folder / "html.lock"):
        current = digest(source)
        if not (reuse and _is_built(folder, current)):
            record.unlink(missing_ok=True)
            _build_editions(source, destination)
            record.write_text(current)
    return site


def _is_built(folder: Path, current: str) -> bool:
    record = folder / "html.digest"
    return (folder / "html").exists() and record.exists() and record.read_text() == current


def draft(source: Path, page: str) -> Path:
    """HTML in which this one English notebook, such as "notebooks/13-padding", is up to date.

    It is the whole site if that is current. Otherwise only the front page is written beside it,
    and of the others only those that have changed are read.
    """
    current = digest(source)
    if _is_built(source / "_build", current):
        return source / "_build" / "html"
    folder = source / "_build" / "draft"
    folder.mkdir(parents=True, exist_ok=True)
    site, record = folder / "html", folder / "html.digest"
    with FileLock(folder / "html.lock"):
        if not _is_built(folder, current + page):
            record.unlink(missing_ok=True)
            shutil.rmtree(site, ignore_errors=True)
            # Or Sphinx would not read it again after a change to the package, or after a warning.
            (folder / ".doctrees" / f"{page}.doctree").unlink(missing_ok=True)
            _run_sphinx(source, site, _first_language(), source / f"{page}.ipynb")
            record.write_text(current + page)
    return site


def _build_editions(source: Path, destination: Path) -> None:
    """Side by side. A translation then moves into a folder of the English site."""
    folder = destination / "_build"
    # Always from clean: Sphinx reports a page's warnings only when it reads that page.
    for name in ("html", ".doctrees", "editions"):
        shutil.rmtree(folder / name, ignore_errors=True)
    editions = {path.name: folder / "editions" / path.name for path in source.glob("book/locale/*")}
    with ThreadPoolExecutor() as pool:
        builds = [pool.submit(_run_sphinx, source, folder / "html", _first_language())]
        builds += [pool.submit(_build_translation, source, *each) for each in editions.items()]
    for each in builds:
        each.result()
    for language, edition in editions.items():
        (edition / "_build" / "html").rename(folder / "html" / language)


def _build_translation(source: Path, language: str, edition: Path) -> None:
    places = ["--book", str(source), "--output", str(edition)]
    _run_python(["-m", "tools.translation.edition", language, *places], language)
    _run_sphinx(edition, edition / "_build" / "html", language)


def _run_sphinx(source: Path, site: Path, language: str, *pages: Path) -> None:
    _run_python(["-m", "tools.run_sphinx", *map(str, [source, site, *pages])], language)


def _run_python(arguments: list[str], language: str) -> None:
    run = subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=os.environ | {messages.VARIABLE: language},
        capture_output=True,
        text=True,
        check=False,
    )
    if run.returncode:
        raise BuildError(f"{run.stdout}{run.stderr}\nThe book did not build.")
    sys.stderr.write(run.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--zip", action="store_true", help="pack the site into one file too")
    parser.add_argument("--reuse", action="store_true", help="keep a site that is up to date")
    options = parser.parse_args()
    try:
        site = build(ROOT, ROOT, reuse=options.reuse)
    except BuildError as error:
        sys.exit(str(error))
    if not options.reuse:
        print(f"The book is built. Open {(site / 'index.html').as_uri()}")
    if options.zip:
        archive = shutil.make_archive(str(site.with_name("tensorflow-visibly")), "zip", site)
        print(f"To hand it out, use {archive}")


if __name__ == "__main__":
    main()
