"""The entries on starting TensorFlow are found. `make test-environments` brings them about."""

import pytest

from tfbook.lookup import clinic

STARTS = [entry for topic in clinic.topics() for entry in topic.starts]
CHATTER = "\n".join(entry.messages[0] for entry in STARTS if entry.harmless)


@pytest.mark.parametrize("entry", STARTS, ids=lambda entry: entry.id)
def test_its_message_finds_it_alone(entry, offered):
    for message in entry.messages:
        assert offered(message) == [entry.id]


def test_harmless_lines_are_never_given_as_the_cause_of_an_error(offered):
    assert offered(f"{CHATTER}\nZeroDivisionError: division by zero") == []
    both = f"{CHATTER}\nValueError: numpy.dtype size changed"
    assert offered(both) == ["a-package-was-compiled-for-another-numpy"]


@pytest.mark.parametrize("module", ["tensorflow_hub", "tensorflow.contrib", "pandas"])
def test_another_missing_module_is_not_a_missing_tensorflow(module, offered):
    assert STARTS[0].id not in offered(f"ModuleNotFoundError: No module named '{module}'")
