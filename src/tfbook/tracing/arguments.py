"""Takes a function's arguments apart into tensors, since one may be a dict, tuple or list."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import tensorflow as tf


def _parameter_names(fn: Callable[..., Any], count: int) -> list[str]:
    try:
        parameters = list(inspect.signature(fn).parameters.values())
    except ValueError:  # some built-in functions have no signature
        parameters = []
    names = [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return [*names, *(f"input{number}" for number in range(len(names), count))][:count]


def _holds_tensors(value: Any) -> bool:
    """Lists of plain numbers are one tensor."""
    if isinstance(value, Mapping):
        return True
    return isinstance(value, list | tuple) and any(
        tf.is_tensor(part) or isinstance(part, np.ndarray) or _holds_tensors(part) for part in value
    )


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if not _holds_tensors(value):
        yield name, value
        return
    for key, part in value.items() if isinstance(value, Mapping) else enumerate(value):
        yield from _leaves(f"{name}[{key!r}]", part)


def _rebuilt(value: Any, tensors: Iterator[Any]) -> Any:
    if not _holds_tensors(value):
        return next(tensors)
    if isinstance(value, Mapping):
        return {key: _rebuilt(part, tensors) for key, part in value.items()}
    return getattr(value, "_make", type(value))([_rebuilt(part, tensors) for part in value])


def flattened(
    fn: Callable[..., Any], arguments: Sequence[Any]
) -> tuple[Callable[..., Any], dict[str, Any]]:
    """A function of the tensors one by one, and those tensors by name."""

    def of_tensors(*tensors: Any) -> Any:
        remaining = iter(tensors)
        return fn(*[_rebuilt(argument, remaining) for argument in arguments])

    named = zip(_parameter_names(fn, len(arguments)), arguments, strict=True)
    return of_tensors, dict(leaf for name, value in named for leaf in _leaves(name, value))
