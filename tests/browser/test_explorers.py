"""The explorers on the static page, worked as a reader works them."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import tfbook
from tests.browser.reading import cell, control, find, marked, readout, result, settings_of, shown

PLAYGROUND = "book/playground.html"


@pytest.fixture
def page(visit):
    return visit(PLAYGROUND)


@pytest.mark.parametrize(
    ("x", "valid", "same"),
    [("1 1 0 2 1", [2, 4], [3, 5, 3]), ("[1,1,0,2,1,2]", [2, 4], [2, 4, 3])],
)
def test_known_convolutions(page, x, valid, same):
    root = find(page, "conv")
    control(root, "values of x").fill(x)
    control(root, "values of kernel").fill("1, 1, 2")
    control(root, "axis 0 stride").fill("2")
    assert result(root)["values"] == valid
    control(root, "padding").select_option("SAME")
    assert result(root)["values"] == same


def test_known_mirrors_and_the_cell_that_each_copies(page):
    root = find(page, "pad")
    control(root, "values of x").fill("2 3 4; 5 6 7")
    for side in ("before", "after"):
        control(root, f"increase axis 1 {side}").click()
    for mode, first_row, source in [
        ("REFLECT", [7, 6, 5, 6, 7, 6, 5], 5),
        ("SYMMETRIC", [3, 2, 2, 3, 4, 4, 3], 1),
    ]:
        control(root, "mode").select_option(mode)
        assert result(root)["values"][:7] == first_row
        cell(root, "y", 0).hover()
        assert marked(root, "x") == [source]


def test_past_a_mirrors_limit_the_limit_is_explained(page):
    root = find(page, "pad")
    control(root, "mode").select_option("REFLECT")
    control(root, "axis 0 after").fill("2")
    expect(root.locator(".tfb-refusal")).to_contain_text("its limit is 1 on each side")
    assert "2 after" in result(root)["error"]


def test_windows_sums_unread_cells_and_uneven_padding(page):
    root = find(page, "conv")
    assert marked(root, "x", "unread") == [5]
    cell(root, "y", 1).hover()
    assert (marked(root, "x"), readout(root)) == ([2, 3, 4], "y[1] = 0×1 + 2×1 + 1×2 = 4")
    cell(root, "x", 2).hover()
    assert (marked(root, "y"), readout(root)) == ([0, 1], "x[2] feeds y[0] and y[1].")
    expect(root.locator(".tfb-working")).to_contain_text("⌊(6 − 3) / 2⌋ + 1 = 2")
    control(root, "padding").select_option("SAME")
    assert (marked(root, "x", "pad"), marked(root, "x", "unread")) == ([6], [])


def test_step_play_and_pause(page):
    page.clock.install()
    root = find(page, "conv")
    control(root, "axis 0 stride").fill("1")
    root.get_by_role("button", name="Step").click()
    assert marked(root, "y") == [1]
    root.get_by_role("button", name="Play").click()
    page.clock.run_for(1000)
    root.get_by_role("button", name="Pause").click()
    paused_at = marked(root, "y")
    assert paused_at != [1]
    page.clock.run_for(1000)
    assert marked(root, "y") == paused_at


def test_stamps_overlaps_cropping_and_legal_sizes(page):
    root = find(page, "conv_transpose")
    cell(root, "x", 1).hover()
    assert marked(root, "y") == [2, 3, 4]
    assert root.locator('[data-grid="overlaps"] .tfb-cell').all_inner_texts() == list("1121211")
    control(root, "padding").select_option("SAME")
    assert root.locator(".tfb-sizes button").all_inner_texts() == ["5", "6"]
    control(root, "axis 0 size 5").click()
    assert marked(root, "y", "unread") == [0, 6]
    assert result(root)["values"] == [10, 102, 20, 203, 30]


def test_the_stack_names_the_layer_that_runs_out(page):
    root = find(page, "stack")
    for _ in range(4):
        root.get_by_role("button", name="Add pooling").click()
    assert result(root)["error"].startswith("Layer 7, MaxPooling2D, runs out of pixels")
    control(root, "remove layer 2").click()
    control(root, "layer 1 filters").fill("5")
    assert result(root)["values"][:3] + result(root)["values"][-3:] == [26, 26, 5, 1, 1, 16]


def test_the_keyboard_alone_changes_and_points(page):
    root = find(page, "pad")
    control(root, "axis 1 after").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    assert result(root)["shape"] == [4, 7]
    for key in ("Tab", "Tab", "ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    assert readout(root) == "y[1, 2] is the original x[0, 1] = 2."


def test_a_finger_changes_and_points(visit):
    page = visit(PLAYGROUND, has_touch=True, is_mobile=True, viewport={"width": 375, "height": 700})
    root = find(page, "conv")
    control(root, "decrease axis 0 stride").tap()
    cell(root, "y", 3).tap()
    assert marked(root, "x") == [3, 4, 5]


def test_the_picture_follows_the_theme(visit):
    def brightness(scheme):
        root = find(visit(PLAYGROUND, color_scheme=scheme), "pad")
        return root.evaluate("e => Number(getComputedStyle(e).backgroundColor.match(/\\d+/)[0])")

    assert brightness("dark") < 60 < 200 < brightness("light")


@pytest.mark.parametrize(
    ("label", "typed", "cause"),
    [
        ("axis 0 stride", "0", "stride must be a whole number from 1 to 1,000"),
        ("axis 0 input", "1000000000", "from 1 to 1,000,000"),
        ("axis 0 input", "-3", "from 1 to 1,000,000"),
        ("axis 0 kernel", "2.5", "whole number"),
        ("values of x", "1 2 three", "x takes numbers"),
        ("values of x", "1 2; 3", "rows of x must be of one length"),
        ("shape of x", "(1, None, 9, 3)", "only the batch size can be None"),
        ("values of kernel", "1 2; 3 4", "as many axes as x"),
    ],
)
def test_nonsense_gets_its_cause_and_changes_nothing(page, label, typed, cause):
    root = find(page, "conv")
    before, text = result(root), control(root, label).input_value()
    control(root, label).fill(typed)
    expect(root.locator(".tfb-complaint")).to_contain_text(cause)
    assert result(root) == before
    control(root, label).blur()
    expect(control(root, label)).to_have_value(text)


def test_typing_is_not_interrupted(page):
    root = find(page, "conv")
    box = control(root, "values of x")
    box.clear()
    box.press_sequentially("[-1.5, .5, +2 ,1e1]")
    assert box.input_value() == "[-1.5, .5, +2 ,1e1]"
    assert "[-1.5, 0.5, 2, 10]" in shown(root)["code"]


def test_copying_the_code(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    root = find(page, "pad")
    root.get_by_role("button", name="Copy code").click()
    assert page.evaluate("navigator.clipboard.readText()") == tfbook.PadExplorer().code


def test_settings_travel_in_the_address(page, visit):
    assert page.url.endswith(PLAYGROUND)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    control(find(page, "pad"), "mode").select_option("SYMMETRIC")
    find(page, "stack").get_by_role("button", name="Add transposed").click()
    page.locator("[data-tfbook=stack] + .tfb-link-bar").get_by_role("button").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    page.wait_for_url(lambda address: "pad=" in address and "stack=" in address)
    for address, kinds in [(page.url, ["pad", "stack"]), (copied, ["pad", "stack"])]:
        sent = visit(address[address.index(PLAYGROUND) :])
        for kind in kinds:
            assert shown(find(sent, kind)) == shown(find(page, kind))


@pytest.mark.parametrize(
    "sent",
    [
        '{"mode": "<img src=x onerror=alert(1)>"}',
        '{"x": null}',
        '{"paddings": [[1e9,0],[0,0]]}',
        '{"x": [1,',
    ],
)
def test_a_damaged_link_gets_a_message_and_the_usual_picture(visit, sent):
    page = visit(f"{PLAYGROUND}?pad={quote(sent)}")
    expect(page.locator(".tfb-complaint, .tfb-link-bar [role=alert]")).to_have_count(1)
    assert shown(find(page, "pad"))["code"] == tfbook.PadExplorer().code
    assert not page.locator("article img").count()


@pytest.mark.parametrize(
    ("explorer", "fits", "one_more"),
    [
        (tfbook.PadExplorer, {"shape": [10**6, 2]}, {"x": {"shape": [10**6 + 1, 2]}}),
        (tfbook.SliceExplorer, {"shape": [2] * 6, "index": ":"}, {"index": "None"}),
        (
            tfbook.StackExplorer,
            {"layers": [{"filters": 1024, "kernel": 7}] * 2},
            {"input_shape": [28, 28, 512]},
        ),
    ],
)
def test_python_and_the_browser_have_the_same_limits(page, explorer, fits, one_more):
    largest = settings_of(explorer(**fits))
    root = find(page, explorer.kind)
    assert not shown(root, largest)["complaint"]
    assert "limit" in shown(root, json.loads(json.dumps(one_more)))["complaint"]
    with pytest.raises(ValueError, match="limit"):
        explorer(**largest | one_more)


def test_typing_an_index(page):
    root = find(page, "slice")
    index = control(root, "index, as in x[index]")
    index.fill("1:, ::-2, None, ...")
    assert result(root) == {"shape": [2, 3, 1], "values": [10, 8, 6, 15, 13, 11]}
    assert marked(root, "x", "output") == [5, 7, 9, 10, 12, 14]
    index.fill("[0, 1]")
    expect(root.locator(".tfb-complaint")).to_contain_text("use tf.gather")
    index.fill("3")
    assert "from -3 to 2" in result(root)["error"]


def test_stretched_copies_the_clashing_axis_and_the_column_trap(page):
    root = find(page, "broadcast")
    assert marked(root, "b", "faint") == list(range(4, 12))
    control(root, "shape of b").fill("3")
    assert "At axis -1, a has length 4 and b has 3" in result(root)["error"]
    assert not root.get_by_text("Careful").count()
    control(root, "shape of a").fill("3x1")
    expect(root.get_by_role("status")).to_contain_text("(3, 1) against (3,)")
    cell(root, "b", 1).hover()
    assert marked(root, "y") == [1, 4, 7]
    control(root, "shape of a").fill("9999999 99999")
    expect(root.locator(".tfb-complaint")).to_contain_text("the limit is a million")
    control(root, "shape of a").fill("()")
    assert result(root) == {"shape": [3], "values": [101, 201, 301]}


def test_one_cell_through_reshape_and_transpose(page):
    root = find(page, "reshape")
    cell(root, "t", 1).hover()
    assert [marked(root, name) for name in "xyt"] == [[3], [3], [1]]
    control(root, "reshape to").fill("-1, 4")
    assert "no multiple of 4" in result(root)["error"]


def test_an_axis_reduced_kept_joined_and_split(page):
    root = find(page, "axis")
    control(root, "axis").select_option("-1")
    control(root, "keepdims").select_option("True")
    assert result(root) == {"shape": [3, 1], "values": [10, 26, 42]}
    cell(root, "y", 1).hover()
    assert (marked(root, "x"), readout(root)) == ([4, 5, 6, 7], "y[1, 0] = 5 + 6 + 7 + 8 = 26")
    for op, shape in [("concat", [3, 8]), ("stack", [3, 4, 2]), ("split", [3, 2])]:
        control(root, "operation").select_option(op)
        assert result(root)["shape"] == shape
    cell(root, "pieces[1]", 0).hover()
    assert marked(root, "x") == [2]


def test_rounding_in_a_sum_is_marked(page):
    root = find(page, "broadcast")
    shown(root, {"a": [10.26], "b": [10.22], "op": "-"})
    assert readout(root).endswith("= 10.26 - 10.22 = 0.04")
    expect(root).to_contain_text("The cells show rounded values.")
    shown(root, {"a": [1.2345678], "b": [1]})
    assert readout(root).endswith("= 1.23457 - 1 ≈ 0.234568")


def test_every_order_that_agrees_with_a_reshape_is_named(page):
    root = find(page, "reshape")
    control(root, "shape of x").fill("(1, 2, 3)")
    expect(root).to_contain_text("[0, 1, 2], [1, 0, 2] and [1, 2, 0] all keep the reading order")


def test_a_stage_moved_twice_by_keyboard_moves_two_places(page):
    root = find(page, "pipeline")
    shown(root, {"stages": [["skip", 1], ["take", 5], ["batch", 2]]})
    control(root, "move stage 1 skip later").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    assert root.locator(".tfb-stage > b").all_inner_texts() == ["take", "batch", "skip"]


def test_a_chapters_explorers_travel_in_its_address_too(visit):
    page = visit("notebooks/13-padding.html")
    roots = page.locator('[data-explorer="pad"]')
    for number, mode in [(0, "SYMMETRIC"), (1, "REFLECT")]:
        control(roots.nth(number), "mode").select_option(mode)
    before = [shown(root) for root in roots.all()]
    page.reload()
    assert [shown(root) for root in roots.all()] == before


def test_a_product_and_its_equation(page):
    root = find(page, "matmul")
    cell(root, "y", 1).hover()
    assert (marked(root, "a"), marked(root, "b")) == ([0, 1, 2], [1, 3, 5])
    assert readout(root) == "y[0, 1] = 1×0 + 2×1 + 3×2 = 8"
    before = result(root)
    control(root, "operation").select_option("einsum")
    assert result(root) == before
    control(root, "equation").fill('tf.einsum("ij,jk->ijk", a, b)')
    assert result(root)["shape"] == [2, 3, 2]


def test_masked_keys_get_no_weight(page):
    root = find(page, "attention")
    control(root, "causal").select_option("True")
    control(root, "increase padded keys").click()
    assert marked(root, "weights", "unread") == [1, 2, 6]
    assert marked(root, "weights", "pad") == [3, 7, 11, 15]
    assert result(root)["values"][:4] == [2, 0, 1, 0]
