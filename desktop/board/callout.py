"""A few words beside some squares, placed so as to hide as little as can be."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.board import ink
from desktop.widgets.drawing import faded
from desktop.widgets.parts import em, font
from desktop.widgets.shortened import wrappable

_PAD = QPoint(9, 6)
_STEPS = 7  # away from its squares, in search of a clear place


class _TextRow(NamedTuple):
    area: QRect
    text: str
    lettering: QFont
    colour: QColor


def _around(near: QRect, size: QSize) -> Iterator[QPoint]:
    """Top-left corners, from the nearest outward."""
    wide, high = size.width(), size.height()
    for gap in range(8, 8 + _STEPS * em(1.5), em(1.5)):
        below, above = near.bottom() + gap, near.top() - gap - high
        right, left = near.right() + gap, near.left() - gap - wide
        for y in (below, above):
            for x in (near.center().x() - wide // 2, near.left(), near.right() - wide, right, left):
                yield QPoint(x, y)
        for x in (right, left):
            for y in (near.center().y() - high // 2, near.top(), near.bottom() - high):
                yield QPoint(x, y)


class Callout(QWidget):
    """A text box on the board. Its first line heads any others; after a gap they fade."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view, self._text, self._colour = view, "", QColor()
        self._lines: list[_TextRow] = []
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def text(self) -> str:
        return self._text

    def say(
        self, text: str, colour: QColor, near: QRect, avoid: Iterable[tuple[QRect, float]]
    ) -> None:
        """Show some text. `avoid` pairs each area to keep clear with how much that matters."""
        self._text, self._colour = wrappable(text), colour
        self.setAccessibleName(self._text)
        size, view = self._lay_out(), self._view.rect().adjusted(4, 4, -4, -4)
        weighed = [(near, 100.0), *avoid]

        def placed(corner: QPoint) -> QRect:
            x = max(min(corner.x(), view.right() - size.width()), view.left())
            y = max(min(corner.y(), view.bottom() - size.height()), view.top())
            return QRect(QPoint(x, y), size)

        def cost(area: QRect) -> float:
            far = (area.center() - near.center()).manhattanLength() / em(8)
            return far + sum(weight for each, weight in weighed if each.intersects(area))

        self.setGeometry(min(map(placed, _around(near, size)), key=cost))
        self.show()
        self.raise_()
        self.update()

    def _lay_out(self) -> QSize:
        texts, top = self._text.split("\n"), _PAD.y()
        most = min(em(22), self._view.width() - 8 - 2 * _PAD.x())
        self._lines = []
        body = font(0.95), ink.PALE
        style = (font(0.95, bold=True), self._colour.lighter(125)) if len(texts) > 1 else body
        for text in texts:
            if text:
                area = QRect(_PAD.x(), top, most, 0)
                area = QFontMetrics(style[0]).boundingRect(area, Qt.TextFlag.TextWordWrap, text)
                self._lines.append(_TextRow(area.adjusted(0, 0, 1, 0), text, *style))
                top = area.bottom() + 3
            else:
                body, top = (font(0.86), ink.FAINT.lighter(120)), top + 4
            style = body
        right = max((line.area.right() for line in self._lines), default=0)
        return QSize(min(right, most + _PAD.x()) + _PAD.x(), top + _PAD.y() - 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(ink.pen(faded(self._colour, 0.8), 1))
        painter.setBrush(faded(ink.VOID, 0.92))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        for area, text, lettering, colour in self._lines:
            painter.setFont(lettering)
            painter.setPen(colour)
            painter.drawText(area, Qt.TextFlag.TextWordWrap, text)
