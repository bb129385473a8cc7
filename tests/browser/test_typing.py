"""What a reader types and pastes into the explorers, key by key, in Chromium and in Firefox."""

import time

import pytest

from tests.browser.driving import ChromiumPage, FirefoxPage, launch_firefox

MATRIX = [[1, 2], [3, 4]]


@pytest.fixture(scope="module")
def firefox():
    with launch_firefox() as driver:
        yield driver


@pytest.fixture(params=["chromium", "firefox"])
def page(request, site):
    if request.param == "chromium":
        return ChromiumPage(request.getfixturevalue("visit")("book/playground.html"))
    return FirefoxPage(request.getfixturevalue("firefox"), f"{site.as_uri()}/book/playground.html")


def test_half_an_entry_changes_nothing(page):
    for kind, label, text, code in [
        ("broadcast", "shape of a", "(32, 10)", "a = tf.zeros([32, 10])"),
        ("broadcast", "shape of b", "(10,)", "900, 1000]"),
        ("stack", "layer 1 filters", "1024\n", "Conv2D(1024,"),
        ("conv", "axis 0 input", "28\t", "x = tf.constant([1, 1, 0, 2, 1, 2, "),
        ("slice", "shape of x", "28x28\n", "tf.zeros([28, 28])"),
        ("slice", "index, as in x[index]", "x[0][1]\n", "y = x[0][1]"),
        ("pad", "shape of x", "(None, 224, 224, 3)", "TensorSpec([None, 224, 224, 3])"),
        ("matmul", "values of a", "[[1., 2., 3.]]", "[[1, 2, 3]], tf.float32"),
        ("descent", "learning rate", "0.05\n", "learning_rate=0.05"),
    ]:
        before = page.shown(kind)
        page.select(kind, label)
        for key in text[:-1]:
            page.type(key)
            assert page.shown(kind) == before, (label, key)
        page.type(text[-1])
        assert code in page.shown(kind)["code"] and not page.shown(kind)["complaint"]
    assert page.shown("broadcast")["result"] == {"shape": [32, 10]}
    assert "1.28 KB" in page.shown("broadcast")["memory"]


def test_a_refused_entry_changes_nothing(page):
    for kind, label, text in [
        ("stack", "layer 1 filters", "99999\n"),
        ("slice", "shape of x", "(2, 2000000)"),
        ("slice", "shape of x", "(1,2,3,4,5,6,7)"),
        ("pad", "values of x", "[[1, 2], [3\t"),
        ("reshape", "reshape to", "(None, 6)"),
    ]:
        code = page.shown(kind)["code"]
        page.enter(kind, label, text)
        assert page.shown(kind)["complaint"] and page.shown(kind)["code"] == code, text


def test_values_and_targets_survive_a_change_of_shape(page):
    page.enter("conv", "values of x", "9 8 7\n")
    own = page.shown("conv")["code"]
    page.enter("conv", "axis 0 input", "12\n")
    assert "[9, 8, 7, " in page.shown("conv")["code"]
    for shape in ("2\n", "(32, 224, 224, 3)", "3\n"):
        page.enter("conv", "shape of x", shape)
    assert page.shown("conv")["code"].splitlines()[0] == own.splitlines()[0]
    page.enter("reshape", "reshape to", "(-1, 4)")
    page.enter("reshape", "shape of x", "8x2x3\n")
    assert page.shown("reshape")["result"]["shape"] == [12, 4]


def test_pasted_tensors(page):
    for text, float32 in [
        ("tf.constant([[1, 2], [3, 4]])", False),
        ("x = tf.constant([[1, 2], [3, 4]], dtype=tf.float32)", True),
        ("((1, 2), (3, 4))", False),
        ("[[1 2]\n [3 4]]", False),
        ("array([[1., 2.],\n       [3., 4.]], dtype=float32)", True),
        ("np.array([[1, 2], [3, 4]])", False),
        ("tf.Tensor(\n[[1 2]\n [3 4]], shape=(2, 2), dtype=int32)", False),
        ("<tf.Tensor: shape=(2, 2), dtype=float32, numpy=\narray([[1., 2.],\n [3., 4.]])>", True),
        ("<tf.Variable 'w:0' shape=(2, 2) dtype=int32, numpy=\narray([[1, 2],\n [3, 4]])>", False),
        ("tensor([[1, 2],\n        [3, 4]])", False),
        ("1\t2\r\n3\t4\r\n", False),
        ("1,2\n3,4", False),
        ("1,2\r3,4", False),
        ("```\n1 2\n3 4\n```", False),
        ('"1","2"\n"3","4"', False),
        ("Out[3]: tensor([[1., 2.], [3., 4.]], grad_fn=<AddBackward0>)", True),
        ("1 2\n3 4", False),
        ("\uff3b\uff3b1\uff0c2\uff3d\uff0c\uff3b3\uff0c\uff14\uff3d\uff3d", False),
    ]:
        page.paste("axis", "values of x", "[0]")
        page.paste("axis", "values of x", text)
        dtype = ", tf.float32" if float32 else ""
        expected = f"x=tf.constant({MATRIX}{dtype})y=".replace(" ", "")
        assert "".join(page.shown("axis")["code"].split()).startswith(expected), text


def test_a_spreadsheets_error_is_no_comment(page):
    code = page.shown("axis")["code"]
    page.paste("axis", "values of x", "#DIV/0!\t2\n3\t4\n5\t6")
    assert page.shown("axis")["complaint"] and page.shown("axis")["code"] == code


def test_pasted_shapes(page):
    for text in [
        *("32x10", "32 × 10", "[32, 10]", "32 10", "\uff0832\uff0c10\uff09", "shape=(32, 10)"),
        *("TensorShape([32, 10])", "torch.Size([32, 10])", "tf.zeros([32, 10])"),
        "tf.Tensor([32 10], shape=(2,), dtype=int32)",
        "<tf.Tensor: shape=(32, 10), dtype=float32, numpy=\narray([[0., ..., 0.]])>",
        "TensorSpec(shape=(32, 10), dtype=tf.float32, name=None)",
    ]:
        page.paste("axis", "shape of x", "3")
        page.paste("axis", "shape of x", text)
        assert page.shown("axis")["code"].startswith("x = tf.zeros([32, 10])"), text


def test_a_link_back_and_reload_all_restore_the_whole_page(page, site):
    kinds = ["pad", "slice", "stack"]

    def whole():
        return [page.shown(kind) for kind in kinds], page.value("slice", "shape of x")

    page.enter("pad", "shape of x", "(32, 224, 224, 3)")
    page.enter("slice", "shape of x", "(7, 7)")
    page.enter("stack", "layer 1 filters", "64\n")
    expected = whole()
    page.reload()
    assert whole() == expected
    page.enter("slice", "shape of x", "(9, 9)")
    expected = whole()
    page.follow('article a[href*="06-indexing"]')
    page.back()
    assert whole() == expected
    address = page.address()
    page.follow('article a.headerlink[href="#padding"]')
    page.enter("slice", "shape of x", "(4, 4)")
    page.back()
    deadline = time.monotonic() + 10
    while whole() != expected:
        assert time.monotonic() < deadline
    page.open(f"{site.as_uri()}/book/welcome.html")
    page.open(address)
    assert whole() == expected
