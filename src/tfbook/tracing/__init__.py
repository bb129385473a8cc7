"""`trace`: which input cells feed which output cell, found by running TensorFlow.

`runs` records the ops that a function runs, `probes` asks each op what its outputs depend on,
`links` chains the answers, and `trials` tests each of them on the whole function. `escapes` makes
sure that no value went round the recording.
"""

from collections.abc import Callable
from typing import Any

from tfbook.explorers.trace.widget import Trace
from tfbook.messages import gettext, translatable
from tfbook.pictures.arrays import cells_in
from tfbook.pictures.tensors import drawable

MOST_CELLS = 1200
"""In all the inputs together, and in all the results."""
_LARGE_INPUTS = translatable("The inputs have {count:,} cells in all: the limit is {limit:,}.")
_LARGE_RESULTS = translatable("The results have {count:,} cells in all: the limit is {limit:,}.")


def _result_names(result: Any, count: int) -> list[str]:
    if count == 1:
        return ["result"]
    keys = list(result) if isinstance(result, dict) else getattr(result, "_fields", ())
    return list(map(str, keys)) if len(keys) == count else [f"result{i}" for i in range(count)]


def _drawable(too_many: str, names: list[str], tensors: Any) -> list[tuple[str, Any]]:
    arrays = [(name, drawable(f"`{name}`", t)) for name, t in zip(names, tensors, strict=True)]
    if (count := sum(map(cells_in, tensors))) > MOST_CELLS:
        raise ValueError(gettext(too_many, count=count, limit=MOST_CELLS))
    return arrays


def trace(fn: Callable[..., Any], *tensors: Any) -> Trace:
    """Draw `fn(*tensors)` beside its inputs, each result cell linked to the cells it came from.

    A link means that changing this cell can change that one, with the function's constants as they
    are, and each link has been seen to. Indices, masks and the losers of a maximum only choose, so
    they are marked apart, and are sources only where nothing else is. An input may be a dict, tuple
    or list of tensors, which then count one by one.

    To check the links, `fn` is also called a few times with other values. Every variable is put
    back as it was.

    >>> trace(lambda x: x[::-1] * 2, [10, 20, 30]).sources(0)
    {(0, (2,))}
    """
    import tensorflow as tf

    from tfbook.tracing import arguments, escapes, links, runs, trials
    from tfbook.variables import variables_kept

    if not callable(fn):
        raise TypeError(
            gettext("Pass a function and then its inputs, as in trace(lambda x: x[1:], x).")
        )
    if not tensors:
        raise TypeError(
            gettext("Pass the function's inputs after it, as in trace(lambda x: x[1:], x).")
        )
    fn, named = arguments.flattened(fn, tensors)
    inputs = _drawable(_LARGE_INPUTS, list(named), list(named.values()))
    with variables_kept() as kept:
        run = runs.Run(fn, list(named.values()))
    if not run.outputs or any(output is None for output in run.outputs):
        raise TypeError(
            gettext("The function returned nothing to draw. Does it end with `return`?")
        )
    outputs = _drawable(_LARGE_RESULTS, _result_names(run.result, len(run.outputs)), run.outputs)
    try:
        with tf.device("CPU"):  # a GPU may convolve by a transform that mixes all cells
            replay = runs.Replay(run)
            found = trials.tested(run, replay, links.candidates(run))
        escapes.refuse_other_state(run, set(kept.old))
        escapes.rule_out(fn, run)
    except runs.UnknownError as reason:
        return Trace(run.result, inputs, outputs, None, str(reason))
    return Trace(run.result, inputs, outputs, vars(found))
