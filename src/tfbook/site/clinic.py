"""Writes the error clinic's entries into its page."""

import json
from html import escape

from sphinx.application import Sphinx

from tfbook.lookup.clinic import Case, Error, Start, Symptom, for_matching, topics


def _block(language: str, text: str) -> str:
    return f"````{language}\n{text.strip()}\n````"


def _section(case: Case, opening: str, code: str, fix: str) -> str:
    chapter, _, anchor = case.see.partition("#")
    place = f"chapter {int(chapter[:2])}" + (f", *{anchor.replace('-', ' ')}*" if anchor else "")
    parts = [
        f"### {case.title}",
        opening,
        f"{case.cause.strip()} See [{place}](../notebooks/{case.see}).",
        '<details class="tfb-fold"><summary>The smallest case, and its fix</summary>',
        *(_block("python", code), "The fix:", _block("python", fix)),
        "</details>",
    ]
    return "\n\n".join(parts)


def _message(entry: Error | Start) -> str:
    # In single quotes, JSON's own quotes need no escaping.
    data = escape(json.dumps(for_matching(entry), separators=(",", ":")), quote=False)
    data = data.replace("'", "&#39;")
    return f"<pre class=\"tfb-message\" data-entry='{data}'>{escape(entry.messages[0])}</pre>"


def _error(error: Error) -> str:
    opening = _message(error)
    if error.tell:
        opening += f"\n\n**How to tell:** {' '.join(error.tell.split())}"
    return _section(error, opening, error.code, error.fix)


def _start(start: Start) -> str:
    parts = [f"### {start.title}", _message(start), start.cause.strip()]
    if start.fix:
        parts.append(_block("text", start.fix))
    if start.not_run:
        parts.append(f"*Not run for this book. {start.not_run}*")
    return "\n\n".join(parts)


def _symptom(symptom: Symptom) -> str:
    def with_output(code: str, printed: str) -> str:
        return "\n".join([code.strip(), *(f"# {line}" for line in printed.strip().splitlines())])

    code, fix = (symptom.code, symptom.prints), (symptom.fix, symptom.fix_prints)
    return _section(symptom, "", with_output(*code), with_output(*fix))


def _read(app: Sphinx, docname: str, source: list[str]) -> None:
    if "% the errors" not in source[0] and "% the symptoms" not in source[0]:
        return
    found = topics()
    lists = {
        "errors": [
            (topic.title, [*map(_start, topic.starts), *map(_error, topic.errors)])
            for topic in found
        ],
        "symptoms": [(topic.title, [*map(_symptom, topic.symptoms)]) for topic in found],
    }
    for kind, groups in lists.items():
        text = "\n\n".join("\n\n".join([f"## {title}", *parts]) for title, parts in groups if parts)
        source[0] = source[0].replace(f"% the {kind}", text)


def setup(app: Sphinx) -> None:
    app.connect("source-read", _read)
