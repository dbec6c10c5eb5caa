"""The list of broken rules, each with its mend."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QWidget

from desktop.board import art, ink, marks
from desktop.board.drafting.canvas import Canvas, huge
from desktop.board.scene import Layer
from desktop.widgets.objection import rule_link
from desktop.widgets.parts import alert, button, card, clear, column, fill, heading, label, row
from operations.aetherium.model import judge
from operations.aetherium.model.layout import Pylon, Schema
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.quick_fixes import Mend, mend
from operations.core.rules import Fault
from operations.core.text import counted

_MOST_LISTED = 12
_ATTENTION = {
    QEvent.Type.Enter: True,
    QEvent.Type.FocusIn: True,
    QEvent.Type.Leave: False,
    QEvent.Type.FocusOut: False,
}


class FaultList(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._rows = column()
        self.setLayout(self._rows)
        self._waiting: list[tuple[Fault, QFrame]] = []
        self.mends: dict[QPushButton, Mend] = {}
        self._refocus = False  # mending by keyboard goes on to the next mend
        # Mends are worked out one at a time between events, so that no edit waits for them.
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._offer_next)
        canvas.judged.connect(self._list)

    def _list(self) -> None:
        faults, cautions = self._canvas.faults, judge.cautions(self._canvas.document.layout)
        self._refocus = any(offer.hasFocus() for offer in self.mends)
        if self._refocus:
            self._canvas.view.setFocus()
        self.mends = {}
        clear(self._rows)
        self._waiting = [
            (fault, card(alert(fault.message), row(rule_link(fault), None), margin=8, gap=2))
            for fault in faults[:_MOST_LISTED]
        ]
        if faults:
            fill(self._rows, heading("Broken rules"), *(frame for _, frame in self._waiting))
            self._timer.start()
        if more := faults[_MOST_LISTED:]:
            fill(self._rows, label(f"… and {counted(len(more), 'other')}, marked on the board."))
        fill(self._rows, *(label(each.message, muted=True) for each in cautions[:_MOST_LISTED]))
        self.setVisible(bool(faults or cautions))

    def _offer_next(self) -> None:
        if not self._waiting or huge(self._canvas.document.layout):
            self._timer.stop()
            return
        (fault, frame), canvas = self._waiting.pop(0), self._canvas
        found = mend(
            canvas.document.layout,
            canvas.document.pack,
            fault,
            canvas.faults,
            canvas.document.homes,
        )
        if found is None:
            return
        offer = button("Mend", partial(self._apply, found))
        offer.setAccessibleName(f"Mend: {found.text}")
        offer.setAccessibleDescription(fault.message)
        offer.installEventFilter(self)
        line = row()
        line.addWidget(label(f"{found.text}.", muted=True), 1)
        line.addWidget(offer)
        box = frame.layout()
        assert isinstance(box, QBoxLayout)
        box.addLayout(line)
        offer.show()
        QWidget.setTabOrder(next(reversed(self.mends), canvas.view), offer)
        self.mends[offer] = found
        if self._refocus:
            self._refocus = False
            offer.setFocus()

    def _apply(self, found: Mend) -> None:
        document = self._canvas.document
        document.edit(editing.repooled(found.layout, document.pack))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A mend under the pointer or the focus is shown on the board."""
        if event.type() in _ATTENTION and isinstance(watched, QPushButton):
            found = self.mends.get(watched) if _ATTENTION[event.type()] else None
            draw = partial(self._draw, found) if found else None
            self._canvas.view.board.overlay(Layer.PREVIEW, draw)
        return False

    def _draw(self, found: Mend, painter: QPainter) -> None:
        before, after = set(self._canvas.document.layout.pieces), set(found.layout.pieces)
        painter.setOpacity(0.8)
        for piece in found.layout.pieces:
            if piece not in before:
                art.draw_piece(painter, piece, piece.player if isinstance(piece, Pylon) else None)
        painter.setOpacity(1)
        for pieces, colour in ((before - after, ink.PALE), (after - before, ink.LEGAL)):
            for piece in [each for each in pieces if isinstance(each, Schema)] or pieces:
                marks.draw_brackets(painter, ink.box(piece.footprint, 0.1), colour, 0.14)
