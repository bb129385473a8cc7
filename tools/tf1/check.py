"""Runs the TensorFlow 1 programs on 1.15.5, and compares what they give with their records."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tfbook.migration.ports import PROGRAMS, RECORDS, same
from tools.tf1.environment import HERE, PYTHON, set_up

INVENTORY = HERE / "inventory.py"


def differences(recorded: Path, fresh: Path) -> list[str]:
    names = sorted({path.name for folder in (recorded, fresh) for path in folder.glob("*")})
    found = []
    for name in names:
        old, new = recorded / name, fresh / name
        if not (old.exists() and new.exists()):
            found.append(f"{name} is {'not written' if old.exists() else 'not recorded'}")
        elif name == "results.json":
            before, now = json.loads(old.read_bytes()), json.loads(new.read_bytes())
            found += [
                f"{key} was {before.get(key)}, and is {now.get(key)}"
                for key in before | now
                if not same(before.get(key, ...), now.get(key))
            ]
        elif old.read_bytes() != new.read_bytes():
            found.append(f"{name} differs")
    return found


def check(script: Path, fresh: Path, record: bool) -> bool:
    """Compares, or records, what the program has left in the folder `fresh`."""
    stored = HERE / "inventory-1.15" if script == INVENTORY else RECORDS / script.stem
    if (fresh / "results.json").exists():
        if record:
            shutil.rmtree(stored, ignore_errors=True)
            shutil.copytree(fresh, stored)
        faults = differences(stored, fresh)
    else:
        faults = [f"it did not finish:\n{fresh.with_suffix('.log').read_text(encoding='utf-8')}"]
    verdict = "; ".join(faults) or ("recorded" if record else "as recorded")
    print(f"{script.stem}: {verdict}", flush=True)
    return not faults


def main() -> None:
    scripts = {path.stem: path for path in [*sorted(PROGRAMS.glob("*.py")), INVENTORY]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="of programs; all if none is given")
    parser.add_argument("--record", action="store_true", help="store what they give")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(scripts):
        parser.error(f"no program {', '.join(sorted(unknown))}; there are {', '.join(scripts)}")
    set_up()
    chosen = [scripts[name] for name in arguments.names or scripts]
    with tempfile.TemporaryDirectory() as scratch:
        command = [PYTHON, HERE / "run.py", Path(scratch), *chosen]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode:
            sys.exit(run.stderr)
        agree = [check(script, Path(scratch, script.stem), arguments.record) for script in chosen]
    sys.exit(not all(agree))


if __name__ == "__main__":
    main()
