"""The trait for an explorer's setting. What it may hold is for the explorer's `rule.js` to say."""

from typing import Any

import traitlets


class Setting(traitlets.TraitType):  # type: ignore[type-arg]  # generic only from traitlets 5.10
    """A setting shared with the browser, held as plain JSON."""

    def __init__(self, default: Any = traitlets.Undefined) -> None:
        super().__init__(default)
        self.tag(sync=True, setting=True)

    def validate(self, widget: Any, value: Any) -> Any:
        return widget._parse(self.name, value)


def without_none(**values: Any) -> dict[str, Any]:
    """The settings that a caller did not leave at None."""
    return {name: value for name, value in values.items() if value is not None}
