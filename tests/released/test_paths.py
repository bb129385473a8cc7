"""Each module of the first release, which `modules.txt` lists, still imports by its path."""

import importlib
from pathlib import Path

import pytest

from tfbook import released

MODULES = Path(__file__).with_name("modules.txt").read_text().split()


@pytest.mark.parametrize("name", MODULES)
def test_it_imports(name):
    assert importlib.import_module(name).__name__ == name


@pytest.mark.parametrize("name", released.moves())
def test_a_moved_module_offers_the_very_objects_of_its_successors(name):
    module, move = importlib.import_module(name), released.moves()[name]
    assert name in MODULES
    for successor in map(importlib.import_module, move["now"]):
        own = {
            key: value
            for key, value in vars(successor).items()
            if getattr(value, "__module__", None) == successor.__name__ and key[0] != "_"
        }
        assert all(getattr(module, key) is value for key, value in own.items())


def test_each_way_to_import_works():
    import tfbook.exercises.chapters.ch13_padding
    from tfbook.migration.names import lookup

    from tfbook.exercises import catalog, guard
    from tfbook.exercises.errors import WrongAnswerError
    from tfbook.explorers.pad import PadExplorer

    assert tfbook.exercises.chapters.ch13_padding.add_frame is catalog()["add_frame"]
    assert guard.Complaint is WrongAnswerError
    assert PadExplorer is tfbook.PadExplorer and lookup is tfbook.migration.lookup
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("tfbook.exercises.chapters.ch99_nothing")
