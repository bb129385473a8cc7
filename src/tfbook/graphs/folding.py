"""Gathers the ops of a large graph into groups by name scope, with no cycle among the groups."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

MOST_NODES = 200
_EASY_NODES = 40
_LOOSE_OPS = 12

Scope = tuple[str, ...]


@dataclass(eq=False)
class Group:
    scope: Scope
    """The start that its ops' names share. An op by itself has its whole name."""
    ops: list[Any] = field(default_factory=list)
    ancestors: set["Group"] = field(default_factory=set)


def _earlier_ops(op: Any) -> list[Any]:
    return [*(tensor.op for tensor in op.inputs), *op.control_inputs]


def _path(op: Any) -> Scope:
    """A tape sums gradients in no scope. Left there, each sum would cut its scope in two."""
    if op.type == "AddN" and "/" not in op.name:
        return (*_path(op.inputs[0].op)[:-1], op.name)
    return tuple(op.name.split("/"))


def _gathered(ops: Sequence[Any], scopes: dict[Any, Scope]) -> list[Group]:
    """A scope that is left and entered again gets a second group, where one would make a cycle."""
    groups: list[Group] = []
    latest: dict[Scope, Group] = {}
    group_of: dict[Any, Group] = {}
    for op in ops:
        sources = {group_of[earlier] for earlier in _earlier_ops(op) if earlier in group_of}
        group = latest.get(scopes[op])
        if group is None or any(group in source.ancestors for source in sources):
            group = latest[scopes[op]] = Group(scopes[op])
            groups.append(group)
        if new := sources - group.ancestors - {group}:
            gained = new.union(*(source.ancestors for source in new))
            for later in groups:
                if later is group or group in later.ancestors:
                    later.ancestors |= gained
        group.ops.append(op)
        group_of[op] = group
    return groups


def _opened(ops: Sequence[Any], scope: Scope) -> dict[Any, Scope]:
    """Each op's scope, one level further in. Many ops that lie right in `scope` stay together."""
    loose = [op for op in ops if len(_path(op)) <= len(scope) + 1]
    inner = {op: _path(op)[: len(scope) + 1] for op in ops}
    inner |= {op: (*_path(op), "") for op in loose}  # apart from a scope of the same name
    return inner | dict.fromkeys(loose, scope) if _LOOSE_OPS < len(loose) < len(ops) else inner


def _shared_scope(ops: Sequence[Any]) -> Scope:
    shared = []
    for names in zip(*(_path(op)[:-1] for op in ops), strict=False):
        if len(set(names)) > 1:
            break
        shared.append(names[0])
    return tuple(shared)


def _is_layer_like(ops: Sequence[Any], scopes: dict[Any, Scope]) -> bool:
    """Most of its ops lie in no scope of their own, or in very small ones."""
    return len(ops) < 3 * len(set(scopes.values()))


def _in_runs(ops: Sequence[Any], scope: Scope) -> list[Group]:
    """For a scope with too many parts, stretches of ops in the order in which they were made."""
    length = max(math.ceil(len(ops) / _EASY_NODES), _EASY_NODES)
    return [Group(scope, list(ops[start : start + length])) for start in range(0, len(ops), length)]


def fold(ops: Sequence[Any]) -> list[Group]:
    """Opens the outer scopes, such as a model's, while the groups stay few enough to read."""
    scope = _shared_scope(ops)
    scopes = _opened(ops, scope)
    if len(set(scopes.values())) > MOST_NODES:
        return _in_runs(ops, scope)
    closed = {scope}
    while waiting := [each for each in dict.fromkeys(scopes.values()) if each not in closed]:
        closed.add(waiting[0])
        inside = [op for op in ops if scopes[op] == waiting[0]]
        inner = _opened(inside, waiting[0])
        count = len({*scopes.values(), *inner.values()})
        if len(inside) > _LOOSE_OPS and count <= _EASY_NODES and not _is_layer_like(inside, inner):
            scopes |= inner
    groups = _gathered(ops, scopes)
    return groups if 1 < len(groups) <= MOST_NODES else _in_runs(ops, scope)
