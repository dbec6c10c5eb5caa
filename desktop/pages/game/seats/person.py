"""A person at this window, playing a seat. Each phase of the game has its screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.phases.acting import ActingPhase
from desktop.pages.game.phases.base import PhaseScreen, SendActions
from desktop.pages.game.phases.by_hand.phase import ByHandPhase
from desktop.pages.game.phases.deploying import EnteringPhase, TokensPhase
from desktop.pages.game.phases.laying import LayingPhase
from desktop.pages.game.phases.loading import LoadingPhase
from desktop.pages.game.phases.ordering import OrderingPhase
from operations.aetherium.play import state as play
from operations.aetherium.play.seats import Question, formality
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading

_PHASES: dict[object, type[PhaseScreen[Any]]] = {
    Laying: LayingPhase,
    Loading: LoadingPhase,
    play.Phase.TOKENS: TokensPhase,
    play.Phase.ORDERING: OrderingPhase,
    play.Phase.ENTERING: EnteringPhase,
    play.Phase.ACTING: ActingPhase,
}


class Person:
    def __init__(self, screen: Screen) -> None:
        self.phases = {key: kind(screen) for key, kind in _PHASES.items()}
        self.phases[ByHandPhase] = self.by_hand = ByHandPhase(screen)
        self._screen = screen
        self._formality = QTimer(screen, singleShot=True)
        self._formality.timeout.connect(lambda: self._unasked())
        self._unasked: Callable[[], object] = lambda: None
        self.question: Question | None = None
        self.phase: PhaseScreen[Any] | None = None

    def forget(self) -> None:
        """Another game has been opened."""
        self.by_hand.forget()
        if isinstance(acting := self.phases[play.Phase.ACTING], ActingPhase):
            acting.forget()

    def ask(self, question: Question, act: SendActions) -> None:
        seen = question.view
        if action := formality(seen):
            self._unasked = partial(act, action)
            self._formality.start()
            return
        self.question = question
        self._screen.asked = self._screen.inspector.player = question.player
        key = seen.phase if isinstance(seen, play.Play) else type(seen)
        by_hand = isinstance(seen, play.Play) and self.by_hand.takes(seen)
        phase = self.phases[ByHandPhase if by_hand else key]
        self.phase, phase.act = phase, act
        phase.present(seen)

    def stop(self) -> None:
        self._formality.stop()
        self.question = self.phase = None
