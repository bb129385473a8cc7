"""What a class hands in: the files, whose each is, and the code in them."""

from tfbook.classroom.intake.files import (
    MOST_BYTES,
    MOST_FILE_BYTES,
    MOST_FILES,
    File,
    opened,
    with_zips_opened,
)
from tfbook.classroom.intake.notebooks import Cell, cells_of

__all__ = [
    "MOST_BYTES",
    "MOST_FILES",
    "MOST_FILE_BYTES",
    "Cell",
    "File",
    "cells_of",
    "opened",
    "with_zips_opened",
]
