"""Keeping an open document in the app's own folder. This is never the document's own file."""

import os
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from desktop.documents.recovery import CopyInfo, in_use, remove, thumbnail_of, write_info
from desktop.settings import folder
from operations.storage.files import FileError, reason, sync

# Brings a file up to date if that is cheap, and says whether it now is.
CatchUp = Callable[[], bool]

_SYNC_MS = 300
_RETRY_MS = 5000
_THUMBNAIL_MS = 3000  # of quiet, so that drawing one never holds up a move


class RecoveryCopy(QObject):
    """A document's copy on disk. While there is a `problem`, it keeps trying to write it."""

    problem_changed = Signal()
    _sync_failed = Signal(object, str)

    def __init__(
        self,
        parent: QObject,
        describe: Callable[[], CopyInfo],
        write: Callable[[Path], CatchUp],
        draw: Callable[[], QImage],
    ) -> None:
        super().__init__(parent)
        self.problem = ""
        self.file: Path | None = None
        self._describe, self._write, self._draw = describe, write, draw
        self._info: CopyInfo | None = None  # as it is on disk, but for its description
        self._catch_up: CatchUp | None = None  # None if the file must be written afresh
        self._syncing: Thread | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._tick)
        self._quiet = QTimer(self, singleShot=True, interval=_THUMBNAIL_MS)
        self._quiet.timeout.connect(self._keep_thumbnail)
        self._sync_failed.connect(self._fail)

    def adopt(self, file: Path) -> None:
        self.file = file
        in_use.add(file)

    def keep(self) -> None:
        """Bring the copy up to date. Once this returns, a kill loses nothing."""
        self.adopt(file := self.file or folder("autosave") / f"{os.urandom(8).hex()}.save")
        info, before = self._describe(), self._info
        try:
            # Marked unsaved before it changes, so that a kill in between cannot get it pruned.
            if before is None or (info.unsaved, info.path) != (before.unsaved, before.path):
                self._prepare()
                write_info(file, info)
            if not (self._catch_up and self._catch_up()):
                self._catch_up = None
                self._prepare()
                self._catch_up = self._write(file)
        except FileError as error:
            self._fail(self.file, str(error))
            return
        self._info = info
        self._quiet.start()
        if self.problem or not self._timer.isActive():
            self._timer.start(_SYNC_MS)
        self._set_problem("")

    def release(self, *, drop: bool = False) -> None:
        """Leave the copy to be continued, or `drop` it."""
        self._wait()
        if self._quiet.isActive() and not drop:
            self._keep_thumbnail()
        self._quiet.stop()
        if self.file and drop:
            remove(self.file)
        elif self.file and self._info and self._timer.isActive():
            self._sync(self.file, self._info)
        self._timer.stop()
        if self.file:
            in_use.discard(self.file)
        self.file = self._info = self._catch_up = None
        self._set_problem("")

    def _keep_thumbnail(self) -> None:
        """Draw the picture for Home. Nothing is lost if this fails."""
        if self.file and not (image := self._draw()).isNull():
            image.save(str(thumbnail_of(self.file)), quality=88)

    def _prepare(self) -> None:
        """Let a flush finish, and make the folder again if it has been removed."""
        self._wait()
        folder("autosave")

    def _set_problem(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self.problem_changed.emit()

    def _fail(self, file: Path | None, cause: str) -> None:
        if file == self.file:
            self._catch_up = self._info = None
            self._timer.start(_RETRY_MS)
            self._set_problem(cause)

    def _tick(self) -> None:
        if self.problem:
            self.keep()
        elif self._syncing and self._syncing.is_alive():
            self._timer.start(_SYNC_MS)
        elif self.file and self._info:
            self._syncing = Thread(target=self._sync, args=(self.file, self._info))
            self._syncing.start()

    def _sync(self, file: Path, info: CopyInfo) -> None:
        """Flush the copy against a power cut. A slow disk takes long, so a thread does this."""
        try:
            with file.open("r+b") as save:
                sync(save.fileno())
            write_info(file, info)
        except OSError as error:
            self._sync_failed.emit(file, f"{file}: cannot be saved: {reason(error)}")
        except FileError as error:
            self._sync_failed.emit(file, str(error))

    def _wait(self) -> None:
        if self._syncing:
            self._syncing.join()
            self._syncing = None
