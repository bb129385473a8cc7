"""Milestones of the third project, a broken script. Each gives a symptom, and not its cause."""

from typing import Any

import numpy as np
import tensorflow as tf

from tfbook.data import digits
from tfbook.exercises.milestone import Milestone, require
from tfbook.messages import Message

GOAL = 0.93

_NOT_A_SPLIT = Message(
    "not-a-split", "Of 100 examples, {twice} are in both parts, and {never} are in neither."
)
_SHARE = Message("share", "Of 100 examples, {count} are for validation, and 20 should be.")
_SPLIT = Message("split", "Each example is in exactly one part.")
_NOT_FINITE = Message("not-finite", "Some of the prepared values are not finite.")
_SCALE = Message(
    "scale", "The prepared training values should have a mean near 0, and a deviation near 1."
)
_OWN_SCALE = Message("own-scale", "An image is prepared differently when it comes alone.")
_PREPARED = Message("prepared", "The values are finite, and on the training data's scale.")
_PARTED = Message("parted", "Some examples arrive with another example's label.")
_INCOMPLETE = Message("incomplete", "An epoch does not have each example exactly once.")
_UNSHUFFLED = Message("unshuffled", "Two epochs have the same order.")
_NOT_BATCHES = Message("not-batches", "The dataset gives single examples, and not batches.")
_SAME_COMPANY = Message("same-company", "The same examples share a batch in every epoch.")
_BATCHED = Message("batched", "Each epoch has every example with its label, in a new order.")
_OUTPUT = Message("output", "For 200 examples the model gives {shape}, not ten logits each.")
_STUCK = Message("stuck", "For some examples, the right class's logit gets no gradient at all.")
_PROBABILITIES = Message("probabilities", "The model gives probabilities. The loss expects logits.")
_BOUNDED = Message(
    "bounded", "The outputs cannot leave a narrow range. A logit may have any value."
)
_TRAINABLE = Message("trainable", "Every logit can be moved by training.")
_MEASURE = Message(
    "measure", "With {right} answers of 4 right, the accuracy comes out as {found:.3g}."
)
_MEASURED = Message("measured", "The accuracy is the share of right answers.")
_TOO_LOW = Message("too-low", "The accuracy is {accuracy:.1%}, and the goal is {goal:.0%}.")
_WORKS = Message("works", "The model reads at least {goal:.0%} of the validation digits.")


@Milestone
def honest_split(split: Any) -> Message:
    training, validation = split(100)
    counts = np.bincount(np.concatenate([training, validation]), minlength=100)
    require(
        (counts == 1).all(), _NOT_A_SPLIT, twice=int(sum(counts > 1)), never=int(sum(counts == 0))
    )
    require(len(validation) == 20, _SHARE, count=len(validation))
    return _SPLIT


@Milestone
def sound_inputs(prepare: Any) -> Message:
    images = digits()[0]
    training, others = images[:100], images[100:]
    own, new = (np.asarray(prepare(part, training)) for part in (training, others))
    require(np.isfinite(own).all() and np.isfinite(new).all(), _NOT_FINITE)
    require(abs(own.mean()) < 0.1 and 0.7 < own.std() < 1.2, _SCALE)
    require(np.allclose(prepare(others[:1], training), new[:1], atol=1e-4), _OWN_SCALE)
    return _PREPARED


@Milestone
def matching_batches(make_batches: Any) -> Message:
    labels = np.arange(100)[:, None]
    batches = make_batches(np.tile(labels, 64).astype("float32"), labels)
    epochs = [list(batches.take(101)) for _ in range(2)]
    for epoch in epochs:
        require(all(x.ndim == 2 for x, _ in epoch), _NOT_BATCHES)
        x, y = (np.concatenate(part) for part in zip(*epoch, strict=True))
        require((x[:, 0] == y.ravel()).all(), _PARTED)
        require(sorted(y.ravel()) == list(range(100)), _INCOMPLETE)
    first, second = ([np.ravel(y).tolist() for _, y in epoch] for epoch in epochs)
    require(first != second, _UNSHUFFLED)
    require(sorted(first) != sorted(second), _SAME_COMPANY)
    return _BATCHED


@Milestone
def free_logits(make_model: Any) -> Message:
    model, x = make_model(), tf.random.normal([200, 64])
    with tf.GradientTape() as tape:
        tape.watch(x)
        logits = model(x)
        require(logits.shape == (200, 10), _OUTPUT, shape=tuple(logits.shape))
        chosen = tf.gather(logits, tf.range(200) % 10, batch_dims=1)
    require(np.any(tape.gradient(chosen, x), axis=1).all(), _STUCK)
    require(not np.allclose(np.sum(logits, axis=1), 1, atol=1e-4), _PROBABILITIES)
    require(np.abs(model(1000 * x)).max() > 1, _BOUNDED)
    return _TRAINABLE


@Milestone
def true_accuracy(accuracy: Any) -> Message:
    for right, labels in [(4, [0, 1, 2, 3]), (3, [0, 1, 2, 2])]:
        found = float(accuracy(tf.eye(4, 10), np.array(labels)[:, None]))
        require(found == right / 4, _MEASURE, right=right, found=found)
    return _MEASURED


@Milestone
def working_reader(model: Any, x_val: Any, y_val: Any) -> Message:
    accuracy = np.mean(np.argmax(model(x_val), axis=1) == np.ravel(y_val))
    require(accuracy >= GOAL, _TOO_LOW, accuracy=accuracy, goal=GOAL)
    return _WORKS.filled(goal=GOAL)
