"""The widget that asks a question. `tfbook.exercises.question` supplies TensorFlow's answer."""

from html import escape

import traitlets

from tfbook.explorers.kit.base import BookWidget
from tfbook.messages import gettext, translatable
from tfbook.pictures.still import prose

_PROMPTS = {
    "shape": translatable("Predict the shape of y, or an error."),
    "value": translatable("Predict the value of y, or an error."),
    "dtype": translatable("Predict the dtype of y, or an error."),
}


class QuestionWidget(BookWidget):
    kind = "question"
    asks = traitlets.Unicode().tag(sync=True, setting=True)
    code = traitlets.Unicode().tag(sync=True, setting=True)
    answer = traitlets.Dict().tag(sync=True, setting=True)
    explanation = traitlets.Unicode().tag(sync=True, setting=True)
    misses = traitlets.Dict().tag(sync=True, setting=True)

    def __repr__(self) -> str:
        return f"{gettext(_PROMPTS[self.asks])}\n\n{self.code}"

    def _fallback(self) -> str:
        answer = escape(self.answer.get("error") or self.answer["text"])
        summary = escape(gettext("Answer"))
        return (
            f"{super()._fallback()}<details><summary>{summary}</summary>"
            f"<pre>{answer}</pre><p>{prose(self.explanation)}</p></details>"
        )
