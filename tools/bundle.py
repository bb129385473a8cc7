"""Builds `tfbook/bundles/` with esbuild, or checks that it is what the sources give."""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tfbook import bundles

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = bundles.FOLDER.parent
SOURCES = "sources.json"
"""The digest of each file that went into a bundle, so that a test needs no Node.js to see that they
are fresh."""


def entries() -> dict[str, Path]:
    """The source of each bundle, by the bundle's name."""
    drawings = sorted(PACKAGE.glob("explorers/*/drawing.js"))
    others = [
        PACKAGE / "explorers" / "widgets.css",
        *(PACKAGE / "pictures" / name for name in ("still.css", "code.css")),
        *sorted((PACKAGE / "site" / "entries").iterdir()),
    ]
    return {f"{path.parent.name}.js": path for path in drawings} | {p.name: p for p in others}


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]


def build(sources: dict[str, Path], folder: Path) -> list[Path]:
    """Writes a bundle of each source into `folder`, and returns the files that went into them."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        command = [
            shutil.which("esbuild", path=ROOT / "node_modules" / ".bin") or "esbuild",
            *(f"{Path(name).stem}={path}" for name, path in sources.items()),
            *("--bundle", "--minify", "--charset=utf8", "--target=es2023", "--log-level=warning"),
            *("--format=iife", f"--global-name={bundles.EXPORTS}"),
            *(f"--outdir={folder}", f"--metafile={report}"),
        ]
        subprocess.run(command, cwd=ROOT, check=True)
        return [ROOT / path for path in sorted(json.loads(report.read_bytes())["inputs"])]


def _files(folder: Path) -> dict[str, Path]:
    return {p.name: p for p in folder.iterdir() if p.suffix in (".js", ".css", ".json")}


def write(folder: Path) -> None:
    for old in _files(folder).values():
        old.unlink()
    digests = {p.relative_to(PACKAGE).as_posix(): digest(p) for p in build(entries(), folder)}
    (folder / SOURCES).write_text(json.dumps(digests, indent=1) + "\n", newline="\n")


def stale() -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch))
        fresh, stored = (
            {(name, digest(path)) for name, path in _files(folder).items()}
            for folder in (Path(scratch), bundles.FOLDER)
        )
    return sorted({name for name, _ in fresh ^ stored})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if any would change")
    if not parser.parse_args().check:
        write(bundles.FOLDER)
    elif names := stale():
        sys.exit(f"Run `make bundles`. These are stale: {', '.join(names)}")


if __name__ == "__main__":
    main()
