"""Weighing activations in the background, each once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from desktop.worker_pool import SIZE, Thinker
from operations.aetherium.review.activations import PlayedActivation
from operations.aetherium.review.judging import Judged, judge
from operations.aetherium.review.weighing import Weighed, weigh


class Analysis(QObject):
    """What has been weighed stays known until `forget`, however often it is stopped."""

    changed = Signal()
    gave_up = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stopped = False
        self._wanted: Sequence[PlayedActivation] = ()
        self._known: defaultdict[int, list[Weighed]] = defaultdict(list)  # by number
        self._thinkers = [Thinker(self) for _ in range(SIZE)]
        self._jobs: dict[Thinker, PlayedActivation] = {}
        for thinker in self._thinkers:
            thinker.answered.connect(partial(self._hear, thinker))
            thinker.gave_up.connect(self.stop)
            thinker.gave_up.connect(self.gave_up)

    def of(self, played: PlayedActivation) -> Weighed | None:
        return next((each for each in self._known[played.number] if each.played == played), None)

    def judged(self, line: Sequence[PlayedActivation]) -> list[Judged | None]:
        return judge([self.of(each) for each in line])

    @property
    def progress(self) -> tuple[int, int]:
        return sum(self.of(each) is not None for each in self._wanted), len(self._wanted)

    def want(self, played: Sequence[PlayedActivation]) -> None:
        """Weigh these in order, in place of whatever was wanted before."""
        self._wanted = played
        self._share_out()

    def stop(self) -> None:
        self.stopped = True
        self._cancel()
        self.changed.emit()

    def resume(self) -> None:
        self.stopped = False
        self._share_out()
        self.changed.emit()

    def _cancel(self) -> None:
        self._jobs.clear()
        for thinker in self._thinkers:
            thinker.cancel()

    def forget(self) -> None:
        self._cancel()
        self._known.clear()
        self._wanted, self.stopped = (), False

    def _share_out(self) -> None:
        due = [each for each in self._wanted if self.of(each) is None]
        if self.stopped or not due:
            return self._cancel()
        waiting = [each for each in due if each not in self._jobs.values()]
        idle = [each for each in self._thinkers if not each.thinking]
        for thinker, job in zip(idle, waiting, strict=False):
            self._jobs[thinker] = job
            thinker.work(partial(weigh, job))
        return None

    def _hear(self, thinker: Thinker, answer: Weighed) -> None:
        played = self._jobs.pop(thinker)
        # With our own in place of its copy, which is slow to compare and holds a whole pack.
        self._known[played.number].append(replace(answer, played=played))
        self._share_out()
        self.changed.emit()
