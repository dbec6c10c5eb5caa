"""How a verdict is shown. Each mark has its own sign and shape, so none needs its colour."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.board import ink
from desktop.widgets.drawing import regular
from desktop.widgets.parts import em
from operations.aetherium.review.judging import Grade

COLOURS = {
    Grade.INACCURACY: QColor("#dfe6f2"),
    Grade.MISTAKE: QColor("#ffc93c"),
    Grade.BLUNDER: QColor("#d6283c"),
}


def draw_sign(painter: QPainter, at: QPointF, mark: Grade, size: float) -> None:
    """A pale disc, a bright diamond or a dark square."""
    painter.setPen(ink.pen(ink.PALE if mark is Grade.BLUNDER else ink.VOID, size / 16))
    painter.setBrush(COLOURS[mark])
    half = size / 2
    if mark is Grade.INACCURACY:
        painter.drawEllipse(at, half * 0.92, half * 0.92)
    elif mark is Grade.MISTAKE:
        painter.drawPolygon(regular(at, 4, half * 1.18))
    else:
        painter.drawRoundedRect(QRectF(at.x() - half, at.y() - half, size, size), 3, 3)
    ink.write(painter, at, mark.sign, size * 0.64, ink.PALE if mark is Grade.BLUNDER else ink.VOID)


class Sign(QWidget):
    def __init__(self, mark: Grade, lines: float = 1) -> None:
        super().__init__()
        self._mark, self._size = mark, em(lines)
        self.setFixedSize(em(lines * 1.25), em(lines * 1.25))
        self.setAccessibleName(mark.value)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_sign(painter, QRectF(self.rect()).center(), self._mark, self._size)
