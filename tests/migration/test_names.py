import json
import re
from collections import Counter

import pytest
import tensorflow as tf

from tfbook.lookup import names
from tfbook.migration import lookup
from tools import record_names
from tools.record_names import MISSING, OLD, resolve

ANSWERED_ONE_BY_ONE = ["", "nn.", "train.", "layers.", "losses.", "metrics.", "image.", "summary."]


def gone_from(module):
    own = [name for name in OLD if re.fullmatch(rf"tf\.{re.escape(module)}\w+", name)]
    return [name for name in own if resolve(name) is MISSING]


def test_the_generated_table_is_current():
    """Run `python -m tools.record_names`."""
    assert json.loads(names.GENERATED.read_bytes()) == record_names.generated()


@pytest.mark.parametrize("module", ANSWERED_ONE_BY_ONE)
def test_each_name_that_is_gone_has_a_rename_or_advice_of_its_own(module):
    advised = {name for advice in names.written() for name in advice["names"]}
    assert gone_from(module)
    assert not [n for n in gone_from(module) if n not in advised and lookup(n).status != "renamed"]


def test_every_name_that_is_not_current_gets_advice():
    assert not [n for n, e in names.table().items() if e.status != "current" and not e.advice]


def test_advice_is_for_real_names_and_once_each():
    listed = Counter(name for advice in names.written() for name in advice["names"])
    assert not [name for name, count in listed.items() if count > 1]
    for advice in names.written():
        assert set(advice) <= {"names", "text", "status", "attribute"}
        # A status is written only for what the inventory does not reach, or to say "current".
        if advice.get("status") != "current":
            assert {name in OLD for name in advice["names"]} == {"status" not in advice}, advice
        assert advice.get("status", "current") in set(names.STATUSES) - {"unknown"}


def test_every_name_that_the_advice_recommends_exists():
    mentioned = {
        (found, entry.name)
        for entry in names.table().values()
        for found in re.findall(r"\btf(?:\.\w+)+", entry.advice)
    }
    assert ("tf.math.log", "tf.log") in mentioned
    assert not sorted(pair for pair in mentioned if resolve(pair[0]) is MISSING)


def test_compat_v1_alone_is_no_answer():
    for advice in names.written():
        others = re.findall(
            r"`(?!tf\.compat)[^`]+`|\b(?:[Nn]o|[Nn]othing|[Dd]elete)\b", advice["text"]
        )
        assert others, advice


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("tf.placeholder", "v1-only", "parameter"),
        (" tensorflow.compat.v1.Session() ", "v1-only", "tf.function"),
        ("random_normal", "renamed", "tf.random.normal"),
        ("tf.multinomial", "renamed", "`output_dtype=` is now `dtype=`"),
        ("tf.gather", "changed", "Argument 4 was `name`, and is now `axis`"),
        ("tf.where", "changed", "rows"),
        ("tf.nn.dropout", "changed", "rate"),
        ("tf.random_normal_initializer", "changed", "0.05"),
        ("tf.contrib.layers.fully_connected", "removed", "relu"),
        ("tf.contrib.no_such_part.thing", "unknown", ""),
        ("tf.contrib.rnn.python.ops.core_rnn_cell", "removed", "tf.keras"),
        ("tensorflow.contrib.layers.python.layers.layers.fully_connected", "removed", "relu"),
        ("tf.pack", "removed", "tf.stack"),
        ("tf.mul", "removed", "tf.multiply"),
        ("tf.estimator.DNNClassifier", "removed", "tf.keras"),
        ("tf.GraphKeys.REGULARIZATION_LOSSES", "v1-only", "losses"),
        ("tf.train.AdamOptimiser", "unknown", "tf.train.AdamOptimizer"),
        ("tf.reshape", "current", ""),
        ("tf.keras.layers.Dense", "current", ""),
        ("", "unknown", ""),
        ("tf", "unknown", ""),
    ],
)
def test_lookups(name, status, words):
    entry = lookup(name)
    assert entry.status == status
    assert words in entry.advice


def test_what_is_no_name_is_refused():
    with pytest.raises(TypeError, match="as text"):
        lookup(tf.reshape)
    with pytest.raises(ValueError, match="limit"):
        lookup("tf." * 100)
