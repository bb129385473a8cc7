"""The words that a reader sees, looked up in the catalog of their language.

A message is a whole sentence with named fields. `explorers/kit/messages.js` is the browser's side.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from babel.messages import Catalog
    from babel.messages import Message as Entry

FOLDER = Path(__file__).with_name("locale")
VARIABLE = "TFBOOK_LANGUAGE"
"""Holds the name of a folder of catalogs in `locale/`, or the path of a `.po` file."""
ENGLISH = "en"
CHINESE = "zh"
CHINESE_CHARACTER = re.compile("[\u4e00-\u9fff]")


def translatable(message: str) -> str:
    """Puts a constant into the catalog. `gettext` translates it where it is shown."""
    return message


MARK = translatable("(not translated)")
"""It follows a text that the catalog lacks, as it does once the English has been reworded."""


def language() -> str:
    return os.environ.get(VARIABLE) or ENGLISH


def languages() -> list[str]:
    return [ENGLISH, *sorted({file.parent.name for file in FOLDER.glob("*/*.po")})]


def set_language(name: str) -> None:
    """Have the checks, hints and widgets speak Chinese ("zh") or English ("en") from now on."""
    if name not in languages():
        raise ValueError(f"There is no language {name!r}. There are: {', '.join(languages())}.")
    os.environ[VARIABLE] = name


@contextmanager
def speaking(name: str) -> Iterator[None]:
    before = language()
    os.environ[VARIABLE] = name
    try:
        yield
    finally:
        os.environ[VARIABLE] = before


def read_catalog(path: Path) -> "Catalog":
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        return read_po(file)


def translated_entries(catalog: "Catalog") -> dict[str, "Entry"]:
    """By their English, in the singular. A fuzzy one was written for other words."""
    return {
        entry.id if isinstance(entry.id, str) else entry.id[0]: entry
        for entry in catalog
        if entry.id and any(entry.string or "") and not entry.fuzzy
    }


@dataclass(frozen=True)
class _Translations:
    entries: dict[str, "Entry"]
    plural_rule: str
    plural: Callable[[int], int]


@cache
def _translations(name: str) -> _Translations:
    paths = [Path(name)] if name.endswith(".po") else sorted(FOLDER.glob(f"{name}/*.po"))
    catalogs = [read_catalog(path) for path in paths if path.is_file()]
    if not catalogs and name != ENGLISH:
        choices = ", ".join(languages())
        raise ValueError(f"{VARIABLE} is {name!r}, which has no catalog. There are: {choices}.")
    found = {key: entry for each in catalogs for key, entry in translated_entries(each).items()}
    rule = catalogs[0].plural_expr if catalogs else "n != 1"
    return _Translations(found, rule, c2py(rule))


def entries() -> dict[str, "Entry"]:
    """Every translation that the reader's language has."""
    return _translations(language()).entries


def translation(message: str, count: int = 1) -> str | None:
    """With its fields left open. It is None where the catalog lacks the message."""
    translations = _translations(language())
    if message not in translations.entries:
        return None
    forms = translations.entries[message].string or ""
    return forms if isinstance(forms, str) else forms[translations.plural(count)]


def marked(message: str) -> str:
    """A teacher's own words may be in Chinese already, and need no mark."""
    mark = translation(MARK)
    if not mark or not message or CHINESE_CHARACTER.search(message):
        return message
    return f"{message.rstrip()}\n{mark}" if "\n" in message else f"{message} {mark}"


def gettext(message: str, /, **fields: Any) -> str:
    """Without fields, braces are left as they are, so that content may show a dict.

    >>> gettext("Axis {axis} is too long.", axis=1)
    'Axis 1 is too long.'
    """
    text = translation(message) or marked(message)
    return text.format(**fields) if fields else text


def ngettext(singular: str, plural: str, count: float, /, **fields: Any) -> str:
    """The number is the field `count`. A fraction takes the form for many.

    >>> ngettext("{count:,} cell", "{count:,} cells", 1200)
    '1,200 cells'
    """
    whole = int(count) if count == int(count) else 2
    text = translation(singular, whole) or marked(singular if whole == 1 else plural)
    return text.format(count=count, **fields)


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


def _may_use(script: str, message: str) -> bool:
    """A bundler chooses its own quotes and escapes, so this looks for what lies between them."""
    if re.fullmatch(r"[\w ]+", message):
        return any(f"{quote}{message}{quote}" in script for quote in "\"'`")
    return all(piece in script for piece in re.split(r"""["'`\\\n]""", message))


@cache
def _with_catalog(name: str, script: str) -> str:
    translations = _translations(name)
    texts = {
        message: entry.string
        for message, entry in translations.entries.items()
        if any(file.endswith(".js") for file, _ in entry.locations) and _may_use(script, message)
    }
    mark, written = (json.dumps(data, ensure_ascii=False) for data in (translation(MARK), texts))
    return (
        f"var tfbookCatalog = tfbookCatalog ?? "
        f"{{ texts: {{}}, mark: {mark}, plural: (n) => Number({translations.plural_rule}) }};\n"
        f"Object.assign(tfbookCatalog.texts, {written});\n{script}"
    )


def with_catalog(script: str) -> str:
    """A bundle, after JavaScript that gives it the messages which it uses. English needs none."""
    return script if language() == ENGLISH else _with_catalog(language(), script)
