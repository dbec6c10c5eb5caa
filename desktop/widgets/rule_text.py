"""A page of rules in Markdown, set for reading."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextLength,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from desktop import theme
from desktop.widgets.parts import em
from operations.core.text import searchable

_WORD = QRegularExpression(r"[\p{L}\d](\S*[\p{L}\d])?")

# On light and on dark.
_MARK_COLOURS = {
    "Book": ("#1c7440", "#6fdc9b"),
    "Ruling": ("#1a5cc0", "#7db4ff"),
    "House": ("#9a5300", "#ffb866"),
}


class RuleText(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Rules")
        self.document().setDocumentMargin(16)

    def present(self, markdown: str, lit: list[str]) -> None:
        """Show a page, with the spacing and table rules that Qt's Markdown leaves out."""
        self.setMarkdown(markdown)
        batch = QTextCursor(self.document())
        batch.beginEditBlock()
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                self._dress(table)
        for block in self._headings():
            spacing = block.blockFormat()
            spacing.setTopMargin(em(1.1))
            spacing.setBottomMargin(em(0.4))
            QTextCursor(block).setBlockFormat(spacing)
        batch.endEditBlock()
        self.setExtraSelections(list(self._found([word for word in lit if len(word) > 2])))

    def scroll_to(self, heading: str) -> None:
        for block in self._headings():
            if block.text() == heading:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top) - em(0.5))

    def _headings(self) -> Iterator[QTextBlock]:
        """The page's headings, but for its title."""
        block = self.document().begin()
        while (block := block.next()).isValid():
            if block.blockFormat().headingLevel():
                yield block

    def _found(self, sought: list[str]) -> Iterator[QTextEdit.ExtraSelection]:
        """Whole words, since "ae" may have found an "æ"."""
        cursor = QTextCursor()
        while sought and not (cursor := self.document().find(_WORD, cursor)).isNull():
            if any(word in searchable(cursor.selectedText()) for word in sought):
                found: Any = QTextEdit.ExtraSelection()
                found.cursor = cursor
                found.format.setBackground(self.palette().highlight())
                found.format.setForeground(self.palette().highlightedText())
                yield found

    def _dress(self, table: QTextTable) -> None:
        def cell(row: int, column: int = 0) -> QTextCursor:
            cursor = table.cellAt(row, column).firstCursorPosition()
            cursor.movePosition(
                QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
            )
            return cursor

        rules = (cell(0).selectedText(), cell(0, 1).selectedText()) == ("Mark", "Id")
        if rules:  # the ids are for scripts, and for finding the rule that a refusal cites
            table.removeColumns(1, 1)
            table.removeRows(0, 1)
        for row in range(table.rows()):
            if colours := _MARK_COLOURS.get(cell(row).selectedText()):
                mark = QTextCharFormat()
                mark.setForeground(QColor(colours[theme.is_dark()]))
                mark.setFontWeight(QFont.Weight.DemiBold)
                cell(row).mergeCharFormat(mark)
        style = table.format()
        style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        style.setBorderCollapse(True)
        style.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
        style.setBorderBrush(self.palette().mid())
        style.setBorder(1)
        style.setCellPadding(6)
        if rules:
            style.setHeaderRowCount(0)
            marks = QTextLength(QTextLength.Type.FixedLength, em(4.4))
            style.setColumnWidthConstraints([marks, QTextLength()])
        table.setFormat(style)
