"""The game against a friend elsewhere. Every change goes through the match with them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from desktop import dialogs
from desktop.pages.game.document import GameDocument, Mode
from desktop.pages.game.prompts import Coaching
from desktop.pages.page import Commands
from operations.aetherium.model.table import Seat
from operations.aetherium.play import seats
from operations.aetherium.play.actions import OverrideEnd
from operations.aetherium.play.game import Position, view
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play
from operations.aetherium.remote import wording
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.umpire import activation_in
from operations.aetherium.setup.boot import Boot, sides_swapped
from operations.core.rules import Action, Fault, Refusal, refuse
from operations.core.text import isolated
from operations.core.tree import Cursor
from operations.storage.files import FileError


class WithFriend(Mode):
    rolls_here = False

    def __init__(self, document: GameDocument, match: Match) -> None:
        super().__init__(document)
        self.match = match
        self.looks_back = match.preview is None

    @staticmethod
    def of(document: GameDocument) -> "WithFriend":
        """The friend mode of a document that has a match."""
        assert isinstance(document.home, WithFriend)
        return document.home

    @property
    def name(self) -> str:
        """The friend's."""
        return self.match.names[self.match.friend - 1]

    @property
    def line(self) -> Cursor[Position]:
        return self.match.preview or super().line

    def coaching(self, question: Question | None) -> Coaching | None:
        text = (
            f"You set up first, and {self.name} then rolls diagnostics and does the same. "
            "Your choices are played when the rules come to them."
        )
        return Coaching("Setting up ahead", text=text) if self.match.preview else None

    @property
    def owes_code(self) -> bool:
        """Whether the friend is waiting for something that has not been given out."""
        match = self.match
        if match.carried.live or match.sent == match.said:
            return False
        return bool(match.awaited or match.over or match.standing(match.me))

    @property
    def title(self) -> str:
        return "" if self.match.heard else isolated(f"{self.match.names[0]}’s side (private)")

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
        return Question(match.friend, self.name, Seat.FRIEND, view(match.state, None), 0)

    @contextmanager
    def changing(self) -> Iterator[Match]:
        """Give the match to change. Afterwards the game is kept, and then shown.

        A line of chat must not disturb a half-made move, so `changed` is sent only when needed.
        """
        document, match = self.document, self.match
        record, posts = match.preview or match.record, len(match.record.posts)
        line = list(record.steps)
        before, shown = (match.awaited, match.question, match.aids_allowed), document.shown
        try:
            yield match
        finally:
            if len(match.record.posts) > posts:
                self.looks_back = match.preview is None
                document.keep_changes()
                kept = record.shared_steps(line)
                if kept < len(line) or document.shown is not shown:
                    document.viewing = None
                fresh = record.steps[kept:] if shown is record else []
                if record is not match.record:  # it was a preview, which may now be out of date
                    fresh = fresh if match.preview is record else match.record.steps[1:]
                if fresh and document.viewing is None:
                    document.acted.emit(fresh)
                moved = document.shown is not shown or not kept == len(line) == len(record.steps)
                if moved or before != (match.awaited, match.question, match.aids_allowed):
                    document.changed.emit()
                document.posted.emit()
                document.status_changed.emit()

    def do(self, deed: Callable[[Match], object]) -> bool:
        """Change the match. False if that was refused."""
        try:
            with self.changing() as match:
                deed(match)
        except Refusal as refusal:
            self.document.refused.emit(refusal.fault)
            return False
        return True

    def act(self, actions: Sequence[Action]) -> bool:
        return self.do(lambda _: [*map(self._play, actions)])

    def _play(self, action: Action) -> None:
        """Make an action. Its roll or card is shown once on disk, so quitting cannot undo it."""
        record = self.match.record
        steps, posts = len(record.steps), len(record.posts)
        self.match.play(action)
        try:
            if seats.seen_since(record, steps):
                self.document.keep_seat()
        except FileError as error:
            self.match.forget(posts)
            raise refuse(
                "limit", f"No dice are rolled until the game can be kept. {error}"
            ) from error

    @property
    def can_undo(self) -> bool:
        match = self.match
        asking = any(request.keep for request in match.standing(match.me))
        return match.can_retract or not (match.over or asking or match.last_choice is None)

    @property
    def can_redo(self) -> bool:
        return False

    def undo(self) -> None:
        match = self.match
        if match.can_retract:
            self.do(Match.take_back)
            return
        answers = {"last": "Ask"}
        if match.activation_start != match.last_choice:
            in_play = activation_in(match.record.state_after(match.activation_start or 0))
            answers = {"whole": f"The Whole {'Activation' if in_play else 'Turn'}"}
            answers["last"] = "The Last Choice"
        question = f"Ask {self.name} for a take-back?"
        text = f"If they agree, it is undone, with all since. {wording.dice_again(match)}"
        if answer := dialogs.choose(self.document.page, question, text, **answers):
            self.do(lambda match: match.take_back(whole=answer == "whole"))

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
        """Offer a rematch, as a new invitation. Whoever invites is player 1."""
        begin = seats.rematch(self.match.record)
        swapped = begin if self.match.me == 1 else sides_swapped(self.document.pack, begin)
        self.document.start(self.document.pack, swapped)
