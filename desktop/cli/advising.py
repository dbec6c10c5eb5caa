"""What the commands that advise on a saved game share."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path

from desktop.cli.reading import read_save
from desktop.cli.status import UsageError
from operations.aetherium.play.game import AETHERIUM, Position
from operations.aetherium.remote.faults import Rejected
from operations.aetherium.review.access import for_advice
from operations.core.record import Record
from operations.core.rules import Refusal
from operations.storage.files import FileError
from operations.storage.saves import Opened


def read_game(path: Path) -> Opened[Position]:
    """Open a saved game of Aetherium. Raises FileError."""
    opened = read_save(path, "game")
    if opened.record.game is not AETHERIUM:
        raise FileError(path, f"this is a {opened.record.game.noun}, not a game of Aetherium")
    return opened


def advisable(path: Path, record: Record[Position]) -> Record[Position]:
    """The record to advise on. Raises FileError if a friend has not agreed to hints."""
    try:
        return for_advice(record)
    except Refusal as refusal:
        raise FileError(path, str(refusal)) from refusal
    except Rejected as error:
        raise FileError(path, f"what the two sides said is damaged. {error.detail}") from error


@contextmanager
def stopped_workers() -> Iterator[None]:
    """Report a worker that was killed as an error, and not as a crash."""
    try:
        yield
    except BrokenExecutor as error:
        raise UsageError("a worker process was stopped") from error
