"""What every explorer shares: its front end, its stored form, and asking TensorFlow."""

import difflib
import json
from html import escape
from typing import Any, ClassVar

import anywidget
import traitlets

from tfbook import bundles, messages
from tfbook.quiet.errors import short_message


class BookWidget(anywidget.AnyWidget):
    """A widget drawn by `<kind>/drawing.js`. The static site mounts it from its stored output."""

    kind: ClassVar[str]

    def __init__(self, **settings: Any) -> None:
        for name in settings:
            if not self.has_trait(name):
                known = self.trait_names(setting=True)
                nearest = difflib.get_close_matches(name, known, 1)
                advice = f"Did you mean `{nearest[0]}`?" if nearest else f"It takes {known}."
                raise TypeError(f"{type(self).__name__} has no setting `{name}`. {advice}")
        script = messages.browser_catalog() + bundles.read(f"{self.kind}.js")
        self._esm = f"{script}export default {{ render: {bundles.EXPORTS}.render }};\n"
        self._css = bundles.read("widgets.css")
        super().__init__(**settings)

    def _fallback(self) -> str:
        """HTML for a reader who has neither a kernel nor JavaScript."""
        return f"<pre>{escape(repr(self))}</pre>"

    def _placeholder(self, fallback: str) -> str:
        state = json.dumps(self.trait_values(setting=True), sort_keys=True, separators=(",", ":"))
        quoted = escape(state, quote=False).replace("'", "&#39;")
        return f"<div data-tfbook=\"{self.kind}\" data-state='{quoted}'>{fallback}</div>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/html": self._placeholder(self._fallback())}, metadata


class Explorer(BookWidget):
    """A widget that models one piece of TensorFlow code. Its settings are always drawable."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._check()
        names = self.trait_names(setting=True)
        self._register_validator(traitlets.validate(*names)(type(self)._check_with), tuple(names))

    def _check(self) -> None:
        """Raise SettingError if the settings, each sound in itself, do not go together."""

    def _check_with(self, proposal: traitlets.Bunch) -> Any:
        name = proposal.trait.name
        current = self._trait_values[name]
        self._trait_values[name] = proposal.value
        try:
            self._check()
        finally:
            self._trait_values[name] = current
        return proposal.value

    @property
    def code(self) -> str:
        """Python for the current settings. It needs only `tf`, and leaves its result in `y`."""
        raise NotImplementedError

    def _run(self) -> dict[str, Any]:
        import tensorflow as tf

        names = {"tf": tf}
        exec(self.code, names)
        return names

    @property
    def result(self) -> Any:
        """What TensorFlow makes of `code`. Where TensorFlow refuses, its own error is raised."""
        return self._run()["y"]

    def _answer(self) -> str:
        y = self.result
        return f"y has shape {y.shape}:\n{y.numpy()}"

    def __repr__(self) -> str:
        try:
            answer = self._answer()
        except Exception as error:
            answer = f"{type(error).__name__}: {short_message(error)}"
        return self.code + "\n\n" + "\n".join(f"# {line}".rstrip() for line in answer.splitlines())
