"""The whole game in one widget, arranged for a narrow dock or for a whole window."""

from itertools import pairwise

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QScrollArea,
    QSizePolicy,
    QStackedLayout,
    QTabWidget,
    QWidget,
)

from desktop import dialogs
from desktop.documents.playthrough import Playthrough
from desktop.pages.coiled.console import Console
from desktop.pages.coiled.controls import Controls
from desktop.pages.coiled.export import export_book
from desktop.pages.coiled.form import NewVoyage
from desktop.pages.coiled.logbook import Entries, LogBook
from desktop.pages.coiled.sheets import Gauges, Sheets, crew_sheets, scan_sheets
from desktop.widgets.dice import DiceTray
from desktop.widgets.log import Log
from desktop.widgets.parts import announce, column, em, fill, holding, row, rule, scrolling
from operations.coiled import events as ev
from operations.coiled.actions import Start
from operations.coiled.book import Book
from operations.coiled.game import VOYAGE
from operations.coiled.state import Voyage
from operations.core.record import Record, Step
from operations.storage.files import FileError

_WIDE_FROM = 58  # in lines of text
_TALL_FROM = 54  # from which the dice fit under the controls, even during a harvest
_LAID_OUT_MS = 40  # new widgets take a few turns of the event loop to find their places
_VERDICTS = (ev.Harvested, ev.Tried)
_EXPORTS = {".pdf": "PDF, to print", ".html": "Web page", ".md": "Markdown"}


def _upright(content: QWidget) -> QScrollArea:
    """Scrolls up and down only, however long a name may be."""
    content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return scrolling(content)


class VoyagePanel(QWidget):
    exported = Signal(object)  # a Path

    def __init__(self, document: Playthrough[Voyage]) -> None:
        super().__init__()
        self.setAccessibleName("Coiled.Spæce")
        self._document = document
        self.book: Book | None = None
        self.wide: bool | None = None
        # Before the tray connects, so that the focus is seen where the player left it.
        document.opened.connect(self._opened)
        document.changed.connect(self._changed)
        document.acted.connect(self._read_out)

        self.form = NewVoyage()
        self.form.started.connect(self._start)
        self.form.cancelled.connect(self._show_voyage)
        self.gauges = Gauges()
        self.console = Console()
        self.console.picked.connect(self._show_course)
        self.controls = Controls(document, self.console)
        self.controls.wants_focus.connect(self._focus)
        self.controls.wants_export.connect(self.export)
        self.latest = Entries(document)
        self.tray = DiceTray(document)
        self.log = Log(document)
        self.logbook = LogBook(document)
        self.logbook.wants_export.connect(self.export)
        self.scans = Sheets("Scan an EEB, and its readout will be here.")
        self.crew = Sheets("There is no vessel yet.")
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName("Instruments")
        self.tabs.tabBar().setDrawBase(False)
        # The bar alone is a stop for the Tab key, and comes before its pages.
        self.tabs.setFocusProxy(None)  # type: ignore[arg-type]
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.tabBar().lower()

        self._under_controls = column(self.latest, gap=0)
        orders = column(self.controls, self._under_controls, None, gap=8)
        orders.setContentsMargins(0, 0, 2, 0)
        self._orders = _upright(holding(orders))
        self._scans_view = _upright(holding(column(self.scans, margin=4)))
        self._crew_view = _upright(holding(column(self.crew, margin=4)))
        self._voyage = QWidget()
        self._form_view = scrolling(self.form)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._form_view)
        self._stack.addWidget(self._voyage)
        self._arrange(wide=False, tall=False)
        self._opened()
        self._changed()

    def new_voyage(self) -> None:
        self._document.flushing.emit()
        self.form.back.setVisible(self._document.record is not None)
        self._stack.setCurrentWidget(self._form_view)
        if self.isVisible():
            self.form.begin.setFocus()

    def export(self) -> None:
        self._document.flushing.emit()
        if not (self.book and (record := self._document.record)):
            return
        name = record.first.start.title or self._document.title
        if path := dialogs.path_to_save(self, "Export the log book", name, _EXPORTS):
            try:
                export_book(record, path)
            except FileError as error:
                dialogs.complain(self, "The log book was not exported.", error)
            else:
                self.exported.emit(path)

    def _start(self, start: Start) -> None:
        self._document.open(Record(VOYAGE, start))

    def _show_voyage(self) -> None:
        had_focus = self.isAncestorOf(QApplication.focusWidget() or self.window())
        self._stack.setCurrentWidget(self._voyage)
        if had_focus:
            self._focus(self._lead())

    def _opened(self) -> None:
        record = self._document.record
        self.book = Book(record) if record else None
        self.console.state = None
        self.latest.cut()
        self.logbook.open(self.book)
        self.controls.lead = None
        self.tabs.setCurrentIndex(0)
        if record:
            self._show_voyage()
        else:
            self.new_voyage()

    def _changed(self) -> None:
        if not (book := self.book):
            return
        focus = QApplication.focusWidget()
        playing = (self.controls, self.console, self.tray, self.form)
        had_focus = focus is self or any(focus and part.isAncestorOf(focus) for part in playing)
        if had_focus:
            # Park it, or Qt would hand it to whatever follows the control that is about to go.
            self.controls.setFocus()
        state = book.record.state
        self._document.flushing.emit()
        book.follow()
        self.gauges.show_state(state)
        self.console.show_state(state)
        self.controls.show_book(book)
        self.logbook.follow()
        self.scans.show_sheets(scan_sheets(state))
        self.crew.show_sheets(crew_sheets(state))
        self._show_stage()
        self._orders.verticalScrollBar().setValue(0)
        if had_focus:
            self._focus(self._lead())

    def _show_stage(self) -> None:
        if self.book:
            self.console.setVisible(self.wide or self.book.record.state.system is not None)
            # Beside the open log book, only how a harvest roll went need be said twice.
            latest = [
                each
                for each in self.book.latest()
                if not self.wide or isinstance(each.event, _VERDICTS)
            ]
            self.latest.show_entries(self.book, [(entry, "") for entry in latest])

    def _read_out(self, steps: list[Step[Voyage]]) -> None:
        announce(
            self,
            " ".join(VOYAGE.tell(event, step.state) for step in steps for event in step.events),
        )
        if self.wide and self.book:
            # Bring forward the readout of whatever was just scanned.
            kinds = {type(event) for step in steps for event in step.events}
            if ev.Scanned in kinds:
                self.tabs.setCurrentWidget(self._scans_view)
            elif kinds & {ev.Issued, ev.Enrolled}:
                self.tabs.setCurrentWidget(self._crew_view)

    def _lead(self) -> QWidget:
        if not self.book or self._stack.currentWidget() is self._form_view:
            return self.form.begin
        return (
            self.tray.entry if self.book.record.state.roll else self.controls.lead or self.controls
        )

    def _focus(self, widget: QWidget) -> None:
        widget.show()  # a new one would otherwise wait for the event loop
        widget.setFocus(Qt.FocusReason.OtherFocusReason)
        QTimer.singleShot(_LAID_OUT_MS, self, self._reveal_focus)

    def _reveal_focus(self) -> None:
        focus = QApplication.focusWidget()
        if focus and self._orders.isAncestorOf(focus):
            self._orders.ensureWidgetVisible(focus, 0, 8)

    def _show_course(self) -> None:
        QTimer.singleShot(_LAID_OUT_MS, self, self._reveal_course)

    def _reveal_course(self) -> None:
        self._orders.ensureWidgetVisible(self.controls.helm.course, 0, 8)

    def _arrange(self, wide: bool, tall: bool) -> None:
        """The same widgets in either arrangement, so that no draft or cursor is lost."""
        self.wide, self._tall = wide, tall
        focus, tab_in_front = QApplication.focusWidget(), self.tabs.currentWidget()
        self.tabs.clear()
        tabs: dict[str, QWidget] = {
            "Crew": self._crew_view,
            "Scanner": self._scans_view,
            "Events": self.log,
        }
        if wide:
            instruments = column(self.tabs, gap=0)
            instruments.setStretch(0, 1)
            if tall:
                self._under_controls.addWidget(self.tray)
            else:
                fill(instruments, rule(across=True), self.tray)
            below = row(self._orders, instruments, gap=10)
            below.setStretch(0, 1)
            below.setStretch(1, 1)
            self.tabs.setSizePolicy(self._orders.sizePolicy())
            left = column(self.gauges, self.console, below, margin=10, gap=10)
            left.setStretch(1, 2)
            left.setStretch(2, 3)
            layout = row(holding(left), rule(across=False), self.logbook, gap=0)
            layout.setStretch(0, 7)
            layout.setStretch(2, 4)
            page = holding(layout)
        else:
            play = column(self.console, self._orders)
            play.setContentsMargins(0, 4, 0, 0)
            play.setStretch(0, 1)
            play.setStretch(1, 3)
            tabs = {"Play": holding(play), "Log book": self.logbook, **tabs}
            stack = column(self.gauges, self.tabs, rule(across=True), self.tray, gap=2)
            stack.setContentsMargins(8, 6, 8, 0)
            stack.setStretch(1, 1)
            page = holding(stack)
        for name, tab in tabs.items():
            self.tabs.addTab(tab, name)
        if wide and tab_in_front in tabs.values():
            self.tabs.setCurrentWidget(tab_in_front)
        old, self._voyage = self._voyage, page
        showing = self._stack.currentWidget() is old
        self._stack.addWidget(page)
        if showing:
            self._stack.setCurrentWidget(page)
        self._stack.removeWidget(old)
        old.deleteLater()
        self.logbook.setVisible(wide)
        self._show_stage()
        if focus and self.isAncestorOf(focus):
            for index in range(self.tabs.count()):
                if (shown := self.tabs.widget(index)) and shown.isAncestorOf(focus):
                    self.tabs.setCurrentIndex(index)
            focus.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= _WIDE_FROM * self.fontMetrics().height()
        tall = wide and self.height() >= em(_TALL_FROM)
        if (wide, tall) != (self.wide, self._tall):
            self._arrange(wide, tall)

    def focusInEvent(self, event: QFocusEvent) -> None:
        lead = self._lead()
        on_another_tab = self.tabs.isAncestorOf(lead) and self.tabs.currentIndex()
        if event.reason() != Qt.FocusReason.MouseFocusReason:
            self._focus(self.tabs.tabBar() if on_another_tab else lead)

    def hideEvent(self, event: QHideEvent) -> None:
        self._document.flushing.emit()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Controls come and go, and Qt puts new ones last. Tab should follow the page."""
        stops = [
            widget
            for widget in self.findChildren(QWidget)
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if not widget.focusProxy()
        ]
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(forward)
