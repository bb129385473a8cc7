"""The words that a reader sees, looked up in the catalog of their language.

A message is a whole sentence with named fields. `explorers/kit/messages.js` is the browser's side.
"""

import io
import json
import os
from dataclasses import dataclass, field, replace
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = Path(__file__).with_name("locale")
VARIABLE = "TFBOOK_LANGUAGE"
"""Holds the name of a catalog in `locale/`, or the path of a `.po` file."""
ENGLISH = "en"


def language() -> str:
    return os.environ.get(VARIABLE) or ENGLISH


@cache
def _catalog(name: str) -> "Catalog":
    from babel.messages.pofile import read_po

    path = Path(name) if name.endswith(".po") else FOLDER / f"{name}.po"
    if not path.is_file():
        languages = ", ".join([ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po"))])
        raise ValueError(f"{VARIABLE} is {name!r}, which has no catalog. There are: {languages}.")
    with path.open("rb") as file:
        return read_po(file)


@cache
def _translations(name: str) -> NullTranslations:
    if name == ENGLISH:
        return NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, _catalog(name))
    compiled.seek(0)
    return GNUTranslations(compiled)


def gettext(message: str, /, **fields: Any) -> str:
    """Without fields, braces are left as they are, so that content may show a dict.

    >>> gettext("Axis {axis} is too long.", axis=1)
    'Axis 1 is too long.'
    """
    text = _translations(language()).gettext(message) if message else ""
    return text.format(**fields) if fields else text


def ngettext(singular: str, plural: str, count: float, /, **fields: Any) -> str:
    """The number is the field `count`. A fraction takes the form for many.

    >>> ngettext("{count:,} cell", "{count:,} cells", 1200)
    '1,200 cells'
    """
    whole = int(count) if count == int(count) else 2
    text = _translations(language()).ngettext(singular, plural, whole)
    return text.format(count=count, **fields)


def translatable(message: str) -> str:
    """Puts a constant into the catalog. `gettext` translates it where it is shown."""
    return message


@dataclass(frozen=True)
class Message:
    """A message as data, which `str` words in the reader's language.

    Its id and fields say which it is, so that logic can compare messages whatever their wording.

    >>> too_long = Message("too-long", "Axis {axis} is too long.")
    >>> str(too_long.filled(axis=1)), too_long == Message("too-long", "Shorten axis {axis}.")
    ('Axis 1 is too long.', True)
    """

    id: str
    text: str = field(compare=False)
    plural: str = field(default="", compare=False)
    """The text for when the field `count` is not 1."""
    values: tuple[tuple[str, Any], ...] = ()

    @property
    def fields(self) -> dict[str, Any]:
        return dict(self.values)

    def filled(self, **fields: Any) -> "Message":
        return replace(self, values=tuple(sorted((self.fields | fields).items())))

    def __str__(self) -> str:
        fields = self.fields
        if self.plural:
            return ngettext(self.text, self.plural, fields.pop("count"), **fields)
        return gettext(self.text, **fields)


class Messages(tuple[Message, ...]):
    """Several names in one field."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))


@cache
def _script(name: str) -> str:
    catalog = _catalog(name)
    texts = {
        message.id[0] if message.pluralizable else message.id: message.string
        for message in catalog
        if not message.fuzzy and any(file.endswith(".js") for file, _ in message.locations)
    }
    plural = f"(n) => Number({catalog.plural_expr})"
    return f"var tfbookCatalog = {{ texts: {json.dumps(texts)}, plural: {plural} }};\n"


def browser_catalog() -> str:
    """JavaScript to run before a bundle, which gives it its messages. English needs none."""
    return "" if language() == ENGLISH else _script(language())
