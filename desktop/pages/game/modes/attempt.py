"""Trying to meet a goal from a set position. Nothing that is played is kept."""

from desktop.pages.game.document import GameDocument, Mode
from desktop.pages.page import Commands
from operations.aetherium.play import seats
from operations.aetherium.play.game import Position
from operations.core.rules import Action
from operations.core.tree import Cursor


class Attempt(Mode):
    """It has a line of its own, which undo takes back no further than where it began."""

    looks_back = rolls_here = assists = False

    def __init__(self, document: GameDocument, line: Cursor[Position]) -> None:
        super().__init__(document)
        self._set(line)

    def _set(self, line: Cursor[Position]) -> None:
        self._line, self._start = line, len(line.steps)

    @property
    def line(self) -> Cursor[Position]:
        return self._line

    @property
    def moves(self) -> tuple[Action, ...]:
        """Those played so far."""
        return tuple(step.action for step in self._line.steps[self._start :])

    def keep(self) -> None:
        pass

    @property
    def can_undo(self) -> bool:
        return len(self._line.steps) > self._start

    def undo(self) -> None:
        self._line.rewind(max(seats.undo_point(self._line), self._start))
        self.document.view(None)

    def redo(self) -> None:
        seats.redo(self._line)
        self.document.view(None)

    def commands(self, usual: Commands) -> Commands:
        return {id: run for id, run in usual.items() if id not in ("hint", "override")}
