"""The search in Chinese: in its own edition, from the English one, and in the terminal."""

import gzip
import tomllib
from collections import Counter
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests import pages, questions
from tests.browser.test_search import (
    FIRST,
    RESULTS,
    TRACEBACK,
    addresses,
    labels,
    missed_clinic_entries,
)
from tfbook.lookup import asking
from tools.build import ROOT

MIXED = "tf.gather 负索引"


@pytest.fixture(scope="module")
def ask(browser, site):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(f"{site.as_uri()}/zh/search.html?q={quote('张量')}")
        page.locator(RESULTS).first.wait_for()
        yield lambda text: page.evaluate("(text) => tfbookSearch.ask(text)", text)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("请问怎么增加一个维度？", FIRST["how do I add a dimension"]),
        ("学习率", FIRST["learning rate"]),
        ("loss变成nan了怎么办", FIRST["loss is nan"]),
        ("tf.gather_nd怎么用", FIRST["tf.gather_nd"]),
        ("torch.cat对应的写法", FIRST["torch.cat"]),
        ("练习13.2", FIRST["exercise 13.2"]),
        *(
            (text, FIRST[text])
            for text in ("tf.placeholder", "add_frame", "brodcasting", "how do I add a dimension")
        ),
    ],
)
def test_the_first_result(ask, text, first):
    assert labels(ask(text))[0] == first


def test_a_name_with_chinese_beside_it_is_a_question(ask):
    assert labels(ask(MIXED)) != labels(ask("tf.gather"))
    assert labels(ask(MIXED)) == labels(ask(MIXED.replace(" ", "")))


@pytest.mark.parametrize("half", questions.CHINESE_HALVES)
def test_real_questions_are_answered(ask, half):
    asked = questions.answered(half)
    hits = [questions.is_answered(each, addresses(ask(each["query"]))) for each in asked]
    assert sum(hits) / len(asked) >= 0.85


def test_errors_reach_the_clinic(ask):
    assert labels(ask(f"运行时报错：\n{TRACEBACK}"))[0].endswith("changes-the-number-of-cells")
    assert not missed_clinic_entries(ask)


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("（32，10）+（32，）", "(32, 10) + (32,)"),
        ("(2,3)和(4,3)沿轴0拼接", "concat((2, 3), (4, 3), axis=0)"),
        ("(8,3,4)和(4,5)矩阵相乘", "(8, 3, 4) @ (4, 5)"),
        ("把(2,3,4)变成(6,4)", "reshape((2, 3, 4), (6, 4))"),
        ("(32,10)沿轴1求平均", "reduce_mean((32, 10), axis=1)"),
        (
            "输入(1,28,28,1)，卷积核大小为5，步长为2",
            'conv((1, 28, 28, 1), (5, 5, 1, 16), strides=(2, 2), "VALID")',
        ),
    ],
)
def test_shapes_are_read(ask, text, call):
    assert ask(text)["results"][0]["title"] == [call]


def test_an_excerpt_marks_whole_words_and_is_short(ask):
    excerpts = [result["excerpt"] for result in ask("为什么卷积核的梯度消失了")["results"]]
    marked = {word for excerpt in excerpts for word in excerpt[1::2]}
    assert "梯度" in marked
    assert marked.isdisjoint({"的", "了", "为什么", "梯"})
    assert all(10 < len("".join(excerpt)) <= 222 for excerpt in excerpts)


@pytest.mark.parametrize("text", ["汤圆", "罗马最好吃的披萨", "股票明天会涨吗", "请问", "？？？"])
def test_what_is_far_from_the_book_gets_topics(ask, text):
    answer = ask(text)
    assert not answer["results"]
    assert len(answer["nearest"]) == 4


def test_an_english_page_loads_chinese_only_for_a_chinese_question(browser, site, ask):
    with browser.new_page() as page:
        files = pages.record_files(page)
        page.goto((site / "book/running.html").as_uri())
        page.keyboard.press("/")
        field, first = (
            page.get_by_role("dialog").get_by_role("textbox"),
            page.locator(RESULTS).first,
        )
        field.fill(TRACEBACK.replace("\\me\\", "\\张三\\"))
        expect(first).to_contain_text("reshape")
        assert not [file for file in files if site / "zh" in file.parents]

        field.fill(MIXED)
        expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Chinese edition")
        expect(first).to_have_attribute("href", f"../zh/{addresses(ask(MIXED))[0]}")
        assert page.evaluate("typeof tfbookCatalog") == "undefined"

        field.fill("how do I add a dimension")
        expect(first).to_have_text("Axes of length one")


def test_the_script_is_small(site):
    assert len(gzip.compress((site / "zh" / asking.SCRIPT).read_bytes(), 6)) <= 400_000


def test_the_terminal_gives_the_same_answers(ask, site):
    search = asking.Search(site / "zh")
    real = [each["query"] for each in questions.answered("zh-tuning")[:12]]
    for text in [*real, MIXED, "（32，10）+（32，）", "汤圆"]:
        assert search.ask(text) == ask(text)


def test_the_terminal_answers_chinese_from_the_chinese_edition(ask, site):
    assert f"{site.as_uri()}/zh/{addresses(ask(MIXED))[0]}" in asking.ask(MIXED, site)


def test_the_dictionary_has_each_word_once():
    path = ROOT / "book/locale/zh/search/dictionary.toml"
    listed = tomllib.loads(path.read_text(encoding="utf-8"))
    words = Counter(" ".join([listed["fillers"], *listed["words"].values()]).split())
    assert [word for word, times in words.items() if times > 1] == []
