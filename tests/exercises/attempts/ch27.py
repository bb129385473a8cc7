"""Answers to the exercises of chapter 27, Transfer learning and segmentation."""

import keras
import tensorflow as tf
from keras import layers


def headed(base, classes, scale=1 / 127.5, offset=-1, activation=None):
    base.trainable = False
    return keras.Sequential(
        [
            keras.Input((6, 6, 1)),
            layers.Rescaling(scale, offset),
            base,
            layers.GlobalAveragePooling2D(),
            layers.Dense(classes, activation),
        ]
    )


def is_norm(layer):
    return isinstance(layer, layers.BatchNormalization)


def unfrozen(base, chosen):
    base.trainable = True
    for layer in base.layers:
        layer.trainable = layer in chosen and not is_norm(layer)
    return len(base.trainable_weights)


def without_momentum(base, count):
    base.trainable = True
    for layer in base.layers:
        layer.trainable = layer in base.layers[-count:]
        if is_norm(layer):
            layer.momentum = 1.0
    return len(base.trainable_weights)


def padded(x, extra):
    return tf.pad(x, [[0, 0], [0, extra(x.shape[1])], [0, extra(x.shape[2])], [0, 0]])


def nearest(x, size):
    return tf.image.resize(x, size, "nearest")


def rounded_mask(image, mask, size):
    mask = tf.round(tf.image.resize(mask[..., None], size))[..., 0]
    return tf.image.resize(image, size), tf.cast(mask, tf.int32)


def overlaps(truth, found, classes):
    a, b = tf.unstack(tf.one_hot(tf.reshape([truth, found], [2, -1]), classes))
    return tf.reduce_sum(a * b, axis=0), tf.reduce_sum(tf.maximum(a, b), axis=0)


def iou(truth, found, classes):
    both, either = overlaps(truth, found, classes)
    return tf.where(either == 0, 1.0, both / either)


def dice(truth, found, classes):
    both, either = overlaps(truth, found, classes)
    return tf.where(either == 0, 1.0, 2 * both / (both + either))


def losses(masks, logits):
    return -tf.reduce_sum(tf.one_hot(masks, logits.shape[-1]) * tf.nn.log_softmax(logits), axis=-1)


def mean_loss(masks, logits, axis=None):
    count = tf.reduce_sum(tf.cast(masks != 255, tf.float32), axis)
    return tf.reduce_mean(tf.reduce_sum(losses(masks, logits), axis) / tf.maximum(count, 1))


WRONG = {
    "prepare_for_resnet": {
        "turns only the pixels": lambda x, means: tf.cast(x, tf.float32)[..., ::-1] - means,
        "knows one picture": lambda x, means: (tf.cast(x, tf.float32) - means)[:, :, ::-1],
    },
    "new_head": {
        "scales from 0 to 1": lambda base, classes: headed(base, classes, 1 / 255, 0),
        "ends in a softmax": lambda base, classes: headed(base, classes, activation="softmax"),
    },
    "unfreeze_top": {
        "stops only the moving statistics": without_momentum,
        "does not count the normalization": lambda base, count: unfrozen(
            base, [layer for layer in base.layers if not is_norm(layer)][-count:]
        ),
    },
    "pad_for_halvings": {
        "doubles the halvings": lambda x, d: padded(x, lambda n: -n % max(2 * d, 1)),
        "always adds": lambda x, d: padded(x, lambda n: 2**d - n % 2**d),
    },
    "resize_with_mask": {
        "rounds the mask": rounded_mask,
        "nearest for both": lambda x, mask, size: (
            nearest(x, size),
            nearest(mask[..., None], size)[..., 0],
        ),
    },
    "iou_by_class": {
        "gives 0 to an absent class": lambda *given: tf.math.divide_no_nan(*overlaps(*given)),
        "counts the overlap twice": dice,
    },
    "labelled_pixel_loss": {
        "divides by all the pixels": lambda masks, logits: tf.reduce_mean(losses(masks, logits)),
        "averages each picture first": lambda masks, logits: mean_loss(masks, logits, [1, 2]),
    },
}

RIGHT = {
    "prepare_for_resnet": {
        "gathers": lambda x, means: tf.gather(tf.cast(x, tf.float32) - means, [2, 1, 0], axis=-1),
    },
    "new_head": {"a Sequential": headed},
    "unfreeze_top": {"one loop": lambda base, count: unfrozen(base, base.layers[-count:])},
    "pad_for_halvings": {"a remainder": lambda x, d: padded(x, lambda n: -n % 2**d)},
    "resize_with_mask": {
        "nearest for the mask": lambda x, mask, size: (
            tf.image.resize(x, size),
            nearest(mask[..., None], size)[..., 0],
        ),
    },
    "iou_by_class": {"one-hot": iou},
    "labelled_pixel_loss": {"one-hot gives zeros for 255": mean_loss},
}
