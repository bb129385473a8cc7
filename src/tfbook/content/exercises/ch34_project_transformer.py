"""Milestones of the second project, a transformer that puts the spaces back in a text."""

import re
import textwrap
from functools import cache
from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.data import sample_files
from tfbook.exercises.milestone import Milestone, require
from tfbook.messages import Message

LONGEST = 32
GOAL = 0.75

_SHAPES = Message("shapes", "For {lines}, both results should have the shape {shape}.")
_IDS = Message("ids", "For {lines}, the ids should be {expected}. Yours are {found}.")
_LABELS = Message("labels", "For {lines}, the labels should be {expected}. Yours are {found}.")
_ENCODED = Message("encoded", "The ids and the labels are right, and are padded with 0.")
_OUTPUT = Message("output", "For ids of shape {shape}, the model gives {found}, not a logit each.")
_ONE_WAY = Message(
    "one-way", "A letter's logit should depend on the letters both before and after it."
)
_NO_ORDER = Message(
    "no-order", "Swapping two other letters changes nothing, so the model cannot see positions."
)
_PADDING = Message(
    "padding",
    "Adding padding changes the logits of the real letters. Does every attention layer get the "
    "mask, on the keys' axis? A `+` drops the mask of `mask_zero`.",
)
_NOT_LOGITS = Message("not-logits", "Every output is from 0 to 1. Give logits, with no sigmoid.")
_OTHER_LINES = Message("other-lines", "A line's logits depend on the other lines of its batch.")
_SOUND = Message("sound", "The model looks both ways, sees the order, and ignores padding.")
_TOO_LOW = Message("too-low", "The F1 score is {score:.2f}, and the goal is {goal:.2f}.")
_LEARNED = Message("learned", "On lines from another novel, the F1 score is at least {goal:.2f}.")
_COUNT = Message("count", "You were given {count} texts, and returned {found}.")
_LETTERS = Message(
    "letters", "For {text!r} you returned {found!r}. Only add spaces, between letters."
)
_RESTORED = Message("restored", "The letters are kept, and the spaces reach the goal.")


def _encoded(lines: list[str]) -> tuple[np.ndarray, np.ndarray]:
    width = max(len(line.replace(" ", "")) for line in lines)
    ids, labels = np.zeros([2, len(lines), width], "int32")
    for row, line in enumerate(lines):
        for column, (letter, space) in enumerate(re.findall("([a-z])( ?)", line)):
            ids[row, column], labels[row, column] = ord(letter) - ord("a") + 1, bool(space)
    return ids, labels


@cache
def _unseen_lines() -> list[str]:
    text = (sample_files("novels") / "sense-and-sensibility.txt").read_text(encoding="utf-8")
    return textwrap.wrap(" ".join(re.findall("[a-z]+", text[100_000:115_000].lower())), LONGEST)


def _require_goal(found: np.ndarray) -> None:
    ids, labels = _encoded(_unseen_lines())
    found = found & (ids != 0)
    score = 2 * np.sum(found & (labels == 1)) / (found.sum() + labels.sum())
    require(score >= GOAL, _TOO_LOW, score=score, goal=GOAL)


@Milestone
def encoded_lines(encode: Any) -> Message:
    for lines in (["a cab"], ["i am", "a lazy ox", "so"]):
        (ids, labels), found = _encoded(lines), [np.asarray(part) for part in encode(lines)]
        require(
            [part.shape for part in found] == [ids.shape] * 2, _SHAPES, lines=lines, shape=ids.shape
        )
        for finding, own, expected in [(_IDS, found[0], ids), (_LABELS, found[1], labels)]:
            fields = {"lines": lines, "expected": expected.tolist(), "found": own.tolist()}
            require((own == expected).all(), finding, **fields)
    return _ENCODED


def _logits(model: Any, ids: Any) -> np.ndarray:
    ids = tf.constant(ids, tf.int32)
    logits = np.asarray(model(ids))
    fits = logits.shape in (tuple(ids.shape), (*ids.shape, 1))
    require(fits, _OUTPUT, shape=tuple(ids.shape), found=logits.shape)
    return logits.reshape(ids.shape)


@Milestone
def sound_transformer(model: Any) -> Message:
    line = [20, 8, 5, 3, 26]
    usual = _logits(model, [line])[0]

    def middle_changes(other: list[int]) -> bool:
        return bool(abs(_logits(model, [other])[0, 2] - usual[2]) > 2e-6)

    require(middle_changes([20, 1, 5, 3, 26]) and middle_changes([20, 8, 5, 1, 26]), _ONE_WAY)
    require(middle_changes([20, 3, 5, 8, 26]), _NO_ORDER)
    padded = _logits(model, [line + [0] * (LONGEST - len(line))])
    require(np.allclose(padded[0, :5], usual, atol=1e-4), _PADDING)
    require(np.allclose(_logits(model, [line, [1] * 5])[0], usual, atol=1e-4), _OTHER_LINES)
    return _SOUND


@Milestone
def trained_transformer(model: Any) -> Message:
    sound_transformer.check(model)
    logits = _logits(model, _encoded(_unseen_lines())[0])
    require(logits.min() < 0 or logits.max() > 1, _NOT_LOGITS)
    _require_goal(logits > 0)
    return _LEARNED.filled(goal=GOAL)


@Milestone
def restored_spaces(restore: Any) -> Message:
    texts = [line.replace(" ", "") for line in _unseen_lines()]
    restored = list(restore(list(texts)))
    require(len(restored) == len(texts), _COUNT, count=len(texts), found=len(restored))
    for text, line in zip(texts, restored, strict=True):
        require(
            "".join(line.split(" ")) == text and line == line.strip(),
            _LETTERS,
            text=text,
            found=line,
        )
    _require_goal(_encoded(restored)[1] == 1)
    return _RESTORED
