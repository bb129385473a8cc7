"""The finders' content is shown through the catalog, and matched without it."""

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from tfbook.lookup import clinic, names
from tfbook.site import finders


@pytest.fixture
def translate(tmp_path, monkeypatch):
    def use(texts):
        catalog = Catalog(locale="de")
        for english, translated in texts.items():
            catalog.add(english, translated)
        with (tmp_path / "de.po").open("wb") as file:
            write_po(file, catalog)
        monkeypatch.setenv("TFBOOK_LANGUAGE", str(tmp_path / "de.po"))

    return use


def test_advice_is_translated_as_its_file_gives_it(translate):
    [advice] = [advice for advice in names.written() if "tf.placeholder" in advice["names"]]
    use = names.uses()["argument"][0]
    english = names.lookup("tf.placeholder")
    translate(
        {
            advice["text"]: "Ein\nParameter.",
            use["text"]: "Weg\ndamit.",
            names.STATUSES[english.status]: "Nur dort lebt {name}.",
        }
    )
    assert repr(names.lookup("tf.placeholder")) == "Nur dort lebt tf.placeholder. Ein Parameter."
    assert finders.name_table()["uses"]["argument"][0]["text"] == "Weg damit."


def test_of_what_the_paste_box_knows_only_the_titles_are_translated(translate):
    english = finders.clinic_table()
    entries = [entry for topic in clinic.topics() for entry in topic.diagnoses]
    texts = [text for entry in entries for text in [entry.title, *entry.phrases]]
    translate(dict.fromkeys(texts, "Anders"))
    assert finders.clinic_table() == {
        page: [entry | {"title": "Anders"} for entry in on_page]
        for page, on_page in english.items()
    }
