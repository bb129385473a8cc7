"""Writes `locale/tfbook.pot`, the template from which a language's catalog is made."""

import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from tfbook import messages
from tfbook.chapters import chapter
from tfbook.exercises import catalog, questions

SOURCE = messages.FOLDER.parent.parent
TEMPLATE = messages.FOLDER / "tfbook.pot"

METHODS = [
    ("tfbook/bundles/**", "ignore"),
    ("tfbook/content/tf1/**", "ignore"),
    ("**.py", "python"),
    ("**.js", "javascript"),
    ("**.html", "jinja2.ext:babel_extract"),
]
# For each call, which of its arguments are text. Those of `Message` depend on how many it has.
KEYWORDS = {
    "gettext": None,
    "ngettext": (1, 2),
    "translatable": None,
    "_": None,
    "Message": {2: (2,), 3: (2, 3)},
}
OPTIONS = {"**.js": {"parse_template_string": "true"}, "**.html": {"trimmed": "true"}}

Text = str | tuple[str, ...]


def _in_code() -> Iterator[tuple[str, Text]]:
    for file, _, text, _, _ in extract_from_dir(SOURCE, METHODS, OPTIONS, KEYWORDS):  # type: ignore[arg-type]
        yield Path(file).as_posix(), text


def _in_content() -> Iterator[tuple[str, Text]]:
    """Authors write these with no call around them. They pass through `gettext` when shown."""
    for name, exercise in catalog().items():
        for text in exercise.texts:
            yield f"exercises/{chapter(exercise.chapter).id}/{name}", text
    for name, question in questions().items():
        for text in question.texts:
            yield f"questions/{name}", text


def template() -> Catalog:
    found = Catalog(project="tfbook", charset="utf-8", fuzzy=False)
    for place, text in [*_in_code(), *_in_content()]:
        found.add(text, locations=[(place, 0)])
    return found


def written(catalog: Catalog) -> bytes:
    """With no date and no line numbers, so that it changes only when a message does."""
    file = io.BytesIO()
    write_po(file, catalog, width=100, omit_header=True, include_lineno=False)
    return file.getvalue()


if __name__ == "__main__":
    TEMPLATE.parent.mkdir(exist_ok=True)
    TEMPLATE.write_bytes(written(template()))
