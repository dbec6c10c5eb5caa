"""A lesson as a document. It is never saved or kept."""

from desktop.pages.game.document import GameDocument
from operations.aetherium.learn.lessons import Lesson
from operations.aetherium.play import seats
from operations.aetherium.play.actions import EndActivation


class LessonDocument(GameDocument):
    saves = False
    lesson: Lesson

    def begin(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.open(lesson.record())

    @property
    def title(self) -> str:
        return self.lesson.title

    @property
    def _worth_keeping(self) -> bool:
        return False

    @property
    def passed(self) -> bool:
        """Whether the last step ended the activation."""
        return bool(self.record and isinstance(self.record.steps[-1].action, EndActivation))

    def undo(self) -> None:
        """With no question: nothing is at stake."""
        assert self.record
        self.rewind(seats.undo_point(self.record))
