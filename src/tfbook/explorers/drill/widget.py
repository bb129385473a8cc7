"""An endless run of shape problems, made in the browser from the explorers' own rules."""

from typing import Any

import traitlets

from tfbook.explorers.kit import rules
from tfbook.explorers.kit.base import BookWidget
from tfbook.explorers.kit.settings import Setting
from tfbook.messages import gettext


class Drill(BookWidget):
    """Asks for one shape after another, and shows the working after a miss.

    >>> Drill("padding").topics
    ['padding']
    """

    kind = "drill"
    topics = Setting()

    def __init__(self, *topics: str, **others: Any) -> None:
        super().__init__(**({"topics": topics} if topics else {}), **others)

    @traitlets.default("topics")
    def _every_topic(self) -> Any:
        return rules.table(self.kind, "topics")

    def __repr__(self) -> str:
        return gettext(
            "A drill ({topics}). It needs a running notebook, or JavaScript.",
            topics=", ".join(self.topics),
        )
