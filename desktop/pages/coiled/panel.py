"""The whole game in one widget: a book, with its instruments beside it or above it."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter, QStackedLayout, QWidget

from desktop import theme
from desktop.pages.coiled.controls import Controls
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.form import NewVoyage
from desktop.pages.coiled.instruments import Instruments, Room
from desktop.pages.coiled.writing.logbook import LogBook
from desktop.settings import settings
from desktop.widgets.parts import announce, column, em, holding
from operations.coiled import names
from operations.coiled.actions import Start
from operations.coiled.game import VOYAGE
from operations.coiled.state import Voyage
from operations.coiled.wording import tell
from operations.core.dice import Die
from operations.core.record import Note, Picture, Record, Step

# In lines of text.
_WIDE_FROM, _TALL_FROM, _STRIP = 47, 34, 12.2


def _is_typing(event: QKeyEvent) -> bool:
    # AltGr arrives as Ctrl and Alt together.
    held = event.modifiers() & (
        Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    )
    return (
        bool(event.text())
        and event.text().isprintable()
        and held != Qt.KeyboardModifier.ControlModifier
    )


class VoyagePanel(QWidget):
    """No printable key plays a move: wherever the focus is, typing goes into the book."""

    changed = Signal()  # which commands can be run

    def __init__(self, document: VoyageDocument) -> None:
        super().__init__()
        self.setAccessibleName("Coiled.Spæce")
        self._document = document
        self.wide: bool | None = None
        self._place: object = None  # the last step on show
        self._dark = theme.is_dark()
        # Before the tray and the log connect, so that they find the book up to date.
        document.opened.connect(self._opened)
        document.changed.connect(self._changed)
        document.acted.connect(self._read_out)
        document.wrote.connect(self._wrote)

        self.form = NewVoyage()
        self.form.started.connect(self._start)
        self.form.cancelled.connect(self._show_voyage)
        self.logbook, self.instruments = LogBook(document), Instruments(document)
        self.controls = Controls(document, self.instruments.console)
        self.controls.wants_focus.connect(self.take_focus)
        self.controls.attempt_changed.connect(self._show_attempt)
        self.controls.made.connect(lambda button: button.installEventFilter(self))
        self.instruments.tray.roll_button.installEventFilter(self)
        self.instruments.own_anomaly.toggled.connect(
            partial(setattr, self.controls.navigation, "own_anomaly")
        )
        self.logbook.wants_die.connect(self._earn)

        self._book_side = holding(side := column(self.logbook, self.controls, gap=0))
        side.setStretch(0, 1)
        self.divider = QSplitter(childrenCollapsible=False, handleWidth=7)
        self.divider.setProperty("divider", True)
        self.divider.addWidget(self._book_side)
        self.divider.addWidget(self.instruments)
        self.divider.splitterMoved.connect(self._remember)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.form)
        self._stack.addWidget(self.divider)
        self._opened()
        self._changed()

    @property
    def playing(self) -> bool:
        return self._stack.currentWidget() is self.divider

    def new_voyage(self) -> None:
        self._document.commit()
        self.form.reset(can_go_back=self._document.record is not None)
        self._stack.setCurrentWidget(self.form)
        if self.isVisible():
            self.take_focus()
        self.changed.emit()

    def go_on(self) -> None:
        self._document.commit()
        (self.controls.go_on if self.playing else self.form.begin.click)()

    def _start(self, start: Start) -> None:
        self._document.open(Record(VOYAGE, start))

    def _show_voyage(self) -> None:
        self._stack.setCurrentWidget(self.divider)
        self.take_focus()
        self.changed.emit()

    def _opened(self) -> None:
        self._blank()
        if self._document.record:
            self._stack.setCurrentWidget(self.divider)
        else:
            self.new_voyage()

    def _blank(self) -> None:
        self._place = None
        self.logbook.blank()
        self.instruments.blank()

    def _changed(self) -> None:
        if not (record := self._document.record):
            return
        self._document.commit()
        focus = QApplication.focusWidget()
        place = record.steps[-1] if record.steps else record
        wanted = place is not self._place or bool(focus and self.isAncestorOf(focus))
        if self._dark != theme.is_dark():
            self._dark = theme.is_dark()
            self._blank()
        elif place is self._place:
            return
        self._place = place
        self.instruments.follow()
        self.controls.follow()
        self.logbook.follow(self.controls.tried)
        if record.state.roll:
            self.set_full_page(False)
        if wanted and self.isVisible():
            self.take_focus(moved=True)

    def _wrote(self, item: Note | Picture) -> None:
        if self._place is None or not isinstance(item, Note):
            return
        if not item.key.startswith(names.PREFIX):
            self.instruments.show_sheets()
            return
        self.instruments.rename()
        self.logbook.refresh()
        if not self.controls.field:  # which may hold something half typed
            self.controls.retitle()

    def _read_out(self, steps: list[Step[Voyage]]) -> None:
        known = self._document.book.names
        announce(self, " ".join(tell(e, step.state, known) for step in steps for e in step.events))

    def _show_attempt(self) -> None:
        self.logbook.show_attempt(self.controls.tried)
        self._claim_focus()
        self.changed.emit()

    def _earn(self, die: Die) -> None:
        if self.controls.pool:
            self.controls.pool.earn(die)

    # The focus

    def take_focus(self, *, moved: bool = False) -> None:
        if not self.playing:
            self.form.title.setFocus()
        elif self._document.book.record.state.roll:
            self.instruments.bring_forward(self.instruments.dice)
            self.instruments.tray.entry.show()
            self.instruments.tray.entry.setFocus()
        elif field := self.controls.field:
            field.setFocus()
        else:
            self.logbook.take_focus(moved=moved)

    def _claim_focus(self) -> None:
        """Most controls take none from a click, but the menus must turn to the voyage."""
        focus = QApplication.focusWidget()
        if not (focus and self.isAncestorOf(focus)) or focus is self.controls:
            self.take_focus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.take_focus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._claim_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_typing(event):
            self._type(event)
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Space would press a button."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and _is_typing(event)
        ):
            self._type(event)
            return True
        return False

    def _type(self, event: QKeyEvent) -> None:
        before = QApplication.focusWidget()
        self.take_focus()
        if (focus := QApplication.focusWidget()) and focus is not before:
            focus.keyPressEvent(event)
        event.accept()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Controls come and go, and Qt puts new ones last. Tab should follow the page."""
        stops = [
            widget
            for widget in self.findChildren(QWidget)
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if not widget.focusProxy() and widget.window() is self.window()
        ]
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(forward)

    def hideEvent(self, event: QHideEvent) -> None:
        self._document.commit()

    # The arrangement

    @property
    def full_page(self) -> bool:
        return self.instruments.isHidden()

    def set_full_page(self, full: bool) -> None:
        if full != self.full_page:
            self.instruments.setVisible(not full)
            self._claim_focus()
            self.changed.emit()

    @property
    def _setting(self) -> str:
        return f"voyage-{'wide' if self.wide else 'narrow'}"

    def _remember(self) -> None:
        settings().arrangement[self._setting] = bytes(self.divider.saveState().data())

    def reset_divider(self) -> None:
        settings().arrangement.pop(self._setting, None)
        self.set_full_page(False)
        self._divide()

    def _divide(self) -> None:
        divider, ways = self.divider, Qt.Orientation
        divider.setOrientation(ways.Horizontal if self.wide else ways.Vertical)
        divider.insertWidget(0, self._book_side if self.wide else self.instruments)
        divider.setStretchFactor(0, 1 if self.wide else 0)
        divider.setStretchFactor(1, 1)
        strip = em(_STRIP)
        divider.setSizes([5800, 4200] if self.wide else [strip, self.height() - strip])
        divider.restoreState(QByteArray(settings().arrangement.get(self._setting, b"")))

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide, tall = self.width() >= em(_WIDE_FROM), self.height() >= em(_TALL_FROM)
        self.instruments.arrange(Room.STRIP if not wide else Room.TALL if tall else Room.SHORT)
        if wide != self.wide:
            self.wide = wide
            self._divide()
