"""The page on show: its passages in a column, which scrolls to keep the writing in sight."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QSizePolicy, QWidget

from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import kicker
from desktop.pages.coiled.writing.editor import NoteEditor
from desktop.pages.coiled.writing.rows import AsideRow, CardRow, FactRow, OfferRow, SlotRow
from desktop.widgets.parts import column, em, holding, row
from operations.coiled.passages import Aside, Card, Passage, Slot
from operations.coiled.sheets import Offer

_WIDEST = 40  # in lines of text
_LEVELS = 8  # of layouts, from a box out to the scroll area and back

# A string is a small heading.
Shown = Passage | Offer | str


def _identity(shown: Shown) -> tuple[object, ...]:
    """What a row must have in common with a passage to go on showing it."""
    match shown:
        case Card():
            return Card, shown.key, shown.tone, shown.subject, shown.summary
        case Aside() | Slot():
            return type(shown), shown.key
    return (shown,)


class Leaf(QScrollArea):
    """Rows that stay are left in place, so that a box keeps its cursor while play goes on."""

    cursor_moved = Signal()
    wants_note = Signal(str)  # after the entry with this key
    offer_taken = Signal(object)

    def __init__(self, voyage: VoyageDocument, head: QWidget) -> None:
        super().__init__()
        self._voyage = voyage
        self._rows: dict[tuple[object, ...], QWidget] = {}
        self._column = column(gap=5)
        self._top: QWidget | None = None  # to be in sight too, if there is room
        self.last_box: NoteEditor | None = None  # to have had the focus
        self._following = False  # the focus, until the player scrolls away
        text = holding(column(head, self._column, None, gap=4))
        text.setMaximumWidth(em(_WIDEST))
        middle = row(None, text, None, gap=0)
        middle.setStretch(1, 1000)
        middle.setContentsMargins(10, 8, 10, 12)
        sheet = holding(middle)
        sheet.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._sheet = sheet
        self.setWidget(sheet)
        self.setWidgetResizable(True)
        self.setProperty("paper", True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(em(5.5))
        # Always there, or text that nearly fits would wrap to and fro as it came and went.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        sheet.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self._settled = QTimer(self, singleShot=True, interval=0)
        self._settled.timeout.connect(self._scroll)
        self.verticalScrollBar().rangeChanged.connect(lambda: self._settled.start())
        self.verticalScrollBar().actionTriggered.connect(self._let_go)

    @property
    def rows(self) -> list[QWidget]:
        return list(self._rows.values())

    @property
    def slots(self) -> list[SlotRow]:
        """Those that can be written in."""
        return [each for each in self.rows if isinstance(each, SlotRow) and not each.slot.unwritten]

    def row_for(self, key: str, kind: type = Slot) -> QWidget | None:
        return next((row for id, row in self._rows.items() if id[:2] == (kind, key)), None)

    def show_passages(self, passages: Sequence[Shown], at_hand: Collection[str] = ()) -> None:
        before, self._rows = self._rows, {}
        wanted = {_identity(passage): passage for passage in passages}
        for gone in (before.pop(id) for id in list(before) if id not in wanted):
            self._drop(gone)
        for index, (id, passage) in enumerate(wanted.items()):
            made = self._rows[id] = before.get(id) or self._make(passage)
            if self._column.indexOf(made) != index:
                self._column.removeWidget(made)
                self._column.insertWidget(index, made)
            made.raise_()  # Tab follows the order of the children
            if isinstance(made, CardRow) and isinstance(passage, Card):
                made.show_card(passage)
            elif isinstance(made, AsideRow) and isinstance(passage, Aside):
                made.show_aside(passage)
            elif isinstance(made, SlotRow) and isinstance(passage, Slot):
                made.show_slot(passage, passage.key in at_hand)
            made.show()

    def _drop(self, gone: QWidget) -> None:
        if gone.isAncestorOf(QApplication.focusWidget() or self):
            self.setFocus()  # or Qt would hand it to whatever comes next
        if self.last_box and gone.isAncestorOf(self.last_box):
            self.last_box = None
        self._top = None if gone is self._top else self._top
        self._column.removeWidget(gone)
        gone.hide()
        gone.deleteLater()

    def _make(self, passage: Shown) -> QWidget:
        match passage:
            case Slot():
                slot = SlotRow(self._voyage, passage)
                slot.opened.connect(self._watch)
                return slot
            case Offer():
                return OfferRow(passage, partial(self.offer_taken.emit, passage))
            case str():
                return kicker(passage)
        fact: FactRow = CardRow(self._voyage, passage) if isinstance(passage, Card) else AsideRow()
        fact.wants_note.connect(partial(self.wants_note.emit, passage.key))
        if isinstance(fact, CardRow) and fact.name:
            fact.name.entered.connect(partial(self._next_box, fact))
        return fact

    def _next_box(self, after: QWidget) -> None:
        later = self.rows[self.rows.index(after) :]
        if slot := next((slot for slot in self.slots if slot in later), None):
            slot.open().setFocus()

    def _watch(self, editor: NoteEditor) -> None:
        editor.installEventFilter(self)
        editor.cursorPositionChanged.connect(self._follow)
        editor.currentCharFormatChanged.connect(self.cursor_moved)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, NoteEditor) and event.type() == QEvent.Type.FocusIn:
            self.last_box = watched
            self._follow()
        return super().eventFilter(watched, event)

    def _follow(self) -> None:
        self._following = True
        self._settled.start()
        self.cursor_moved.emit()

    def reveal(self, top: QWidget | None) -> None:
        """Show the focus, and as much as fits of what leads up to it from `top`."""
        self._top = top
        self._follow()
        self._lay_out()
        self._scroll()

    def to_the_top(self) -> None:
        self._let_go()
        self._lay_out()
        self.verticalScrollBar().setValue(0)

    def _lay_out(self) -> None:
        """A change climbs one level at each turn of the event loop, and the steps would be seen."""
        for _ in range(_LEVELS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _let_go(self) -> None:
        self._top, self._following = None, False

    def _scroll(self) -> None:
        if not self._following:
            return
        bar, room = self.verticalScrollBar(), self.viewport().height()

        def y(widget: QWidget, down: int = 0) -> int:
            return widget.mapTo(self._sheet, QPoint(0, down)).y()

        value = bar.value()
        if self._top:
            value = 0 if self._top is self.rows[0] else y(self._top) - 4
        focus = QApplication.focusWidget()
        held = next((each for each in self.rows if focus and each.isAncestorOf(focus)), None)
        if held:
            head, foot = y(held), y(held, held.height())
            if isinstance(focus, NoteEditor) and held.height() > room:
                line = focus.cursorRect()
                head, foot = y(focus, line.top()) - em(1), y(focus, line.bottom()) + em(2)
            value = min(max(value, foot + 6 - room), head)
        bar.setValue(value)
