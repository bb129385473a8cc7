"""Runs an answer beside the reference, smallest input first, and reaches a verdict."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tfbook.exercises import bytecode, findings
from tfbook.exercises.differences import difference
from tfbook.exercises.errors import TooSlowError, WrongAnswerError, as_finding
from tfbook.exercises.rules import Ops
from tfbook.exercises.snapshots import NOTHING
from tfbook.exercises.source import run_source
from tfbook.exercises.time_limit import SECONDS
from tfbook.exercises.trial import Run, Trial
from tfbook.exercises.verdict import CaseResult, CaseStatus, Status, Verdict
from tfbook.messages import Message
from tfbook.quiet.errors import short_report
from tfbook.randomness import own_randomness

if TYPE_CHECKING:
    from tfbook.exercises.exercise import Exercise

Function = Callable[..., Any]

USUAL_SEED = 0
"""Gives the same inputs each time, so that feedback holds still while the learner works."""


class Judge:
    """Judges answers to one exercise. It runs the reference and each mistake once for all of them.

    `seconds` is the time that one case may take, or None for no limit. With `stop_early`, the cases
    after the first that fails are not run.
    """

    def __init__(
        self, exercise: "Exercise", *, seconds: float | None = SECONDS, stop_early: bool = False
    ) -> None:
        self.exercise, self.seconds, self.stop_early = exercise, seconds, stop_early
        self._trials: dict[tuple[Function, int], Trial] = {}

    def verdict(self, fn: Function, seed: int | None = None) -> Verdict:
        """Judge an answer on the usual inputs, then on ones from `seed`, or on fresh ones."""
        if not callable(fn):
            raise TypeError(str(findings.NOT_A_FUNCTION.filled(name=self.exercise.name)))
        if bytecode.is_stub(fn):
            return self._verdict("not attempted", findings.STUB)
        if self._is_the_broken_code(fn):
            return self._verdict("not attempted", findings.UNCHANGED)
        with own_randomness():
            return self._judge(fn, secrets.randbits(32) if seed is None else seed)

    def _is_the_broken_code(self, fn: Function) -> bool:
        code, name = self.exercise.broken_code, self.exercise.name
        return bool(code) and bytecode.is_same_code(fn, run_source(code)[name])

    def _judge(self, fn: Function, seed: int) -> Verdict:
        results: list[CaseResult] = []
        ops: Ops = []
        first_failure: tuple[CaseResult, Trial] | None = None
        stopped = False
        for answer, number in self._cases(fn, seed):
            if stopped:
                results.append(self._result("not run", answer, number))
                continue
            run = answer.run(number)
            if first_failure is None and _gives_up(run, fn):
                return self._verdict("not attempted", findings.NOT_IMPLEMENTED)
            result = self._compare(answer, number)
            results.append(result)
            ops += run.ops
            if not result.passed:
                first_failure = first_failure or (result, answer)
                stopped = self.stop_early or isinstance(run.error, TooSlowError)
        verdict = self._explain(*first_failure) if first_failure else self._check_rules(fn, ops)
        if verdict.passed:
            verdict = replace(verdict, findings=(findings.ALL_RIGHT.filled(count=len(results)),))
        return replace(verdict, cases=tuple(results))

    def _verdict(self, status: Status, *found: Message) -> Verdict:
        return Verdict(self.exercise.name, status, found, has_hints=bool(self.exercise.hints))

    def _trial(self, fn: Function, seed: int) -> Trial:
        """Of the reference or a mistake."""
        if (fn, seed) not in self._trials:
            self._trials[fn, seed] = Trial(self.exercise, fn, seed, self.seconds)
        return self._trials[fn, seed]

    def _reference(self, seed: int) -> Trial:
        return self._trial(self.exercise.reference, seed)

    def _cases(self, fn: Function, seed: int) -> Iterator[tuple[Trial, int]]:
        """The answer's trial and a case's number: the usual cases by size, then the seed's."""
        # The example is case 0 of both, and need not run twice.
        for trial_seed, first in ((USUAL_SEED, 0), (seed, 1)):
            answer = Trial(self.exercise, fn, trial_seed, self.seconds)
            cases = self._reference(trial_seed).arguments
            sizes = [sum(argument.size for argument in case) for case in cases]
            for number in sorted(range(first, len(sizes)), key=sizes.__getitem__):
                yield answer, number

    def _result(self, status: CaseStatus, answer: Trial, number: int) -> CaseResult:
        values = self._reference(answer.seed).arguments[number]
        arguments = dict(zip(self.exercise.parameters, values, strict=False))
        return CaseResult(status, answer.seed, number, arguments)

    def _compare(self, answer: Trial, number: int) -> CaseResult:
        exercise = self.exercise
        run, expected = answer.run(number), self._reference(answer.seed).run(number)
        if expected.result is None:
            raise RuntimeError(f"The reference of {exercise.name} failed.") from expected.error
        result = replace(self._result("wrong", answer, number), printed=run.printed)
        if isinstance(run.error, WrongAnswerError):
            return replace(result, findings=(run.error.finding,))
        if run.error is not None:
            module = getattr(bytecode.written_function(answer.fn), "__module__", "")
            return replace(result, status="error", error="\n".join(short_report(run.error, module)))
        assert run.result is not None
        if found := difference(run.result, expected.result, values=exercise.properties is None):
            found = replace(found, place=tuple(map(exercise.with_names, found.place)))
            return replace(result, findings=found.findings, difference=found)
        flaw = exercise.properties and exercise.properties(run.observed, *answer.cases[number])
        if flaw:
            return replace(result, findings=(as_finding(flaw),))
        return replace(result, status="passed")

    def _check_rules(self, fn: Function, ops: Ops) -> Verdict:
        steps = bytecode.instructions(fn)
        for rule in self.exercise.rules:
            if rule.broken(steps, ops):
                return self._verdict("wrong", rule.finding)
        return self._verdict("passed")

    def _explain(self, failure: CaseResult, answer: Trial) -> Verdict:
        """The verdict that one failed case leads to, once the answer's other cases are weighed."""
        if failure.status == "error":
            return self._verdict("error", *self._expected_mistake(answer))
        found = failure.difference
        if found is None:
            return self._verdict("wrong", *failure.findings)
        if found.remedy and self._always_fits(found.remedy, answer):
            found = replace(found, findings=(*found.findings, found.remedy))
        returned_nothing = found.got.kind == NOTHING
        diagnosis: tuple[Message, ...]
        if returned_nothing and bytecode.lacks_return(answer.fn):
            diagnosis = (findings.NO_RETURN,)
        elif expected_mistake := self._expected_mistake(answer):
            diagnosis = expected_mistake
        elif returned_nothing and bytecode.mentions(answer.fn, "gradient", "jacobian"):
            diagnosis = (findings.NO_GRADIENT,)
        else:
            diagnosis = found.findings
        return replace(self._verdict("wrong", *diagnosis), difference=found)

    def _expected_mistake(self, answer: Trial) -> tuple[Message, ...]:
        """The diagnosis of any mistake that does just what the answer does, on every case."""
        for diagnosis, fn in self.exercise.mistakes.items():
            mistake = self._trial(fn, answer.seed)
            if all(answer.run(n).resembles(mistake.run(n)) for n in range(len(answer.cases))):
                return (diagnosis,)
        return ()

    def _always_fits(self, remedy: Message, answer: Trial) -> bool:
        """On the smallest input many axes have size 1, so a remedy may fit it by chance."""
        reference = self._reference(answer.seed)
        for number in range(len(answer.cases)):
            got, expected = answer.run(number).result, reference.run(number).result
            if got is None or expected is None:
                return False
            found = difference(got, expected, values=False)
            if found and found.remedy != remedy:
                return False
        return True


def _gives_up(run: Run, fn: Function) -> bool:
    """Whether the function itself says `raise NotImplementedError`, as nbgrader's stubs do."""
    raised = isinstance(run.error, NotImplementedError)
    return raised and bytecode.mentions(fn, "NotImplementedError")


def judge(exercise: "Exercise", fn: Function, seed: int | None) -> Verdict:
    return Judge(exercise).verdict(fn, seed)
