"""The one view of a verdict, for notebooks, pages and a class's feedback."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from tfbook.exercises.differences import Difference, differing_cells
from tfbook.exercises.headlines import headline
from tfbook.exercises.snapshots import PLAIN, Snapshot
from tfbook.messages import Message, Messages, gettext
from tfbook.pictures import tables
from tfbook.pictures.still import Still, prose

if TYPE_CHECKING:
    from tfbook.exercises.verdict import Verdict

_MOST_PRINTED = 1500


class _Block(NamedTuple):
    text: str
    html: str


def _paragraph(words: str, bold: str = "") -> _Block:
    return _Block(f"{bold} {words}".strip(), f"<p><b>{escape(bold)}</b> {prose(words)}</p>")


def _quotation(lines: str) -> _Block:
    return _Block(lines, f"<pre>{escape(lines)}</pre>")


def _value(title: str, shown: Snapshot, other: Snapshot | None = None) -> _Block:
    """With the cells marked in which it differs from `other`."""
    array = shown.array
    if array is None or shown.kind == PLAIN:
        head = f'<div class="tfb-head"><b>{escape(title)}</b></div>'
        return _Block(f"{title}: {shown}", f"<div>{head}<pre>{escape(str(shown))}</pre></div>")
    marked = differing_cells(array, other.array) if other and other.array else False
    text = f"{title}, {array.shape} {array.dtype}:\n{shown}"
    return _Block(text, tables.figure(title, array, marked, compact=True))


def _side_by_side(blocks: list[_Block]) -> _Block:
    text = "\n".join(block.text for block in blocks)
    return _Block(text, tables.side_by_side([block.html for block in blocks]))


def _comparison(found: Difference, diagnosis: tuple[Message, ...]) -> Iterator[_Block]:
    if found.place:
        yield _paragraph(gettext("The difference is in {place}.", place=Messages(found.place)))
    if found.findings != diagnosis:
        yield _paragraph(sentences(found.findings))
    yours = _value(gettext("yours"), found.got, found.expected)
    expected = _value(gettext("expected"), found.expected, found.got)
    yield _side_by_side([yours, expected])


def _evidence(verdict: "Verdict") -> Iterator[_Block]:
    if verdict.error:
        yield _quotation(verdict.error[:_MOST_PRINTED])
    if verdict.arguments:
        yield _paragraph(gettext("The smallest input on which it fails:"))
        yield _side_by_side([_value(name, shown) for name, shown in verdict.arguments.items()])
    if verdict.difference:
        yield from _comparison(verdict.difference, verdict.findings)
    if verdict.printed:
        yield _paragraph(gettext("On this input your function printed:"))
        yield _quotation(verdict.printed[:_MOST_PRINTED].rstrip())


def sentences(messages: Iterable[Message]) -> str:
    return " ".join(map(str, messages))


def summary(verdict: "Verdict") -> str:
    """The reason in one line: the diagnosis, or else the end of the error."""
    return sentences(verdict.findings) or verdict.error.strip().rpartition("\n")[2]


def details(verdict: "Verdict") -> str:
    """The evidence under the headline, as plain text."""
    return "\n".join(block.text for block in _evidence(verdict))


def picture(verdict: "Verdict") -> Still:
    opening, closing = sentences(verdict.findings), []
    if verdict.has_hints and not verdict.passed:
        hint = gettext("`tfbook.hint({name})` gives a hint.", name=verdict.exercise)
        if verdict.status == "not attempted":
            opening = f"{opening} {hint}"
        else:
            closing.append(_paragraph(hint))
    blocks = [_paragraph(opening, headline(verdict.status)), *_evidence(verdict), *closing]
    text = "\n".join(block.text for block in blocks)
    html = "".join(block.html for block in blocks)
    return Still(text, html, f"tfb-verdict tfb-{verdict.status.replace(' ', '-')}")
