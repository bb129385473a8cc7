"""How an observer or the judge refuses an answer that cannot be compared."""

from tfbook.messages import Message


def as_finding(finding: Message | str) -> Message:
    """A plain sentence is the released way to say what is wrong."""
    return finding if isinstance(finding, Message) else Message("wrong", finding)


class WrongAnswerError(Exception):
    def __init__(self, finding: Message | str) -> None:
        super().__init__(finding)
        self.finding = as_finding(finding)


class TooSlowError(WrongAnswerError):
    """The answer had to be stopped, and is not tried on further cases."""
