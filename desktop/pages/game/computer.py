"""The computer's turns, and hints. It thinks in another process, so the window stays smooth."""

import multiprocessing
from functools import partial
from multiprocessing.pool import Pool
from random import Random

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.pages.game.document import GameDocument, seat_to_act
from desktop.settings import settings
from operations.aetherium.computer.choosing import Choice, choose, chooser
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import view
from operations.aetherium.play.state import Play
from operations.core.rules import Action


class Computer(QObject):
    advised = Signal(object)  # a Choice, for a human who asked
    _answered = Signal(int, object)

    def __init__(self, document: GameDocument) -> None:
        super().__init__(document)
        self.pause = 800  # milliseconds between its actions, for the player to follow them
        self._document = document
        self._pool: Pool | None = None
        self._question = 0  # answers to any earlier one are stale
        self.thinking = False
        self._acting = False
        self._plan: list[Action] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._act)
        self._answered.connect(self._hear)
        document.changed.connect(self._consider)

    def hint(self) -> None:
        if not self.thinking:
            self._think(Seat.NORMAL)

    def stop(self) -> None:
        self._question += 1
        self._plan, self.thinking = [], False
        if self._pool:
            self._pool.terminate()
            self._pool = None

    def _consider(self) -> None:
        if self._acting:
            return
        if self.thinking:
            self.stop()
        self._plan = []
        seat = seat_to_act(self._document.state)
        if seat is not Seat.HUMAN and self._document.viewing is None:
            self._think(seat)
            self._wait()

    def _think(self, level: Seat) -> None:
        record = self._document.record
        if record is None or (player := chooser(record.state)) is None:
            return
        # It repeats with the game, yet tells nothing of the dice.
        seed = Random(f"{record.seed}:{len(record.steps)}").getrandbits(32)
        # Forking a process that runs Qt is not safe.
        self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1)
        self._question += 1
        self.thinking = True
        answer = partial(self._answered.emit, self._question)
        self._pool.apply_async(
            choose, (level, view(record.state, player), seed), {}, answer, answer
        )

    def _hear(self, question: int, answer: Choice | BaseException) -> None:
        if question != self._question:
            return
        self.thinking = False
        if isinstance(answer, BaseException):
            raise answer
        if seat_to_act(self._document.state) is Seat.HUMAN:
            self.advised.emit(answer)
            return
        self._plan = list(answer.actions)
        if not self._timer.isActive():
            self._act()

    def _wait(self) -> None:
        leisurely = settings().animation and isinstance(self._document.state, Play)
        self._timer.start(self.pause if leisurely else self.pause // 3)

    def _act(self) -> None:
        if not self._plan:
            return
        self._acting = True
        try:
            played = self._document.act(self._plan.pop(0))
        finally:
            self._acting = False
        if played and self._plan and seat_to_act(self._document.state) is not Seat.HUMAN:
            self._wait()
        elif played:
            self._consider()
