"""What the screen of each phase has to work with."""

from typing import Generic, Protocol, TypeVar

from desktop.pages.game.panels.screen import Screen
from operations.core.rules import Action

S = TypeVar("S")


class SendActions(Protocol):
    def __call__(self, *actions: Action) -> bool:
        """Make these actions. False if one was refused."""


class PhaseScreen(Generic[S]):
    """A person's screen for one phase: the banner's words, the hand or tray, and the tool."""

    act: SendActions

    def __init__(self, screen: Screen) -> None:
        self.screen, self.view, self.banner = screen, screen.view, screen.banner
        self.hand, self.tray_plate = screen.overlays.hand, screen.overlays.tray

    def present(self, state: S) -> None:
        """Put this phase's prompt and tool on the screen, which has been cleared."""
        raise NotImplementedError
