"""Milestones of the first project, an image classifier."""

import csv
import io
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from PIL import Image

from tfbook.data import sample_files
from tfbook.exercises.errors import WrongAnswerError
from tfbook.exercises.milestone import Milestone, require
from tfbook.messages import Message

CLASSES = ["bag", "boot", "dress", "sneaker", "trousers"]
GOAL = 0.9

_UNREADABLE = Message("unreadable", "`{file}` is in your list, and cannot be read as a picture.")
_LEFT_OUT = Message("left-out", "`{file}` is a good picture, and is not in your list.")
_LISTED_TWICE = Message("listed-twice", "`{file}` is in your list more than once.")
_LABEL = Message("label", "`{file}` has the label {label!r}. It should be {expected!r}.")
_CLEAN = Message("clean", "All {count} good pictures are listed, in five classes.")
_OVERLAP = Message("overlap", "`{file}` is in both parts, so the score would be too high.")
_SHARE = Message("share", "{share:.0%} of the pictures are for validation. Aim for 10% to 30%.")
_RARE = Message("rare", "Validation has fewer than ten pictures of {name!r}. Is the list sorted?")
_SPLIT = Message("split", "The parts do not overlap, and validation has every class.")
_NOT_PAIRS = Message("not-pairs", "Each element must be a pair of pictures and their labels.")
_PICTURES = Message(
    "pictures", "Pictures must be `(batch, height, width, channels)`. Yours are {shape}."
)
_LABELS = Message("labels", "Labels must be whole numbers from 0 to 4, of shape `(batch,)`.")
_CLASS_ORDER = Message("class-order", "The labels do not number the classes in alphabetical order.")
_TOO_FEW = Message(
    "too-few", "An epoch has {found} pictures, and your list has {expected}. Is a batch dropped?"
)
_TOO_MANY = Message(
    "too-many",
    "An epoch has more pictures than the {expected} of your list. Is it the right dataset, and "
    "does it not `repeat`?",
)
_SAME_COMPANY = Message(
    "same-company", "The same pictures share a batch in every epoch. Shuffle before `batch`."
)
_NOT_A_PAIR = Message(
    "not-a-pair", "{pair} is not a path and then its label, which is one of the five words."
)
_SAME_ORDER = Message("same-order", "Two epochs have the same order. Shuffle, after any `cache`.")
_PARTED = Message(
    "parted", "Pictures with one label look no more alike than any others. Draw some, with labels."
)
_BATCHES = Message("batches", "Each epoch has every picture with its label, in a new order.")
_SCORES = Message("scores", "For {count} pictures the model gives {shape}, not five scores each.")
_TOO_LOW = Message("too-low", "The accuracy is {accuracy:.1%}, and the goal is {goal:.0%}.")
_ACCURATE = Message("accurate", "The validation accuracy is at least {goal:.0%}.")
_NO_ENDPOINT = Message("no-endpoint", "The export has no function called `classify`.")
_TAKES_A_PATH = Message("takes-a-path", "`classify` gets the bytes of a file, and not its path.")
_NOT_A_NAME = Message(
    "not-a-name",
    "`classify` gave {answer}. It should give the name alone, as a string of shape `()`.",
)
_LOST_IN_EXPORT = Message(
    "lost-in-export",
    "On new files the accuracy is {accuracy:.1%}, and the goal is {goal:.0%}. If validation was "
    "good, compare the export's preprocessing with the pipeline's, and check the names' order.",
)
_EXPORTED = Message("exported", "It names at least {goal:.0%} of 250 files that it has never seen.")


@cache
def _true_labels() -> dict[str, str]:
    """By the name of each file that can be read."""
    folder, labels = sample_files("shop"), {}
    with (folder / "labels.csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            try:
                tf.io.decode_image(tf.io.read_file(str(folder / row["file"])))
            except (tf.errors.InvalidArgumentError, tf.errors.NotFoundError):
                continue
            labels[Path(row["file"]).name] = row["label"].strip().lower()
    return labels


def _files(examples: Any) -> list[str]:
    return [Path(path).name for path, _ in examples]


@Milestone
def clean_list(examples: Any) -> Message:
    for path, label in examples:
        is_pair = isinstance(label, str) and bool(Path(str(path)).suffix)
        require(is_pair, _NOT_A_PAIR, pair=str((path, label)))
    truth, listed = _true_labels(), Counter(_files(examples))
    for file, (_, label) in zip(_files(examples), examples, strict=True):
        require(file in truth, _UNREADABLE, file=file)
        require(listed[file] == 1, _LISTED_TWICE, file=file)
        require(label == truth[file], _LABEL, file=file, label=str(label), expected=truth[file])
    for file in truth:
        require(file in listed, _LEFT_OUT, file=file)
    return _CLEAN.filled(count=len(truth))


@Milestone
def fair_split(training: Any, validation: Any) -> Message:
    held_out = set(_files(validation))
    for file in _files(training):
        require(file not in held_out, _OVERLAP, file=file)
    clean_list.check([*training, *validation])
    share = len(validation) / (len(training) + len(validation))
    require(0.1 <= round(share, 2) <= 0.3, _SHARE, share=share)
    counts = Counter(label for _, label in validation)
    for name in CLASSES:
        require(counts[name] >= 10, _RARE, name=name)
    return _SPLIT


def _epoch(batches: Any) -> tuple[np.ndarray, np.ndarray]:
    """One pass. A dataset that repeats is cut off, and then has too many pictures."""
    pairs = list(batches.take(len(_true_labels()) + 1))
    require(pairs and isinstance(pairs[0], tuple) and len(pairs[0]) == 2, _NOT_PAIRS)
    require(pairs[0][0].ndim == 4, _PICTURES, shape=tuple(pairs[0][0].shape))
    pictures, labels = (np.concatenate(part) for part in zip(*pairs, strict=True))
    require(labels.ndim == 1 and set(labels.tolist()) <= set(range(len(CLASSES))), _LABELS)
    return pictures, labels.astype(int)


def _epoch_of(batches: Any, examples: Any) -> tuple[np.ndarray, np.ndarray]:
    pictures, labels = _epoch(batches)
    require(len(labels) >= len(examples), _TOO_FEW, found=len(labels), expected=len(examples))
    require(len(labels) <= len(examples), _TOO_MANY, expected=len(examples))
    listed = Counter(CLASSES.index(label) for _, label in examples)
    require(Counter(labels.tolist()) == listed, _CLASS_ORDER)
    return pictures, labels


@Milestone
def shuffled_batches(training_batches: Any, training: Any) -> Message:
    pictures, labels = _epoch_of(training_batches, training)
    first, second = ([y.numpy().tolist() for _, y in training_batches] for _ in range(2))
    require(first != second, _SAME_ORDER)
    require(sorted(first) != sorted(second), _SAME_COMPANY)
    rows = pictures.reshape(len(pictures), -1).astype("float32")
    means = [rows[labels == label].mean(axis=0) for label in range(len(CLASSES))]
    new_pictures, new_labels = _epoch(training_batches)
    distances = [((new_pictures.reshape(rows.shape) - mean) ** 2).sum(axis=1) for mean in means]
    require(np.mean(np.argmin(distances, axis=0) == new_labels) > 0.4, _PARTED)
    return _BATCHES


@Milestone
def trained_classifier(model: Any, validation_batches: Any, validation: Any) -> Message:
    pictures, labels = _epoch_of(validation_batches, validation)
    scores = np.asarray(model(pictures))
    require(scores.shape == (len(labels), 5), _SCORES, count=len(labels), shape=scores.shape)
    accuracy = np.mean(scores.argmax(axis=1) == labels)
    require(accuracy >= GOAL, _TOO_LOW, accuracy=accuracy, goal=GOAL)
    return _ACCURATE.filled(goal=GOAL)


def _unseen_files() -> list[tuple[bytes, str]]:
    """From Fashion-MNIST's test set. The shop's pictures are from its training set."""
    folder, files = sample_files("clothes") / "test", []
    for name in CLASSES:
        for number, path in enumerate(sorted((folder / name).iterdir())[:50]):
            mode, kind = [("L", "png"), ("RGB", "jpeg"), ("RGBA", "png")][number % 3]
            content = io.BytesIO()
            with Image.open(path) as image:
                image.resize((28 + number, 28 + number)).convert(mode).save(content, kind)
            files.append((content.getvalue(), name))
    return files


@Milestone
def exported_classifier(path: Any) -> Message:
    loaded = tf.saved_model.load(str(path))
    require(hasattr(loaded, "classify"), _NO_ENDPOINT)
    right = []
    for content, name in _unseen_files():
        try:
            answer = loaded.classify(tf.constant(content))
        except (UnicodeDecodeError, tf.errors.NotFoundError):  # the first, if it quotes the "path"
            raise WrongAnswerError(_TAKES_A_PATH) from None
        is_text = tf.is_tensor(answer) and answer.dtype == tf.string and answer.shape == ()
        require(is_text, _NOT_A_NAME, answer=str(answer))
        right.append(answer.numpy().decode() == name)
    require(np.mean(right) >= GOAL, _LOST_IN_EXPORT, accuracy=np.mean(right), goal=GOAL)
    return _EXPORTED.filled(goal=GOAL)
