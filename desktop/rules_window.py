"""The rules of both games, searchable, from the same pages as the manual."""

import re
from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import (
    QPalette,
    QTextBlock,
    QTextCursor,
    QTextLength,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QTextBrowser,
    QTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

import resources
from desktop.widgets.parts import column, em, font, label, row
from operations.core.rules import Fault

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
    @classmethod
    def of(cls, widget: QWidget) -> "RulesWindow":
        """Each window has its own, so that it can be read while that window is modal."""
        window = widget.window()
        return next((each for each in window.children() if isinstance(each, cls)), None) or cls(
            window
        )

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rules")
        self._page = next(iter(PAGES))
        self.contents = QTreeWidget()
        self.contents.setHeaderHidden(True)
        self.contents.setRootIsDecorated(False)
        self.contents.setItemsExpandable(False)
        self.contents.setAccessibleName("Contents")
        self.contents.setFixedWidth(em(14))
        self.contents.setIndentation(em(0.7))
        self._titles = {name: self._list(name) for name in PAGES}
        self.search = QLineEdit(placeholderText="Search all the rules", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the rules")
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("Rules")
        self.text.document().setDocumentMargin(16)
        legend = label(_MARKS, scale=0.9, muted=True)
        sides = row(column(self.search, self.contents), self.text, gap=10, grow=1)
        self.search.setFixedWidth(em(14))
        self.setLayout(column(sides, legend, margin=10))
        self.resize(em(62), em(40))
        self.contents.currentItemChanged.connect(self._turn_to)
        self.search.textChanged.connect(self._fill)

    def _list(self, name: str) -> QTreeWidgetItem:
        title = QTreeWidgetItem(self.contents, [PAGES[name]])
        title.setFont(0, font(bold=True))
        for heading in re.findall("(?m)^## (.*)", page_text(name)):
            QTreeWidgetItem(title, [heading])
        return title

    def look_up(self, words: str, page: str | None = None) -> None:
        """What is found on `page` comes first."""
        self._page = page or self._page
        self.search.setText(words)
        self._fill()
        self.show()
        self.raise_()
        self.activateWindow()
        self.search.setFocus()

    def cite(self, fault: Fault, page: str | None = None) -> None:
        self.look_up(f"`{fault.rule}`", page)

    def _turn_to(self, item: QTreeWidgetItem) -> None:
        self._page = list(PAGES)[self.contents.indexOfTopLevelItem(item.parent() or item)]
        with QSignalBlocker(self.search):
            self.search.clear()
        self._fill(section=item if item.parent() else None)

    def _fill(self, *_: object, section: QTreeWidgetItem | None = None) -> None:
        text = page_text(self._page)
        typed = self.search.text().casefold().split()
        if words := [re.sub(r"(?<=\w{3})(ed|ing|s)$", "", word) for word in typed]:
            pages = sorted(PAGES, key=lambda name: name != self._page)
            parts = (
                part for name in pages for part in dict.fromkeys(matching(page_text(name), words))
            )
            text = "\n\n".join(parts) or "No rule has those words."
        with QSignalBlocker(self.contents):
            for name, title in self._titles.items():
                title.setExpanded(name == self._page and not words)
            self.contents.setCurrentItem(section or self._titles[self._page])
            if words:
                self.contents.selectionModel().clear()
        self.text.setMarkdown(text)
        self._dress()
        self.text.setExtraSelections([mark for word in words for mark in self._marks(word)])
        for block in self._headings() if section else ():
            if section and block.text() == section.text(0):
                top = self.text.document().documentLayout().blockBoundingRect(block).top()
                self.text.verticalScrollBar().setValue(round(top) - em(0.5))

    def _headings(self) -> Iterator[QTextBlock]:
        """All but the first line's."""
        block = self.text.document().begin()
        while (block := block.next()).isValid():
            if block.blockFormat().headingLevel():
                yield block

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
        for block in self._headings():
            spacing = block.blockFormat()
            spacing.setTopMargin(em(1.1))
            spacing.setBottomMargin(em(0.4))
            QTextCursor(block).setBlockFormat(spacing)
        batch.endEditBlock()
