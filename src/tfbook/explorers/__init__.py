"""Widgets that draw a TensorFlow call, in Jupyter and on the static site alike.

Each kind has a folder: `rule.js` says what TensorFlow would do, `drawing.js` draws that, and
`widget.py` is its class in Python. `kit/` holds what they share.
"""

from pathlib import Path


def kinds() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/drawing.js"))
