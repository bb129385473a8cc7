"""What the name finder advises gives what the old form gave on TensorFlow 1.15.5, or says how not.

`make test-tf1` holds the records to that release.
"""

import json
import re
from collections import Counter
from functools import cache

import pytest
import tensorflow as tf

from tests.advice import pairing
from tfbook.lookup import names
from tfbook.migration import lookup
from tfbook.migration.ports import same
from tools.record_names import resolve

MODULES = {topic: pairing.module(topic) for topic in pairing.topics()}
PAIRS = [(topic, pair) for topic, module in MODULES.items() for pair in module.PAIRS]
COMPARED = {name for _, pair in PAIRS for name in pair.names.split()}
EXCUSED = {
    name
    for module in MODULES.values()
    for listed in getattr(module, "NOT_COMPARED", {}).values()
    for name in listed.split()
}
COMPUTES = re.compile(
    r"\.(losses|metrics|initializers|layers|slim|nn|rnn|rnn_cell|cudnn_rnn|seq2seq|opt|image)\."
    r"|initializer|Optimizer|_decay"
    r"|^tf\.(distributions\.|scatter_|to_|sparse_(?!placeholder)|estimator\.(DNN|Linear))"
)


@cache
def records(topic):
    return json.loads((pairing.RECORDS / f"{topic}.json").read_bytes())


@pytest.mark.parametrize(("topic", "pair"), PAIRS, ids=[f"{t}-{p.key}" for t, p in PAIRS])
def test_the_advised_form_gives_what_the_old_form_gave(topic, pair):
    recorded = records(topic)[pair.key]
    tf.keras.utils.set_random_seed(0)
    try:
        found = [pairing.plain(pair.new(*arguments)) for arguments in pair.arguments()]
    finally:
        tf.random.set_seed(None)
    assert len(found) == len(recorded) > 0
    if pair.differs:
        assert not same(recorded, found)
        for name in pair.names.split():
            assert pair.differs in lookup(name).advice
    else:
        for number, (old, new) in enumerate(zip(recorded, found, strict=True)):
            assert same(old, new), f"case {number}: it gave {old}, and the advice gives {new}"


def test_the_pairs_are_of_real_names_and_each_has_one_record():
    assert not (COMPARED | EXCUSED) - names.table().keys()
    assert not COMPARED & EXCUSED
    for topic, module in MODULES.items():
        assert Counter(pair.key for pair in module.PAIRS) == Counter(list(records(topic)))


def test_advice_on_what_computes_is_compared_or_has_a_reason():
    unchecked = [
        advice["names"][0]
        for advice in names.written()
        if any(map(COMPUTES.search, advice["names"]))
        and "`tf." in advice["text"]
        and (COMPARED | EXCUSED).isdisjoint(advice["names"])
    ]
    assert not unchecked


def test_a_new_spelling_is_the_same_function_or_is_compared():
    unchecked = [
        name
        for name, entry in names.table().items()
        if entry.status == "renamed"
        and name not in COMPARED | EXCUSED
        and resolve(re.search(r"tf[\w.]+", entry.advice)[0])
        is not resolve(f"tf.compat.v1{name[2:]}")
    ]
    assert not unchecked
