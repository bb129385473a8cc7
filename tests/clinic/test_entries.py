"""Each entry of the clinic is really raised, really fixed, and found from its real traceback."""

import re
from functools import cache

import nbformat
import pytest

from tests.clinic import running
from tfbook.lookup import clinic
from tfbook.site.notebooks import jupyter_anchor
from tools.build import ROOT

TOPICS = clinic.topics()
ERRORS = [error for topic in TOPICS for error in topic.errors]
SYMPTOMS = [symptom for topic in TOPICS for symptom in topic.symptoms]
run = cache(running.run)


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.title)


def says(text, message):
    pieces = (re.escape(" ".join(piece.split())) for piece in message.split("…"))
    return re.search(".*".join(pieces), " ".join(text.split()))


@each(ERRORS)
def test_the_code_raises_its_message_and_the_fix_does_not(case):
    broken, fixed = run(case.code), run(case.fix, case.alone)
    said = broken["error"] or broken["logged"]
    assert any(says(said, message) for message in case.messages), said
    assert not fixed["traceback"], fixed["traceback"]
    assert not any(says(fixed["logged"], message) for message in case.messages)


@each(ERRORS)
def test_its_traceback_finds_it_first_whoever_pastes_it(case, offered):
    broken = run(case.code)
    real = broken["traceback"] or broken["logged"]
    theirs = re.sub(r"\b\d+\b", lambda number: str(int(number[0]) * 7 + 3), real)
    theirs = theirs.replace("float32", "float16").replace("int32", "int64").replace("\n", "\r\n")
    lines = [*case.messages, *case.others]
    if case.shared_phrases:  # these say nothing without a line of TensorFlow above them
        lines = [f"    y = tf.identity(x)\n{line}" for line in lines]
    for text in [real, theirs.replace("/", "\\"), *lines]:
        titles = offered(text)
        assert case.title in titles, text
        assert len(titles) == 1 or all(e.tell for e in ERRORS if e.title in titles), titles


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Traceback (most recent call last):\nZeroDivisionError: division by zero",
        "ValueError: could not broadcast this programme to 3 regions",
        "ValueError: The truth value of a Series is ambiguous. Use a.empty, a.bool(), a.item()",
        "import tensorflow as tf\nx = tf.reshape(tf.range(6), [2, 3])",
    ],
)
def test_what_is_not_in_the_clinic_finds_nothing(text, offered):
    assert offered(text) == []


def test_a_few_words_of_an_error_are_enough(offered):
    assert offered("was expected to be")[0] == "two-dtypes-meet-in-one-op"


@each([case for case in [*ERRORS, *SYMPTOMS] if case.remedies])
def test_each_further_remedy_does_what_is_said(case):
    for remedy in case.remedies:
        assert "assert" in remedy, remedy
        outcome = run(remedy, case.alone)
        assert not outcome["traceback"], outcome["traceback"]


@each([*ERRORS, *SYMPTOMS])
def test_whatever_its_prose_names_is_in_code_that_runs(case):
    spans = " ".join(re.findall(r"`([^`]+)`", case.cause))
    named = re.findall(r"\.([A-Za-z_]\w*)(?![\w.])|(\w+)[(=]|\b([a-z]\w*_\w+)", spans)
    code = "\n".join([case.code, case.fix, *case.remedies, *getattr(case, "messages", [])])
    assert not {word for words in named for word in words if word not in code}


@each(ERRORS)
def test_causes_that_share_a_phrase_say_how_to_tell_them_apart(case):
    others = {p for e in ERRORS if e is not case for p in [*e.phrases, *e.shared_phrases]}
    assert case.tell or others.isdisjoint([*case.phrases, *case.shared_phrases])


@each(SYMPTOMS)
def test_a_symptom_raises_nothing_and_prints_what_is_shown(case):
    for code, shown in [(case.code, case.prints), (case.fix, case.fix_prints)]:
        outcome = run(code, case.alone)
        assert not outcome["traceback"], outcome["traceback"]
        assert outcome["printed"].strip() == shown.strip()
    assert case.prints.strip() != case.fix_prints.strip()


@cache
def sections(chapter):
    cells = nbformat.read(ROOT / "notebooks" / chapter, as_version=4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return set(map(jupyter_anchor, re.findall(r"^##+ (.*)", prose, re.M)))


@each([*ERRORS, *SYMPTOMS])
def test_it_links_to_a_section(case):
    chapter, _, anchor = case.see.partition("#")
    assert anchor in sections(chapter)


def test_there_are_enough_and_from_every_chapter():
    titles = [case.title for case in [*ERRORS, *SYMPTOMS]]
    assert len(set(titles)) == len(titles)
    assert len(ERRORS) >= 70
    chapters = {path.name for path in ROOT.glob("notebooks/*.ipynb")}
    assert {case.see.partition("#")[0] for case in [*ERRORS, *SYMPTOMS]} == chapters
