import pytest
from PIL import Image

import tfbook
from tfbook.data import FOLDER


def test_all_of_it_is_small_and_credited():
    files = [*FOLDER.glob("*.zip"), *FOLDER.glob("*.gz")]
    notice = (FOLDER / "NOTICE.md").read_text(encoding="utf-8")
    assert sum(file.stat().st_size for file in files) <= 10_000_000
    assert not [file.name for file in files if f"## {file.name}" not in notice]


def test_no_test_picture_is_among_those_for_training():
    folder = tfbook.sample_files("clothes")
    train, test = (
        {Image.open(file).tobytes() for file in folder.glob(f"{split}/*/*.png")}
        for split in ("train", "test")
    )
    assert train and test and train.isdisjoint(test)


def test_a_reader_may_spoil_a_copy():
    (tfbook.sample_files("photos") / "cat.png").unlink()
    assert (tfbook.sample_files("photos") / "cat.png").exists()


@pytest.mark.parametrize("name", ["Photos", "../data/photos", ""])
def test_an_unknown_name_is_told_the_known_ones(name):
    with pytest.raises(ValueError, match="clothes, keras-2, novels, photos"):
        tfbook.sample_files(name)
