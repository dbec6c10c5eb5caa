"""A layout or a pack as a document: a list of versions to undo through."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.documents.document import Document
from desktop.documents.recovery_copy import CatchUp
from desktop.documents.save_target import SaveTarget
from desktop.long_work import Cancelled
from operations.storage.files import FileError, stamp_of, write

V = TypeVar("V")

_KEEP_AFTER_MS = 400


class Draft(Document[V]):
    """A document that is a list of versions.

    Games are played from its file, so leaving it unsaved asks, even though it has a recovery copy.
    """

    _asks_whenever_dirty = True

    def __init__(self, page: QWidget, target: SaveTarget, blank: V) -> None:
        super().__init__(page, target)
        self._blank = self._stored = blank  # the second is what its file holds
        self._versions, self._now = [blank], 0
        self._field: object = None
        self._timer = QTimer(self, singleShot=True, interval=_KEEP_AFTER_MS)
        self._timer.timeout.connect(self.flush)

    @property
    def version(self) -> V:
        return self._versions[self._now]

    @property
    def dirty(self) -> bool:
        return self.version != self._stored

    @property
    def objection(self) -> str:
        """Why it cannot be saved as it is, if it cannot."""
        return ""

    @property
    def can_undo(self) -> bool:
        return self._now > 0

    @property
    def can_redo(self) -> bool:
        return self._now < len(self._versions) - 1

    def undo(self) -> None:
        self.commit()
        self._go_to(self._now - self.can_undo)

    def redo(self) -> None:
        self.commit()
        self._go_to(self._now + self.can_redo)

    def save(self, *, ask: bool = False) -> bool:
        self.commit()
        if self.objection:
            dialogs.complain(self.page, "Mend this before saving.", self.objection)
            return False
        return super().save(ask=ask)

    def may_leave(self) -> bool:
        self.flush()
        if not self.dirty:
            return True
        self.asking.emit()
        answers = {} if self.objection else {"save": "Save"}
        text = self.objection and f"It cannot be saved until this is mended: {self.objection}\n\n"
        if not self.warning:
            answers["keep"] = "Keep as Draft"
        text += self.warning or "If you keep it as a draft, you can continue it from Home."
        question = f"“{self.title}” has changes that are not saved."
        answer = dialogs.choose(self.page, question, text, **answers, discard="Discard")
        if answer == "discard":
            self.discard()
        return self.save() if answer == "save" else answer is not None

    def discard(self) -> None:
        """Go back to what its file holds."""
        self.copy.release(drop=True)
        self._take(self._stored, unsaved=False)
        self._announce()

    def _take(self, content: V, *, unsaved: bool) -> None:
        self._versions, self._now, self._field = [content], 0, None
        self._stored = self._blank if unsaved else content
        if unsaved and self.target.path:
            with suppress(FileError, Cancelled):
                self._stored = self.read(self.target.path).content

    def _saved(self) -> None:
        self._stored = self.version
        self._go_to(self._now)

    def _write_copy(self, file: Path) -> CatchUp:
        write(file, self.text())
        written = self.version, stamp_of(file)
        return lambda: (self.version, stamp_of(file)) == written

    def _add(self, version: V, field: object = None) -> None:
        """A run of edits to one `field`, such as typing a name, is undone as one."""
        place = self._start_of(field)
        if version == self._versions[place]:  # the run has come to nothing
            del self._versions[place + 1 :]
            self._go_to(place)
        else:
            self._versions[place + 1 :] = [version]
            self._go_to(place + 1, field)

    def _start_of(self, field: object) -> int:
        return self._now - 1 if field and field == self._field else self._now

    def before(self, field: object) -> V:
        """The version from before this run of edits to a field.

        Editing that one means that a half-typed value leaves nothing behind.
        """
        return self._versions[self._start_of(field)]

    def _go_to(self, place: int, field: object = None) -> None:
        self._now, self._field = place, field
        if not self.dirty:
            self.copy.release(drop=True)
        elif not self._timer.isActive():  # not restarted, or steady work would never be kept
            self._timer.start()
        self.changed.emit()
