"""Released functions that the package no longer uses. `released.toml` offers them."""

import tfbook.chapters


def spellings(chapter: str) -> set[str]:
    return tfbook.chapters.chapter(chapter).spellings
