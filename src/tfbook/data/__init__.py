"""The data that comes with the book. NOTICE.md has the credits and licences."""

import atexit
import shutil
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tfbook.messages import gettext

FOLDER = Path(__file__).parent


def digits() -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The UCI handwritten digits: images with pixels from 0 to 16, and their labels.

    By E. Alpaydin and C. Kaynak (1998), <https://doi.org/10.24432/C50P49>, under CC BY 4.0.

    >>> images, labels = digits()
    >>> images.shape, int(images.max()), labels[:4].tolist()
    ((1797, 8, 8), 16, [0, 1, 2, 3])
    """
    rows = np.loadtxt(FOLDER / "digits.csv.gz", np.uint8, delimiter=",")
    return rows[:, :-1].reshape(-1, 8, 8), rows[:, -1]


def sample_files(name: str) -> Path:
    """A new folder with a copy of some sample files. It is removed when Python ends.

    `name` is "photos", "clothes", "tables", "novels", "shop", "pretrained" or "keras-2".

    >>> sorted(file.name for file in sample_files("photos").iterdir())
    ['cat.png', 'coffee.png']
    """
    archives = {path.stem: path for path in sorted(FOLDER.glob("*.zip"))}
    if name not in archives:
        message = gettext(
            "There are no sample files called {name!r}. Choose from {names}.",
            name=name,
            names=", ".join(archives),
        )
        raise ValueError(message)
    folder = Path(tempfile.mkdtemp(prefix=f"tfbook-{name}-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    shutil.unpack_archive(archives[name], folder)
    return folder
