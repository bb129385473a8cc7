"""The widget that asks a question. `tfbook.exercises.question` supplies TensorFlow's answer."""

from html import escape

import traitlets

from tfbook.explorers.kit.base import BookWidget
from tfbook.pictures.still import prose


class QuestionWidget(BookWidget):
    kind = "question"
    asks = traitlets.Unicode().tag(sync=True, setting=True)
    code = traitlets.Unicode().tag(sync=True, setting=True)
    answer = traitlets.Dict().tag(sync=True, setting=True)
    explanation = traitlets.Unicode().tag(sync=True, setting=True)
    misses = traitlets.Dict().tag(sync=True, setting=True)

    def __repr__(self) -> str:
        return f"Predict the {self.asks} of y, or an error.\n\n{self.code}"

    def _fallback(self) -> str:
        answer = escape(self.answer.get("error") or self.answer["text"])
        return (
            f"{super()._fallback()}<details><summary>Answer</summary>"
            f"<pre>{answer}</pre><p>{prose(self.explanation)}</p></details>"
        )
