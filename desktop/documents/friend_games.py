"""The files of a game with a friend: checking one, and finding a later copy of the same seat."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from desktop.documents import recovery
from desktop.documents.recovery import Kept
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import Position
from operations.aetherium.remote.faults import Rejected
from operations.aetherium.remote.match import Match
from operations.aetherium.setup.boot import Boot
from operations.core.record import Record
from operations.storage.files import FileError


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


def later_copy(
    saved: Match, path: Path, read: Callable[[Path], Record[Position] | None]
) -> Kept | None:
    """Of the same seat. One of that very file is left out, since opening it asks of that anyway."""
    for kept in recovery.kept():
        if kept.info.seat == seat_of(saved) and kept.path != path.absolute():
            with suppress(FileError):
                other = read(kept.file)
                if other and other.posts and Match(other).said > saved.said:
                    return kept
    return None
