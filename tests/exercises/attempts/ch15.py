"""Answers to the exercises of chapter 15, Transposed convolution."""

import numpy as np
import tensorflow as tf

from tests.exercises.attempts.ch14 import conv, half, whole


def searched(most):
    def answer(n, k, s, padding):
        needs = 1 if padding == "SAME" else k
        return [m for m in range(needs, most) if (m - needs) // s + 1 == n]

    return answer


def down_from_the_longest(n, k, s, padding):
    longest = n * s if padding == "SAME" else n * s + k - 1
    return sorted(longest - i for i in range(s))


def enlarged(image, factor, padding="SAME"):
    height, width = image.shape
    shape = [1, height * factor, width * factor, 1]
    kernel = tf.ones([factor, factor, 1, 1])
    y = tf.nn.conv2d_transpose(image[None, ..., None], kernel, shape, factor, padding)
    return tf.reshape(y, shape[1:3])


def enlarged_by_keras(image, factor):
    layer = tf.keras.layers.Conv2DTranspose(1, factor, factor, kernel_initializer="ones")
    return layer(image[None, ..., None])[0, ..., 0]


def stamped(x, kernel, stride, join=tf.math.unsorted_segment_sum, spare=0):
    cells = np.arange(len(x))[:, None] * stride + np.arange(len(kernel))
    return join(tf.tensordot(x, kernel, 0), cells, cells.max() + 1 + spare)


def by_maximum(values, cells, length):
    return tf.maximum(tf.math.unsorted_segment_max(values, cells, length), 0.0)


def overlapped(x, kernel, stride):
    cells = tf.range(len(x))[:, None] * stride + tf.range(len(kernel))
    places = tf.one_hot(cells, (len(x) - 1) * stride + len(kernel))
    return tf.einsum("i,k,ikc->c", x, kernel, places)


def interleaved(x, middle=lambda a, b: (a + b) / 2):
    pairs = tf.stack([x[:-1], middle(x[:-1], x[1:])], axis=1)
    return tf.concat([tf.reshape(pairs, [-1]), x[-1:]], 0)


def stamped_and_cropped(x):
    kernel = tf.reshape([0.5, 1.0, 0.5], [3, 1, 1])
    y = tf.nn.conv1d_transpose(x[None, :, None], kernel, [1, 2 * len(x) + 1, 1], 2, "VALID")
    return y[0, 1:-1, 0]


def tokens(images, size, order=(0, 1, 3, 2, 4, 5)):
    batch, height, width, channels = images.shape
    grid = tf.reshape(images, [batch, height // size, size, width // size, size, channels])
    return tf.reshape(tf.transpose(grid, order), [batch, -1, size * size * channels])


def patches(images, size):
    window = [1, size, size, 1]
    grid = tf.image.extract_patches(images, window, window, [1, 1, 1, 1], "VALID")
    return tf.reshape(grid, [len(images), -1, grid.shape[-1]])


def joined(small, skip, kernel, batch=None, then=tf.identity):
    shape = [batch or len(skip), *skip.shape[1:3], kernel.shape[2]]
    return tf.concat([then(tf.nn.conv2d_transpose(small, kernel, shape, 2, "SAME")), skip], 3)


def cropped(front):
    def answer(small, skip, kernel):
        batch, height, width, _ = skip.shape
        sides = [2 * small.shape[axis + 1] - 2 + max(kernel.shape[axis], 2) for axis in (0, 1)]
        full = tf.nn.conv2d_transpose(small, kernel, [batch, *sides, kernel.shape[2]], 2, "VALID")
        top, left = front(height, kernel.shape[0]), front(width, kernel.shape[1])
        return tf.concat([full[:, top : top + height, left : left + width], skip], -1)

    return answer


def joined_by_a_tape(small, skip, kernel):
    large = tf.zeros([*skip.shape[:3], kernel.shape[2]])
    with tf.GradientTape() as tape:
        tape.watch(large)
        y = tf.nn.conv2d(large, kernel, 2, "SAME")
    return tf.concat([tape.gradient(y, large, small), skip], -1)


def spread(x, stride):
    cells = tf.range((len(x) - 1) * stride + 1)
    return tf.where(cells % stride == 0, tf.gather(x, cells // stride), 0.0)


def slid(x, kernel, stride, rim=None):
    rim = len(kernel) - 1 if rim is None else rim
    return conv(tf.pad(spread(x, stride), [[rim, rim]]), tf.reverse(kernel, [0]))


def slid_backwards(x, kernel, stride):
    rim = len(kernel) - 1
    return conv(tf.pad(spread(x[::-1], stride), [[rim, rim]]), kernel)[::-1]


def there_and_back(mode="REFLECT", cut=lambda x, p, h, w: x[:, p : p + h, p : p + w]):
    def answer(images, kernel, stride):
        p = kernel.shape[0] // 2
        padded = tf.pad(images, [[0, 0], [p, p], [p, p], [0, 0]], mode)
        small = tf.nn.conv2d(padded, kernel, stride, "VALID")
        large = tf.nn.conv2d_transpose(small, kernel, padded.shape, stride, "VALID")
        return cut(large, p, *images.shape[1:3])

    return answer


WRONG = {
    "legal_lengths": {
        "searches up to 100": searched(100),
        "falling order": lambda *given: down_from_the_longest(*given)[::-1],
        "at most two": lambda *given: down_from_the_longest(*given)[:2],
        "SAME needs room for the kernel": lambda n, k, s, padding: [
            m for m in down_from_the_longest(n, k, s, padding) if m >= k
        ],
    },
    "enlarge": {
        "whole pixels": lambda image, factor: enlarged(whole(image), factor),
        "float16": lambda image, factor: enlarged(half(image), factor),
        "clips to a byte": lambda image, f: tf.clip_by_value(enlarged(image, f), 0, 255),
        "squeezes": lambda image, factor: tf.squeeze(enlarged(image, factor)),
        "no convolution": lambda image, f: tf.constant(np.kron(image, np.ones((f, f), "float32"))),
    },
    "stamp": {
        "keeps the largest stamp": lambda x, k, s: stamped(x, k, s, by_maximum),
        "averages the stamps": lambda x, k, s: stamped(x, k, s, tf.math.unsorted_segment_mean),
        "the length that Keras picks": lambda x, k, s: stamped(x, k, s, spare=max(s - len(k), 0)),
        "whole samples": lambda x, k, s: stamped(whole(x), k, s),
        "adds a relu": lambda x, k, s: tf.nn.relu(stamped(x, k, s)),
    },
    "midpoints": {
        "halves with //": lambda x: interleaved(x, lambda a, b: (a + b) // 2),
        "through NumPy": lambda x: interleaved(tf.constant(x.numpy())),
        "the mean of the sizes": lambda x: interleaved(x, lambda a, b: (abs(a) + abs(b)) / 2),
        "float16": lambda x: interleaved(half(x)),
        "repeats samples": lambda x: interleaved(x, lambda a, b: a),
    },
    "to_tokens": {
        "down and then across": lambda images, size: tokens(images, size, (0, 3, 1, 2, 4, 5)),
        "channels first": lambda images, size: tokens(images, size, (0, 1, 3, 5, 2, 4)),
        "one image": lambda images, size: tokens(images[:1], size),
        "always int32": lambda images, size: tokens(tf.cast(images, tf.int32), size),
        "size * 2 for size ** 2": lambda images, size: tf.reshape(
            tokens(images, size), [len(images), -1, size * 2 * images.shape[3]]
        ),
    },
    "join_skip": {
        "a batch of one": lambda *given: joined(*given, batch=1),
        "adds a relu": lambda *given: joined(*given, then=tf.nn.relu),
        "crops for a kernel of 3": cropped(lambda side, k: side % 2),
        "flips the kernel": lambda small, skip, kernel: joined(small, skip, kernel[::-1, ::-1]),
        "whole weights": lambda small, skip, kernel: joined(small, skip, whole(kernel)),
    },
    "spread_and_convolve": {
        "pads by the stride": lambda x, k, s: slid(x, k, s, rim=s),
        "sorts in place of reversing": lambda x, k, s: slid(x, tf.sort(k), s),
        "whole samples": lambda x, k, s: slid(whole(x), k, s),
        "adds a relu": lambda x, k, s: tf.nn.relu(slid(x, k, s)),
        "no convolution": overlapped,
    },
    "down_and_up": {
        "repeats the edge": there_and_back("SYMMETRIC"),
        "slices to minus 0": there_and_back(cut=lambda x, p, h, w: x[:, p:-p, p:-p]),
    },
}

RIGHT = {
    "legal_lengths": {
        "a search": searched(2000),
        "down from the longest": down_from_the_longest,
        "a tuple": lambda *given: tuple(down_from_the_longest(*given)),
    },
    "enlarge": {"SAME": enlarged, "the Keras layer": enlarged_by_keras},
    "stamp": {"a segment sum": stamped, "one-hot places": overlapped},
    "midpoints": {"interleaves": interleaved, "VALID, then crops": stamped_and_cropped},
    "to_tokens": {"reshape and transpose": tokens, "extract_patches": patches},
    "join_skip": {
        "the gradient of a convolution": joined_by_a_tape,
        "VALID, then crops": cropped(lambda side, k: max(k - 2 + side % 2, 0) // 2),
    },
    "spread_and_convolve": {"spreads by gathering": slid, "reverses the input": slid_backwards},
    "down_and_up": {"cuts by the size": there_and_back()},
}
