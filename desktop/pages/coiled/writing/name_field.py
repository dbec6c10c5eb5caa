"""A title that is also where its subject is named."""

from random import Random

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import Tool
from desktop.pages.coiled.style import serif
from desktop.pages.coiled.writing.editor import KEEP_AFTER_MS
from desktop.widgets.parts import font, row, set_tip
from operations.coiled.names import MAX_LENGTH, Nameable, rolled_name
from operations.coiled.pack import Kind
from operations.core.record import Note

_NOUNS = {Kind.HARVESTER: "Harvester", Kind.EEB: "EEB"}


class _Line(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """With no typing to undo or redo, the key is the voyage's."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            spent = (event.matches(keys.Undo) and not self.isUndoAvailable()) or (
                event.matches(keys.Redo) and not self.isRedoAvailable()
            )
            if spent and not event.isAutoRepeat():
                event.ignore()
                return True
        return super().event(event)


class NameField(QWidget):
    entered = Signal()

    def __init__(self, voyage: VoyageDocument, subject: Nameable, scale: float) -> None:
        super().__init__()
        self._voyage, self._record, self.subject = voyage, voyage.record, subject
        noun = _NOUNS.get(subject.kind, subject.kind)
        self.invitation = f"Name this {noun}"
        self.line = _Line(maxLength=MAX_LENGTH)
        self.line.setProperty("writing", True)
        self.line.setFont(serif(font(scale)))
        self.line.setAccessibleName(self.invitation)
        self.setFocusProxy(self.line)
        self.setLayout(row(self.line, Tool("roll", "Roll a name", self.roll), gap=2))
        self._timer = QTimer(self, singleShot=True, interval=KEEP_AFTER_MS)
        self._timer.timeout.connect(self._keep)
        self.line.textEdited.connect(lambda: self._timer.start())
        self.line.editingFinished.connect(self.flush)
        self.line.returnPressed.connect(self.entered)
        voyage.committing.connect(self.flush)

    def show_name(self, unnamed: str) -> None:
        given = self._voyage.book.names.given(self.subject)
        self.line.setPlaceholderText(unnamed)
        set_tip(self.line, given or self.invitation)
        being_cleared = self.line.hasFocus() and not self.line.text().strip()
        if not (self._timer.isActive() or being_cleared) and given != " ".join(
            self.line.text().split()
        ):
            self.line.setText(given)
            self.line.setCursorPosition(0)

    def roll(self) -> None:
        self.line.selectAll()
        self.line.insert(rolled_name(self._voyage.book.start.pack, self.subject.kind, Random()))
        self._keep()

    def flush(self) -> None:
        if self._timer.isActive():
            self._keep()

    def _keep(self) -> None:
        self._timer.stop()
        if self._voyage.record is self._record:
            self._voyage.keep(Note(self.subject.key, self.line.text().strip()))
