"""Packs the sample files of `tfbook.data` from their sources, which its NOTICE.md names."""

import argparse
import gzip
import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from tfbook.data import FOLDER

File = tuple[str, bytes]

COPIED = {
    "tables": {"penguins.csv": "penguins.csv", "weather.csv": "seattle-weather.csv"},
    "novels": {name: name for name in ("persuasion.txt", "sense-and-sensibility.txt")},
}
"""For each zip, its files and their names at the source."""
CLOTHES = ["t-shirt", "trousers", "pullover", "dress", "coat"]
CLOTHES += ["sandal", "shirt", "sneaker", "bag", "boot"]
SPLITS = {"train": ("train", 300), "test": ("t10k", 100)}
"""For each folder, Fashion-MNIST's name for it, and how many pictures of each class to take."""


def photos(source: Path) -> Iterator[File]:
    """Without their colour profiles, one of which makes the PNG decoder warn."""
    for name, original in {"cat.png": "chelsea.png", "coffee.png": "coffee.png"}.items():
        file = io.BytesIO()
        Image.open(source / original).save(file, "png", icc_profile=None)
        yield name, file.getvalue()


def fashion_mnist(source: Path, split: str) -> tuple[np.ndarray, np.ndarray]:
    """The images and labels of "train" or "t10k"."""

    def numbers(name: str, header: int) -> np.ndarray:
        content = gzip.decompress((source / f"{split}-{name}-ubyte.gz").read_bytes())
        return np.frombuffer(content, np.uint8, offset=header)

    return numbers("images-idx3", 16).reshape(-1, 28, 28), numbers("labels-idx1", 8)


def clothes(source: Path) -> Iterator[File]:
    for split, (original, count) in SPLITS.items():
        images, labels = fashion_mnist(source, original)
        rows = ["file,label"]
        for label, name in enumerate(CLOTHES):
            for number in np.flatnonzero(labels == label)[:count]:
                file, path = io.BytesIO(), f"{split}/{name}/{number:04}.png"
                Image.fromarray(images[number]).save(file, "png")
                rows.append(f"{path},{name}")
                yield path, file.getvalue()
        yield f"{split}.csv", "".join(f"{row}\n" for row in rows).encode()


def shop(source: Path) -> Iterator[File]:
    """An untidy folder, for the first project. Its pictures are none of those in `clothes`."""
    images, labels = fashion_mnist(source, "train")
    rng, rows = np.random.default_rng(33), ["file,label"]
    forms = [("L", "png"), ("L", "png"), ("L", "jpeg"), ("RGB", "jpeg"), ("RGBA", "png")]
    for name in ("bag", "boot", "dress", "sneaker", "trousers"):
        for place, number in enumerate(np.flatnonzero(labels == CLOTHES.index(name))[300:500]):
            (mode, kind), side = forms[rng.integers(len(forms))], int(rng.integers(28, 49))
            file, path = io.BytesIO(), f"pictures/{number:04}.{kind}"
            Image.fromarray(images[number]).resize((side, side)).convert(mode).save(file, kind)
            spelling = rng.choice([name, name.title(), f"{name} "], p=[0.9, 0.06, 0.04])
            rows.append(f"{path},{spelling}")
            fault = name if place == 120 else None
            if fault == "bag":
                yield path, b"<html>Not found</html>"
            elif fault == "boot":
                yield path, b""
            elif fault != "dress":  # which is listed, and missing
                yield path, file.getvalue()
    yield "labels.csv", "".join(f"{row}\n" for row in rows).encode()


def pack(name: str, files: Iterable[File]) -> None:
    with zipfile.ZipFile(FOLDER / f"{name}.zip", "w") as archive:
        for path, content in files:
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)  # a fixed date


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a folder with all the source files in it")
    source = parser.parse_args().source
    for name, files in COPIED.items():
        pack(name, [(file, (source / original).read_bytes()) for file, original in files.items()])
    pack("photos", photos(source))
    pack("clothes", clothes(source))
    pack("shop", shop(source))


if __name__ == "__main__":
    main()
