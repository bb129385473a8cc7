"""The view's headline for each status. A class's pages need it without importing TensorFlow."""

from tfbook.messages import gettext, translatable

_HEADLINES = {
    "not attempted": translatable("○ Not attempted."),
    "passed": translatable("✓ Passed."),
    "wrong": translatable("✗ Not yet."),
    "error": translatable("✗ Your function raised an error."),
}


def headline(status: str) -> str:
    return gettext(_HEADLINES[status])
