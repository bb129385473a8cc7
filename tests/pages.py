"""The book's pages, what each loads, and how much it may."""

import gzip
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from sphinx_external_toc.parsing import parse_toc_yaml

from tools.build import ROOT

CONTENTS = list(parse_toc_yaml(ROOT / "_toc.yml"))
CHAPTERS = [name for name in CONTENTS if name.startswith("notebooks/")]
PAGES = [*CONTENTS, "search"]

PAGE_LIMIT = 700_000
MEDIAN_CHAPTER_LIMIT = 450_000
GZIPPED_EXPLORERS_LIMIT = 60_000
GZIPPED_PLAYGROUND_LIMIT = 110_000
"""It has every explorer."""


def record_files(page):
    """A set that gains each file that the page asks for, with its pictures and fonts."""
    files = set()

    def record(request):
        address = urlsplit(request.url)
        if address.scheme == "file":
            files.add(Path(url2pathname(address.path)))

    page.on("request", record)
    return files


def weight(files):
    return sum(file.stat().st_size for file in files)


def gzipped_explorers(files):
    """The bytes that a server would send of the book's own scripts and styles, less the finders."""
    own = [file for file in files if "tfbook" in (file.parent.name, file.stem)]
    explorers = [file for file in own if file.stem not in ("names", "clinic")]
    return sum(len(gzip.compress(file.read_bytes())) for file in explorers)
