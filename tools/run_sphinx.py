"""Runs Sphinx as `jupyter-book build` does, which has no way to name the pages to write."""

import argparse
import gc
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the folder of _toc.yml")
    parser.add_argument("output", type=Path, help="the folder for the HTML")
    parser.add_argument("pages", nargs="*", help="source files; all if none")
    options = parser.parse_args()
    gc.set_threshold(100_000)  # or much of the time would go on visiting the pages' trees

    from jupyter_book.sphinx import build_sphinx

    source = options.source.absolute()
    toc = source / "_toc.yml"
    failure = build_sphinx(
        source,
        options.output,
        noconfig=True,
        path_config=source / "_config.yml",
        confoverrides={"external_toc_path": toc.as_posix(), "latex_individualpages": False},
        filenames=options.pages,
        warningiserror=True,
        keep_going=True,
        quiet=True,
    )
    sys.exit(bool(failure))


if __name__ == "__main__":
    main()
