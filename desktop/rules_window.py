"""The rules of both games, searchable, from the same pages as the manual."""

import re
from collections.abc import Iterator
from typing import Any

from PySide6.QtGui import QPalette, QTextCursor, QTextLength, QTextTable, QTextTableFormat
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QTextBrowser, QTextEdit, QWidget

import resources
from desktop.widgets.parts import column, em, label, row

PAGES = {
    "setup": "Aetherium: setting up",
    "play": "Aetherium: playing",
    "coiled": "Coiled.Spæce",
    "keys": "Keys and mouse",
}
_MARKS = (
    "Book: a published rule.   Ruling: our reading where the text is unclear or silent.   "
    "House: our own, standing in for a rule that we do not have."
)


def page_text(name: str) -> str:
    return (resources.FOLDER / "rules" / f"{name}.md").read_text(encoding="utf-8")


def matching(text: str, words: list[str]) -> Iterator[str]:
    """The paragraphs and table rows that hold every word, under their headings."""

    def found(part: str) -> bool:
        return all(word in part.casefold() for word in words)

    title, heading = text.partition("\n")[0], ""
    for block in text.split("\n\n")[1:]:
        lines = block.strip().split("\n")
        if block.startswith("#"):
            heading = block
            continue
        if block.startswith("|"):
            rows = [line for line in lines[2:] if found(f"{line} {heading}")]
            block = "\n".join(lines[:2] + rows) if rows else ""
        elif not found(f"{block} {heading}"):
            block = ""
        if block:
            yield from filter(None, (title, heading, block))
            title = ""


class RulesWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rules")
        self.page = QComboBox()
        self.page.setAccessibleName("Page")
        for name, title in PAGES.items():
            self.page.addItem(title, name)
        self.search = QLineEdit(placeholderText="Search all the rules", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the rules")
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("Rules")
        self.text.document().setDocumentMargin(14)
        legend = label(_MARKS, scale=0.9, muted=True)
        self.setLayout(column(row(self.page, self.search), self.text, legend, margin=10))
        self.resize(em(50), em(38))
        self.page.activated.connect(lambda: self.look_up(""))
        self.search.textChanged.connect(self._fill)

    def look_up(self, words: str, page: str | None = None) -> None:
        if page:
            self.page.setCurrentIndex(self.page.findData(page))
        self.search.setText(words)
        self._fill()
        self.show()
        self.raise_()
        self.activateWindow()
        self.search.setFocus()

    def _fill(self) -> None:
        current = self.page.currentData()
        text = page_text(current)
        typed = self.search.text().casefold().split()
        if words := [re.sub(r"(?<=\w{3})(ed|ing|s)$", "", word) for word in typed]:
            pages = sorted(PAGES, key=lambda name: name != current)
            parts = (
                part for name in pages for part in dict.fromkeys(matching(page_text(name), words))
            )
            text = "\n\n".join(parts) or "No rule has those words."
        self.text.setMarkdown(text)
        self._dress()
        self.text.setExtraSelections([mark for word in words for mark in self._marks(word)])

    def _marks(self, word: str) -> Iterator[QTextEdit.ExtraSelection]:
        found = QTextCursor()
        while len(word) > 1 and not (found := self.text.document().find(word, found)).isNull():
            mark: Any = QTextEdit.ExtraSelection()
            mark.cursor = found
            mark.format.setBackground(self.palette().highlight())
            mark.format.setForeground(self.palette().highlightedText())
            yield mark

    def _dress(self) -> None:
        """Qt sets Markdown tight, and its tables bare."""
        document = self.text.document()
        batch = QTextCursor(document)
        batch.beginEditBlock()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                style = table.format()
                style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                style.setBorderCollapse(True)
                style.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
                style.setBorderBrush(self.palette().brush(QPalette.ColorRole.Mid))
                style.setBorder(1)
                style.setCellPadding(5)
                if table.cellAt(0, 0).firstCursorPosition().block().text() == "Mark":
                    widths = (QTextLength(QTextLength.Type.FixedLength, em(n)) for n in (4, 7.5))
                    style.setColumnWidthConstraints([*widths, QTextLength()])
                table.setFormat(style)
        block = document.begin().next()
        while block.isValid():
            if (spacing := block.blockFormat()).headingLevel():
                spacing.setTopMargin(em(1.1))
                spacing.setBottomMargin(em(0.4))
                QTextCursor(block).setBlockFormat(spacing)
            block = block.next()
        batch.endEditBlock()
