"""The stack's skips, presets and editing, held to the models that Keras builds from its code."""

import re

import pytest
from playwright.sync_api import expect

import tfbook
from tests.browser.reading import beside_their_pages, control, find, result, run, shown
from tests.explorers import seeded


@pytest.fixture
def root(visit):
    return find(visit("book/playground.html"), "stack")


def agrees_with_keras(page):
    names = run(page["code"])
    assert names["y"].numpy().ravel().tolist() == page["result"]["values"], page["code"]
    [total] = page["facts"]["total"]
    assert int(re.sub(r"\D", "", total)) == names["model"].count_params(), page["code"]
    return names["model"]


def press(root, name):
    root.get_by_role("button", name=name, exact=True).click()


def test_seeded_networks(root):
    built = 0
    for explorer, page in beside_their_pages(root, seeded.explorers(seeded.network, 150)):
        assert page["code"] == explorer.code
        if "error" in page["result"]:
            with pytest.raises(ValueError):
                run(page["code"])
                pytest.fail(f"Keras builds what the page refuses:\n{page['code']}")
        else:
            agrees_with_keras(page)
            built += 1
    assert 50 < built < 130


@pytest.mark.parametrize(
    ("name", "preset", "parameters"),
    [
        ("LeNet", "lenet", 61_706),
        ("Residual block", "residual", 74_368),
        ("U-Net", "unet", 118_273),
    ],
)
def test_presets(root, name, preset, parameters):
    press(root, name)
    page = shown(root)
    assert agrees_with_keras(page).count_params() == parameters
    assert page["code"] == tfbook.StackExplorer(preset=preset).code


@pytest.mark.parametrize(
    ("mends", "last"),
    [
        (["Pad layer 9 to 50×37", "Pad layer 13 to 100×75"], [100, 75, 1]),
        (["Crop layer 5 to 50×36", "Crop layer 2 to 100×72"], [100, 72, 1]),
    ],
)
def test_the_unet_on_an_odd_image_shows_each_failing_skip_and_mends_it(root, mends, last):
    control(root, "shape of the image").press("Control+a")
    control(root, "shape of the image").press_sequentially("100x75\n")
    control(root, "image channels").fill("3")
    press(root, "U-Net")
    expect(root.locator(".tfb-skip.is-refused")).to_have_text("✗ 50×37×32 ≠ 50×36×64")
    for mend, skip in zip(mends, ["10", "14"], strict=True):
        expect(root.locator(".tfb-skip.is-refused")).to_have_attribute("data-skip", skip)
        with pytest.raises(ValueError, match="Concatenate"):
            run(shown(root)["code"])
        press(root, mend)
    assert list(agrees_with_keras(shown(root)).output_shape[1:]) == last


def test_a_residual_block_that_narrows_is_mended_by_projecting(root):
    press(root, "Residual block")
    control(root, "layer 1 stride").fill("2")
    control(root, "layer 4 filters").fill("128")
    press(root, "Project image to 28×28×128")
    assert agrees_with_keras(shown(root)).output_shape == (None, 28, 28, 128)


def test_a_skip_keeps_its_source_through_inserting_moving_and_removing(root):
    press(root, "U-Net")
    shape = result(root)["values"][-3:]
    control(root, "insert before layer 1").click()
    expect(control(root, "layer 11 skip from layer")).to_have_value("6")
    control(root, "move layer 1 later").focus()
    root.page.keyboard.press("Enter")
    root.page.keyboard.press("Enter")
    expect(control(root, "layer 3 filters")).to_have_value("8")
    expect(control(root, "layer 15 skip from layer")).to_have_value("2")
    control(root, "remove layer 2").click()
    expect(control(root, "layer 14 skip from layer")).to_have_value("1")
    assert list(agrees_with_keras(shown(root)).output_shape[1:]) == shape
