"""Answers to the exercises of chapter 26, From image files to a classifier."""

import numpy as np
import tensorflow as tf


def resized(content, size, channels):
    image = tf.io.decode_image(content, channels=channels, expand_animations=False)
    return tf.image.resize(image, size)


def square(image, extra=0):
    height, width = image.shape[:2]
    side = min(height, width)
    top, left = (height - side + extra) // 2, (width - side + extra) // 2
    return image[top : top + side, left : left + side]


def added(image, amount):
    return tf.cast(image, tf.int32) + amount


def fails(content, decode):
    try:
        decode(content)
    except tf.errors.InvalidArgumentError:
        return True
    return False


def starts_well(content):
    return tf.constant(content).numpy().startswith((b"\x89PNG", b"\xff\xd8"))


def batches(contents, words, size, names, drop=False):
    pairs = tf.data.Dataset.from_tensor_slices((contents, [names.index(word) for word in words]))
    return pairs.map(lambda content, label: (resized(content, [2, 2], 1), label)).batch(size, drop)


def floats(images):
    return tf.data.Dataset.from_tensor_slices(tf.cast(images, tf.float32) / 255)


def surest(scores, labels, count, sign=-1):
    wrong = np.flatnonzero(np.argmax(scores, axis=1) != labels.numpy())
    order = np.argsort(sign * np.max(scores, axis=1)[wrong])
    return tf.constant(wrong[order][:count], tf.int64)


WRONG = {
    "decode_picture": {
        "converts after resizing": lambda content, h, w: tf.image.convert_image_dtype(
            resized(content, [h, w], 3), tf.float32
        ),
        "keeps the file's channels": lambda content, h, w: resized(content, [h, w], 0) / 255,
    },
    "central_square": {
        "cuts the extra one first": lambda image: square(image, 1),
        "takes the corner": lambda image: image[: image.shape[1], : image.shape[0]],
    },
    "brighten_safely": {
        "clips only at 255": lambda x, n: tf.cast(tf.minimum(added(x, n), 255), tf.uint8),
        "casts too late": lambda x, n: tf.cast(
            tf.clip_by_value(added(x + tf.cast(n, tf.uint8), 0), 0, 255), tf.uint8
        ),
    },
    "damaged_files": {
        "reads the first bytes": lambda files: [
            i for i, c in enumerate(files) if not starts_well(c)
        ],
        "lists the good files": lambda files: [
            i for i, c in enumerate(files) if not fails(c, tf.io.decode_image)
        ],
    },
    "picture_batches": {
        "keeps repeated words": lambda c, words, n: batches(c, words, n, sorted(words)),
        "drops the short batch": lambda c, words, n: batches(c, words, n, sorted(set(words)), True),
    },
    "mirrored_pictures": {
        "mirrors them all": lambda x: floats(x).cache().map(tf.image.flip_left_right),
        "mirrors in advance": lambda x: floats(tf.image.random_flip_left_right(x)),
    },
    "surest_mistakes": {
        "ranks the logits": surest,
        "the least sure first": lambda x, y, n: surest(tf.nn.softmax(x), y, n, 1),
    },
}

RIGHT = {
    "decode_picture": {"divides last": lambda content, h, w: resized(content, [h, w], 3) / 255},
    "central_square": {"slices": square},
    "brighten_safely": {
        "in int32": lambda x, n: tf.cast(tf.clip_by_value(added(x, n), 0, 255), tf.uint8),
    },
    "damaged_files": {
        "tries each": lambda files: [
            i for i, c in enumerate(files) if fails(c, tf.io.decode_image)
        ],
    },
    "picture_batches": {"maps": lambda c, words, n: batches(c, words, n, sorted(set(words)))},
    "mirrored_pictures": {"has no cache": lambda x: floats(x).map(tf.image.random_flip_left_right)},
    "surest_mistakes": {"in NumPy": lambda x, y, n: surest(tf.nn.softmax(x), y, n)},
}
