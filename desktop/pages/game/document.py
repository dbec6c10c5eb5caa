"""What a game of Aetherium adds to a document."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.documents.playthrough import Playthrough
from operations.aetherium.computer.choosing import chooser
from operations.aetherium.model.layout import Layout, opponent
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import OverrideEnd
from operations.aetherium.play.game import AETHERIUM, Position, new_game
from operations.aetherium.play.referee import reveals
from operations.aetherium.play.report import describe
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import Begin, Boot


def seat_to_act(state: Position | None) -> Seat:
    """Dice, the boot phase and a finished game are all in human hands."""
    if state is None or isinstance(state, Boot) or (player := chooser(state)) is None:
        return Seat.HUMAN
    return state.table.seat(player)


class GameDocument(Playthrough[Position]):
    def __init__(self, page: QWidget) -> None:
        super().__init__(AETHERIUM, describe)
        self._page = page
        self.setParent(page)

    @property
    def pack(self) -> Pack:
        assert self.record and isinstance(self.record.first, Boot)
        return self.record.first.pack

    @property
    def title(self) -> str:
        state = self.state
        if self.target.path or state is None or isinstance(state, Boot):
            return super().title
        return " v ".join(state.table.names)

    def start(self, pack: Pack, begin: Begin) -> None:
        self.open(new_game(pack))
        self.act(begin)

    def laid(self) -> Layout | None:
        """The Server as it was set up, before any Schema was shifted."""
        layout = None
        for step in self.record.steps if self.record else ():
            if not isinstance(step.state, Boot):
                layout = step.state.layout
            if isinstance(step.state, Play):
                break
        return layout

    def rematch(self) -> None:
        assert self.record
        begin = next(step.action for step in self.record.steps if isinstance(step.action, Begin))
        self.start(self.pack, replace(begin, layout=self.laid()))

    def resign(self) -> None:
        if isinstance(state := self.state, Play):
            winner = opponent(state.player)
            outcome = f"{state.table.name(winner)} then wins."
            if dialogs.confirm(self._page, f"Resign as {state.name}?", outcome, "Resign"):
                self.act(OverrideEnd(winner))

    def play_on(self) -> None:
        """Start a new game from the past step that is on show."""
        if self.record and self.viewing is not None:
            self.open(self.record.branch(self.viewing))
            self.dirty = True

    def redo(self) -> None:
        super().redo()
        while self.can_redo and seat_to_act(self.state) is not Seat.HUMAN:
            super().redo()

    def undo(self) -> None:
        """Back to the last choice that a person made, past any of the computer's."""
        record = self.record
        if record is None or not self.can_undo:
            return
        count = len(record.steps) - len(record.undoable())
        watching = not isinstance(record.state, Boot) and Seat.HUMAN not in record.state.table.seats
        while count and not watching:
            human = seat_to_act(record.state_after(count)) is Seat.HUMAN
            if human and not record.steps[count].automatic:
                break
            count -= 1
        if any(step.roll or reveals(step.events) for step in record.steps[count:]):
            seen = (
                "This takes back a roll or a card that has been seen. Dice fall the same way again."
            )
            if not dialogs.confirm(self._page, "Undo past a roll or a reveal?", seen, "Undo"):
                return
        self.rewind(count)
