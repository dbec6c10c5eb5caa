"""Every game in the window is also kept in the app's own folder, as it is played.

A kept game is three files with one random name: a save that is appended to, a card that says what
it is without replaying it, and a lock while some copy of the app has it open.
"""

import json
import os
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from desktop.filing import Stamp, stamp_of
from desktop.settings import folder
from operations.core.files import MEGABYTE, FileError, read_text, reason, write

# The first window lists kept games, and should not wait for the readers.
if TYPE_CHECKING:
    from desktop.sitting import Sitting
    from operations.core.saves import Appender, Line

_SYNC_MS = 300
_RETRY_MS = 5000
_DRAFT_SECONDS = 3600  # a younger one may be another copy's, and still being written
_SAVED_KEPT = 3  # games that are also in a file of the player's; unsaved ones are all kept


class _Card(NamedTuple):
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


def _card(file: Path) -> _Card:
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
                return _Card(kind, title, about, unsaved, path, stamp and (stamp[0], stamp[1]))
    from operations.core.documents import format_of

    return _Card(format_of(file))


def _write_card(file: Path, card: _Card) -> None:
    write(file.with_suffix(".card"), json.dumps(card._asdict()))


def _lock(file: Path) -> QLockFile | None:
    """None if a running copy holds the game. A disk too full for a lock holds nothing back."""
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process has gone, however long the game
    held = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
    return None if held else lock


def kept() -> list[Kept]:
    """Newest first, without those that are open in this or another copy of the app."""
    found = []
    for file in folder("autosave").glob("*.save"):
        if file.with_suffix(".lock").exists() and not _lock(file):
            continue
        with suppress(OSError, FileError):
            card, when = _card(file), datetime.fromtimestamp(file.stat().st_mtime)
            path = Path(card.path) if card.path else None
            found.append(
                Kept(file, card.format, card.title, card.description, when, card.unsaved, path)
            )
    return sorted(found, key=lambda each: each.when, reverse=True)


def discard(game: Kept) -> None:
    """Does nothing to a game that another copy has opened, or played on, since it was listed."""
    if lock := _lock(game.file):
        with suppress(OSError):
            if datetime.fromtimestamp(game.file.stat().st_mtime) == game.when:
                game.file.unlink()
                game.file.with_suffix(".card").unlink()
        lock.unlock()


def _prune(path: Path | None) -> None:
    """Drop old copies of games that are safe in their own files."""
    saved = [game for game in kept() if not game.unsaved]
    for rank, game in enumerate(saved, 1):
        if (rank >= _SAVED_KEPT or game.path == path) and game.path and stamp_of(game.path):
            discard(game)


def _sweep() -> None:
    """Remove the drafts of writes that a kill or a power cut interrupted."""
    for draft in folder("autosave").glob(".*.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


class Autosave(QObject):
    """`failed` is sent once when keeping stops working. It tries again until it is `healthy`."""

    failed = Signal(str)
    _sync_failed = Signal(str)

    def __init__(self, sitting: "Sitting[Any]") -> None:
        super().__init__(sitting)
        self.healthy = True
        self._sitting = sitting
        self._file: Path | None = None
        self._lock: QLockFile | None = None
        self._card: _Card | None = None  # as it is on disk
        self._appender: Appender | None = None  # None if the file must be written afresh
        self._resuming: tuple[Path, QLockFile, _Card] | None = None
        self._syncing: Thread | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._catch_up)
        self._sync_failed.connect(self._fail)
        sitting.opened.connect(self._opened)
        sitting.recorded.connect(self._keep)
        sitting.filed.connect(self._filed)

    def resume(self, game: Kept) -> str | None:
        """Reopen a kept game, and say what was damaged, if anything. Raises FileError."""
        from operations.core.saves import load

        lock = _lock(game.file)
        if lock is None:
            raise FileError(game.title, "this is open in another copy of the app")
        try:
            opened, card = load(game.file, self._sitting.game), _card(game.file)
        except FileError:
            lock.unlock()
            raise
        damage = opened.damage
        if damage:
            card = card._replace(unsaved=True)
            original = game.file.with_name(f"{os.urandom(8).hex()}.damaged")
            try:
                write(original, game.file.read_bytes())
            except (OSError, FileError) as error:
                lock.unlock()
                raise FileError(game.file, f"{damage}; no copy of it could be made") from error
            damage += f". The damaged file is kept as {original}"
        self._resuming = game.file, lock, card
        self._sitting.open(opened.record, Path(card.path) if card.path else None)
        if damage:
            self._keep([])
        return damage

    def close(self) -> None:
        """Finish writing, and leave the game for `kept`."""
        self._sitting.flushing.emit()
        if not self.healthy:
            self._keep([])
        self._release()
        _sweep()

    def _release(self) -> None:
        self._wait()
        if self._timer.isActive() and self._file and self._card:
            self._sync(self._file, self._card)
        self._timer.stop()
        if self._lock:
            self._lock.unlock()
        self._file = self._lock = self._card = self._appender = None

    def _opened(self) -> None:
        self._release()
        self.healthy = True
        sitting, resuming, self._resuming = self._sitting, self._resuming, None
        if resuming:
            self._file, self._lock, card = resuming
            # The file as it was then, so that saving over a later change still asks first.
            sitting.dirty = card.unsaved or sitting.filing.stamp != card.stamp
            sitting.filing.stamp = card.stamp
        elif sitting.record and not sitting.filing.path and sitting.record.undoable():
            self._keep([])

    def _filed(self) -> None:
        self._keep([])
        _prune(self._sitting.filing.path)

    def _described(self) -> _Card:
        sitting, filing = self._sitting, self._sitting.filing
        assert sitting.record
        description = ""
        with suppress(Exception):  # a fault in the wording must not stop the game being kept
            description = sitting.describe(sitting.record)
        return _Card(
            sitting.game.format,
            sitting.title,
            description,
            sitting.dirty or not filing.path,
            str(filing.path) if filing.path else None,
            filing.stamp,
        )

    def _keep(self, lines: "list[Line]") -> None:
        """When this returns the system has the lines, so they outlive the process."""
        from operations.core.saves import Appender

        record, before = self._sitting.record, self._card
        if record is None:
            return
        if self._file is None:
            self._file = folder("autosave") / f"{os.urandom(8).hex()}.save"
        try:
            # Marked unsaved before it changes, so that a kill in between cannot get it pruned.
            if before is None or not before.unsaved or not lines:
                self._wait()
                self._hold(self._file)
                _write_card(self._file, self._described())
            if not (self._appender and self._appender.append(lines)):
                self._wait()
                self._hold(self._file)
                self._appender = Appender(record, self._file)
        except FileError as error:
            self._fail(str(error))
            return
        self._card = self._described()
        if not (self.healthy and self._timer.isActive()):
            self._timer.start(_SYNC_MS)
        self.healthy = True

    def _hold(self, file: Path) -> None:
        """Make the folder and the lock, or make them again if they have been removed."""
        folder("autosave")
        if not (self._lock and self._lock.isLocked() and file.with_suffix(".lock").exists()):
            self._lock = None
            self._lock = _lock(file)
        if self._lock is None:
            self._file = None
            raise FileError(file, "another copy of the app has taken this game over")

    def _fail(self, cause: str) -> None:
        self._appender = self._card = None
        self._timer.start(_RETRY_MS)
        if self.healthy:
            self.healthy = False
            noun = self._sitting.game.noun
            self.failed.emit(f"This {noun} is not being kept. Save it somewhere else. {cause}")

    def _catch_up(self) -> None:
        if not self.healthy:
            self._keep([])
        elif self._syncing and self._syncing.is_alive():
            self._timer.start(_SYNC_MS)
        elif self._file and self._card:
            self._syncing = Thread(target=self._sync, args=(self._file, self._card))
            self._syncing.start()

    def _sync(self, file: Path, card: _Card) -> None:
        """Against a power cut. A slow disk can take long over this, so it has its own thread."""
        try:
            with file.open("r+b") as save:
                os.fsync(save.fileno())
            _write_card(file, card)
        except OSError as error:
            self._sync_failed.emit(f"{file}: cannot be saved: {reason(error)}")
        except FileError as error:
            self._sync_failed.emit(str(error))

    def _wait(self) -> None:
        if self._syncing:
            self._syncing.join()
            self._syncing = None
