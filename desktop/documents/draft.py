"""What the editors share: versions to undo through, and a spare copy in case of a crash."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.documents.save_target import SaveTarget
from desktop.settings import folder
from operations.storage.files import FileError, write

V = TypeVar("V")

_SPARE_AFTER_MS = 500


class Drafts(QObject, Generic[V]):
    """The spare lies on the `shelf`, among the player's own files, until the edits are saved."""

    changed = Signal()

    def __init__(self, noun: str, shelf: str, suffix: str) -> None:
        super().__init__()
        self.target = SaveTarget(noun, suffix, folder(shelf))
        self._versions: list[V] = []
        self._now = 0
        self._field: object = None
        self._spare = folder(shelf) / f"unsaved-{secrets.token_hex(4)}{suffix}"
        self._timer = QTimer(self, singleShot=True, interval=_SPARE_AFTER_MS)
        self._timer.timeout.connect(self._write_spare)

    @property
    def dirty(self) -> bool:
        raise NotImplementedError

    def _spare_text(self) -> str | None:
        """None leaves the last spare as it is."""
        raise NotImplementedError

    @property
    def can_undo(self) -> bool:
        return self._now > 0

    @property
    def can_redo(self) -> bool:
        return self._now < len(self._versions) - 1

    def undo(self) -> None:
        self._go_to(self._now - self.can_undo)

    def redo(self) -> None:
        self._go_to(self._now + self.can_redo)

    def _begin(self, version: V, path: Path | None) -> None:
        self._versions = [version]
        self.target.follow(path)
        self._go_to(0)

    def _add(self, version: V, field: object = None) -> None:
        """A run of edits to one `field`, such as typing a name, is undone as one."""
        place = self._now + (not field or field != self._field)
        self._versions[place:] = [version]
        self._go_to(place, field)

    def _go_to(self, place: int, field: object = None) -> None:
        self._now, self._field = place, field
        if self.dirty:
            self._timer.start()
        else:
            self._timer.stop()
            with suppress(OSError):
                self._spare.unlink()
        self.changed.emit()

    def _write_spare(self) -> None:
        with suppress(FileError):  # a real save reports such trouble
            if text := self._spare_text():
                write(self._spare, text)
