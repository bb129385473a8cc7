import shutil

import pytest

from tests.classroom.making import TWO, tfbook


@pytest.fixture(scope="session")
def assigned(tmp_path_factory):
    """A course with two exercises of a point each. Copy it before changing it."""
    course = tmp_path_factory.mktemp("assigned") / "my course"
    tfbook("assign", "padding", *TWO, "--course", course)
    return course


@pytest.fixture
def course(assigned, tmp_path):
    return shutil.copytree(assigned, tmp_path / "my course")
