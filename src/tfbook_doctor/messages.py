"""`tfbook.messages`, loaded without its package, whose import may be the very thing that fails."""

import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path

_FILE = Path(__file__).parent.parent / "tfbook" / "messages.py"
_spec = importlib.util.spec_from_file_location(f"{__name__}_of_tfbook", _FILE)
assert _spec and _spec.loader
_module = sys.modules[_spec.name] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(_module)

gettext: Callable[..., str] = _module.gettext
translatable: Callable[[str], str] = _module.translatable
