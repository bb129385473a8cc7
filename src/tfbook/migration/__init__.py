"""From TensorFlow 1 to 2: what became of a name, and old programs with their results on 1.15."""

from tfbook.lookup.names import lookup
from tfbook.migration.ports import program

__all__ = ["lookup", "program"]
