"""A text box with bold, italic, headings, lists and quotes, by their keys or by typing Markdown."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication, QTextEdit

from desktop.pages.coiled.writing import rich_text
from desktop.pages.coiled.writing.rich_text import holds_inset, style_of, units
from operations.coiled.prose import Block, Style, list_numbers

# Letters, which every keyboard has without a further modifier.
STYLE_KEYS = {
    Style.HEADING: "Ctrl+Shift+O",
    Style.BULLET: "Ctrl+Shift+L",
    Style.NUMBER: "Ctrl+Shift+K",
    Style.QUOTE: "Ctrl+Shift+T",
}
_Standard, _Move = QKeySequence.StandardKey, QTextCursor.MoveOperation
_KEEP = QTextCursor.MoveMode.KeepAnchor
_OPENERS = {"- ": Style.BULLET, "* ": Style.BULLET, "1. ": Style.NUMBER, "> ": Style.QUOTE}
_OPENERS |= {"# ": Style.HEADING, "## ": Style.HEADING}
# Marks count only round words, so that 2*3*4, café_au_lait and ^_^ stay as they are. Stars may
# follow a letter of a script that has no spaces. Underscores wait to see that the word has ended.
_BEFORE, _WORDS = r"\s(\[{“‘\"'—–", r"(?=[^*_]*[^\W_])([^\s*_](?:[^*_]*[^\s*_\\])?)"
_STARRED = re.compile(rf"(?<![^{_BEFORE}\u2e80-\u9fff\uff00-\uffef])(\*{{1,3}}){_WORDS}\1()$")
_UNDERSCORED = re.compile(rf"(?<![^{_BEFORE}])(_{{1,3}}){_WORDS}\1([\s.,;:!?)\]”—–])$")
_BLINK_MS = 6000
_LONGEST_MARKED = 600
_A_FEW_WORDS, _A_LONG_WORD = 14, 40  # in letters


class RichEdit(QTextEdit):
    """A formatted text field. It has no undo, but signals when a step of typing has ended.

    It draws the marks of lists itself, by the same count as the book, so the two never differ.
    """

    step_ended = Signal()
    said = Signal(str)  # something that the player should be told

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self._doing, self._letters = "", 0  # in the present step
        self.textChanged.connect(self._part_insets)
        self._resting = QTimer(self, singleShot=True, interval=_BLINK_MS)
        self._resting.timeout.connect(lambda: QApplication.styleHints().setCursorFlashTime(0))
        self.cursorPositionChanged.connect(self._blink)

    def _blink(self) -> None:
        """The cursor blinks for a while and then stays lit, so that an idle page costs nothing."""
        QApplication.styleHints().setCursorFlashTime(-1)  # the system's own
        if self.hasFocus():
            self._resting.start()
        else:
            self._resting.stop()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._blink()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._blink()

    def _part_insets(self) -> None:
        cursor = self.textCursor()
        self.blockSignals(True)
        rich_text.part_insets(cursor)
        self.blockSignals(False)
        if cursor != self.textCursor():
            self.setTextCursor(cursor)

    def end_step(self) -> None:
        self._doing, self._letters = "", 0
        self.step_ended.emit()

    @contextmanager
    def step(self) -> Iterator[None]:
        """Make the changes inside this block one step for Undo."""
        self.end_step()
        yield
        self.end_step()

    def _go_on(self, doing: str, letters: int = 1) -> None:
        """Continue or end the step of typing, so that Undo takes a few words at a time."""
        cursor = self.textCursor()
        between_words = self.document().characterAt(cursor.position() - 1).isspace()
        enough = self._letters >= (_A_FEW_WORDS if between_words else _A_LONG_WORD)
        if doing != self._doing or enough or cursor.hasSelection():
            self.end_step()
        self._doing, self._letters = doing, self._letters + letters

    def put(self, blocks: Sequence[Block]) -> None:
        """Insert blocks at the cursor, as one step."""
        if not self.isReadOnly():
            with self.step():
                rich_text.insert(cursor := self.textCursor(), blocks)
                self.setTextCursor(cursor)

    def toggle_bold(self) -> None:
        change, bold = QTextCharFormat(), rich_text.is_bold(self.currentCharFormat())
        change.setFontWeight(rich_text.look(not bold, False).fontWeight())
        with self.step():
            self.mergeCurrentCharFormat(change)

    def toggle_italic(self) -> None:
        with self.step():
            self.setFontItalic(not self.fontItalic())

    def toggle_style(self, style: Style) -> None:
        """Give each paragraph that the selection touches this style, or else take it away."""
        cursor = self.textCursor()
        block = self.document().findBlock(cursor.selectionStart())
        wanted = Style.PLAIN if style_of(block) is style else style
        with self.step():
            cursor.beginEditBlock()
            while block.isValid() and block.position() <= cursor.selectionEnd():
                if not holds_inset(block):
                    rich_text.set_style(block, wanted)
                block = block.next()
            cursor.endEditBlock()
        self.viewport().update()  # the numbers further down may have changed
        self.cursorPositionChanged.emit()

    def _style_key(self, event: QKeyEvent) -> Style | None:
        pressed = QKeySequence(event.keyCombination())
        return next((s for s, keys in STYLE_KEYS.items() if pressed == QKeySequence(keys)), None)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            emphasis = event.matches(_Standard.Bold) or event.matches(_Standard.Italic)
            if emphasis or self._style_key(event):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        block, at_start = cursor.block(), cursor.atBlockStart() and not cursor.hasSelection()
        styled = style_of(block) is not Style.PLAIN and not holds_inset(block)
        enter, key = event.matches(_Standard.InsertParagraphSeparator), event.key()
        back = key == Qt.Key.Key_Backspace
        if self.isReadOnly() or Qt.Key.Key_Shift <= key <= Qt.Key.Key_Alt:
            super().keyPressEvent(event)
        elif event.matches(_Standard.Bold):
            self.toggle_bold()
        elif event.matches(_Standard.Italic):
            self.toggle_italic()
        elif style := self._style_key(event):
            self.toggle_style(style)
        elif styled and at_start and (back or (enter and cursor.atBlockEnd())):
            self.toggle_style(style_of(block))
        elif (
            back and at_start and holds_inset(block.previous()) and (block.text() or cursor.atEnd())
        ):
            cursor.setPosition(block.previous().position(), _KEEP)  # a second press deletes it
            self.setTextCursor(cursor)
        elif enter:
            self._go_on("typing")
            self._read_marks(ending="\n")
            self._new_paragraph()
        elif event.text() and event.text().isprintable():
            self._go_on("typing")
            super().keyPressEvent(event)
            self._read_marks()
        elif back or key == Qt.Key.Key_Delete:
            self._go_on("deleting")
            super().keyPressEvent(event)
        else:
            with self.step():
                super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self._go_on("typing", len(event.commitString()))
        super().inputMethodEvent(event)
        if event.commitString():
            self._read_marks()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.end_step()
        super().mousePressEvent(event)

    def _new_paragraph(self) -> None:
        cursor = self.textCursor()
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        style = style_of(cursor.block())
        ends = style in (Style.HEADING, Style.QUESTION) and cursor.atBlockEnd()
        rich_text.new_paragraph(cursor, Style.PLAIN if ends else style)
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def before_cursor(self, most: int) -> str:
        """The text of its paragraph up to the cursor, or the end of that."""
        cursor = self.textCursor()
        cursor.clearSelection()
        cursor.setPosition(cursor.position() - min(cursor.positionInBlock(), most), _KEEP)
        return cursor.selectedText()

    def _read_marks(self, ending: str = "") -> None:
        """Turn Markdown that has just been typed into formatting. Undo brings the marks back."""
        typed, cursor = self.before_cursor(_LONGEST_MARKED), self.textCursor()
        usual = self.currentCharFormat()
        if cursor.hasSelection():
            return
        if typed in _OPENERS and style_of(cursor.block()) is Style.PLAIN and not ending:
            with self.step():
                cursor.movePosition(_Move.StartOfBlock, _KEEP)
                cursor.removeSelectedText()
                rich_text.set_style(cursor.block(), _OPENERS[typed])
            self.viewport().update()
        elif found := _STARRED.search(typed) or _UNDERSCORED.search(typed + ending):
            marks, after = len(found[1]), found[3].removesuffix(ending)
            bold, italic = marks > 1 or rich_text.is_bold(usual), marks != 2 or usual.fontItalic()
            with self.step():
                cursor.setPosition(cursor.position() - units(typed[found.start() :]), _KEEP)
                cursor.insertText(found[2], rich_text.look(bold, italic))
                cursor.insertText(after, usual)
            self.setCurrentCharFormat(usual)

    def list_marks(self) -> Iterator[tuple[QTextBlock, str]]:
        """Each paragraph of a list, with the bullet or number that it is shown with."""
        blocks = list(rich_text.paragraphs(self.document()))
        styles = [None if holds_inset(block) else style_of(block) for block in blocks]
        for block, style, number in zip(blocks, styles, list_numbers(styles), strict=True):
            if style in (Style.BULLET, Style.NUMBER):
                yield block, f"{number}." if number else "•"

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        painter, marks = QPainter(self.viewport()), dict[int, str]()
        painter.setFont(self.document().defaultFont())
        painter.setPen(self.palette().text().color())
        block = self.cursorForPosition(event.rect().topLeft()).block()
        while block.isValid():
            line = QRectF(self.cursorRect(QTextCursor(block)))
            if line.top() > event.rect().bottom():
                break
            from_right = block.textDirection() == Qt.LayoutDirection.RightToLeft
            style = None if holds_inset(block) else style_of(block)
            if style is Style.QUOTE:
                x, height = (
                    line.left() + (10 if from_right else -13),
                    block.layout().boundingRect().height(),
                )
                painter.fillRect(QRectF(x, line.top(), 3, height), self.palette().mid())
            elif style in (Style.BULLET, Style.NUMBER):
                marks = marks or {each.position(): mark for each, mark in self.list_marks()}
                room = QRectF(
                    line.left() + (8 if from_right else -208), line.top(), 200, line.height()
                )
                side = Qt.AlignmentFlag.AlignLeft if from_right else Qt.AlignmentFlag.AlignRight
                painter.drawText(
                    room, side | Qt.AlignmentFlag.AlignVCenter, marks[block.position()]
                )
            block = block.next()
