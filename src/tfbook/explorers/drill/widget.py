"""An endless run of shape problems, made in the browser from the explorers' own rules."""

from typing import Any

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import BookWidget
from tfbook.explorers.kit.settings import Setting, SettingError

TOPICS = ["slicing", "broadcasting", "padding", "convolution", "transposed"]


def _topics(name: str, value: Any) -> list[str]:
    if not isinstance(value, list | tuple) or not value:
        raise SettingError(f"`{name}` must be a list of some of {', '.join(TOPICS)}.")
    return [settings.choice(name, topic, TOPICS) for topic in value]


class Drill(BookWidget):
    """Asks for one shape after another, and shows the working after a miss.

    >>> Drill("padding").topics
    ['padding']
    """

    kind = "drill"
    topics = Setting(TOPICS, _topics)

    def __init__(self, *topics: str, **others: Any) -> None:
        super().__init__(**({"topics": topics} if topics else {}), **others)

    def __repr__(self) -> str:
        return f"A drill ({', '.join(self.topics)}). It needs a running notebook, or JavaScript."
