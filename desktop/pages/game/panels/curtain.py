"""A card that stops play, in the middle of a dimmed board."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from desktop.board import ink
from desktop.board.playback import Playback
from desktop.board.view import BoardView
from desktop.widgets.drawing import faded
from desktop.widgets.parts import clear, column, fill, row


class Curtain(QWidget):
    """Dims the board behind a card, once what is moving on it has been seen."""

    def __init__(self, view: BoardView, playback: Playback) -> None:
        super().__init__(view)
        self._view, self._playback = view, playback
        self._due = False
        playback.finished.connect(self._fall)
        self._slot = row()
        self.setLayout(column(None, self._slot, None, margin=6))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        view.installEventFilter(self)
        self.hide()

    def draw(self, card: QWidget, focus: QWidget) -> None:
        self.setFocusProxy(focus)
        clear(self._slot)
        fill(self._slot, None, card, None)
        card.show()
        self._due = True
        self._fall()

    def _fall(self) -> None:
        if self._due and not self._playback.playing:
            self._due = False
            self.setGeometry(self._view.rect())
            self.show()
            self.raise_()
            self._view.point_at(None)
            if self._view.has_attention():
                self.setFocus()

    def lift(self) -> None:
        self._due = False
        if self.isAncestorOf(QApplication.focusWidget() or self._view):
            self._view.setFocus()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._view.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.rect(), faded(ink.VOID, 0.45))
