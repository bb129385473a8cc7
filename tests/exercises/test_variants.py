"""Each variant can be solved from its handout, and by no other variant's solution."""

import itertools
from collections import Counter

import pytest

import tfbook
from tests.exercises.judging import SECONDS
from tfbook.chapters import chapter
from tfbook.exercises import catalog, prompts
from tfbook.exercises.judge import USUAL_SEED, Judge
from tfbook.exercises.source import run_source
from tfbook.exercises.variants import variants, varied

PARTS = {"I": range(1, 6), "II": range(6, 13), "III": range(13, 16), "IV": range(16, 22)}


def test_enough_exercises_have_variants():
    numbers = Counter(chapter(catalog()[name].chapter).number for name in variants())
    assert numbers.total() >= 40
    assert all(sum(numbers[n] for n in part) >= 2 for part in PARTS.values())


@pytest.mark.parametrize("name", variants())
def test_a_solution_passes_its_own_variant_and_no_other(name):
    book = catalog()[name]
    assert not (book.properties or book.broken_code)
    assert len(variants()[name]) >= 6
    assert len({variant.code for variant in variants()[name].values()}) >= 3
    judges = {
        id: Judge(varied(book, id), seconds=SECONDS, stop_early=True)
        for id in ["", *variants()[name]]
    }
    solutions = {id: run_source(judge.exercise.solution_code)[name] for id, judge in judges.items()}
    for id in variants()[name]:
        exercise = judges[id].exercise
        assert exercise.parameters == book.parameters and exercise.reference.__doc__
        assert "$" not in prompts.prompt(exercise, "")
        verdict = judges[id].verdict(solutions[id], seed=7)
        assert verdict.passed, f"{id}: {verdict!r}"
    for one, other in itertools.combinations(judges, 2):
        ours, theirs = (judges[id].reference(USUAL_SEED) for id in (one, other))
        numbers = range(1, len(ours.cases))  # these are cases of every self-check and every mark
        assert not all(ours.run(n).resembles(theirs.run(n)) for n in numbers), (one, other)
        assert not all(theirs.run(n).resembles(ours.run(n)) for n in numbers), (one, other)


def test_the_books_own_solution_is_told_that_the_task_differs():
    solution = catalog()["add_frame"].reference
    verdict = tfbook.check(solution, variant="top-and-left-1")
    assert [finding.id for finding in verdict.findings] == ["books-answer"]
    other = varied(catalog()["add_frame"], "top-and-left-2").reference
    assert not tfbook.check(other, variant="top-and-left-1")
    assert tfbook.check(other, variant="top-and-left-2")
    with pytest.raises(ValueError, match="no variant `round`"):
        tfbook.check(solution, variant="round")
