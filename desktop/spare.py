"""A copy of unsaved edits, kept beside the player's own files, where a crash would leave it."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from desktop.settings import folder
from operations.core.files import FileError, write

_PAUSE_MS = 500


class Spare(QObject):
    """`content` may give None, to leave the last copy as it is."""

    def __init__(
        self, parent: QObject, shelf: str, suffix: str, content: Callable[[], str | None]
    ) -> None:
        super().__init__(parent)
        self._path = folder(shelf) / f"unsaved-{secrets.token_hex(4)}{suffix}"
        self._content = content
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._write)

    def follow(self, dirty: bool) -> None:
        if dirty:
            self._timer.start()
            return
        self._timer.stop()
        with suppress(OSError):
            self._path.unlink()

    def _write(self) -> None:
        with suppress(FileError):  # a real save reports such trouble
            if content := self._content():
                write(self._path, content)
