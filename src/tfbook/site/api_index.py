"""The `api-index` directive: for each name that the chapters run, the sections that teach it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from tfbook.chapters import Chapter, chapters
from tfbook.site import outline
from tfbook.site.generated import GeneratingDirective

MOST_SECTIONS = 3
PITFALLS = "pitfalls"
"""The id of the section that shows a name misused, which is not the one to read first."""

_TEACH_NOTHING_NEW = {"setup", "imports", "prompt", "exercise"}
_PREFIXES = {"tf": "tf", "v1": "tf.compat.v1", "keras": "tf.keras"}
_PREFIXES |= {"initializers": "tf.keras.initializers", "optimizers": "tf.keras.optimizers"}
_NAME = re.compile(rf"(?<![\w.])({'|'.join(_PREFIXES)})((?:\.[A-Za-z]\w*)+)")
# Code does not say whose a method is, so these are known by the chapter that teaches their class.
_METHODS = {
    "variables": ("tf.Variable", "assign assign_add assign_sub read_value ref trainable"),
    "gradient-tape": ("tf.GradientTape", "gradient jacobian watch watched_variables"),
    "gradient-descent": ("tf.keras.optimizers.Optimizer", "apply_gradients"),
    "tf-data": (
        "tf.data.Dataset",
        "batch cache concatenate element_spec filter flat_map map padded_batch prefetch repeat "
        "shuffle skip take",
    ),
    "training": ("tf.keras.Model", "compile fit get_weights save"),
}


@dataclass(frozen=True)
class Place:
    """A section whose code uses a name."""

    chapter: Chapter
    section: outline.Section
    mentions: int
    """How often its prose has the name as code."""

    @property
    def link(self) -> str:
        address = outline.address(self.chapter, self.section.id)
        return f"[{self.chapter.number}. {self.section.heading}]({address})"


def _lesson(section: outline.Section, cell_type: str) -> str:
    """The source of its cells of one type, without the heading's line."""
    first, *others = section.cells
    sources = [
        cell.source
        for cell in others
        if cell.cell_type == cell_type
        and _TEACH_NOTHING_NEW.isdisjoint(cell.metadata.get("tags", []))
    ]
    if cell_type == "markdown":
        sources.insert(0, first.source.partition("\n")[2])
    return "\n".join(sources)


def _names(chapter: Chapter, code: str) -> set[str]:
    names = {_PREFIXES[start] + rest for start, rest in _NAME.findall(code)}
    owner, methods = _METHODS.get(chapter.id, ("", ""))
    called = set(re.findall(r"(?<!tf)\.(\w+)", code))
    return names | {f"{owner}.{method}" for method in called.intersection(methods.split())}


def _best(places: list[Place]) -> list[Place]:
    """First by the chapter, then by the section, that says most of the name.

    A section that only uses the name is listed if no other speaks of it.
    """
    in_chapter: Counter[Chapter] = Counter()
    for place in places:
        in_chapter[place.chapter] += place.mentions

    def rank(place: Place) -> tuple[int, int, bool, int]:
        is_pitfalls = place.section.id == PITFALLS
        return -in_chapter[place.chapter], place.chapter.number, is_pitfalls, -place.mentions

    teaching = [place for place in places if place.mentions] or places[:1]
    return sorted(teaching, key=rank)[:MOST_SECTIONS]


def index(book: Path, indexed: Iterable[Chapter]) -> dict[str, list[Place]]:
    places: dict[str, list[Place]] = defaultdict(list)
    for chapter in indexed:
        for section in outline.sections(book, chapter):
            prose = _lesson(section, "markdown")
            for name in sorted(_names(chapter, _lesson(section, "code"))):
                mentions = re.findall(rf"`[\w.]*\b{name.rpartition('.')[2]}\b", prose)
                places[name].append(Place(chapter, section, len(mentions)))
    return {name: _best(found) for name, found in places.items()}


def built_lessons(env: BuildEnvironment) -> list[Chapter]:
    return [c for c in chapters() if c.is_lesson and f"notebooks/{c.stem}" in env.found_docs]


def _module(name: str) -> str:
    parts = name.split(".")
    if len(parts) <= 2 or not parts[1].islower():
        return "tf"
    return ".".join(parts[:3] if parts[1] == "compat" else parts[:2])


class ApiIndex(GeneratingDirective):
    """A section for each module. Its id is made of the module's name, which is no wording."""

    def run(self) -> list[nodes.Node]:
        places = index(self.book, built_lessons(self.env))
        in_order = sorted(places, key=lambda name: (_module(name), name.lower()))
        sections: list[nodes.Node] = []
        for module, names in groupby(in_order, _module):
            rows = [f"- `{name}`: {' · '.join(p.link for p in places[name])}" for name in names]
            sections.append(self.section(nodes.make_id(module), module, "\n".join(rows)))
        return sections


def setup(app: Sphinx) -> None:
    app.add_directive("api-index", ApiIndex)
