"""The log: what has happened in a game, one event to a paragraph."""

from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit

from desktop import theme
from desktop.sitting import Sitting
from operations.core.record import Step
from operations.core.rules import Event


class Log(QPlainTextEdit):
    """Each paragraph's user state is the number of the step that it belongs to."""

    picked = Signal(int)

    def __init__(self, sitting: Sitting[Any]) -> None:
        super().__init__()
        self._sitting = sitting
        self._shown: list[Step[Any]] = []
        self._dark = theme.is_dark()
        self.setAccessibleName("Log")
        self.setPlaceholderText("Nothing has happened yet.")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(8)
        self._pinned = True  # to the newest entry, until the player scrolls away
        bar = self.verticalScrollBar()
        bar.actionTriggered.connect(lambda: self._pin(bar.sliderPosition() == bar.maximum()))
        bar.rangeChanged.connect(lambda: self._pin(self._pinned))
        sitting.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        """Only the end of the log is rewritten, so a long one costs no more than a short one."""
        steps = self._sitting.record.steps if self._sitting.record else []
        kept = min(len(steps), len(self._shown))
        while kept and steps[kept - 1] is not self._shown[kept - 1]:
            kept -= 1
        if kept != len(self._shown) or kept != len(steps):
            cursor = QTextCursor(self.document())
            cursor.beginEditBlock()
            self._cut(cursor, kept)
            for number, step in enumerate(steps[kept:], kept + 1):
                for event in step.events:
                    self._add(cursor, number, event)
            cursor.endEditBlock()
            self._shown[kept:] = steps[kept:]
            self.moveCursor(QTextCursor.MoveOperation.End)
        self._pin(self._sitting.viewing is None)
        self._mark()

    def _pin(self, pinned: bool) -> None:
        self._pinned = pinned
        if pinned:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _cut(self, cursor: QTextCursor, kept: int) -> None:
        block = self.document().lastBlock()
        while block.isValid() and block.userState() > kept:
            block = block.previous()
        number = block.userState()
        cursor.setPosition(block.position() + block.length() - 1 if block.isValid() else 0)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        cursor.block().setUserState(number)

    def _add(self, cursor: QTextCursor, number: int, event: Event) -> None:
        if not cursor.atStart():
            cursor.insertBlock()
        bullet = QTextCharFormat()
        muted = self.palette().placeholderText().color()
        bullet.setForeground(theme.player_colour(event.player) if event.player else muted)
        cursor.insertText(f"{theme.player_glyph(event.player) if event.player else '•'} ", bullet)
        cursor.insertText(" ".join(event.text.split()), QTextCharFormat())
        cursor.block().setUserState(number)

    def _mark(self) -> None:
        """Shade the entries of the past step that is on show."""
        viewing, marks = self._sitting.viewing, []
        block = self.document().lastBlock()
        while viewing is not None and block.isValid() and block.userState() >= viewing:
            if block.userState() == viewing:
                mark: Any = QTextEdit.ExtraSelection()
                mark.cursor = QTextCursor(block)
                self.setTextCursor(mark.cursor)
                mark.cursor.movePosition(
                    QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
                )
                mark.format.setBackground(self.palette().highlight())
                mark.format.setForeground(self.palette().highlightedText())
                mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
                marks.append(mark)
            block = block.previous()
        self.setExtraSelections(marks)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._dark != theme.is_dark():
            self._dark, self._shown = theme.is_dark(), []
            self._follow()

    def _pick(self) -> None:
        cursor = self.textCursor()
        if not cursor.hasSelection() and cursor.block().userState() > 0:
            self.picked.emit(cursor.block().userState())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick()
        else:
            self._pinned = False
            super().keyPressEvent(event)
