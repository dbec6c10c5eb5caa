"""The log: what has happened in a game, one event to a paragraph."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit, QWidget

from desktop import theme
from desktop.documents.playthrough import Playthrough
from desktop.widgets.drawing import faded
from desktop.widgets.parts import em, font
from operations.core.rules import Event
from operations.core.text import isolated
from operations.core.tree import Step

_AT_ONCE = 1000  # steps, so that the window stays alive while a long game is written out


class ItemRole(IntEnum):
    """An event's place in the log. Deeds hang from the heading before them."""

    PLAIN = 0
    HEADING = 1
    DEED = 2
    UNTOLD = 3


def _step_of(block: QTextBlock) -> int:
    """A paragraph's user state has the number of its step, its role and its player, in base 3."""
    return block.userState() // 9


class _Margin(QWidget):
    def __init__(self, log: "Log") -> None:
        super().__init__(log)
        self._log = log

    def paintEvent(self, event: QPaintEvent) -> None:
        log, painter = self._log, QPainter(self)
        painter.fillRect(self.rect(), log.palette().base())
        painter.setFont(font(0.8))
        block, owner = log.firstVisibleBlock(), 0
        while block.userState() % 9 // 3 == ItemRole.DEED and block.previous().isValid():
            block = block.previous()  # to the heading, which says whose deeds these are
        while block.isValid() and block.userState() > 0:
            area = log.blockBoundingGeometry(block).translated(log.contentOffset())
            if area.top() > self.height():
                break
            role, player = divmod(block.userState() % 9, 3)
            owner = owner or player if role == ItemRole.DEED else player
            colour = (
                theme.player_colour(owner, theme.is_dark(log))
                if owner
                else log.palette().placeholderText().color()
            )
            if role == ItemRole.DEED:
                thread = QRectF(self.width() - em(0.33), area.top(), 2, area.height())
                painter.fillRect(thread, faded(colour, 0.55))
            else:
                painter.setPen(colour)
                line = QRectF(0, area.top(), self.width(), log.fontMetrics().height())
                side = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(line, side, theme.player_glyph(player) if player else "•")
            block = block.next()


class Log(QPlainTextEdit):
    """The events in words, with a margin that shows whose deed each paragraph is."""

    picked = Signal(int)

    def __init__(
        self,
        document: Playthrough[Any],
        role: Callable[[Event], ItemRole] = lambda _: ItemRole.PLAIN,
        tell: Callable[[Any, Any], str] | None = None,
    ) -> None:
        super().__init__()
        self._document, self._role, self._tell = document, role, tell or document.game.tell
        self._shown: list[Step[Any]] = []
        self._held = 0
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
        self.document().setDocumentMargin(6)
        self._margin = _Margin(self)
        self.setViewportMargins(em(1.1), 0, 0, 0)
        self.updateRequest.connect(lambda: self._margin.update())
        self._pinned = True  # to the newest entry, until the player scrolls away
        bar = self.verticalScrollBar()
        bar.actionTriggered.connect(lambda: self._pin(bar.sliderPosition() == bar.maximum()))
        bar.rangeChanged.connect(lambda: self._pin(self._pinned))
        document.changed.connect(self._follow)
        self._follow()

    def retell(self) -> None:
        """Write the log afresh, since the same events would now be worded differently."""
        self._shown = []
        self._follow()

    def hold_back(self, steps: int) -> None:
        """Leave out the latest `steps`, which the board has yet to show."""
        self._held = steps
        self._follow()

    def _follow(self) -> None:
        """Bring the log up to date. Only its end is rewritten, so a long one costs no more."""
        record = self._document.shown
        steps, kept = (record.steps, record.shared_steps(self._shown)) if record else ([], 0)
        end = max(len(steps) - self._held, kept)
        if end > kept + _AT_ONCE:
            end = kept + _AT_ONCE
            QTimer.singleShot(0, self, self._follow)
        if kept != len(self._shown) or kept != end:
            cursor = QTextCursor(self.document())
            cursor.beginEditBlock()
            self._cut(cursor, kept)
            for number, step in enumerate(steps[kept:end], kept + 1):
                for event in (each for each in step.events if self._role(each) != ItemRole.UNTOLD):
                    self._add(cursor, number, event, self._tell(event, step.state))
            cursor.endEditBlock()
            self._shown[kept:] = steps[kept:end]
            self.moveCursor(QTextCursor.MoveOperation.End)
        self._pin(self._document.viewing is None)
        self._mark()

    def _pin(self, pinned: bool) -> None:
        self._pinned = pinned
        if pinned:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _cut(self, cursor: QTextCursor, kept: int) -> None:
        block = self.document().lastBlock()
        while block.isValid() and _step_of(block) > kept:
            block = block.previous()
        state = block.userState()
        cursor.setPosition(block.position() + block.length() - 1 if block.isValid() else 0)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        cursor.block().setUserState(state)

    def _add(self, cursor: QTextCursor, number: int, event: Event, text: str) -> None:
        if not cursor.atStart():
            cursor.insertBlock()
        role, style = self._role(event), QTextCharFormat()
        if role is ItemRole.HEADING:
            style.setFontWeight(QFont.Weight.DemiBold)
        cursor.insertText(isolated(" ".join(text.split())), style)
        cursor.block().setUserState(9 * number + 3 * role + (event.player or 0))

    def _mark(self) -> None:
        """Shade the entries of the past step that is on show."""
        viewing, marks = self._document.viewing, []
        block = self.document().lastBlock()
        while viewing is not None and block.isValid() and _step_of(block) >= viewing:
            if _step_of(block) == viewing:
                self.setTextCursor(QTextCursor(block))
                # Qt shades a whole line only for a cursor that selects nothing.
                for mode in (QTextCursor.MoveMode.KeepAnchor, QTextCursor.MoveMode.MoveAnchor):
                    mark: Any = QTextEdit.ExtraSelection()
                    mark.cursor = QTextCursor(block)
                    mark.cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, mode)
                    mark.format.setBackground(self.palette().mid())
                    mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
                    marks.append(mark)
            block = block.previous()
        self.setExtraSelections(marks)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._margin.setGeometry(0, 0, self.viewportMargins().left(), self.height())
        if self._pinned:
            self.ensureCursorVisible()  # which lays out the last lines, so the range is right
        self._pin(self._pinned)

    def _pick(self) -> None:
        cursor = self.textCursor()
        if not cursor.hasSelection() and _step_of(cursor.block()) > 0:
            self.picked.emit(_step_of(cursor.block()))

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
