"""A game of Aetherium as a document, and the mode that says how it is being played."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.board.picture import thumbnail
from desktop.board.positions import scenery_of
from desktop.documents import friend_games, recovery, results
from desktop.documents.document import Read
from desktop.documents.playthrough import Playthrough
from desktop.documents.recovery import CopyInfo
from desktop.pages.game.prompts import Coaching, Prompt
from desktop.pages.page import Commands
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Seat
from operations.aetherium.play import seats, variations
from operations.aetherium.play.game import AETHERIUM, Position, new_game
from operations.aetherium.play.report import describe, headline
from operations.aetherium.play.seats import FRIEND, Question
from operations.aetherium.play.state import Play
from operations.aetherium.play.variations import Variation
from operations.aetherium.remote.match import Match
from operations.aetherium.setup.boot import Begin, Boot
from operations.core.record import Record
from operations.core.rules import Action, Refusal
from operations.core.text import isolated
from operations.core.tree import Cursor, Step
from operations.storage.files import FileError


class Mode:
    """A way to play: it says what may be done, seen, kept and advised.

    The document holds one, and hands it every action, undo and redo. A mode overrides only what
    differs from the game being played on its own record.
    """

    looks_back = True  # whether the timeline and past positions are on offer
    rolls_here = True  # whether the player may roll, and use real dice
    assists = True  # whether the app offers to place pieces, or to pass, for the player

    def __init__(self, document: "GameDocument") -> None:
        self.document = document

    # What may be seen

    @property
    def line(self) -> Cursor[Position]:
        """What is on show, and is played on."""
        return self.document.played

    @property
    def parting(self) -> int | None:
        """How many steps of a variation look the same as the game's. None in the game itself."""
        return None

    def commented(self, count: int) -> Step[Position]:
        """The step that holds the comment on a position of the line."""
        return self.line.step_after(count)

    # What may be done

    def question(self) -> Question | None:
        """The question for the seat that is to act now."""
        return seats.question_of(self.line)

    def act(self, actions: Sequence[Action]) -> bool:
        return self.document.play(self.line, actions, self.keep)

    @property
    def can_undo(self) -> bool:
        return bool(self.line.undoable())

    @property
    def can_redo(self) -> bool:
        return self.line.redoable is not None

    def undo(self) -> None:
        self.document.rewind(seats.undo_point(self.line))

    def redo(self) -> None:
        with self.document.moving() as record:
            seats.redo(record)

    def rematch(self) -> None:
        """Start the same game again. This is asked of the `home` mode."""
        self.document.start(self.document.pack, seats.rematch(self.document.played))

    def commands(self, usual: Commands) -> Commands:
        """The page's commands, as this mode changes them."""
        return usual

    def leave(self) -> None:
        """Another mode is taking over."""

    # What is kept

    @property
    def worth_keeping(self) -> bool:
        """Whether the game should have a recovery copy. This is asked of the `home` mode."""
        return True

    def keep(self) -> None:
        """Keep what has just been played on the line. Raises a Refusal if there is no room."""
        self.document.keep_changes()

    @property
    def title(self) -> str:
        """What to call the game, if not by its players' names."""
        return ""

    def describe(self, usual: str) -> str:
        """The game in a line, for Home."""
        return usual

    # What is advised

    def prompt(self) -> Prompt | None:
        """What the bar says, if no seat should be asked."""
        return None

    def coaching(self, question: Question | None) -> Coaching | None:
        """The coach's card, if any. `question` is what a person here is being asked."""
        return None


class GameDocument(Playthrough[Position]):
    """An open game of Aetherium.

    `record` is always the game itself, and `home` the mode in which that is played. `mode` is that
    one, or another that plays beside the game, such as a variation.
    """

    annotated = Signal()  # the variations or comments have changed
    posted = Signal()  # the `match` has changed, and has been kept

    def __init__(self, page: QWidget, home: Callable[["GameDocument"], Mode]) -> None:
        """`home` gives the mode for each game that is opened."""
        super().__init__(page, AETHERIUM, describe)
        self._home_for = home
        self.match: Match | None = None  # with a friend, if one has the other seat
        self._seat_copy: friend_games.SeatCopy | None = None
        self.home = self.mode = Mode(self)
        self._variations: tuple[object, list[Variation]] = None, []
        self.changed.connect(self._count_result)

    # The game

    @property
    def played(self) -> Record[Position]:
        """The game, with a friend's secrets in it once they have come out."""
        assert self.record
        return self.record.reveal(self.match.unsealed if self.match else None)

    @property
    def pack(self) -> Pack:
        assert self.record and isinstance(self.record.first, Boot)
        return self.record.first.pack

    @property
    def finished(self) -> bool:
        state = self.record and self.record.state
        return isinstance(state, Play) and state.outcome is not None

    @property
    def aids_allowed(self) -> bool:
        """Whether a hint, a review or other help in choosing may be given."""
        return self.match is None or self.match.aids_allowed

    @property
    def title(self) -> str:
        if self.target.path or self.record is None:
            return super().title
        if self.home.title:
            return self.home.title
        if isinstance(state := self.record.state, Boot):
            return super().title
        return isolated(" v ".join(state.table.names))

    @property
    def description(self) -> str:
        if self.record is None or not self.home.worth_keeping:
            return ""
        return self.home.describe(headline(self.record.state))

    def thumbnail(self) -> QImage:
        return thumbnail(scenery_of(self.record.state)) if self.record else QImage()

    def info(self) -> CopyInfo:
        seat = friend_games.seat_of(self.match) if self.match else ""
        return replace(super().info(), seat=seat)

    # Opening and keeping

    def start(self, pack: Pack, begin: Begin) -> bool:
        """A new game, or the invitation to one if it seats a friend."""
        if Seat.FRIEND not in begin.seats:
            return self.open(new_game(pack)) and self.act(begin)
        begin = replace(begin, names=(begin.names[0], FRIEND), seats=(Seat.HUMAN, Seat.FRIEND))
        try:
            return self.open(Match.invite(pack, begin).record)
        except Refusal as refusal:
            self.refused.emit(refusal.fault)
            return False

    def read(self, path: Path) -> Read[Record[Position] | None]:
        read = super().read(path)
        if read.content:
            friend_games.check(read.content, path)
        return read

    def open(
        self, content: Record[Position] | None, path: Path | None = None, *, ask: bool = True
    ) -> bool:
        """A friend's game in progress always goes on from its latest, so nothing asks which."""
        match = Match(content) if content and content.posts else None
        if match is None or match.unsealed:
            return super().open(content, path, ask=ask)
        seat, name = friend_games.seat_of(match), match.names[match.me - 1]
        foreign = path and not friend_games.is_known(seat)
        if foreign and ask and not match.heard and not self._is_host(name):
            return False
        if not super().open(content, path, ask=False):
            return False
        if foreign:
            self.remarked.emit(isolated(f"This is {name}’s own save, so you play as {name}."))
        return True

    def _is_host(self, name: str) -> bool:
        question = isolated(f"This is {name}’s private save, and not an invitation.")
        text = (
            "It holds the host’s secrets. If it was sent to you, ask them to set up a new game, "
            "and to send it with Copy invitation."
        )
        return dialogs.confirm(self.page, question, text, "I Am the Host")

    def _take(self, content: Record[Position] | None, *, unsaved: bool) -> None:
        self.mode.leave()
        self._seat_copy = None
        self.match = match = Match(content) if content and content.posts else None
        if match and not match.unsealed:
            self.match = match = friend_games.latest(match)
            match.catch_up()
            self._seat_copy = friend_games.SeatCopy(match)
        went_on = bool(match and match.record is not content)
        # Even a bare invitation is kept, since the friend's answer must find it.
        unsaved = unsaved or went_on or bool(match and not self.target.path)
        super()._take(match.record if match else content, unsaved=unsaved)
        self.home = self.mode = self._home_for(self)
        with suppress(FileError):
            self.keep_seat()
        if match and not match.over:
            self._replace_older_copies(friend_games.seat_of(match))
        if went_on:
            self.remarked.emit("You have played on since that was saved. This is the latest.")

    def _replace_older_copies(self, seat: str) -> None:
        """Home shows a game once."""
        if older := friend_games.recovery_copies(seat):
            self.copy.keep()
            for kept in () if self.copy.problem else older:
                recovery.remove(kept.file)

    def keep_seat(self) -> None:
        """Bring the copy of a seat in a friend's game up to date. Raises FileError."""
        if self._seat_copy:
            self._seat_copy.keep()

    def keep_changes(self) -> None:
        with suppress(FileError):  # the recovery copy warns of a failing disk
            self.keep_seat()
        if self.home.worth_keeping:
            super().keep_changes()

    def save(self, *, ask: bool = False) -> bool:
        saved = super().save(ask=ask)
        if saved and self.match and not self.match.heard:
            self.remarked.emit(
                "That is your own side of the game, with your secrets. "
                "For your friend, use Copy invitation or Save as a file."
            )
        return saved

    def _count_result(self) -> None:
        """Store the game's result. If that fails, the page of records tries again, and says why."""
        if self.record and self.saves and self.finished:
            saved = None if self.dirty else self.target.stamp
            with suppress(FileError):
                results.count(self.record, saved[0] / 1e9 if saved else time.time())

    # Whatever depends on the mode

    def enter(self, mode: Mode, count: int | None = None) -> None:
        """Change mode, and show its line after `count` steps."""
        self.commit()
        if mode is not self.mode:
            self.mode.leave()
        self.mode = mode
        self.view(count)

    def back_to_game(self, count: int | None = None) -> None:
        self.enter(self.home, count)

    @property
    def shown(self) -> Cursor[Position] | None:
        return self.record and self.mode.line

    @property
    def count(self) -> int:
        """How many steps lead to what is on show."""
        return len(self.mode.line.steps) if self.viewing is None else self.viewing

    def view(self, count: int | None) -> None:
        super().view(count if self.mode.looks_back else None)

    @property
    def rolls_here(self) -> bool:
        return self.mode.rolls_here

    def act(self, *actions: Action) -> bool:
        return self.is_open and self.viewing is None and self.mode.act(actions)

    @property
    def can_undo(self) -> bool:
        return self.is_open and self.mode.can_undo

    @property
    def can_redo(self) -> bool:
        return self.is_open and self.mode.can_redo

    def undo(self) -> None:
        self.mode.undo()

    def redo(self) -> None:
        self.mode.redo()

    # Comments and variations

    @property
    def can_annotate(self) -> bool:
        """Whether comments and variations are allowed. With a friend they wait for the secrets."""
        return bool(self.record and (self.match is None or self.match.unsealed))

    @contextmanager
    def annotating(self) -> Iterator[Record[Position]]:
        """Change the game's marks. A refusal ends the block, and is told to the player."""
        try:
            yield self.played
        except Refusal as refusal:
            self.refused.emit(refusal.fault)
        self.keep_changes()
        self.annotated.emit()
        self.status_changed.emit()

    def comments(self) -> dict[int, str]:
        """Along the line on show, by the number of steps before each."""
        steps = map(self.mode.commented, range(len(self.mode.line.steps) + 1))
        return {step.depth: step.comment for step in steps if step.comment}

    def variations(self) -> list[Variation]:
        game = self.played
        if (made_from := (game.tip, *game.marks)) != self._variations[0]:
            self._variations = made_from, variations.variations(game)
        return self._variations[1]
