"""The top of a page: what it is, its title, and the chart of a system that has been left."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.pages.coiled.chart import Chart
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import inked, kicker, show_at_once, words
from desktop.pages.coiled.style import serif
from desktop.pages.coiled.writing.name_field import NameField
from desktop.widgets.parts import clear, column, em, fill, font
from operations.coiled.actions import Start
from operations.coiled.book import Page
from operations.coiled.events import Arrived
from operations.coiled.pack import Kind
from operations.coiled.passages import Tone, chart_of
from operations.coiled.wording import capital

_TITLE = 1.9


class _PageChart(QWidget):
    def __init__(self, start: Start, arrival: Arrived) -> None:
        super().__init__()
        self.setAccessibleName("Chart of the system on arrival")
        self.setFixedHeight(em(10))
        self._start, self._arrival = start, arrival

    def paintEvent(self, event: QPaintEvent) -> None:
        chart = Chart(QRectF(self.rect()), self._start, self._arrival.system)
        chart.paint(QPainter(self), self._arrival.orbit)


class Head(QWidget):
    def __init__(self, voyage: VoyageDocument) -> None:
        super().__init__()
        self._voyage = voyage
        self._shown: object = None
        self.name: NameField | None = None
        self._parts = column(gap=2)
        self.setLayout(self._parts)

    def show_text(self, title: str, remark: str = "") -> None:
        clear(self._parts)
        self._shown, self.name = None, None
        shown = words(title)
        shown.setFont(serif(font(_TITLE)))
        for each in (shown, *[words(remark, muted=True)] * bool(remark)):
            each.setContentsMargins(5, 0, 0, 0)
            self._parts.addWidget(each)
        show_at_once(self)

    def show_page(self, page: Page, charted: bool) -> None:
        book = self._voyage.book
        label, title = book.caption(page)
        if not (subject := book.subject(page)):
            waiting = (
                "What you wrote for moves that were undone. It goes back if they are made again."
            )
            self.show_text(book.heading(page), "" if page.opening else waiting)
            return
        if subject.kind is Kind.VOYAGE:
            label, title = title, book.title
        if self._shown != (page, charted):
            clear(self._parts)
            self._shown, self.name = (page, charted), NameField(self._voyage, subject, _TITLE)
            over = inked(kicker(label + ", continued" * page.continued), Tone.SYSTEM)
            over.setContentsMargins(5, 0, 0, 0)
            fill(self._parts, over, self.name)
            if charted and (arrival := chart_of(book, page)):
                self._parts.addWidget(_PageChart(book.start, arrival))
            show_at_once(self)
        if self.name:
            self.name.show_name(capital(title))
