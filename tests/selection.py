"""A pytest plugin that chooses one chapter's tests, and says which tests share a worker."""

import gc
import re

import pytest

from tfbook.chapters import chapter, chapters

_NAMED = re.compile(r"(?:\[|notebooks/)(\d\d-.*)")


def pytest_addoption(parser):
    parser.addoption("--chapter", help="run only this chapter's tests, as 13 or padding")


def pytest_configure(config):
    config.addinivalue_line("markers", "chapters(*numbers): the chapters that a test is about")
    if name := config.getoption("chapter"):
        try:
            chapter(name)
        except ValueError as error:
            raise pytest.UsageError(str(error)) from None


def _chapters_of(item):
    """Those in its `chapters` mark, and those whose notebook or name opens its parameters."""
    numbers = {number for mark in item.iter_markers("chapters") for number in mark.args}
    named = _NAMED.search(item.nodeid)
    return [c for c in chapters() if c.number in numbers or (named and named[1].startswith(c.stem))]


def _is_chosen(item, wanted):
    """The Chinese pages wait for the whole run, since they need a build of their own."""
    return wanted in _chapters_of(item) and "zh/" not in item.nodeid


def _group(item):
    """A file's tests share fixtures or a kernel. A chapter's exercises share their judges."""
    about = _chapters_of(item)
    if about and item.path.parent.name == "exercises":
        return f"exercises-{about[0].id}"
    return f"{item.path.parent.name}-{item.path.stem}"


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """TensorFlow and the tests are a million objects, which no collection of garbage need visit."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    if name := config.getoption("chapter"):
        wanted = chapter(name)
        config.hook.pytest_deselected(items=[i for i in items if not _is_chosen(i, wanted)])
        items[:] = [item for item in items if _is_chosen(item, wanted)]
    groups = {}
    for item in items:
        groups.setdefault(_group(item), []).append(item)
        item.add_marker(pytest.mark.xdist_group(_group(item)))
    items[:] = [item for group in groups.values() for item in group]
