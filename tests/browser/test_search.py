"""The search box, as a reader uses it from a disk with no network."""

import gzip
import json
from urllib.parse import quote

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests import pages, questions
from tests.questions import label
from tfbook.lookup import asking
from tfbook.lookup.clinic import topics

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
RESULTS = 'a[data-role="result"]'
TRACEBACK = """\
2026-01-05 10:00:00.1: I tensorflow/core/util/port.cc:153] oneDNN custom operations are on.
Traceback (most recent call last):
  File "C:\\Users\\me\\train.py", line 31, in <module>
    batch = tf.reshape(images, [32, 784])
  File "C:\\env\\Lib\\site-packages\\tensorflow\\python\\util\\traceback_utils.py", line 153
    raise e.with_traceback(filtered_tb) from None
tensorflow.python.framework.errors_impl.InvalidArgumentError: {{function_node __wrapped__Reshape}} \
Input to reshape is a tensor with 12544 values, but the requested shape has 25088 [Op:Reshape]
"""


@pytest.fixture(scope="module")
def searching(browser, site):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(f"{site.as_uri()}/search.html?q=tensor")
        page.locator(RESULTS).first.wait_for()
        yield page


@pytest.fixture
def ask(searching):
    return lambda text: searching.evaluate("(text) => tfbookSearch.ask(text)", text)


def addresses(answer):
    return [result["address"] for result in answer["results"]]


def labels(answer):
    return [label(address) for address in addresses(answer)]


FIRST = {
    "reproducible": "04-randomness#a-seed-starts-a-stream",
    "learning rate": "17-gradient-descent#one-step-downhill",
    "cast": "02-dtypes#three-ways-to-change-a-dtype",
    "how do I add a dimension": "08-reshaping#axes-of-length-one",
    "How do I add a dimesnion?": "08-reshaping#axes-of-length-one",
    "brodcasting": "10-broadcasting#broadcasting",
    "loss is nan": "symptoms#my-loss-grows-until-it-is-inf-or-nan",
    "accuracy stuck": "symptoms#my-loss-hardly-moves-and-my-accuracy-is-no-better-than-guessing",
    "what does @ do?": "11-math#multiply-and-add",
    "tf.gather_nd": "07-gather-scatter#fetch-by-address",
    "tf.reduce_sum(x, axis=1)": "11-math#many-cells-into-one",
    "tf.keras.layers.LSTM": "28-sequences#lstm-and-gru",
    "tf.placeholder": "names#look-up-a-name",
    "`tf.placehodler`": "names#look-up-a-name",
    "tf.contrib.layers.xavier_initializer": "names#look-up-a-name",
    "tf.cosh": "names#look-up-a-name",
    "torch.cat": "cheat-sheet#to-lengthen-an-axis",
    "np.where(x > 0, x, 0)": "cheat-sheet#to-choose",
    "unsqueeze": "cheat-sheet#to-add-an-axis",
    "tensorflow equivalent of nn.Linear": "cheat-sheet#to-connect-every-input",
    "numpy tile": "cheat-sheet#to-repeat-the-whole",
    "add_frame": "13-padding#exercise-add_frame",
    "exercise 13.2": "13-padding#exercise-delay",
    "ｔｆ．ｇａｔｈｅｒ＿ｎｄ": "07-gather-scatter#fetch-by-address",  # noqa: RUF001
}


@pytest.mark.parametrize(("text", "first"), FIRST.items())
def test_the_first_result(ask, text, first):
    assert labels(ask(text))[0] == first


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " "])
def test_a_traceback_gives_its_entry_and_then_its_section(ask, line_end):
    assert labels(ask(TRACEBACK.replace("\n", line_end)))[:2] == [
        "clinic-reshaping-joining-and-broadcasting#a-reshape-that-changes-the-number-of-cells",
        "08-reshaping#one-long-line-of-cells",
    ]


def missed_clinic_entries(ask):
    return [
        entry.id
        for topic in topics()
        for entry in topic.diagnoses
        if f"clinic-{topic.id}#{entry.id}" not in labels(ask(f"tf.f(x)\n{entry.messages[0]}"))[:4]
    ]


def test_each_message_of_the_clinic_leads_to_its_entry(ask):
    assert not missed_clinic_entries(ask)


@pytest.mark.parametrize(
    ("text", "kind", "shape"),
    [
        ("(32, 10) + (32,)", "broadcast", None),
        ("[3,1]*[1,4]", "broadcast", [3, 4]),
        ("can I broadcast (None, 10) with (10,)?", "broadcast", [None, 10]),
        ("(8, 3, 4) @ (4, 5)", "matmul", [8, 3, 5]),
        ("reshape 2x3x4 to (6, -1)", "reshape", [6, 4]),
        ("(4, 5, 6)[1:, ::2]", "slice", [3, 3, 6]),
        ("concat (2,3) (4,3) axis=0", "axis", [6, 3]),
        ("mean of (32, 10) axis 1", "axis", [32]),
        ("Conv2D(32, 3) on (None, 28, 28, 1)", "conv", [None, 26, 26, 32]),
        ("224x224x3 conv kernel 7 stride 2 same", "conv", [None, 112, 112, 16]),
        ("max pool (1, 7, 7, 8)", "conv", [1, 3, 3, 8]),
        ("conv transpose (1, 7, 7, 8) kernel 3 stride 2", "conv_transpose", [1, 15, 15, 16]),
        ("pad (2, 3) [[1, 1], [0, 2]]", "pad", [4, 5]),
    ],
)
def test_shapes_open_the_explorer_set_to_them(ask, visit, text, kind, shape):
    root = visit(addresses(ask(text))[0]).locator(f'[data-explorer="{kind}"]')
    expect(root).to_be_in_viewport()
    assert json.loads(root.get_attribute("data-result")).get("shape") == shape


def test_shapes_too_large_for_an_explorer_are_told_why(ask):
    assert "the limit is a million" in "".join(ask("(2000000,) + (3,)")["results"][0]["excerpt"])


@pytest.mark.parametrize("text", ["best pizza in rome", "asdfghjkl", "???", "the", "汤圆"])
def test_what_is_far_from_the_book_gets_topics(ask, text):
    answer = ask(text)
    assert not answer["results"]
    assert len(answer["nearest"]) == 4


@pytest.mark.parametrize(("half", "least"), [("tuning", 0.85), ("held-out", 0.85)])
def test_real_questions_are_answered(ask, half, least):
    asked = questions.answered(half)
    hits = [questions.is_answered(each, addresses(ask(each["query"]))) for each in asked]
    assert sum(hits) / len(asked) >= least


def test_every_place_and_label_is_an_id_on_its_page(searching, site):
    places = searching.evaluate("[...tfbookSearch.byAddress.keys()]")
    ids = set()
    for page in {place.partition("#")[0] for place in places}:
        soup = BeautifulSoup((site / page).read_text(encoding="utf-8"), "html.parser")
        ids |= {f"{page}#{element['id']}" for element in soup.select("[id]")}
    assert set(places) <= ids
    halves = [*questions.HALVES, *questions.CHINESE_HALVES]
    asked = [each for half in halves for each in questions.answered(half)]
    assert {answer for each in asked for answer in each["answers"]} <= set(map(label, ids))


def test_the_page_lists_results_with_their_chapter_and_marks(visit, ask):
    page = visit("search.html?q=shuffle+buffer+size")
    first = page.locator(".tfb-results li").first
    expect(first).to_contain_text("20. Input pipelines")
    expect(first.locator("p mark").first).to_be_visible()
    listed = [link.get_attribute("href") for link in page.locator(RESULTS).all()]
    assert listed == [f"./{address}" for address in addresses(ask("shuffle buffer size"))]


@pytest.mark.parametrize("key", ["/", "Control+k"])
def test_the_keyboard_alone_gets_from_a_question_to_its_place(visit, key):
    page = visit("notebooks/13-padding.html")
    page.keyboard.press(key)
    page.keyboard.type("torch.cat")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("results")
    for step in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(step)
    expect(page.locator("tr:target")).to_contain_text("tf.concat")
    expect(page.locator("tr:target")).to_be_in_viewport()
    page.keyboard.press(key)
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value("torch.cat")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_slash_in_a_field_is_typed(visit):
    page = visit("book/clinic.html")
    page.get_by_label("Your traceback").press("/")
    expect(page.get_by_label("Your traceback")).to_have_value("/")


def test_a_phone_opens_it_from_the_header_and_lands_on_this_page(visit):
    page = visit("notebooks/13-padding.html", **PHONE)
    page.locator("header").get_by_label("Ask the book").tap()
    page.keyboard.type("add a border of zeros around an image")
    page.locator(RESULTS).first.tap()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#padding-an-image")).to_be_in_viewport()


def test_the_index_is_loaded_on_first_use_and_is_small(browser, site):
    with browser.new_page() as page:
        files = pages.record_files(page)
        page.goto((site / "book/running.html").as_uri(), wait_until="networkidle")
        before = set(files)
        page.keyboard.type("/tf.placeholder")
        page.locator(RESULTS).first.wait_for()
    assert files - before == {site / asking.SCRIPT}
    size = len(gzip.compress((site / asking.SCRIPT).read_bytes(), 6))
    assert size <= 400_000


def test_what_is_typed_stays_text(visit):
    text = '<img src=x onerror="window.ran=1"> tf.placeholder (2,)[<b>]'
    page = visit(f"search.html?q={quote(text)}")
    expect(page.get_by_role("status")).to_contain_text("result")
    expect(page.get_by_role("textbox")).to_have_value(text)
    assert page.locator("article img, article b").count() == 0


def test_a_long_paste_is_read_and_one_of_a_megabyte_is_refused(ask):
    log = "Epoch 1/10 - loss: 0.5\n" * 20_000
    assert labels(ask(log + TRACEBACK))[0].endswith("#a-reshape-that-changes-the-number-of-cells")
    refused = ask("x" * 1_000_000)
    assert "1,000,000" in refused["notice"]
    assert not refused["results"]


def test_a_failure_to_load_is_told_and_tried_again(browser, site):
    with browser.new_page() as page:
        page.route("**/search.js", lambda route: route.abort())
        page.goto(f"{site.as_uri()}/search.html?q=cast")
        expect(page.get_by_role("status")).to_contain_text("could not be loaded")
        page.unroute("**/search.js")
        page.get_by_role("textbox").fill("casting")
        expect(page.locator(RESULTS).first).to_be_visible()


def test_the_terminal_gives_the_same_answers(ask, site):
    search = asking.Search(site)
    real = [each["query"] for each in questions.answered("tuning")[:12]]
    for text in [*real, TRACEBACK, "(32, 10) + (32,)", "tf.placehodler", "best pizza in rome"]:
        assert search.ask(text) == ask(text)
