"""Questions and the drill, on the static page."""

import json

import pytest
import tensorflow as tf
from playwright.sync_api import expect

from tfbook.chapters import chapters
from tfbook.exercises import questions
from tfbook.explorers.kit import rules
from tfbook.site import outline, tasks
from tools.build import ROOT

TOPICS = rules.table("drill", "topics")
CHAPTERS = [chapter for chapter in chapters() if not chapter.is_project]


def answer(root, typed):
    root.locator("input").fill(typed)
    root.locator("input").press("Enter")
    return root.locator(".tfb-reply").inner_text()


def asking(page, name):
    code = questions()[name].widget().code
    return page.locator('[data-quiz="question"]').filter(has_text=code).first


# Gives each question's known misses and then its answer, all in one round trip.
_ANSWER_ALL = """(roots, json) => JSON.stringify(roots.map((root) => {
  const code = root.querySelector('[data-role="problem"]').textContent;
  const { misses, right } = JSON.parse(json)[code];
  const reply = () => root.querySelector(".tfb-reply").innerText;
  const submit = (typed) => {
    root.querySelector("input").value = typed;
    root.querySelector("form").requestSubmit();
    return reply();
  };
  const replies = misses.map(submit);
  const givenAway = root.querySelector('[data-role="answer"]') !== null;
  const buttons = [...root.querySelectorAll("button")];
  if (right !== null) submit(right);
  else buttons.find((button) => button.innerText === "It raises an error").click();
  return { code, replies, givenAway, last: reply(), text: root.innerText };
}))"""


def questions_by_code(chapter):
    cells = [cell for section in outline.sections(ROOT, chapter) for cell in section.cells]
    widgets = [questions()[name].widget() for name in map(tasks.question_of, cells) if name]
    return {widget.code: widget for widget in widgets}


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.stem)
def test_every_question_takes_tensorflows_answer_and_explains_its_misses(visit, chapter):
    by_code = questions_by_code(chapter)
    typed = {
        code: {
            "misses": list(question.misses),
            "right": None
            if "error" in question.answer
            else question.answer["text"].replace("\n", ""),
        }
        for code, question in by_code.items()
    }
    roots = visit(f"notebooks/{chapter.stem}.html").locator('[data-quiz="question"]')
    answered = json.loads(roots.evaluate_all(_ANSWER_ALL, json.dumps(typed)))
    assert len(answered) == len(by_code) >= 3
    for seen in answered:
        question = by_code[seen["code"]]
        assert question.misses
        reasons = [why.replace("`", "") for why in question.misses.values()]
        assert seen["replies"] == [f"✗ Not quite. {why}" for why in reasons]
        assert not seen["givenAway"]
        assert "✓ Right." in seen["last"]
        assert question.explanation.replace("`", "") in seen["text"]


def test_ways_to_type_a_shape(visit):
    root = asking(visit("notebooks/13-padding.html"), "padded_cube")
    right = ["(3, 5, 4)", "[3,5,4]", "3x5x4", "3 5 4", " 3 × 5 × 4 ", "TensorShape([3, 5, 4])"]
    for typed in right:
        assert answer(root, typed).startswith("✓"), typed
    for typed, said in [
        ("354", "You gave 1 axis"),
        ("4 5 3", "wrong order"),
        ("3 5 5", "axis 2"),
        ("an error", "runs without an error"),
        ("3.5 4", "Type a shape"),
        ("<b>", "Type a shape"),
        ("", "Type a shape"),
    ]:
        assert said in answer(root, typed), typed


def test_ways_to_type_values(visit):
    root = asking(visit("notebooks/13-padding.html"), "which_side")
    for typed in ["0 0 0 1 2 3 4 5 6", "[[0. 0. 0.] [1. 2. 3.] [4. 5. 6.]]", "0,0,0; 1,2,3; 4,5,6"]:
        assert answer(root, typed).startswith("✓"), typed
    assert "another shape" in answer(root, "[[0, 0, 0, 1], [2, 3, 4, 5, 6]]")
    assert answer(root, "[[0, 1, 2, 3], [0, 4, 5, 6]]") == answer(root, "0 1 2 3 0 4 5 6")
    assert "value number 9" in answer(root, "0 0 0 1 2 3 4 5 6.004")


_SEEDED = """
let state = 1;
Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
"""

_SUBMIT = """(root, typed) => {
  root.querySelector("input").value = typed;
  root.querySelector("form").requestSubmit();
  const said = root.querySelector(".tfb-reply").textContent;
  const working = root.querySelector(".tfb-working")?.textContent;
  [...root.querySelectorAll("button")].at(-1).click();
  return { said, working, next: root.querySelector('[data-role="problem"]').textContent };
}"""


def test_the_drill_agrees_with_tensorflow_and_shows_its_working(visit):
    page = visit("book/playground.html")
    page.add_init_script(_SEEDED)
    page.reload()
    root = page.locator('[data-quiz="drill"]')
    code = root.locator('[data-role="problem"]').text_content()
    element = root.element_handle()  # a locator would search the whole page each time
    count, seen, errors = 80 * len(TOPICS), set(), 0
    for number in range(count):
        seen.add(code)
        names = {"tf": tf}
        try:
            exec(code, names)
            truth = str(names["y"].shape)
        except (tf.errors.InvalidArgumentError, ValueError):
            truth, errors = "error", errors + 1
        missing = number % 4 == 0
        reply = element.evaluate(_SUBMIT, "99" if missing else truth)
        assert reply["said"].startswith("✗" if missing else "✓"), code
        assert truth in reply["said"], code
        assert bool(reply["working"]) == missing
        code = reply["next"]
    assert errors > 5 and len(seen) > 0.9 * count
    expect(root.locator(".tfb-score")).to_have_text(f"{count * 3 // 4} of {count} right first time")


def test_hints_and_the_solution_fold_away_under_an_exercise(visit):
    section = visit("notebooks/13-padding.html").locator("section", has_text="Delay a signal").last
    assert section.locator("summary").all_inner_texts() == ["Hint 1", "Hint 2", "Solution"]
    expect(section.get_by_text("Padding makes room")).to_be_hidden()
    section.get_by_text("Solution").click()
    expect(section.get_by_text("Padding makes room")).to_be_visible()
    expect(section.locator("details pre")).to_contain_text("return tf.pad(signals")
