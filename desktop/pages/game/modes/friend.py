"""The game against a friend elsewhere. Every change goes through the match with them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from desktop import dialogs
from desktop.pages.game.document import GameDocument, Mode
from desktop.pages.page import Commands
from operations.aetherium.model.table import Seat
from operations.aetherium.play import seats
from operations.aetherium.play.actions import OverrideEnd
from operations.aetherium.play.game import view
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play
from operations.aetherium.remote import wording
from operations.aetherium.remote.match import Match
from operations.aetherium.setup.boot import Boot
from operations.core.rules import Action, Fault, Refusal


class WithFriend(Mode):
    rolls_here = False

    def __init__(self, document: GameDocument, match: Match) -> None:
        super().__init__(document)
        self.match = match

    @staticmethod
    def of(document: GameDocument) -> "WithFriend":
        """For a document that has a match."""
        assert isinstance(document.home, WithFriend)
        return document.home

    @property
    def name(self) -> str:
        """The friend's."""
        return self.match.names[self.match.friend - 1]

    @property
    def owes_code(self) -> bool:
        """Whether the friend is waiting for something that has not been given out."""
        match = self.match
        if match.carried.live or match.sent == match.said:
            return False
        return bool(match.awaited or match.over or match.standing(match.me))

    @property
    def title(self) -> str:
        return "" if self.match.heard else f"Invitation from {self.match.names[0]}"

    def describe(self, usual: str) -> str:
        match = self.match
        if match.over and not self.owes_code:
            return usual
        turn = "Your code is not sent yet" if self.owes_code else wording.whose_turn(match)
        return turn if isinstance(match.record.state, Boot) else f"{turn} · {usual}"

    def question(self) -> Question | None:
        """The friend's seat is asked whenever the game waits for them, or they for an answer."""
        match = self.match
        if match.over or not (match.awaited or match.question):
            return super().question()
        return Question(match.friend, self.name, Seat.FRIEND, view(match.record.state, None), 0)

    @contextmanager
    def changing(self) -> Iterator[Match]:
        """Whatever is done to the match meanwhile is kept, and then shown.

        A line of chat must not disturb a half-made move, so `changed` is sent only when needed.
        """
        document, match = self.document, self.match
        record, line, posts = match.record, list(match.record.steps), len(match.record.posts)
        before, shown = (match.awaited, match.question, match.aids_allowed), document.shown
        try:
            yield match
        finally:
            if len(record.posts) > posts:
                document.keep_changes()
                kept = record.shared_steps(line)
                if kept < len(line) or document.shown is not shown:
                    document.viewing = None
                if record.steps[kept:] and document.viewing is None and shown is record:
                    document.acted.emit(record.steps[kept:])
                moved = not kept == len(line) == len(record.steps)
                if moved or before != (match.awaited, match.question, match.aids_allowed):
                    document.changed.emit()
                document.posted.emit()
                document.status_changed.emit()

    def do(self, deed: Callable[[Match], object]) -> bool:
        """False if it was refused."""
        try:
            with self.changing() as match:
                deed(match)
        except Refusal as refusal:
            self.document.refused.emit(refusal.fault)
            return False
        return True

    def act(self, actions: Sequence[Action]) -> bool:
        return self.do(lambda match: [*map(match.play, actions)])

    @property
    def can_undo(self) -> bool:
        match = self.match
        asking = any(request.keep for request in match.standing(match.me))
        return match.can_retract or not (match.over or asking or match.last_choice is None)

    @property
    def can_redo(self) -> bool:
        return False

    def undo(self) -> None:
        text = (
            "If they agree, your last choice and all since is undone. Dice fall the same way again."
        )
        if self.match.can_retract or self._sure(f"Ask {self.name} for a take-back?", text, "Ask"):
            self.do(Match.take_back)

    def commands(self, usual: Commands) -> Commands:
        match, commands = self.match, dict(usual)
        if not match.aids_allowed:
            commands |= dict.fromkeys(commands.keys() & {"hint", "review"}, self._ask_for_hints)
        if isinstance(match.record.state, Play) and not match.over:
            commands |= {"resign": self._resign, "offer-draw": self._offer_draw}
        return commands

    def _sure(self, question: str, text: str, yes: str) -> bool:
        return dialogs.confirm(self.document.page, question, text, yes)

    def _ask_for_hints(self) -> None:
        text = f"Hints and review are off until the end, unless you both agree. Ask {self.name}?"
        if any(request.for_hints for request in self.match.standing(self.match.me)):
            self.document.refused.emit(Fault("turn", f"{self.name} has yet to agree to hints."))
        elif self._sure("Allow hints?", text, "Ask"):
            self.do(Match.ask_for_hints)

    def _resign(self) -> None:
        if self._sure("Resign?", f"{self.name} then wins.", "Resign"):
            self.act([seats.resignation(self.match.me)])

    def _offer_draw(self) -> None:
        text = "The offer stands until they answer, or you next move."
        if self._sure(f"Offer {self.name} a draw?", text, "Offer"):
            self.act([OverrideEnd(draw=True)])

    def rematch(self) -> None:
        """It is a new invitation, and whoever invites is player 1."""
        begin, way = seats.rematch(self.match.record), 1 if self.match.me == 1 else -1
        swapped = replace(begin, names=begin.names[::way], collectives=begin.collectives[::way])
        self.document.start(self.document.pack, swapped)
