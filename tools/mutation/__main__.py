"""Tests the exercises' cases: a reference with one small change must fail, or be equivalent."""

import argparse
import json
import multiprocessing
import os
import random
import sys
import threading
import tomllib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from pebble import ProcessExpired, ProcessFuture, ProcessPool

from tfbook.chapters import chapter
from tfbook.exercises import catalog, time_limit
from tfbook.exercises.judge import USUAL_SEED, Judge
from tfbook.exercises.source import run_source
from tools.mutation.mutants import mutants

EQUIVALENT = Path(__file__).resolve().parents[2] / "tests" / "exercises" / "equivalent"
SECONDS = 300


def equivalents() -> set[tuple[str, str]]:
    """Exercises and their mutants that no input allowed by the prompt tells from the reference."""
    files = [tomllib.loads(p.read_text(encoding="utf-8")) for p in EQUIVALENT.glob("*.toml")]
    return {(name, mutant) for file in files for name in file for mutant in file[name]}


def _busy() -> bool:
    """Whether the judge gave up on a call that is still running."""
    threads = [thread for thread in threading.enumerate() if thread.name == time_limit.THREAD]
    for thread in threads:
        thread.join(1)
    return any(thread.is_alive() for thread in threads)


@lru_cache(maxsize=2)
def _judge(name: str) -> Judge:
    return Judge(replace(catalog()[name], mistakes={}), stop_early=True)


def passes(name: str, source: str) -> bool:
    """Judged on the usual inputs alone, so that catching a mutant never takes luck."""
    verdict = _judge(name).verdict(run_source(source)[name], USUAL_SEED)
    # A loop that never ends inside TensorFlow would hold up every later mutant in this worker.
    if not verdict.passed and _busy():
        os._exit(1)
    return verdict.passed


def _passed(judging: ProcessFuture[bool]) -> bool:
    try:
        return judging.result()
    except ProcessExpired:  # it crashed TensorFlow or never ended, which is no pass
        return False


def _silence() -> None:
    """Most mutants raise, and TensorFlow logs each error as well."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def survivors(sources: dict[tuple[str, str], str], jobs: int) -> list[tuple[str, str]]:
    # This process has imported TensorFlow and run no op, so a fork of it is safe and quick.
    context = multiprocessing.get_context("fork")
    with ProcessPool(jobs, max_tasks=50, initializer=_silence, context=context) as pool:
        judging = {
            (name, mutant): pool.schedule(passes, [name, source], timeout=SECONDS)
            for (name, mutant), source in sources.items()
        }
        return [key for key, future in judging.items() if _passed(future)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="chapters' numbers or exercises; all if none")
    parser.add_argument("--sample", type=int, metavar="N", help="try only N of the mutants")
    parser.add_argument("--seed", default="0", help="any text, which chooses the sample")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    chosen = [] if arguments.names else list(catalog().values())
    for name in arguments.names:
        found = [e for e in catalog().values() if name in (e.name, *chapter(e.chapter).spellings)]
        if not found:
            parser.error(f"there is no chapter or exercise {name!r}")
        chosen += found
    sources = {
        (exercise.name, mutant): source
        for exercise in chosen
        for mutant, source in mutants(exercise.solution_code).items()
    }
    recorded = {key for key in equivalents() if key[0] in {e.name for e in chosen}}
    faults = [f"{name}: there is no mutant {m}" for name, m in recorded - sources.keys()]
    if arguments.sample:
        count = min(arguments.sample, len(sources))
        sources = dict(random.Random(arguments.seed).sample(sorted(sources.items()), count))

    passed = survivors(sources, arguments.jobs)
    faults += [f"{n}: passes: {json.dumps(m)}" for n, m in passed if (n, m) not in recorded]
    failed = (recorded & sources.keys()) - set(passed)
    faults += [f"{name}: is recorded as equivalent, and fails: {m}" for name, m in failed]
    print(*faults, sep="\n")
    print(
        f"Of {len(sources):,} mutants, {len(passed)} pass. "
        f"{len(recorded.intersection(passed))} of those are recorded as equivalent."
    )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
