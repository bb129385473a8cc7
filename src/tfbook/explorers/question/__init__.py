from tfbook.explorers.question.widget import QuestionWidget

__all__ = ["QuestionWidget"]
