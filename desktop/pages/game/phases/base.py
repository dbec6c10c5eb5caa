"""What the screen of each phase has to work with."""

from typing import Generic, Protocol, TypeVar

from desktop.pages.game.panels.screen import Screen
from operations.core.rules import Action

S = TypeVar("S")


class SendActions(Protocol):
    def __call__(self, *actions: Action) -> bool:
        """False if one was refused."""


class PhaseScreen(Generic[S]):
    """It words the banner, fills the hand or the tray, and gives the board its tool."""

    act: SendActions

    def __init__(self, screen: Screen) -> None:
        self.screen, self.view, self.banner = screen, screen.view, screen.banner
        self.hand, self.tray_plate = screen.overlays.hand, screen.overlays.tray

    def present(self, state: S) -> None:
        """The screen is clear by now."""
        raise NotImplementedError
