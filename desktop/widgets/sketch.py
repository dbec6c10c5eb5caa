"""A small square picture that is drawn afresh, so that it is sharp and follows the theme."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget


class Sketch(QWidget):
    """A widget painted by `draw`, which is given its area and the colour of text."""

    def __init__(self, side: int, draw: Callable[[QPainter, QRectF, QColor], None]) -> None:
        super().__init__()
        self._draw = draw
        self.setFixedSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw(painter, QRectF(self.rect()), self.palette().text().color())
