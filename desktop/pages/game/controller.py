"""What plays a seat: a person here, the computer, or anything else that can choose from a view."""

from typing import Protocol

from operations.aetherium.play.seats import Turn
from operations.core.rules import Action


class Act(Protocol):
    def __call__(self, *actions: Action) -> bool:
        """False if one was refused."""


class Controller(Protocol):
    def ask(self, turn: Turn, act: Act) -> None:
        """Its player has a choice to make, now or later."""

    def stop(self) -> None:
        """The position has changed, so the last question no longer stands."""
