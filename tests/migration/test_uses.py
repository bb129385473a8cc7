"""What the script check says of arguments and attributes holds on this release."""

import inspect
import re
import warnings

import pytest
import tensorflow as tf

from tfbook.lookup import names
from tfbook.migration import lookup
from tools.record_names import resolve

USES = [use for uses in names.uses().values() for use in uses]


def run(code):
    model = tf.keras.Sequential([tf.keras.Input([1]), tf.keras.layers.Dense(1)])
    model.compile("sgd", "mse")
    given = {"v": tf.Variable(1.0), "x": tf.ones([2, 1]), "model": model}
    exec(code, {"tf": tf, "keras": tf.keras, **given})


@pytest.mark.parametrize("use", USES, ids=lambda use: use["old"])
def test_the_old_form_fails_or_warns_and_the_advice_works(use, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        with pytest.raises((AttributeError, TypeError, ValueError, UserWarning)):
            run(use["old"])
    run(use["new"])


def test_a_lost_keyword_is_refused_and_its_new_name_is_taken():
    assert names.lost_keywords()["tf.reduce_sum"]["keep_dims"] == "keepdims"
    for name, lost in names.lost_keywords().items():
        entry = lookup(name)
        current = re.search(r"tf[\w.]+", entry.advice)[0] if entry.status == "renamed" else name
        parameters = inspect.signature(resolve(current)).parameters
        assert not lost.keys() & parameters.keys(), name
        assert set(lost.values()) - {""} <= parameters.keys(), name
