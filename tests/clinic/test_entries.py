"""Each entry of the clinic is really raised, really fixed, and found from its real traceback."""

import re
from collections import Counter
from functools import cache

import pytest

from tests.clinic import running
from tfbook.chapters import chapters
from tfbook.lookup import clinic
from tfbook.site import outline
from tools.build import ROOT

TOPICS = clinic.topics()
ERRORS = [error for topic in TOPICS for error in topic.errors]
SYMPTOMS = [symptom for topic in TOPICS for symptom in topic.symptoms]
run = cache(running.run)


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: f"{case.chapter.stem}-{case.id}")


def says(text, message):
    pieces = (re.escape(" ".join(piece.split())) for piece in message.split("…"))
    return re.search(".*".join(pieces), " ".join(text.split()))


@each(ERRORS)
def test_the_code_raises_its_message_and_the_fix_does_not(case):
    broken, fixed = run(case.code), run(case.fix, case.alone)
    output = broken["error"] or broken["logged"]
    assert any(says(output, message) for message in case.messages), output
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
        ids = offered(text)
        assert case.id in ids, text
        assert len(ids) == 1 or all(e.tell for e in ERRORS if e.id in ids), ids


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
def section_ids(chapter):
    return {section.id for section in outline.sections(ROOT, chapter)}


@each([*ERRORS, *SYMPTOMS])
def test_it_links_to_a_section(case):
    assert case.section_id in section_ids(case.chapter)


def test_every_chapter_has_an_entry():
    assert {case.chapter for case in [*ERRORS, *SYMPTOMS]} == {c for c in chapters() if c.is_lesson}


def test_no_two_have_one_id_or_one_title():
    named = [*TOPICS, *SYMPTOMS, *(entry for topic in TOPICS for entry in topic.diagnoses)]
    for names in ([one.id for one in named], [one.title for one in named]):
        assert not [name for name, count in Counter(names).items() if count > 1]
    assert all(re.fullmatch(r"[a-z0-9-]+", one.id) for one in named)
