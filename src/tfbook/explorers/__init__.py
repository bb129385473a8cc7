"""Widgets that draw a TensorFlow call, in Jupyter and on the static site alike.

Each kind has a folder: `rule.js` says which settings it takes, what TensorFlow would do with them
and what their code is; `drawing.js` draws that; and `widget.py` is its class in Python, which holds
the defaults and runs the same rule. `kit/` holds what they share.
"""

from pathlib import Path


def kinds() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/drawing.js"))
