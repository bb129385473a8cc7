"""Rules on how an answer may be written, such as "without `tf.pad`"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from dis import Instruction
from typing import Any

from tfbook.exercises import bytecode
from tfbook.exercises.bytecode import instructions, is_stub, lacks_return, written_function
from tfbook.messages import Message

__all__ = ["NO_LOOP", "ONLY_VALID", "Ops", "Rule", "using", "without"]
__all__ += ["instructions", "is_stub", "lacks_return", "written_function"]  # released from here

Ops = list[tuple[str, dict[str, Any]]]
"""The TensorFlow ops that an answer ran, each with its attributes."""

_SOLVE_IT = Message("solve-it", "Solve it {how}.")
_BROKEN = Message("broken-rule", "Your results are right, but the task is to solve it {how}.")
_OR = Message("or", "{first} or {second}")
_WITHOUT = Message("without", "Solve it without {functions}.")
_BARRED = Message(
    "barred-function", "Your results are right, but the task is to solve it without {functions}."
)
_USING = Message("using", "Use `{function}`.")
_UNUSED = Message(
    "unused-function", "Your results are right, but the task is to solve it with `{function}`."
)


@dataclass(frozen=True)
class Rule:
    text: Message | str
    """What the prompt demands. A teacher's own string completes the sentence "Solve it ..."."""
    broken: Callable[[Sequence[Instruction], Ops], bool]
    diagnosis: Message | None = None

    @property
    def demand(self) -> Message:
        return self.text if isinstance(self.text, Message) else _SOLVE_IT.filled(how=self.text)

    @property
    def finding(self) -> Message:
        """For an answer that is right, and breaks the rule."""
        return self.diagnosis or _BROKEN.filled(how=self.text)


def without(*names: str, ops: Sequence[str] = ()) -> Rule:
    """Bars functions by name, in NumPy too. `ops` catches them under any other name."""
    attributes = {name.rpartition(".")[2] for name in names}

    def broken(steps: Sequence[Instruction], ran: Ops) -> bool:
        loads = (step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD"))
        return not attributes.isdisjoint(loads) or any(op in ops for op, _ in ran)

    functions: Message | str = ""
    for name in names:
        functions = _OR.filled(first=functions, second=f"`{name}`") if functions else f"`{name}`"
    return Rule(_WITHOUT.filled(functions=functions), broken, _BARRED.filled(functions=functions))


def using(name: str, op: str | None = None) -> Rule:
    """Asks for a function by name. Running `op` counts too, as when a layer calls it."""
    attribute = name.rpartition(".")[2]

    def broken(steps: Sequence[Instruction], ran: Ops) -> bool:
        return attribute not in [step.argval for step in steps] and op not in dict(ran)

    return Rule(_USING.filled(function=name), broken, _UNUSED.filled(function=name))


def _pads_itself(steps: Sequence[Instruction], ran: Ops) -> bool:
    return any(
        value in ("SAME", b"SAME", "EXPLICIT", b"EXPLICIT")
        for _, attributes in ran
        for value in attributes.values()
        if isinstance(value, str | bytes)
    )


NO_LOOP = Rule(
    Message("no-loop", "Use no Python loop."),
    lambda steps, _: bytecode.loops(steps),
    Message("loop", "Your results are right, but the task is to solve it without a Python loop."),
)

ONLY_VALID = Rule(
    Message("only-valid", 'The only padding of the convolution must be `"VALID"`.'),
    _pads_itself,
    Message(
        "not-valid",
        'Your results are right, but the task is to solve it with `"VALID"` as the only padding of '
        "the convolution.",
    ),
)
