"""`tfbook ask`: runs the built site's own search, so that its answers are those of the page."""

import json
import re
import shutil
import textwrap
from pathlib import Path
from typing import Any

import quickjs

from tfbook.lookup import diagnosis
from tfbook.messages import CHINESE, CHINESE_CHARACTER, gettext, language

SCRIPT = Path("_static", "tfbook", "search.js")
"""Where a site has its search."""
BUILT = Path(__file__).resolve().parents[3] / "_build" / "html"
MOST_SHOWN = 5
_IN_CHINESE = re.compile(f'^(?!.*File ").*{CHINESE_CHARACTER.pattern}', re.MULTILINE)
"""As in search_box.js. A folder's name in a traceback does not count."""


class NoSiteError(Exception):
    """There is no built book to search."""


class Search:
    def __init__(self, site: Path) -> None:
        self._context = quickjs.Context()
        self._context.eval((site / SCRIPT).read_text(encoding="utf-8"))
        self._ask = self._context.eval("(q) => JSON.stringify(tfbookSearch.ask(JSON.parse(q)))")

    def ask(self, question: str) -> dict[str, Any]:
        """The `Answer` of search/answers.js."""
        answer: dict[str, Any] = json.loads(self._ask(json.dumps(question)))
        return answer


def _listed(site: Path, results: list[dict[str, Any]]) -> list[str]:
    width = min(shutil.get_terminal_size().columns, 100)
    lines = []
    for number, result in enumerate(results[:MOST_SHOWN], 1):
        lines += ["", f"{number}. {''.join(result['title'])} ({result['where']})"]
        excerpt = "".join(result["excerpt"])
        # A Chinese character takes two columns.
        fitting = width // 2 if CHINESE_CHARACTER.search(excerpt) else width
        lines += textwrap.wrap(excerpt, fitting, initial_indent="   ", subsequent_indent="   ")
        lines.append(f"   {site.resolve().as_uri()}/{result['address']}")
    return lines


def ask(question: str, site: Path | None = None) -> str:
    """Without a built book, the clinic can still answer an error, since it is in the package."""
    folder = site or BUILT
    wants_chinese = language() == CHINESE or _IN_CHINESE.search(question)
    if wants_chinese and (folder / CHINESE / SCRIPT).exists():
        folder /= CHINESE
    if (folder / SCRIPT).exists():
        answer = Search(folder).ask(question)
        results = answer["results"] or answer["nearest"]
        return "\n".join([answer["notice"], *_listed(folder, results)]).strip()
    if not site and (advice := diagnosis.line_for(question)):
        return advice
    raise NoSiteError(
        gettext(
            "There is no built book in {folder}. Run `make book` in a copy of the repository, or "
            "name the folder that holds index.html with --site.",
            folder=folder,
        )
    )
