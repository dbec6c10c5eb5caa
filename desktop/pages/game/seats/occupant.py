"""The one interface for whatever plays a seat."""

from typing import Protocol

from desktop.pages.game.phases.base import SendActions
from operations.aetherium.play.seats import Question


class Occupant(Protocol):
    def ask(self, question: Question, act: SendActions) -> None:
        """Have the seat choose, now or later, by calling `act`. The screen has been cleared."""

    def stop(self) -> None:
        """Withdraw the last question, since the position has changed."""
