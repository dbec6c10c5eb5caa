"""The log book, a page at a time, so that a long voyage is as quick as a short one."""

from itertools import islice

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QComboBox, QLineEdit, QScrollArea, QWidget

from desktop.documents.playthrough import Playthrough
from desktop.pages.coiled.chart import Chart
from desktop.pages.coiled.editor import NoteEditor
from desktop.widgets.parts import button, column, em, holding, label, link, row, scrolling
from operations.coiled.actions import Start, Writing
from operations.coiled.book import PAGE_LENGTH, Book, Entry, Page
from operations.coiled.state import Voyage
from operations.core.text import counted

_BLANK_PAGE_LINES = 12
_SEARCH_AFTER_MS = 200


class _Row(QWidget):
    def __init__(self, document: Playthrough[Voyage], entry: Entry, place: str) -> None:
        super().__init__()
        self._document, self.entry, self.place = document, entry, place
        self.editor: NoteEditor | None = None
        self._parts = column(gap=3)
        if place:
            self._parts.addWidget(label(place, scale=0.88, bold=True, muted=True))
        if entry.text:
            text = label(entry.text, bold=entry.asks)
            text.setMinimumWidth(1)  # so that one long word cannot widen the page
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._parts.addWidget(text)
        self._parts.setContentsMargins(0, 2 * entry.asks, 0, 4 * entry.asks)
        self.setLayout(self._parts)

    def open_editor(self) -> NoteEditor:
        if self.editor is None:
            self.editor = NoteEditor(self._document, self.entry.key, self.entry.text)
            self.editor.text.lines = 1 if self.entry.text else _BLANK_PAGE_LINES
            self.editor.text.cursorPositionChanged.connect(self._keep_in_view)
            self._parts.addWidget(self.editor)
            self.editor.show()
        return self.editor

    def _keep_in_view(self) -> None:
        QTimer.singleShot(0, self, self._scroll)  # once the editor has grown

    def _scroll(self) -> None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if not (self.editor and self.editor.text.hasFocus() and isinstance(area, QScrollArea)):
            return
        if page := area.widget():
            at = self.editor.text.mapTo(page, self.editor.text.cursorRect().center())
            area.ensureVisible(at.x(), at.y(), 0, em(2))


class Entries(QWidget):
    """Rows that stay are left untouched, so an editor keeps its cursor while play goes on."""

    def __init__(self, document: Playthrough[Voyage]) -> None:
        super().__init__()
        self._document = document
        self.rows: list[_Row] = []
        self._column = column()
        self.setLayout(self._column)

    def show_entries(self, book: Book, entries: list[tuple[Entry, str]]) -> None:
        """Each entry comes with the page to name above it, if any."""
        kept = 0
        for shown, wanted in zip(self.rows, entries, strict=False):
            if (shown.entry, shown.place) != wanted:
                break
            kept += 1
        self.cut(kept)
        for entry, place in entries[kept:]:
            self.rows.append(_Row(self._document, entry, place))
            self._column.addWidget(self.rows[-1])
            if entry.asks or book.note(entry):
                self.rows[-1].open_editor()
            self.rows[-1].show()

    def cut(self, kept: int = 0) -> None:
        while len(self.rows) > kept:
            gone = self.rows.pop()
            if gone.editor:
                gone.editor.flush()
            self._column.removeWidget(gone)
            gone.hide()
            gone.deleteLater()


class _PageChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chart of the system on arrival")
        self.setFixedHeight(em(8.5))
        self._shown: tuple[Start, Page] | None = None

    def show_page(self, start: Start, page: Page | None) -> None:
        self._shown = (start, page) if page else None
        self.setVisible(bool(page and page.chart))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown and (system := self._shown[1].chart):
            chart = Chart(QRectF(self.rect()), self._shown[0], system)
            chart.paint(QPainter(self), self._shown[1].orbit)


class LogBook(QWidget):
    wants_export = Signal()

    def __init__(self, document: Playthrough[Voyage]) -> None:
        super().__init__()
        self._document = document
        self._book: Book | None = None
        self._pages: list[Page] = []
        self._at_foot = True
        self.contents = QComboBox()
        self.contents.setAccessibleName("Page")
        self.contents.setMinimumContentsLength(8)
        self.contents.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.contents.activated.connect(self.turn_to)
        self.back = button("‹", lambda: self.turn_to(self.contents.currentIndex() - 1))
        self.back.setAccessibleName("Previous page")
        self.forward = button("›", lambda: self.turn_to(self.contents.currentIndex() + 1))
        self.forward.setAccessibleName("Next page")
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the log book")
        self._pause = QTimer(self, singleShot=True, interval=_SEARCH_AFTER_MS)
        self._pause.timeout.connect(self._searched)
        self.search.textEdited.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._searched)

        self.title = label(scale=1.35, bold=True)
        self.title.setMinimumWidth(1)
        self._chart = _PageChart()
        self.entries = Entries(document)
        self.remark = label(muted=True)
        self.add_note = button("Add a note", self._add_note)
        self.add_picture = button("Add a picture…", self._add_picture)
        self.loose = button("Loose leaves", lambda: self.turn_to(len(self._pages) - 1))
        foot = row(
            self.add_note,
            self.add_picture,
            self.loose,
            None,
            link("Export…", self.wants_export.emit),
        )
        parts = (self.title, self._chart, self.entries, self.remark, foot, None)
        sheet = holding(column(*parts, margin=12, gap=8))
        self._scroll = scrolling(sheet)
        sheet.setBackgroundRole(QPalette.ColorRole.Base)
        self._scroll.verticalScrollBar().rangeChanged.connect(self._grew)
        self._scroll.verticalScrollBar().actionTriggered.connect(self._scrolled)
        top = row(self.back, self.contents, self.forward, self.search, margin=6, gap=4)
        top.setStretch(1, 3)
        top.setStretch(3, 2)
        self.setLayout(column(top, self._scroll, gap=0))

    def open(self, book: Book | None) -> None:
        self.entries.cut()
        self.search.clear()
        self.contents.clear()
        self._book, self._pages = book, []

    def follow(self) -> None:
        """After play: go to the newest entry, unless the player is writing or searching."""
        assert self._book
        self._list_pages()
        if not (self._writing() or self.search.text().strip()):
            self.contents.setCurrentIndex(len(self._book.pages) - 1 if self._book.pages else 0)
            self._at_foot = True
        self._show()

    def turn_to(self, index: int) -> None:
        self.entries.cut()
        self.search.clear()
        self._list_pages()
        self.contents.setCurrentIndex(min(index, len(self._pages) - 1))
        self._from_the_top()

    def _searched(self) -> None:
        self._pause.stop()
        self._document.flushing.emit()
        self._from_the_top()

    def _from_the_top(self) -> None:
        self._at_foot = False
        self._show()
        self._scroll.verticalScrollBar().setValue(0)

    def _list_pages(self) -> None:
        assert self._book
        pages = self._book.pages + self._book.loose_pages()
        kept = min(len(pages), len(self._pages))
        while kept and pages[kept - 1] is not self._pages[kept - 1]:
            kept -= 1
        index = self.contents.currentIndex()
        self.contents.model().removeRows(kept, len(self._pages) - kept)
        self.contents.addItems([page.heading for page in pages[kept:]])
        self.contents.setCurrentIndex(max(0, min(index, len(pages) - 1)))
        self._pages = pages

    def _show(self) -> None:
        if not (book := self._book):
            return
        index, words = self.contents.currentIndex(), self.search.text().strip()
        page = self._pages[index] if self._pages and not words else None
        remark = ""
        if words:
            found = list(islice(book.search(words), PAGE_LENGTH + 1))
            shown = [(entry, where.heading) for where, entry in found[:PAGE_LENGTH]]
            title = f"{counted(len(shown), 'result')} for “{words}”"
            if len(found) > PAGE_LENGTH:
                title, remark = f"The first {title}", "Add a word to narrow the search."
        elif page:
            shown, title = (
                [(entry, "") for entry in page.entries if book.shows(entry)],
                page.heading,
            )
        else:
            shown, title, remark = [], book.title, "The log begins when there is a vessel."
        on_loose = bool(page and page.loose)
        has_loose = len(self._pages) > len(book.pages) and index == len(book.pages) - 1
        if on_loose or (page and has_loose):
            remark = "Loose leaves hold what you wrote for moves that were undone or not yet made."
        self.title.setText(title)
        self._chart.show_page(book.record.first.start, page)
        self.entries.show_entries(book, shown)
        self.remark.setText(remark)
        self.remark.setVisible(bool(remark))
        writable = bool(page and shown) and book.writing is not Writing.GOING_DARK and not on_loose
        self.add_note.setVisible(writable and book.writing is Writing.PROMPTED)
        self.add_picture.setVisible(writable)
        self.loose.setVisible(bool(page) and has_loose)
        self.back.setEnabled(index > 0)
        self.forward.setEnabled(index < len(self._pages) - 1)

    def _writing(self) -> bool:
        return any(row.editor and row.editor.text.hasFocus() for row in self.entries.rows)

    def _add_note(self) -> None:
        self.entries.rows[-1].open_editor().text.setFocus()

    def _add_picture(self) -> None:
        self.entries.rows[-1].open_editor().browse()

    def _scrolled(self) -> None:
        self._at_foot = False

    def _grew(self, _: int, most: int) -> None:
        if self._writing():
            self._at_foot = False
        if self._at_foot:
            self._scroll.verticalScrollBar().setValue(most)
