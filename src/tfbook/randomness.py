"""Runs a reader's code without moving any of their random streams."""

import itertools
import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from tfbook import tf_private

_seeds = itertools.count(1_234_567_891)


@contextmanager
def own_randomness() -> Iterator[None]:
    """Inside, TensorFlow has a global seed of its own. After it, each stream goes on as before."""
    python, numpy = random.getstate(), np.random.get_state()
    try:
        # A seed never used before, since TensorFlow keeps a stream's position under its seeds.
        with tf_private.global_seed(next(_seeds)):
            yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
