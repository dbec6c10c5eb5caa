"""What a friend in the other seat adds to a game's document."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal

from desktop import dialogs
from desktop.documents import recovery
from desktop.documents.document import Read
from desktop.documents.recovery import CopyInfo
from desktop.long_work import Cancelled
from desktop.pages.game.document import GameDocument
from desktop.pages.game.new_game.player_form import FRIEND
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Seat
from operations.aetherium.play import seats
from operations.aetherium.play.game import Position
from operations.aetherium.remote import wording
from operations.aetherium.remote.faults import Rejected
from operations.aetherium.remote.match import Match
from operations.aetherium.setup.boot import Begin, Boot
from operations.aetherium.setup.laying import Laying
from operations.core.record import Record
from operations.core.rules import Action, Refusal
from operations.storage.files import FileError


def seat_id(game: str, player: int) -> str:
    return f"{game}-{player}"


def proposed_start(pack: Pack, begin: Begin) -> Laying:
    laying, _ = Boot(pack).apply(begin)
    assert isinstance(laying, Laying)
    return laying


def _seats_a_friend(record: Record[Position]) -> bool:
    return not isinstance(record.state, Boot) and Seat.FRIEND in record.state.table.seats


class FriendDocument(GameDocument):
    """With no `match` it is an ordinary game. With one, every change goes through that."""

    posted = Signal()  # the match has changed, and has been kept

    match: Match | None = None

    def read(self, path: Path) -> Read[Record[Position] | None]:
        read = super().read(path)
        if (record := read.content) is None or not (record.posts or _seats_a_friend(record)):
            return read
        try:
            if not (record.posts and Match(record).said):
                raise FileError(path, "it lacks the start of its game with a friend")
        except Rejected as error:
            raise FileError(path, f"what the two sides said is damaged. {error.detail}") from error
        return read

    def open(
        self, content: Record[Position] | None, path: Path | None = None, *, ask: bool = True
    ) -> bool:
        """Playing on from an old file would part this side from the friend's, so it asks first."""
        try:
            resume = ask and path and content and content.posts and self._later(content, path)
        except Cancelled:
            return False
        if path and resume:
            question = f"You have played on since {path.name} was saved."
            text = "Your friend’s app will refuse any move that is made from this older copy."
            answers = {"resume": "Continue the Latest", "open": "Open as Saved"}
            if (answer := dialogs.choose(self.page, question, text, **answers)) != "open":
                return answer == "resume" and resume()
        return super().open(content, path, ask=ask)

    def _later(self, record: Record[Position], path: Path) -> Callable[[], bool] | None:
        """What takes up a later copy of the same seat. One of that very file is asked of anyway."""
        saved = Match(record)
        seat = seat_id(saved.id, saved.me)
        if self.match and self.info().seat == seat and self.match.said > saved.said:
            return lambda: True
        for kept in recovery.kept():
            if kept.info.seat == seat and kept.path != path.absolute():
                with suppress(FileError):
                    other = self.read(kept.file).content
                    if other and other.posts and Match(other).said > saved.said:
                        return partial(self.resume, kept)
        return None

    def _take(self, content: Record[Position] | None, *, unsaved: bool) -> None:
        self.match = Match(content) if content and content.posts else None
        self.rolls_here = self.match is None
        if self.match:
            self.match.catch_up()
        # Even a bare invitation is kept, since the friend's answer must find it.
        super()._take(content, unsaved=unsaved or bool(self.match and not self.target.path))

    @property
    def _worth_keeping(self) -> bool:
        return self.match is not None or super()._worth_keeping

    @property
    def title(self) -> str:
        if self.match and not self.match.heard and not self.target.path:
            return f"Invitation from {self.match.names[0]}"
        return super().title

    @property
    def proposed(self) -> Layout | None:
        """The Server in the invitation, if there is one."""
        return proposed_start(self.pack, self.match.umpire.begin).layout if self.match else None

    @property
    def owes_code(self) -> bool:
        """Whether the friend is waiting for something that has not been given out."""
        match = self.match
        if match is None or match.carried.live or match.sent == match.said:
            return False
        return bool(match.awaited or match.over or match.standing(match.me))

    @property
    def description(self) -> str:
        match = self.match
        if match is None or (match.over and not self.owes_code):
            return super().description
        turn = "Your code is not sent yet" if self.owes_code else wording.whose_turn(match)
        return turn if isinstance(match.record.state, Boot) else f"{turn} · {super().description}"

    def info(self) -> CopyInfo:
        info = super().info()
        return replace(info, seat=seat_id(self.match.id, self.match.me)) if self.match else info

    @property
    def aids_allowed(self) -> bool:
        """Whatever would help a player to choose, such as a hint or a review, asks this."""
        return self.match is None or self.match.aids_allowed

    @contextmanager
    def changing(self) -> Iterator[Match]:
        """Whatever is done to the match meanwhile is kept, and then shown.

        A line of chat must not disturb a half-made move, so `changed` is sent only when needed.
        """
        match = self.match
        assert match
        record, line, posts = match.record, list(match.record.steps), len(match.record.posts)
        before = match.awaited, match.question, match.aids_allowed
        shown = self.shown
        try:
            yield match
        finally:
            if len(record.posts) > posts:
                self._keep()
                kept = record.shared_steps(line)
                if kept < len(line) or self.shown is not shown:
                    self.viewing = None
                if record.steps[kept:] and self.viewing is None and shown is record:
                    self.acted.emit(record.steps[kept:])
                moved = not kept == len(line) == len(record.steps)
                if moved or before != (match.awaited, match.question, match.aids_allowed):
                    self.changed.emit()
                self.posted.emit()
                self.status_changed.emit()

    def do(self, deed: Callable[[Match], object]) -> bool:
        """False if it was refused."""
        try:
            with self.changing() as match:
                deed(match)
        except Refusal as refusal:
            self.refused.emit(refusal.fault)
            return False
        return True

    def act(self, *actions: Action) -> bool:
        if self.match:

            def play(match: Match) -> None:
                for action in actions:
                    match.play(action)

            return self.viewing is None and self.do(play)
        if actions and isinstance(begin := actions[0], Begin) and Seat.FRIEND in begin.seats:
            return self.invite(self.pack, begin)
        return super().act(*actions)

    def roll(self) -> None:
        if self.match is None:
            super().roll()

    def invite(self, pack: Pack, begin: Begin) -> bool:
        begin = replace(begin, names=(begin.names[0], FRIEND), seats=(Seat.HUMAN, Seat.FRIEND))
        try:
            return self.open(Match.invite(pack, begin).record)
        except Refusal as refusal:
            self.refused.emit(refusal.fault)
            return False

    def rematch(self) -> None:
        """With a friend it is a new invitation, and whoever invites is player 1."""
        if self.match is None:
            return super().rematch()
        begin, way = seats.rematch(self.match.record), 1 if self.match.me == 1 else -1
        self.invite(
            self.pack,
            replace(begin, names=begin.names[::way], collectives=begin.collectives[::way]),
        )
        return None

    def open_unsealed(self) -> None:
        if self.match and (record := self.match.unsealed):
            self.open(record.branch(len(record.steps)))

    @property
    def can_undo(self) -> bool:
        match = self.match
        if match is None:
            return super().can_undo
        asking = any(request.keep for request in match.standing(match.me))
        return match.can_retract or not (match.over or asking or match.last_choice is None)

    @property
    def can_redo(self) -> bool:
        return self.match is None and super().can_redo

    def undo(self) -> None:
        match = self.match
        if match is None:
            return super().undo()
        question = f"Ask {match.names[match.friend - 1]} for a take-back?"
        text = (
            "If they agree, your last choice and all since is undone. Dice fall the same way again."
        )
        if match.can_retract or dialogs.confirm(self.page, question, text, "Ask"):
            self.do(Match.take_back)
        return None
