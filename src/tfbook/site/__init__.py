"""The book's Sphinx extension, and the only part of the package that knows Sphinx."""

from typing import Any

from sphinx.application import Sphinx

from tfbook.site import (
    anchors,
    api_index,
    clinic,
    finders,
    launch,
    mathml,
    notebooks,
    theme,
    widgets,
)


def setup(app: Sphinx) -> dict[str, Any]:
    for part in (anchors, api_index, clinic, finders, launch, mathml, notebooks, theme, widgets):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
