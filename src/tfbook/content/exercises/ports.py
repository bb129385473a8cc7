"""What the exercises that port a TensorFlow 1 program share."""

import ast
import inspect
from collections.abc import Sequence
from dis import Instruction

from tfbook.exercises.rules import Ops, Rule
from tfbook.messages import Message
from tfbook.migration import program


def _reaches_v1(steps: Sequence[Instruction], ran: Ops) -> bool:
    """By the module's name, or under any alias by what only it has. A local `v1` is innocent."""
    old = {"v1", "tensorflow.compat.v1", "Session", "InteractiveSession", "get_variable"}
    naming = {"LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_NAME", "IMPORT_FROM"}
    return any(step.opname in naming and step.argval in old for step in steps)


NO_V1 = Rule(
    Message("no-v1", "Solve it without `tf.compat.v1`."),
    _reaches_v1,
    Message(
        "uses-v1", "Your results are right, but the task is to solve it without `tf.compat.v1`."
    ),
)


def port_prompt(name: str, story: str) -> str:
    """A prompt around the function `name`, taken from the program that ran it on 1.15.5."""
    source = program(name).source
    functions = {f.name: f for f in ast.parse(source).body if isinstance(f, ast.FunctionDef)}
    code = ast.get_source_segment(source, functions[name])
    return (
        f"{inspect.cleandoc(story)}\n\n```python\n{code}\n```\n\nPort it: the numbers must match."
    )
