"""What plays a seat: a person here, the computer, or anything else that can choose from a view."""

from typing import Protocol

from desktop.pages.game.phases.base import Act
from operations.aetherium.play.seats import Question


class Controller(Protocol):
    def ask(self, turn: Question, act: Act) -> None:
        """Its player has a choice to make, now or later."""

    def stop(self) -> None:
        """The position has changed, so the last question no longer stands."""
