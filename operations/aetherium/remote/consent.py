"""What needs both players: an override, a draw, a take-back, and hints.

Requests and answers may cross in the post. Both sides still agree on what stands, because a
request ends only by its asker's own later choice, by the other's answer, or by being enacted.
"""

from enum import StrEnum

from msgspec import Struct

from operations.aetherium.model.layout import Player, opponent
from operations.aetherium.play.actions import Override, OverrideEnd


class Fate(StrEnum):
    OPEN = "open"
    AGREED = "agreed"
    DECLINED = "declined"
    LAPSED = "lapsed"  # its asker played on, or the rules no longer allow it
    DONE = "done"


class Request(Struct):
    """What `player` asked in entry `number`: an `action`, a take-back or, if neither, hints."""

    player: Player
    number: int
    action: Override | None
    keep: int | None
    fate: Fate = Fate.OPEN

    @property
    def resigns(self) -> bool:
        """Whether an action hands the friend the win, which needs no consent."""
        end = self.action
        return isinstance(end, OverrideEnd) and end.winner == opponent(self.player) and not end.draw

    @property
    def for_hints(self) -> bool:
        return self.action is None and self.keep is None

    @property
    def stands(self) -> bool:
        return self.fate in (Fate.OPEN, Fate.AGREED)
