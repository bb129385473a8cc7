"""A course that an earlier release wrote still opens, and its marks stand.

`stored/format-1.zip` was written by commit bed9067, with `tfbook assign --exercises to_fahrenheit
--name degrees` and then `tfbook grade`. Ana rounds her result, which that release's cases let pass.
"""

import csv
import shutil
from pathlib import Path

from tests.classroom.making import tfbook


def test_stricter_cases_meet_only_new_work(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("stored") / "format-1.zip", tmp_path)
    shutil.copy(tmp_path / "submissions/ana.ipynb", tmp_path / "submissions/cy.ipynb")

    output = tfbook("grade", "degrees", "submissions", "--course", "course", cwd=tmp_path)

    assert output.count("(unchanged)") == 2
    with (tmp_path / "course/grades/degrees.csv").open(encoding="utf-8-sig", newline="") as file:
        scores = {row["student"]: row["score"] for row in csv.DictReader(file)}
    assert scores == {"ana": "1", "ben": "1", "cy": "0"}
