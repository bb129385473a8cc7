"""The name finder and the error clinic, on their pages with the network off."""

import re

import pytest
from playwright.sync_api import expect

from tests.clinic import running
from tfbook import bundles
from tfbook.lookup import clinic, names
from tfbook.migration import lookup, program
from tfbook.site import finders

MARKUP = "<img src=x onerror=alert(1)></textarea><script>alert(2)</script>"


def listed(root):
    return root.locator("li").evaluate_all(
        "all => Object.fromEntries(all.map((li) => [li.dataset.name, li.innerText]))"
    )


@pytest.fixture
def scanned(visit):
    root = visit("book/names.html").locator('[data-finder="script"]')

    def scan(script):
        root.get_by_label("A script").fill(script)
        return listed(root)

    scan.root = root
    return scan


def test_the_page_and_python_answer_every_name_alike(browser):
    page = browser.new_page()
    page.add_script_tag(content=bundles.read("names.js"))
    asked = [*names.table(), "tf.compat.v1.log(x)", "tf.GraphKeys.nothing", "tf.nn.no", "__proto__"]
    asked += ["tf.contrib.rnn.python.ops.rnn_cell", "tf.contrib.rnn.python.ops.rnn_cell.GRUCell"]
    call = f"([table, all]) => all.map((name) => {bundles.EXPORTS}.lookup(table, name))"
    for name, found in zip(asked, page.evaluate(call, [finders.name_table(), asked]), strict=True):
        entry = lookup(name)
        assert (found["name"], found["status"]) == (entry.name, entry.status)
        assert found["advice"] == entry.advice or entry.status == "unknown"


def test_searching_by_name_by_part_and_with_a_slip(visit):
    root = visit("book/names.html?name=tf.log").locator('[data-finder="search"]')
    box = root.get_by_label("A name")
    expect(box).to_have_value("tf.log")
    expect(root.locator("li").first).to_contain_text("Write tf.math.log.")
    box.fill("FULLY_conn")
    assert "tf.contrib.layers.fully_connected" in listed(root)
    box.fill("tf.placehodler")
    assert "Did you mean tf.placeholder?" in listed(root)["tf.placehodler"]
    box.fill(MARKUP)
    expect(root).to_contain_text("No such name")
    assert not root.locator("img, script").count()


def test_a_real_program_is_listed_with_its_lines(scanned):
    found = scanned(program("placeholders").source)
    assert list(found)[:3] == ["tf.placeholder", "tf.placeholder_with_default", "tf.Session"]
    assert "Line 10\n" in found["tf.Session"]
    assert "tf.reduce_sum" in found  # its parameters have changed


SCRIPT = '''\
"""Uses tf.Session, it's said."""
import os, tensorflow.compat.v1 as v1
from tensorflow.contrib import (rnn,
    layers as L)
from tensorflow import placeholder
slim = v1.contrib.slim
x = placeholder("float")  # not tf.assign
größe = v1.log(x) + v1 . log(x) + mytf.log(x) + self.tf.to_float(x)
y = L.fully_connected(slim.flatten(x), 3, scope='tf.div # \\' tf.div')
cell = rnn.BasicLSTMCell(4); os.path.join(v1.reshape(x, [1]))
step = (v1.train
    .AdamOptimizer(0.1)
    .minimize(y))
v1.log(v1.ranodm_normal([]))
'''


@pytest.mark.parametrize(
    "saved", [SCRIPT, SCRIPT.replace("\n", "\r\n"), "\ufeff" + SCRIPT], ids=["LF", "CRLF", "BOM"]
)
def test_imports_short_names_comments_and_strings(scanned, saved):
    found = scanned(saved)
    minimize = finders.name_table()["attributes"]["minimize"]
    lines = {name: text.split("\n\n")[1] for name, text in found.items()}
    assert lines == {
        "tf.contrib.rnn": "Line 3",
        "tf.contrib.layers": "Line 4",
        "tf.placeholder": "Lines 5, 7",
        "tf.contrib.slim": "Line 6",
        "tf.log": "Lines 8, 14",
        "tf.contrib.layers.fully_connected": "Line 9",
        "tf.contrib.slim.flatten": "Line 9",
        "tf.contrib.rnn.BasicLSTMCell": "Line 10",
        "tf.train.AdamOptimizer": "Line 11",
        minimize: "Line 13",
        "tf.ranodm_normal": "Line 14",
    }
    assert "Did you mean tf.random_normal?" in found["tf.ranodm_normal"]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('print(f"{len(tf.trainable_variables())} {{tf.log}}")', {"tf.trainable_variables": [1]}),
        ('x = f"""\n{tf.log(x):.{n}f}\n{tf.ceil(x)!r}"""', {"tf.log": [2], "tf.ceil": [3]}),
        ('print("{tf.log}", rb"tf.ceil")', {}),
        (
            "from tensorflow import *\ndef log(x): pass\nplaceholder(float32, shape=log(range(3)))",
            {"tf.placeholder": [3]},
        ),
        ("from tensorflow.contrib.layers import *\nflatten(x)\nnothing(x)",
         {"tf.contrib.layers": [1], "tf.contrib.layers.flatten": [2]}),
        ("from tensorflow import (\n  log,  # )\n  ceil as up,\n)\nup(1)",
         {"tf.log": [2], "tf.ceil": [3, 5]}),
        ("try: import tensorflow.compat.v1 as t\nexcept: pass\n>>> t.log(1)", {"tf.log": [3]}),
        ("f(a,\nimport tensorflow as t\nt.log(1)", {"tf.log": [3]}),
        ("from tensorflow.contrib.rnn.python.ops import core_rnn_cell",
         {"tf.contrib.rnn.python.ops.core_rnn_cell": [1]}),
        ("tf.reduce_sum(\n  f(dim=1),\n  keep_dims=True)",
         {"tf.reduce_sum": [1], "tf.reduce_sum(keep_dims=)": [3]}),
        ("opt.apply_gradients(pairs,\n  global_step=step)\nglobal_step = 1\nlog(global_step=2)",
         {"apply_gradients(global_step=)": [2]}),
        ("rate = tf.Variable(0.1)\nAdam(rate)\nSGD(\n  learning_rate=rate * 2)",
         {"tf.Variable": [1], "Adam(learning_rate=)": [2], "SGD(learning_rate=)": [4]}),
        ("tf.keras.optimizers.Adam(a_variable)", {"Adam(learning_rate=)?": [1]}),
        ("rate = 1e-3\nAdam(rate)\nAdam(0.1)\nAdam()\nAdam(args.rate)", {}),
        ("s = tf.keras.optimizers.schedules.CosineDecay(1.0, 9)\nAdam(s)", {}),
        ("import torch\ntorch.optim.Adam(params, lr=0.1)", {}),
        ("x = tf.ones([2])\nprint(x.op.name)\ny.op.name", {".op": [2], ".op?": [3]}),
        ("n = x.get_shape()[0].value\ncell.value\nx.shape[-1]\\\n  .value", {".value": [1, 4]}),
        ("with tf.Session() as s:\n  s.run(x)\napp.run()", {"tf.Session": [1], ".run": [2]}),
        ('frame.eval("b = a + 1")', {}),
        ("import pandas as pd\nframe = pd.read_csv(p)\nframe.eval(rule)", {}),
        ("from scipy import optimize\noptimize.minimize(f, 0)", {}),
        ("import torch\nnet.eval()", {"tf.Tensor.eval?": [2]}),
        ("self.y = tf.ones([2]) * 2\nz = self.y + 1\nz.eval()", {"tf.Tensor.eval": [3]}),
        ("tf.pack([a, b]); tf.mul(a, b)", {"tf.pack": [1], "tf.mul": [1]}),
    ],
)  # fmt: skip
def test_what_a_script_uses_is_found_at_its_own_line(scanned, script, expected):
    """A name that ends in `?` is marked as unsure."""
    found = {}
    scanned(script)
    for item in scanned.root.locator("li").all():
        mark = "?" if item.get_attribute("data-status") == "unsure" else ""
        lines = re.findall(r"\d+", item.locator(".tfb-caption").inner_text())
        found[item.get_attribute("data-name") + mark] = [*map(int, lines)]
    assert found == expected


def test_an_argument_or_an_attribute_can_be_looked_up(visit):
    root = visit("book/names.html").locator('[data-finder="search"]')
    for typed, words in [("global_step=", "optimizer.iterations"), ("x.op.name", "v.name")]:
        root.get_by_label("A name").fill(typed)
        expect(root.locator("li").first).to_contain_text(words)


def test_a_script_stays_text_and_one_too_long_is_refused(scanned):
    assert list(scanned(f"tf.Session() {MARKUP}")) == ["tf.Session"]
    assert not scanned.root.locator("img, script").count()
    assert not scanned("print('hello')")
    expect(scanned.root).to_contain_text("no name of TensorFlow")
    assert not scanned("tf.Session() " * 40_000)
    expect(scanned.root).to_contain_text("the limit is 500,000")


def test_a_traceback_gets_its_cause_its_fix_and_a_link_that_works(visit):
    page = visit("book/clinic.html")
    box, answer = page.get_by_label("Your traceback"), page.locator(".tfb-diagnosis")
    box.fill(
        running.run("tf.ones([7, 2], tf.int64) * tf.ones(2, tf.float16)")["traceback"] + MARKUP
    )
    expect(page.get_by_role("status")).to_contain_text("Two dtypes meet in one op")
    expect(answer.get_by_text("The fix:")).to_be_visible()
    assert not page.locator("article img").count()
    answer.get_by_role("link", name="chapter 2").click()
    expect(page.locator(":target")).to_contain_text("Dtypes do not mix")


def test_no_match_says_so_and_a_missing_name_leads_to_the_finder(visit):
    page = visit("book/clinic.html")
    box = page.get_by_label("Your traceback")
    box.fill("ZeroDivisionError: division by zero")
    expect(page.get_by_role("status")).to_contain_text("No entry matches")
    expect(page.locator(".tfb-diagnosis")).to_be_empty()
    box.fill(running.run("tf.train.AdamOptimizer(0.1)")["traceback"])
    page.get_by_role("link", name="Look up tf.train.AdamOptimizer").click()
    expect(page.locator(".tfb-findings li").first).to_contain_text("tf.keras.optimizers.Adam")


def test_a_topic_is_loaded_only_when_an_error_needs_it_and_its_entry_is_shown(visit):
    page, requested = visit("book/clinic.html"), []
    page.on("request", lambda request: requested.append(request.url.rpartition("/")[2]))
    for topic in clinic.topics():
        entry = topic.diagnoses[0]
        page.get_by_label("Your traceback").fill(f"y = tf.identity(x)\n{entry.messages[0]}")
        link = f'.tfb-diagnosis h2 a[href="clinic-{topic.id}.html#{entry.id}"]'
        expect(page.locator(link)).to_be_attached()
        if topic is clinic.topics()[0]:
            assert [name for name in requested if "clinic" in name] == [f"clinic-{topic.id}.js"]


def test_an_entry_whose_topic_does_not_load_is_linked_and_a_late_one_is_dropped(visit):
    page = visit("book/clinic.html")
    box, answer = page.get_by_label("Your traceback"), page.locator(".tfb-diagnosis")
    page.evaluate("() => { held = []; document.head.append = (script) => held.push(script) }")
    box.fill("paddings must be a matrix with 2 columns")
    page.wait_for_function("held.length === 1")
    page.evaluate("held[0].src = 'missing.js'; document.head.appendChild(held[0])")
    expect(answer.get_by_role("link")).to_have_attribute("href", re.compile("html#paddings-that"))

    box.fill("paddings must be less than the dimension size")
    page.wait_for_function("held.length === 2")
    page.evaluate("delete document.head.append")
    box.fill("No module named 'tensorflow'")
    expect(answer).to_contain_text("pip install")
    page.evaluate("document.head.appendChild(held[1])")
    expect(page.locator('script[src^="clinic-"]')).to_have_count(0)
    expect(answer).to_contain_text("pip install")


def test_an_entrys_anchor_on_the_clinics_own_page_leads_to_the_entry(visit):
    address = "book/clinic.html#two-dtypes-meet-in-one-op"
    expect(visit(address).locator("section:target .tfb-message")).to_be_visible()
    plain = visit(address, java_script_enabled=False)
    plain.locator(":target a").click()
    expect(plain.locator("section:target .tfb-message")).to_be_visible()
