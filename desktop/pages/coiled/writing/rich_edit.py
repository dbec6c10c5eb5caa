"""A text box with bold, italic, lists and quotes, by their keys or by typing Markdown."""

import re
from math import ceil

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import (
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QTextEdit

from desktop.pages.coiled.style import serif
from desktop.pages.coiled.writing import rich_text
from desktop.widgets.parts import em, font
from operations.coiled.prose import Style

# Letters, which every keyboard has without a further modifier.
STYLE_KEYS = {
    Style.BULLET: "Ctrl+Shift+L",
    Style.NUMBER: "Ctrl+Shift+K",
    Style.QUOTE: "Ctrl+Shift+T",
}

_Standard, _Move, _KEEP = (
    QKeySequence.StandardKey,
    QTextCursor.MoveOperation,
    QTextCursor.MoveMode.KeepAnchor,
)
_OPENERS = {"- ": Style.BULLET, "* ": Style.BULLET, "1. ": Style.NUMBER, "> ": Style.QUOTE}
# Not after a Latin letter or a digit, so that 2*3*4 and snake_case_words stay as they are.
_MARKED = re.compile(r"(?<![*_\\A-Za-z0-9])(\*{1,3}|_{1,3})([^\s*_](?:[^*_]*[^\s*_\\])?)\1$")
_LONGEST_MARKED = 600


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class RichEdit(QTextEdit):
    """It grows to fit its text, and is at least `lines` tall."""

    def __init__(self) -> None:
        super().__init__()
        self.lines = 1
        self.setProperty("writing", True)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setFont(serif(font(1.36)))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(4)
        self.document().setIndentWidth(em(1.7))
        self.document().documentLayout().documentSizeChanged.connect(self.fit)

    def fit(self) -> None:
        least = self.lines * self.fontMetrics().lineSpacing() + 10
        self.setFixedHeight(max(least, ceil(self.document().size().height())) + 2)

    def toggle_bold(self) -> None:
        now = self.currentCharFormat()
        change = QTextCharFormat()
        change.setFontWeight(rich_text.look(not rich_text.is_bold(now), False).fontWeight())
        self.mergeCurrentCharFormat(change)

    def toggle_italic(self) -> None:
        self.setFontItalic(not self.fontItalic())

    def toggle_style(self, style: Style) -> None:
        """Of each paragraph that the selection touches."""
        cursor = self.textCursor()
        block = self.document().findBlock(cursor.selectionStart())
        wanted = Style.PLAIN if rich_text.style_of(block) is style else style
        cursor.beginEditBlock()
        while block.isValid() and block.position() <= cursor.selectionEnd():
            if not rich_text.holds_figure(block):
                rich_text.set_style(block, wanted)
            block = block.next()
        cursor.endEditBlock()
        self.cursorPositionChanged.emit()

    def _style_key(self, event: QKeyEvent) -> Style | None:
        pressed = QKeySequence(event.keyCombination())
        return next(
            (style for style, keys in STYLE_KEYS.items() if pressed == QKeySequence(keys)), None
        )

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if self._style_key(event) or any(
                map(event.matches, (_Standard.Bold, _Standard.Italic))
            ):
                event.accept()
                return True
            # With no typing left to undo, the key undoes a move: but not if it is being held down.
            spent = (event.matches(_Standard.Undo) and not self.document().isUndoAvailable()) or (
                event.matches(_Standard.Redo) and not self.document().isRedoAvailable()
            )
            if spent and not event.isAutoRepeat():
                event.ignore()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        styled = rich_text.style_of(cursor.block()) is not Style.PLAIN
        at_start = cursor.atBlockStart() and not cursor.hasSelection()
        enter, back = (
            event.matches(_Standard.InsertParagraphSeparator),
            event.key() == Qt.Key.Key_Backspace,
        )
        typed = bool(event.text()) and event.text().isprintable()
        if event.matches(_Standard.Bold):
            self.toggle_bold()
        elif event.matches(_Standard.Italic):
            self.toggle_italic()
        elif style := self._style_key(event):
            self.toggle_style(style)
        elif styled and at_start and (back or (enter and cursor.atBlockEnd())):
            self.toggle_style(rich_text.style_of(cursor.block()))
        elif back and at_start and rich_text.holds_figure(cursor.block().previous()):
            cursor.movePosition(_Move.PreviousCharacter)
            cursor.movePosition(_Move.PreviousCharacter, _KEEP)
            self.setTextCursor(cursor)
        elif enter and not styled:
            rich_text.new_paragraph(cursor)
            self.setTextCursor(cursor)
        else:
            if typed:
                self.step_off_figure()
            super().keyPressEvent(event)
            if typed:
                self._read_markdown()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self.step_off_figure()
        super().inputMethodEvent(event)
        if event.commitString():
            self._read_markdown()

    def step_off_figure(self) -> None:
        """Words never share a paragraph with a picture."""
        cursor = self.textCursor()
        if rich_text.holds_figure(cursor.block()) and not cursor.hasSelection():
            before = cursor.atBlockStart()
            rich_text.new_paragraph(cursor)
            if before:
                cursor.movePosition(_Move.PreviousBlock)
            self.setTextCursor(cursor)

    def _read_markdown(self) -> None:
        """Undo brings the marks back."""
        cursor = self.textCursor()
        cursor.setPosition(
            cursor.position() - min(cursor.positionInBlock(), _LONGEST_MARKED), _KEEP
        )
        typed, usual = cursor.selectedText(), self.currentCharFormat()
        if typed in _OPENERS and rich_text.style_of(cursor.block()) is Style.PLAIN:
            cursor.beginEditBlock()
            cursor.removeSelectedText()
            rich_text.set_style(cursor.block(), _OPENERS[typed])
            cursor.endEditBlock()
        elif found := _MARKED.search(typed):
            marks = len(found[1])
            cursor = self.textCursor()
            cursor.setPosition(cursor.position() - _length(found[0]), _KEEP)
            bold, italic = marks > 1 or rich_text.is_bold(usual), marks != 2 or usual.fontItalic()
            cursor.insertText(found[2], rich_text.look(bold, italic))
            self.setCurrentCharFormat(usual)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        painter, layout = QPainter(self.viewport()), self.document().documentLayout()
        block = self.cursorForPosition(event.rect().topLeft()).block()
        while (
            block.isValid()
            and (box := layout.blockBoundingRect(block)).top() < event.rect().bottom()
        ):
            if rich_text.style_of(block) is Style.QUOTE:
                from_right = block.textDirection() == Qt.LayoutDirection.RightToLeft
                x = self.viewport().width() - 8 if from_right else 5
                painter.fillRect(QRectF(x, box.top(), 3, box.height()), self.palette().mid())
            block = block.next()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the page scrolls instead
