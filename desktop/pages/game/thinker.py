"""The computer's thinking, in another process so that the window stays smooth."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from operations.aetherium.computer.choosing import choose
from operations.aetherium.model.table import Seat
from operations.aetherium.play.seats import Question
from operations.core.workers import workers

_TRIES = 3


class _Question(NamedTuple):
    job: Callable[[], object]
    tries: int
    answer: Future[object]


class Thinker(QObject):
    """A process that dies is replaced, and asked again."""

    answered = Signal(object)  # a Choice, or whatever other work gave
    gave_up = Signal()
    _done = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool: Executor | None = None
        self._question: _Question | None = None
        self._done.connect(self._hear, Qt.ConnectionType.QueuedConnection)

    @property
    def thinking(self) -> bool:
        return self._question is not None

    def think(self, level: Seat, turn: Question) -> None:
        self.work(partial(choose, level, turn.view, turn.seed))

    def work(self, job: Callable[[], object], tries: int = _TRIES) -> None:
        self.forget()
        self._pool = self._pool or workers(1)
        try:
            answer = self._pool.submit(job)
        except (BrokenExecutor, OSError) as error:
            answer = Future()
            answer.set_exception(BrokenExecutor(error))
        self._question = _Question(job, tries, answer)
        answer.add_done_callback(self._tell)

    def forget(self) -> None:
        question, self._question = self._question, None
        if question:
            question.answer.cancel()

    def close(self) -> None:
        self.forget()
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None

    def _tell(self, answer: Future[object]) -> None:
        with suppress(RuntimeError):  # the window has gone
            self._done.emit(answer)

    def _hear(self, answer: Future[object]) -> None:
        question = self._question
        if question is None or question.answer is not answer:
            return
        self._question = None
        if not isinstance(answer.exception(), BrokenExecutor):
            self.answered.emit(answer.result())
            return
        self.close()
        if question.tries > 1:
            self.work(question.job, question.tries - 1)
        else:
            self.gave_up.emit()
