"""Runs the old forms of `tests/advice/pairs` on 1.15.5, and compares them with their records."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.advice.pairing import RECORDS, topics
from tfbook.migration.ports import same
from tools.build import ROOT
from tools.tf1.environment import PYTHON, set_up


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", help="modules of pairs; all if none is given")
    parser.add_argument("--record", action="store_true", help="store what they give")
    arguments = parser.parse_args()
    if unknown := set(arguments.topics) - set(topics()):
        parser.error(f"no topic {', '.join(sorted(unknown))}; there are {', '.join(topics())}")
    set_up()
    faults = []
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(PYTHON), "-m", "tests.advice.record", scratch]
        command += arguments.topics or topics()
        run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        if run.returncode:
            sys.exit(run.stderr)
        for fresh in sorted(Path(scratch).iterdir()):
            if arguments.record:
                shutil.copy(fresh, RECORDS)
            before, now = (json.loads(p.read_bytes()) for p in (RECORDS / fresh.name, fresh))
            moved = [key for key in before | now if not same(before.get(key), now.get(key))]
            faults += [f"{fresh.stem}: {key} differs from its record" for key in moved]
            print(f"{fresh.stem}: {len(now) - len(moved)} of {len(now)} old forms as recorded")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
