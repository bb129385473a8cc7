"""The pipeline explorer equals tf.data without a shuffle, and obeys its rule with one."""

import itertools
from collections import Counter

import pytest
import tensorflow as tf

from tests.browser.reading import (
    beside_their_pages,
    find,
    readout,
    run,
    shown,
    shown_for_each,
)
from tests.explorers import seeded


@pytest.fixture
def root(visit):
    return find(visit("book/playground.html"), "pipeline")


def test_without_a_shuffle_every_epoch_is_tensorflows(root):
    refusals = 0
    for explorer, page in beside_their_pages(root, seeded.explorers(seeded.pipeline, 400)):
        assert (page["code"], page["caveat"]) == (explorer.code, "")
        if "error" in page["result"]:
            refusals += 1
            with pytest.raises(tf.errors.InvalidArgumentError, match="batch"):
                run(page["code"])
            continue
        names = run(page["code"])
        assert page["epochs"] == names["epochs"], page["code"]
        assert page["result"]["values"] == names["y"].numpy().tolist()
    assert refusals >= 5


def test_with_shuffles_the_same_numbers_come_out(root):
    compared = 0
    for explorer, page in beside_their_pages(root, seeded.explorers(seeded.shuffled_pipeline, 200)):
        assert page["code"] == explorer.code
        mixes = any(op == "shuffle" and n > 1 for op, n, *_ in explorer.stages)
        assert ("explorer's own" in page["caveat"]) == mixes
        batches = [stage for stage in explorer.stages if stage[0] == "batch"]
        if len(batches) > 1 or any(drops for _, _, drops in batches):
            continue  # what is dropped or refused then depends on the draw
        compared += mixes
        for ours, theirs in zip(page["epochs"], run(page["code"])["epochs"], strict=True):
            assert len(ours) == len(theirs), page["code"]
            assert sorted(tf.nest.flatten(ours)) == sorted(tf.nest.flatten(theirs)), page["code"]
    assert compared >= 50


@pytest.mark.parametrize("buffer", [1, 2, 3, 4, 6])
def test_both_reach_just_the_orders_that_the_buffer_allows_and_evenly(root, buffer):
    allowed = {
        order
        for order in itertools.permutations(range(4))
        if all(x < place + buffer for place, x in enumerate(order))
    }
    settings = {"size": 4, "stages": [["shuffle", buffer, True]], "epochs": 4}
    pages = shown_for_each(root, [{**settings, "seed": n} for n in range(300)])
    ours = [epoch for page in pages for epoch in page["epochs"]]
    passes = tf.data.Dataset.range(4).shuffle(buffer, seed=1).repeat(1200).batch(4).batch(1200)
    for orders in (ours, next(iter(passes)).numpy().tolist()):
        counts = Counter(map(tuple, orders))
        assert set(counts) == allowed
        assert all(0.5 < count * len(allowed) / 1200 < 1.5 for count in counts.values())


@pytest.mark.parametrize(
    "stages",
    [
        [["shuffle", 8, True]],
        [["shuffle", 8, False]],
        [["shuffle", 8, True], ["cache", 0]],
        [["cache", 0], ["shuffle", 8, True]],
        [["shuffle", 8, True], ["cache", 0], ["take", 6]],
        [["shuffle", 8, True], ["cache", 0], ["take", 8]],
        [["shuffle", 8, True], ["take", 6], ["cache", 0]],
        [["shuffle", 8, False], ["repeat", 2]],
        [["shuffle", 8, True], ["repeat", 2]],
    ],
    ids=str,
)
def test_orders_repeat_just_where_tensorflows_do(root, stages):
    def pattern(epochs):
        passes = [epoch[start : start + 8] for epoch in epochs for start in range(0, len(epoch), 8)]
        return [passes.index(one) for one in passes]

    page = shown(root, {"size": 8, "stages": stages, "epochs": 3})
    assert pattern(page["epochs"]) == pattern(run(page["code"])["epochs"])


def test_adding_reordering_and_stepping(root):
    def stages():
        return [line.split(".")[1].split("(")[0] for line in shown(root)["code"].split("\n")[1:-2]]

    root.get_by_role("button", name="add take").click()
    root.get_by_role("button", name="earlier").last.click()
    assert stages() == ["shuffle", "take", "batch"]
    root.get_by_role("button", name="remove").last.click()
    assert stages() == ["shuffle", "take"]
    for _ in range(6):
        root.get_by_role("button", name="Step").click()
    assert readout(root) == "Epoch 1. shuffle puts 2 in its buffer, which is now full."
