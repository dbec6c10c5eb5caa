"""The games that autosave has kept. The first window lists them, so no reader is imported here.

A kept game is three files with one random name: a save that is appended to, a card that says what
it is without replaying it, and a lock while some copy of the app has it open.
"""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from desktop.documents.save_target import Stamp, stamp_of, stamps_in
from desktop.settings import folder
from operations.core.limits import MEGABYTE
from operations.storage.files import FileError, read_text, write

_DRAFT_SECONDS = 3600  # a younger one may be another copy's, and still being written
_SAVED_KEPT = 3  # games that are also in a file of the player's; unsaved ones are all kept


class Card(NamedTuple):
    format: str
    title: str = "Recovered"
    description: str = ""
    unsaved: bool = True
    path: str | None = None
    stamp: Stamp | None = None


class Kept(NamedTuple):
    """`path` is the player's own file for this game, if it has one."""

    file: Path
    format: str
    title: str
    description: str
    when: datetime
    unsaved: bool
    path: Path | None


def card_of(file: Path) -> Card:
    with suppress(FileError, ValueError, RecursionError):
        match json.loads(read_text(file.with_suffix(".card"), MEGABYTE)):
            case {
                "format": str(kind),
                "title": str(title),
                "description": str(about),
                "unsaved": bool(unsaved),
                "path": str() | None as path,
                "stamp": [int(), int()] | None as stamp,
            }:
                return Card(kind, title, about, unsaved, path, stamp and (stamp[0], stamp[1]))
    from operations.storage.reader import format_of

    return Card(format_of(file))


def write_card(file: Path, card: Card) -> None:
    write(file.with_suffix(".card"), json.dumps(card._asdict()))


def lock_of(file: Path) -> QLockFile | None:
    """None if a running copy holds the game. A disk too full for a lock holds nothing back."""
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process has gone, however long the game
    held = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
    return None if held else lock


def kept() -> list[Kept]:
    return list(newest_first())


def newest_first() -> Iterator[Kept]:
    """Without those that are open in this or another copy of the app. Each is read in its turn."""
    stamps = stamps_in(folder("autosave"))
    saves = (file for file in stamps if file.suffix == ".save")
    for file in sorted(saves, key=stamps.__getitem__, reverse=True):
        if file.with_suffix(".lock").exists() and not lock_of(file):
            continue
        try:
            card, when = card_of(file), datetime.fromtimestamp(file.stat().st_mtime)
        except (OSError, FileError):
            continue
        path = Path(card.path) if card.path else None
        yield Kept(file, card.format, card.title, card.description, when, card.unsaved, path)


def discard(game: Kept) -> None:
    """Does nothing to a game that another copy has opened, or played on, since it was listed."""
    if lock := lock_of(game.file):
        with suppress(OSError):
            if datetime.fromtimestamp(game.file.stat().st_mtime) == game.when:
                game.file.unlink()
                game.file.with_suffix(".card").unlink()
        lock.unlock()


def prune(path: Path | None) -> None:
    """Drop old copies of games that are safe in their own files."""
    saved = [game for game in kept() if not game.unsaved]
    for rank, game in enumerate(saved, 1):
        if (rank >= _SAVED_KEPT or game.path == path) and game.path and stamp_of(game.path):
            discard(game)


def sweep() -> None:
    """Remove the drafts of writes that a kill or a power cut interrupted."""
    for draft in folder("autosave").glob(".*.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()
