"""Playing on beside the game, in a variation that is kept as it grows."""

from collections.abc import Sequence

from desktop.pages.game.document import GameDocument, Mode
from operations.aetherium.play import seats, stand_ins, variations
from operations.aetherium.play.game import Position
from operations.aetherium.setup.boot import Boot
from operations.core.rules import Action, Refusal
from operations.core.tree import Cursor, Step


class InVariation(Mode):
    """Playing on from any step of the tree. Nothing is kept until a move parts from the game."""

    def __init__(self, document: GameDocument, start: Step[Position]) -> None:
        super().__init__(document)
        self._game = document.played
        self._line = stand_ins.beside(self._game, start)
        # The steps to the start as the tree has them, and as they are played here.
        self._named, self._begun = start.line(), list(self._line.steps)
        self._marked: Step[Position] | None = None  # the end of what has been played here

    @property
    def line(self) -> Cursor[Position]:
        return self._line

    @property
    def parting(self) -> int:
        return variations.parting(self._game, self._line.tip)

    def commented(self, count: int) -> Step[Position]:
        """The step whose comment is shown here: the game's, unless this line has one."""
        line, game = self._line, self._game
        own = [line.step_after(count)]
        if 0 < count <= (begun := line.shared_steps(self._begun)):
            own.insert(begun < len(line.steps), self._named[count - 1])
        if marked := next((step for step in own if step in game.marks), None):
            return marked
        return game.step_after(count) if count <= self.parting else own[0]

    def act(self, actions: Sequence[Action]) -> bool:
        guarded = (stand_ins.guarded(self._game, self._line, action) for action in actions)
        return self.document.play(self._line, guarded, self.keep)

    def keep(self) -> None:
        """Move the mark to the end of the line. What was there before this began is left alone."""
        game, line, tip = self._game, self._line, self._line.tip
        old = self._marked if self._marked and not self._marked.comment else None
        new = tip.depth > max(line.shared_steps(self._begun), self.parting)
        if new and tip not in game.marks:
            game.mark(tip, "", instead_of=old)
            self._marked = tip
        elif old and old is not tip:
            game.unmark(old)
            self._marked = None
        else:
            return
        self.document.keep_changes()
        self.document.annotated.emit()

    @property
    def can_undo(self) -> bool:
        return not isinstance(self._line.state_after(seats.undo_point(self._line)), Boot)

    def undo(self) -> None:
        self._line.rewind(seats.undo_point(self._line))
        self._show(len(self._line.steps))

    def redo(self) -> None:
        before = len(self._line.steps)
        seats.redo(self._line)
        self._show(before)

    def _show(self, before: int) -> None:
        """Show the line after an undo or a redo. Redoing a whole finished game returns to it."""
        document = self.document
        try:
            self.keep()
        except Refusal as refusal:
            self._line.rewind(before)
            document.refused.emit(refusal.fault)
        home = document.finished and self._line.tip is self._game.tip
        document.enter(document.home if home else self)
