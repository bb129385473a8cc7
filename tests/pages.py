"""The book's pages, what each loads, and how much it may."""

import gzip
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from sphinx_external_toc.parsing import parse_toc_yaml

from tools.build import ROOT

CONTENTS = list(parse_toc_yaml(ROOT / "_toc.yml"))
CHAPTERS = [name for name in CONTENTS if name.startswith("notebooks/")]
EDITIONS = ["", "zh/"]
PAGES = [edition + name for edition in EDITIONS for name in [*CONTENTS, "search"]]

PAGE_LIMIT = 700_000
MEDIAN_CHAPTER_LIMIT = 450_000
GZIPPED_EXPLORERS_LIMIT = 60_000
GZIPPED_PLAYGROUND_LIMIT = 110_000
"""It has every explorer."""
_CATALOG = re.compile(rb"\Avar tfbookCatalog.*\n.*\n")

_DRAWN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const places = all("[data-tfbook], [data-names], [data-clinic]");
  const prose = all("article p, article td, article li").map((one) => one.innerText).join("");
  return {
    unmounted: places.length - all(".tfb-widget").length,
    too_wide: document.documentElement.scrollWidth > innerWidth,
    without_alt: all("article img:not([alt]), article img[alt='']").length,
    raw_markup: prose.match(/\\$|\\\\frac|\\\\lfloor|```/g),
  };
}"""


def drawing_faults(page):
    return {fault: found for fault, found in page.evaluate(_DRAWN).items() if found}


def record_trouble(page, base):
    """A list that gains each error of a script, and each request that fails or leaves `base`."""
    trouble = []

    def record_stray(request):
        if not request.url.startswith((base, "data:", "blob:")):
            trouble.append(request.url)

    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", record_stray)
    page.on("requestfailed", lambda request: trouble.append(request.url))
    page.on("response", lambda response: response.status >= 400 and trouble.append(response.url))
    return trouble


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
    """The bytes that a server would send of the book's own scripts and styles, less the finders.

    The limit is on code, so it leaves out the catalog that goes before a translation's script.
    """
    own = [file for file in files if "tfbook" in (file.parent.name, file.stem)]
    explorers = [file for file in own if file.stem not in ("names", "clinic")]
    code = [_CATALOG.sub(b"", file.read_bytes()) for file in explorers]
    return sum(len(gzip.compress(each)) for each in code)
