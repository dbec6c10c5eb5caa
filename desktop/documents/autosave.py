"""Keeping a game in the app's own folder, as it is played."""

import os
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from desktop.documents.playthrough import Playthrough
from desktop.documents.recovery import Card, Kept, card_of, lock_of, prune, sweep, write_card
from desktop.settings import folder
from operations.storage.files import FileError, reason, write
from operations.storage.journal import Journal
from operations.storage.saves import Line, load

_SYNC_MS = 300
_RETRY_MS = 5000


class Autosave(QObject):
    """`failed` is sent once when keeping stops working. It tries again until it is `healthy`."""

    failed = Signal(str)
    _sync_failed = Signal(str)

    def __init__(self, document: Playthrough[Any]) -> None:
        super().__init__(document)
        self.healthy = True
        self._document = document
        self._file: Path | None = None
        self._lock: QLockFile | None = None
        self._card: Card | None = None  # as it is on disk
        self._appender: Journal | None = None  # None if the file must be written afresh
        self._resuming: tuple[Path, QLockFile, Card] | None = None
        self._syncing: Thread | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._catch_up)
        self._sync_failed.connect(self._fail)
        document.opened.connect(self._opened)
        document.recorded.connect(self._keep)
        document.filed.connect(self._filed)

    def resume(self, game: Kept) -> str | None:
        """Reopen a kept game, and say what was damaged, if anything. Raises FileError."""
        lock = lock_of(game.file)
        if lock is None:
            raise FileError(game.title, "this is open in another copy of the app")
        try:
            opened, card = load(game.file, self._document.game), card_of(game.file)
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
        self._document.open(opened.record, Path(card.path) if card.path else None)
        if damage:
            self._keep([])
        return damage

    def close(self) -> None:
        """Finish writing, and leave the game for `kept`."""
        self._document.flushing.emit()
        if not self.healthy:
            self._keep([])
        self._release()
        sweep()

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
        document, resuming, self._resuming = self._document, self._resuming, None
        if resuming:
            self._file, self._lock, card = resuming
            # The file as it was then, so that saving over a later change still asks first.
            document.dirty = card.unsaved or document.target.stamp != card.stamp
            document.target.stamp = card.stamp
        elif document.record and not document.target.path and document.record.undoable():
            self._keep([])

    def _filed(self) -> None:
        self._keep([])
        prune(self._document.target.path)

    def _described(self) -> Card:
        document, target = self._document, self._document.target
        assert document.record
        description = ""
        with suppress(Exception):  # a fault in the wording must not stop the game being kept
            description = document.describe(document.record)
        return Card(
            document.game.format,
            document.title,
            description,
            document.dirty or not target.path,
            str(target.path) if target.path else None,
            target.stamp,
        )

    def _keep(self, lines: list[Line]) -> None:
        """When this returns the system has the lines, so they outlive the process."""
        record, before = self._document.record, self._card
        if record is None:
            return
        if self._file is None:
            self._file = folder("autosave") / f"{os.urandom(8).hex()}.save"
        try:
            # Marked unsaved before it changes, so that a kill in between cannot get it pruned.
            if before is None or not before.unsaved or not lines:
                self._wait()
                self._hold(self._file)
                write_card(self._file, self._described())
            if not (self._appender and self._appender.catch_up()):
                self._wait()
                self._hold(self._file)
                self._appender = Journal(record, self._file)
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
            self._lock = lock_of(file)
        if self._lock is None:
            self._file = None
            raise FileError(file, "another copy of the app has taken this game over")

    def _fail(self, cause: str) -> None:
        self._appender = self._card = None
        self._timer.start(_RETRY_MS)
        if self.healthy:
            self.healthy = False
            noun = self._document.game.noun
            self.failed.emit(f"This {noun} is not being kept. Save it somewhere else. {cause}")

    def _catch_up(self) -> None:
        if not self.healthy:
            self._keep([])
        elif self._syncing and self._syncing.is_alive():
            self._timer.start(_SYNC_MS)
        elif self._file and self._card:
            self._syncing = Thread(target=self._sync, args=(self._file, self._card))
            self._syncing.start()

    def _sync(self, file: Path, card: Card) -> None:
        """Against a power cut. A slow disk can take long over this, so it has its own thread."""
        try:
            with file.open("r+b") as save:
                os.fsync(save.fileno())
            write_card(file, card)
        except OSError as error:
            self._sync_failed.emit(f"{file}: cannot be saved: {reason(error)}")
        except FileError as error:
            self._sync_failed.emit(str(error))

    def _wait(self) -> None:
        if self._syncing:
            self._syncing.join()
            self._syncing = None
