"""The rules of both games, searchable, from the same pages as the manual."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QSizePolicy, QWidget

import resources
from desktop.widgets.parts import column, em, font, label, row
from desktop.widgets.rule_text import RuleText
from desktop.widgets.screen import resize_within_screen
from operations.core.rules import Fault
from operations.core.text import searchable

PAGES = {
    "setup": "Aetherium: setting up",
    "play": "Aetherium: playing",
    "coiled": "Coiled.Spæce",
    "keys": "Keys and mouse",
}
_HIGH, _LOW = 40, 18  # lines of text
_MARKS = (
    "Book: a published rule.   Ruling: our reading where the text is unclear or silent.   "
    "House: our own, standing in for a rule that we do not have."
)


def page_text(name: str) -> str:
    return (resources.FOLDER / "rules" / f"{name}.md").read_text(encoding="utf-8")


def matching(text: str, words: list[str]) -> Iterator[str]:
    """The paragraphs and table rows that hold every word, under their headings."""

    def found(part: str) -> bool:
        return all(word in searchable(part) for word in words)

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


def _contents(name: str) -> QListWidget:
    contents = QListWidget()
    contents.setAccessibleName(name)
    contents.setFixedWidth(em(14))
    contents.setSpacing(1)
    contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return contents


class RulesWindow(QDialog):
    @classmethod
    def of(cls, widget: QWidget) -> "RulesWindow":
        """The rules for a widget's window. Each has its own, to be read while it is modal."""
        window = widget.window()
        made = [each for each in window.children() if isinstance(each, cls)]
        return made[0] if made else cls(window)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rules")
        self._page, self._listed = next(iter(PAGES)), ""
        # Two lists, since a tree that unfolded one page would move the others under the pointer.
        self.pages, self.sections = _contents("Pages"), _contents("Sections")
        self.pages.addItems(list(PAGES.values()))
        self.pages.setFont(font(bold=True))
        self.pages.setSizeAdjustPolicy(QListWidget.SizeAdjustPolicy.AdjustToContents)
        self.pages.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.search = QLineEdit(placeholderText="Search all the rules", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the rules")
        self.text = RuleText()
        legend = label(_MARKS, scale=0.9, muted=True)
        sides = row(column(self.search, self.pages, self.sections), self.text, gap=10, grow=1)
        self.search.setFixedWidth(em(14))
        self.setLayout(column(sides, legend, margin=10))
        resize_within_screen(self, QSize(em(58), em(_HIGH)))
        for contents, turn in ((self.pages, self._to_page), (self.sections, self._to_section)):
            contents.itemSelectionChanged.connect(turn)
            contents.itemClicked.connect(turn)  # the same entry again, after scrolling away
        self.search.textChanged.connect(self._search)

    def look_up(self, words: str, page: str | None = None) -> None:
        """What is found on `page` comes first."""
        self._page = page or self._page
        with QSignalBlocker(self.search):
            self.search.setText(words)
        self._search()
        self._come()

    def _come(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.search.setFocus()

    def cite(self, fault: Fault, page: str | None = None) -> None:
        """Show a fault's rule in a low window, which leaves the board in sight."""
        if not self.isVisible():
            self.resize(self.width(), em(_LOW))
        self._page = page or self._page
        with QSignalBlocker(self.search):
            self.search.clear()
        self._show([searchable(f"| `{fault.rule}` |")], grow=False)
        self._come()

    def _search(self) -> None:
        typed = searchable(self.search.text()).split()
        self._show([re.sub(r"(?<=\w{3})(ed|ing|s)$", "", word) for word in typed])

    def _to_page(self) -> None:
        if self.pages.selectedItems():
            self._page = list(PAGES)[self.pages.currentRow()]
            self._show_page()
            self.sections.clearSelection()

    def _to_section(self) -> None:
        for item in self.sections.selectedItems():
            self._show_page()
            self.text.scroll_to(item.text())

    def _show_page(self) -> None:
        with QSignalBlocker(self.search):
            self.search.clear()
        self._show([])

    def _show(self, words: list[str], *, grow: bool = True) -> None:
        """The rules that hold the words or, with none, the whole page."""
        if grow and self.height() == em(_LOW):
            room = self.screen().availableGeometry().bottom() - self.geometry().top()
            self.resize(self.width(), max(min(em(_HIGH), room), self.height()))
        text = page_text(self._page)
        self._list(re.findall("(?m)^## (.*)", text), chosen=not words)
        if words:
            pages = sorted(PAGES, key=lambda name: name != self._page)
            parts = (
                part for name in pages for part in dict.fromkeys(matching(page_text(name), words))
            )
            text = "\n\n".join(parts) or "No rule has those words."
        self.text.present(text, words)

    def _list(self, headings: list[str], *, chosen: bool) -> None:
        with QSignalBlocker(self.pages), QSignalBlocker(self.sections):
            if self._listed != self._page:
                self._listed = self._page
                self.sections.clear()
                self.sections.addItems(headings)
            self.pages.setCurrentRow(list(PAGES).index(self._page))
            self.pages.currentItem().setSelected(chosen)
            if not chosen:
                self.sections.clearSelection()
