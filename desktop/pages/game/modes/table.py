"""The game at this table: people at this window, and the computer."""

from collections.abc import Sequence
from functools import partial

from desktop import dialogs
from desktop.pages.game.document import Mode
from desktop.pages.game.modes.variation import InVariation
from desktop.pages.page import Commands
from operations.aetherium.model.table import Seat
from operations.aetherium.play import seats
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import Begin
from operations.core.rules import Action


class AtTable(Mode):
    @property
    def worth_keeping(self) -> bool:
        """Whether to keep a recovery copy. Once there is a copy or a file, it always is."""
        document, game = self.document, self.document.played
        return bool(document.copy.file or document.target.path or game.marks or seats.played(game))

    def act(self, actions: Sequence[Action]) -> bool:
        if actions and isinstance(begin := actions[0], Begin) and Seat.FRIEND in begin.seats:
            return self.document.start(self.document.pack, begin)
        return super().act(actions)

    def undo(self) -> None:
        """A result stands, so undoing a finished game plays on in a variation."""
        document, line = self.document, self.line
        if document.finished:
            document.enter(InVariation(document, line.tip))
            document.undo()
            return
        question = "Undo past a roll or a reveal?"
        seen = "This takes back a roll or a card that has been seen. Dice fall the same way again."
        if not seats.seen_since(line, seats.undo_point(line)) or dialogs.confirm(
            document.page, question, seen, "Undo"
        ):
            super().undo()

    def commands(self, usual: Commands) -> Commands:
        document, question = self.document, self.question()
        in_play = question and question.seat is Seat.HUMAN and isinstance(question.view, Play)
        if question and in_play and document.viewing is None:
            return usual | {"resign": partial(self._resign, question)}
        return usual

    def _resign(self, question: Question) -> None:
        title = f"Resign as {question.name}?"
        if dialogs.confirm(self.document.page, title, "Your opponent then wins.", "Resign"):
            self.document.act(seats.resignation(question.player))
