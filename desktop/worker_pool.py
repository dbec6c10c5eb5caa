"""The one pool of processes in which the computer thinks, so that the window stays smooth."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from threading import Thread

from PySide6.QtCore import QObject, Qt, Signal

from operations.core.workers import Worker, cores

SIZE = min(cores(), 4)
_TRIES = 3


@dataclass(eq=False)
class _Job:
    owner: "Thinker"
    work: Callable[[], object]
    tries: int = _TRIES
    worker: Worker | None = None


class _Pool(QObject):
    """Jobs start in the order in which they came. Between them, one process is kept ready."""

    _ended = Signal(object, object)  # a job, and what its worker gave: None if it died

    def __init__(self) -> None:
        super().__init__()
        self._jobs: list[_Job] = []
        self._idle: list[Worker] = []
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    def has(self, owner: "Thinker") -> bool:
        return any(job.owner is owner for job in self._jobs)

    def add(self, job: _Job) -> None:
        self._jobs.append(job)
        self._start()

    def cancel(self, owner: "Thinker") -> None:
        for job in [job for job in self._jobs if job.owner is owner]:
            self._jobs.remove(job)
            if job.worker:
                job.worker.stop()
        self._start()

    def _start(self) -> None:
        for job in (job for job in self._jobs[:SIZE] if job.worker is None):
            try:
                job.worker = self._idle.pop() if self._idle else Worker()
            except OSError:
                self._ended.emit(job, None)
            else:
                Thread(target=self._wait, args=(job, job.worker), daemon=True).start()

    def _wait(self, job: _Job, worker: Worker) -> None:
        outcome = None
        with suppress(EOFError, OSError):
            outcome = worker.run(job.work)
        with suppress(RuntimeError):  # the app has gone
            self._ended.emit(job, outcome)

    def _finish(self, job: _Job, outcome: tuple[object, Exception | None] | None) -> None:
        if job not in self._jobs:
            return
        if outcome is None and job.tries > 1:
            job.tries, job.worker = job.tries - 1, None
            self._start()
            return
        self._jobs.remove(job)
        if outcome and job.worker:
            self._idle.append(job.worker)
        try:
            if outcome is None:
                job.owner.gave_up.emit()
            elif outcome[1]:
                raise outcome[1]
            else:
                job.owner.answered.emit(outcome[0])
        finally:
            self._start()
            self.shrink(1)

    def shrink(self, idle: int) -> None:
        while len(self._idle) > idle:
            self._idle.pop().stop()


@cache
def _pool() -> _Pool:
    return _Pool()


def rest() -> None:
    """End the process that is kept ready, when no more thinking is expected."""
    _pool().shrink(0)


class Thinker(QObject):
    """Has one job at a time done in the pool. A new one cancels the last, even if it has begun."""

    answered = Signal(object)
    gave_up = Signal()  # the system keeps stopping its process

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.destroyed.connect(lambda: _pool().cancel(self))

    @property
    def thinking(self) -> bool:
        return _pool().has(self)

    def work(self, job: Callable[[], object]) -> None:
        self.cancel()
        _pool().add(_Job(self, job))

    def cancel(self) -> None:
        _pool().cancel(self)
