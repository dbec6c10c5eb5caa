"""The computer, playing a seat. It acts a step at a time, for the player to follow."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from desktop.board.playback import Playback
from desktop.pages.game.phases.base import SendActions
from desktop.settings import settings
from desktop.widgets.banner import Banner
from desktop.widgets.parts import button
from desktop.worker_pool import Thinker
from operations.aetherium.computer.choosing import Choice, choose, decide
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play
from operations.core.rules import Action


class Computer(QObject):
    def __init__(self, banner: Banner, playback: Playback) -> None:
        super().__init__(banner)
        self.pause = 400  # milliseconds between its actions, once each has been shown
        self.concedes = True  # whether it resigns a game that it cannot win
        self.thinker = Thinker(self)
        self._banner, self._playback = banner, playback
        self._asked = False
        self._acting = False  # so the next question only follows from its own plan
        self._plan: list[Action] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play)
        playback.finished.connect(self._wait)
        self.thinker.answered.connect(self._hear)
        self.thinker.gave_up.connect(self._gave_up)

    def ask(self, question: Question, act: SendActions) -> None:
        self._question, self._act = question, act
        self._banner.say(f"{question.name} is playing…", "", question.player)
        self._banner.offer()
        if not (self._acting and self._plan):
            self._plan = []
            think = decide if self.concedes else choose
            self.thinker.work(partial(think, question.seat, question.view, question.seed))
        self._asked = True
        self._wait()

    def _wait(self) -> None:
        if self._asked:
            leisurely = settings().animation and isinstance(self._question.view, Play)
            self._timer.start(self.pause // settings().speed if leisurely else self.pause * 2 // 3)

    def stop(self) -> None:
        self._asked = False
        self.thinker.cancel()
        self._timer.stop()

    def _hear(self, choice: Choice) -> None:
        self._plan = list(choice.actions)
        if not self._timer.isActive():
            self._play()

    def _gave_up(self) -> None:
        cause = "The system keeps stopping the process that it thinks in. The game is as it was."
        self._banner.say(f"{self._question.name} cannot think", cause, self._question.player)
        again = button("Try again", lambda: self.ask(self._question, self._act), primary=True)
        self._banner.offer(again)

    def _play(self) -> None:
        if self._plan and not self._playback.playing:
            self._acting = True
            try:
                self._act(self._plan.pop(0))
            finally:
                self._acting = False
