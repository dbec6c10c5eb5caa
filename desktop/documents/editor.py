"""The one way for a field to hand what is typed in it to its document."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer

from desktop.documents.document import Document

_COMMIT_AFTER_MS = 300


class Editor(QObject):
    """A field calls `touch` whenever it changes, and `write` then puts it into the document.

    That happens within a moment, or at once if the document is about to be saved, kept, left
    or undone, or any command is run, or the field loses the focus.
    """

    def __init__(self, field: QObject, document: Document[Any], write: Callable[[], object]):
        super().__init__(field)
        self._document, self._write = document, write
        self._timer = QTimer(self, singleShot=True, interval=_COMMIT_AFTER_MS)
        self._timer.timeout.connect(self._keep)
        document.committing.connect(self.commit)
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusOut:
            self.commit()
        return False

    @property
    def pending(self) -> bool:
        """Whether the field holds something that the document does not."""
        return self._timer.isActive()

    def touch(self) -> None:
        if not self.pending:  # not restarted, or steady typing would never be kept
            self._timer.start()

    def _keep(self) -> None:
        self._write()
        self._document.flush()  # now, so that it is on disk within half a second of the key

    def commit(self) -> None:
        if self.pending:
            self._timer.stop()
            self._write()
