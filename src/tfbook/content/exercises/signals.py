"""Inputs that the exercises on convolution and on its transpose share."""

from typing import Any

import tensorflow as tf

from tfbook.exercises.inputs import Inputs


def vector_cases(inputs: Inputs, *triples: tuple[int, int, int]) -> list[tuple[Any, ...]]:
    """A signal, a kernel and a setting, for each of their lengths and that setting.

    The first two are easy to follow by eye. The rest have fractions and both signs, and the last is
    loud.
    """
    easy = [
        (inputs.floats(n, least=1), inputs.distinct(k, dtype=tf.float32), setting)
        for n, k, setting in triples[:2]
    ]
    mixed = [(inputs.fractions(n), inputs.fractions(k), setting) for n, k, setting in triples[2:-1]]
    n, k, setting = triples[-1]
    loud = inputs.fractions(n, least=-1000, most=1000)
    return [*easy, *mixed, (loud, inputs.fractions(k), setting)]
