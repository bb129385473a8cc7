"""Wrong work is told why. The projects' own notebooks show that right work passes."""

import csv
import re

import numpy as np
import pytest
import tensorflow as tf

import tfbook
from tfbook.exercises import milestones
from tools.build import ROOT

layers = tf.keras.layers
Dataset = tf.data.Dataset
NAMES = ["bag", "boot", "dress", "sneaker", "trousers"]


def found(name, *work):
    verdict = milestones()[name].judge(*work)
    return "passed" if verdict.passed else verdict.findings[0].id


def test_each_milestone_is_in_a_project():
    text = "".join(path.read_text("utf-8") for path in ROOT.glob("notebooks/*-project-*.ipynb"))
    assert set(re.findall(r'check_milestone\(\\"(\w+)', text)) == set(milestones())


def test_a_slip_in_the_call_is_explained():
    with pytest.raises(ValueError, match="Did you mean `fair_split`"):
        tfbook.check_milestone("fair split", [], [])
    with pytest.raises(TypeError, match="training, validation"):
        tfbook.check_milestone("fair_split", [])
    assert found("clean_list", 7) == "raised"


@pytest.fixture(scope="module")
def rows():
    folder = tfbook.sample_files("shop")
    with (folder / "labels.csv").open(newline="") as file:
        return [(folder / row["file"], row["label"]) for row in csv.DictReader(file)]


@pytest.fixture(scope="module")
def examples(rows):
    present = [(path, label.strip().lower()) for path, label in rows if path.exists()]
    return [(path, label) for path, label in present if path.stat().st_size > 50]


@pytest.mark.chapters(33)
def test_lists_of_files(rows, examples):
    readable = {path for path, _ in examples}
    assert found("clean_list", examples) == "passed"
    assert found("clean_list", [(p, label.strip().lower()) for p, label in rows]) == "unreadable"
    assert found("clean_list", [row for row in rows if row[0] in readable]) == "label"
    assert found("clean_list", [pair[::-1] for pair in examples]) == "not-a-pair"
    assert found("clean_list", examples[1:]) == "left-out"
    assert found("clean_list", examples + examples[:1]) == "listed-twice"
    assert found("fair_split", examples, examples[::5]) == "overlap"
    assert found("fair_split", examples[200:], examples[:200]) == "rare"
    assert found("fair_split", examples[::2], examples[1::2]) == "share"


@pytest.mark.chapters(33)
def test_batches_and_models(examples):
    labels = np.array([NAMES.index(label) for _, label in examples])
    pictures = np.eye(5, dtype="float32")[labels][:, None, :, None]  # each shows its own class

    def batches(labels=labels, pictures=pictures):
        return Dataset.from_tensor_slices((pictures, labels)).shuffle(1000).batch(100)

    apart = Dataset.zip(batches().map(lambda x, _: x), batches().map(lambda _, y: y))
    for expected, work in {
        "passed": batches(),
        "same-order": batches().cache(),
        "parted": apart,
        "too-many": batches().repeat(),
        "too-few": batches().take(3),
        "class-order": batches(4 - labels),
        "same-company": batches().cache().shuffle(10),
        "pictures": batches().unbatch(),
        "labels": batches(labels + 1),
        "not-pairs": batches().map(lambda x, _: x),
    }.items():
        assert found("shuffled_batches", work, examples) == expected
    assert found("trained_classifier", layers.Flatten(), batches(), examples) == "passed"
    assert found("trained_classifier", lambda x: -x[:, 0, :, 0], batches(), examples) == "too-low"
    assert found("trained_classifier", layers.Identity(), batches(), examples) == "scores"


@pytest.mark.chapters(33)
@pytest.mark.parametrize(
    ("name", "answer", "expected"),
    [
        ("serve", "bag", "no-endpoint"),
        ("classify", 0, "not-a-name"),
        ("classify", "bag", "lost-in-export"),
    ],
)
def test_exports(name, answer, expected, tmp_path):
    module, signature = tf.Module(), [tf.TensorSpec([], tf.string)]
    setattr(module, name, tf.function(lambda file: tf.constant(answer), input_signature=signature))
    tf.saved_model.save(module, str(tmp_path))
    assert found("exported_classifier", tmp_path) == expected


@pytest.mark.chapters(33)
def test_an_export_that_wants_a_path(tmp_path):
    module, signature = tf.Module(), [tf.TensorSpec([], tf.string)]
    module.classify = tf.function(lambda path: tf.io.read_file(path), input_signature=signature)
    tf.saved_model.save(module, str(tmp_path))
    assert found("exported_classifier", tmp_path) == "takes-a-path"


def mixing(weights, hide=True):
    """A model whose logits are sums of the ids, with a weight for each query and key."""

    def model(ids):
        places = np.arange(ids.shape[1])
        values = np.where(ids == 0, 0 if hide else 1, ids)
        return values @ weights(places[:, None], places).astype(float).T

    return model


@pytest.mark.chapters(34)
def test_transformers():
    sound = mixing(lambda query, key: 1 / (40 + query - key))
    for expected, model in {
        "passed": sound,
        "one-way": mixing(lambda query, key: key <= query),
        "no-order": mixing(lambda query, key: query + key >= 0),
        "padding": mixing(lambda query, key: 1 / (40 + query - key), hide=False),
        "other-lines": lambda ids: sound(ids) + len(ids),
        "output": lambda ids: sound(ids)[:, 0],
    }.items():
        assert found("sound_transformer", model) == expected
    assert found("trained_transformer", sound) == "too-low"
    assert found("trained_transformer", lambda ids: tf.sigmoid(sound(ids))) == "not-logits"


@pytest.mark.chapters(34)
def test_texts():
    assert found("encoded_lines", lambda _: ([[1, 0, 3, 1, 2]], [[1, 0, 0, 0, 0]])) == "shapes"
    assert found("encoded_lines", lambda _: ([[0, 2, 0, 1]], [[1, 0, 0, 0]])) == "ids"
    assert found("encoded_lines", lambda _: ([[1, 3, 1, 2]], [[0, 1, 0, 0]])) == "labels"
    assert found("restored_spaces", lambda texts: texts[1:]) == "count"
    assert found("restored_spaces", lambda texts: [text[1:] for text in texts]) == "letters"
    assert found("restored_spaces", lambda texts: [" ".join(text) for text in texts]) == "too-low"


@pytest.mark.chapters(35)
def test_fixes_that_make_another_bug():
    def by_own_scale(images, _):
        return (images - images.mean()) / images.std()

    def short(x, y):
        return Dataset.from_tensor_slices((x, y)).shuffle(99).batch(32, drop_remainder=True)

    def softmax():
        return layers.Dense(10, "softmax")

    assert found("honest_split", lambda n: (np.arange(50), np.arange(50, n))) == "share"
    assert found("sound_inputs", lambda images, _: images / 16) == "scale"
    assert found("sound_inputs", by_own_scale) == "own-scale"
    assert (
        found("matching_batches", lambda *p: Dataset.from_tensor_slices(p).batch(32))
        == "unshuffled"
    )
    assert found("matching_batches", short) == "incomplete"
    assert found("free_logits", softmax) == "probabilities"
    assert found("free_logits", lambda: layers.Dense(10, "tanh")) == "bounded"
    assert found("matching_batches", lambda *p: Dataset.from_tensor_slices(p)) == "not-batches"
    assert (
        found("matching_batches", lambda *p: Dataset.from_tensor_slices(p).batch(5).shuffle(20))
        == "same-company"
    )
    assert found("true_accuracy", lambda *_: 1.0) == "measure"
