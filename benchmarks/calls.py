"""What a reader waits for `check`, `trace` and the pictures of their own tensors and models."""

import io
import statistics
import timeit
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from typing import Any

import tensorflow as tf

import tfbook
from tfbook.exercises import catalog

# Each has 200 output cells.
TRACED: dict[str, tuple[Callable[..., Any], list[list[int]]]] = {
    "transpose": (tf.transpose, [[10, 20]]),
    "matmul": (tf.matmul, [[10, 8], [8, 20]]),
    "sort": (tf.sort, [[10, 20]]),
    "softmax": (tf.nn.softmax, [[10, 20]]),
    "convolution, relu and pooling": (
        lambda x, kernel: tf.nn.max_pool(
            tf.nn.relu(tf.nn.conv2d(x, kernel, 1, "SAME")), 2, 1, "SAME"
        ),
        [[1, 10, 10, 2], [3, 3, 2, 2]],
    ),
}


def seconds(call: Callable[[], Any]) -> float:
    """Of one call, as a reader makes it: nothing is warmed up for it."""
    return timeit.timeit(call, number=1)


def measure() -> Iterator[list[str]]:
    yield ["Call", "Seconds", "As a share of its target"]
    tf.constant(1.0) + 1  # starts TensorFlow's runtime, as a chapter's first cells have done
    checks = {name: seconds(partial(e.judge, e.reference)) for name, e in catalog().items()}
    median, slowest = statistics.median(checks.values()), max(checks, key=checks.__getitem__)
    yield [
        f"`check`, the median of {len(checks)} exercises",
        f"{median:.3f}",
        f"{median / 0.5:.0%}",
    ]
    yield [f"`check`, the slowest: `{slowest}`", f"{checks[slowest]:.3f}", ""]
    for name, (fn, shapes) in TRACED.items():
        inputs = [tf.random.stateless_normal(shape, [1, 2]) for shape in shapes]
        taken = seconds(partial(tfbook.trace, fn, *inputs))
        if tf.size(fn(*inputs)) != 200 or not tfbook.trace(fn, *inputs).linked:
            raise AssertionError(f"{name} does not give 200 linked cells.")
        yield [f"`trace` of {name}", f"{taken:.3f}", f"{taken:.0%}"]
    yield from _pictures()


def _pictures() -> Iterator[list[str]]:
    calls: dict[str, tuple[Callable[..., None], list[int]]] = {
        "`show` of 3163×3163": (tfbook.show, [3163, 3163]),
        "`show` of 64×224×224×3": (tfbook.show, [64, 224, 224, 3]),
        "`show_images` of 1826×1826×3": (tfbook.show_images, [1826, 1826, 3]),
        "`show_images` of 64×224×224×3": (tfbook.show_images, [64, 224, 224, 3]),
    }
    for name, (draw, shape) in calls.items():
        tensor = tf.random.stateless_normal(shape, [1, 2])
        with redirect_stdout(io.StringIO()):
            taken = seconds(partial(draw, tensor))
        yield [name, f"{taken:.3f}", f"{taken:.0%}"]
    model = tf.keras.applications.ResNet50(weights=None)
    taken = seconds(partial(tfbook.inspect_model, model, tf.random.uniform([2, 224, 224, 3])))
    yield ["`inspect_model` of ResNet50, on two images of 224×224", f"{taken:.3f}", ""]
