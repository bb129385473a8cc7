"""The catalog holds what a reader sees, and another language changes no verdict."""

import ast
import re
import string

import pytest
import tensorflow as tf

import tfbook
from tests.exercises.judging import SECONDS
from tests.languages import untranslated
from tfbook import messages
from tfbook.exercises import catalog, questions
from tfbook.exercises.judge import Judge
from tfbook.exercises.prompts import prompt
from tfbook.lookup import names
from tools.translation.extraction import SOURCE, calls

CODE_WORDS = {"int32", "float32", "bool", "True", "False"}


def test_no_message_is_put_together_and_each_call_fills_its_fields():
    for path in SOURCE.rglob("*.py"):
        for call, texts in calls(path.read_bytes()):
            place = f"{path.name}:{call.lineno}"
            assert not any(isinstance(text, ast.JoinedStr | ast.BinOp) for text in texts), place
            passed = {keyword.arg for keyword in call.keywords}
            literal = all(isinstance(text, ast.Constant) for text in texts)
            if ast.unparse(call.func).endswith("gettext") and literal and None not in passed:
                parts = string.Formatter().parse(" ".join(text.value for text in texts))
                fields = {field for _, field, _, _ in parts if field is not None}
                assert fields - {"count"} == passed - {"count"}, place


def test_a_language_without_a_catalog_is_refused(monkeypatch):
    monkeypatch.setenv(messages.VARIABLE, "tlh")
    with pytest.raises(ValueError, match="'tlh', which has no catalog"):
        messages.gettext("yours")


@pytest.mark.parametrize("name", ["add_frame", "batch_sentences", "nudge_line", "throw_two_dice"])
def test_another_language_changes_the_words_and_not_the_verdict(name, request):
    exercise = catalog()[name]

    def verdicts():
        answers = [*exercise.mistakes.values(), lambda *_: tf.zeros([1, 1])]
        judge = Judge(exercise, seconds=SECONDS, stop_early=True)
        return [judge.verdict(answer, seed=1) for answer in answers]

    before = verdicts()
    request.getfixturevalue("other_language")
    for old, new in zip(before, verdicts(), strict=True):
        assert (new.status, new.findings) == (old.status, old.findings)
        assert untranslated(repr(new)) <= CODE_WORDS | set(exercise.parameters)


def test_an_exercise_and_a_question_are_put_in_the_other_language(other_language, capsys):
    exercise = catalog()["reflect"]
    tfbook.hint("reflect")
    tfbook.solution("reflect")
    shown = capsys.readouterr().out + prompt(exercise, "")
    assert not untranslated(re.sub("```.*?```", "", shown, flags=re.S))
    widget = questions()["which_side"].widget()
    assert not untranslated(" ".join([widget.explanation, *widget.misses.values()]))


def test_the_advice_on_every_old_name_is_put_in_the_other_language(other_language):
    assert not untranslated(" ".join(map(repr, names.table().values())))
