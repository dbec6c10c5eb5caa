"""The one interface for whatever plays a seat."""

from typing import Protocol

from desktop.pages.game.phases.base import SendActions
from operations.aetherium.play.seats import Question


class Occupant(Protocol):
    def ask(self, question: Question, act: SendActions) -> None:
        """Its player has a choice to make, now or later. The screen is clear by now."""

    def stop(self) -> None:
        """The position has changed, so the last question no longer stands."""
