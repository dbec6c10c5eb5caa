"""The files of a game with a friend, and how a seat always goes on from its latest position.

Each seat has a copy in the app's `friends` folder, which nothing in the app removes. Whichever
save of that seat is opened, play goes on from the latest, so a roll once seen cannot be escaped.
"""

from contextlib import suppress
from pathlib import Path

from desktop.documents import recovery
from desktop.documents.recovery import Kept
from desktop.settings import folder
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import AETHERIUM, Position
from operations.aetherium.remote.faults import Rejected
from operations.aetherium.remote.match import Match
from operations.aetherium.setup.boot import Boot
from operations.core.record import Record
from operations.storage import saves
from operations.storage.files import FileError
from operations.storage.journal import Journal


def seat_id(game: str, player: int) -> str:
    return f"{game}-{player}"


def seat_of(match: Match) -> str:
    return seat_id(match.id, match.me)


def check(record: Record[Position], path: Path) -> None:
    """Raises FileError if it is a game with a friend that cannot go on."""
    seated = not isinstance(record.state, Boot) and Seat.FRIEND in record.state.table.seats
    try:
        if (record.posts or seated) and not (record.posts and Match(record).said):
            raise FileError(path, "it lacks the start of its game with a friend")
    except Rejected as error:
        raise FileError(path, f"what the two sides said is damaged. {error.detail}") from error


def file_of(seat: str) -> Path:
    return folder("friends") / f"{seat}{AETHERIUM.suffix}"


def recovery_copies(seat: str) -> list[Kept]:
    return [kept for kept in recovery.kept() if kept.info.seat == seat]


def is_known(seat: str) -> bool:
    """Whether the seat has been played on this computer."""
    return file_of(seat).exists() or bool(recovery_copies(seat))


def kept_match(file: Path) -> Match | None:
    """As much of a copy as can be read."""
    with suppress(FileError, Rejected):
        record = saves.load(file, AETHERIUM).record
        if record.posts and (match := Match(record)).said:
            return match
    return None


def latest(opened: Match) -> Match:
    """The same seat at the furthest that it has come, here or in what was `opened`."""
    seat = seat_of(opened)
    files = file_of(seat), *(kept.file for kept in recovery_copies(seat))
    found = [opened, *filter(None, map(kept_match, files))]
    return max(found, key=lambda match: (match.heard, len(match.record.posts)))


class SeatCopy:
    """Keeps the open seat's copy up to date."""

    def __init__(self, match: Match) -> None:
        self._record, self._file = match.record, file_of(seat_of(match))
        self._journal: Journal | None = None

    def keep(self) -> None:
        """Raises FileError."""
        if not (self._journal and self._journal.catch_up()):
            self._journal = None
            folder("friends")
            self._journal = Journal(self._record, self._file)
