"""The names of the columns and rows, at the size of the window's own text."""

from collections.abc import Iterable, Sequence
from math import ceil

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter

from desktop.board import ink
from desktop.widgets.drawing import faded
from desktop.widgets.parts import font
from geometry.squares import Mat, Square, column_name

_CENTRED = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip)


def _named(count: int, step: int, lit: int | None, room: float) -> Iterable[int]:
    """The columns or rows to name. None is left half hidden under the lit one's `room`."""
    every = range(0, count, step)
    return every if lit is None else [*(n for n in every if abs(n - lit) >= room), lit]


def draw_coordinates(
    painter: QPainter, mat: Mat, seen: QRectF, current: Square | None, covers: Sequence[QRect] = ()
) -> None:
    """Draw coordinates along the mat's top and left or, if those are off, `seen`'s.

    Each is also out of sight under any of the `covers` that stands on it.
    """
    to_pixels = painter.transform()
    whole, seen = to_pixels.mapRect(QRectF(0, 0, *mat)), to_pixels.mapRect(seen)
    side = whole.width() / mat.width
    painter.save()
    painter.resetTransform()
    painter.setFont(font(0.85))
    metrics = painter.fontMetrics()
    wide, high = metrics.horizontalAdvance("100") + 6, metrics.height() + 2
    top, left = max(whole.top() - high - 1, seen.top()), max(whole.left() - wide - 1, seen.left())
    upright = (c for c in covers if c.top() < seen.center().y() and c.right() < seen.center().x())
    if any(cover.right() > left for cover in upright):
        left = seen.left()
    letters = QRectF(whole.left(), top, whole.width(), high)
    if any(letters.intersects(QRectF(cover)) for cover in covers):
        top = seen.top()
    painter.fillRect(QRectF(left, top, whole.right() - left, high), faded(ink.VOID, 0.85))
    painter.fillRect(QRectF(left, top, wide, whole.bottom() - top), faded(ink.VOID, 0.85))
    painter.setPen(ink.FAINT)

    def name(text: str, area: QRectF, lit: bool) -> None:
        if lit:
            painter.fillRect(area, ink.PALE)
            painter.setPen(ink.VOID)
        painter.drawText(area, _CENTRED, text)
        if lit:
            painter.setPen(ink.FAINT)

    right, bottom = seen.right() - wide / 2.4, seen.bottom() - high / 3  # none is cut in half
    x_now, y_now = current if current and mat.holds(current) else (None, None)
    across = ceil(metrics.horizontalAdvance(column_name(mat.width - 1)) * 1.2 / side)
    for x in _named(mat.width, across, x_now, wide / 1.5 / side):
        if left + wide <= (at := whole.left() + (x + 0.5) * side) < right:
            name(column_name(x), QRectF(at - wide / 2.4, top, wide / 1.2, high), x == x_now)
    for y in _named(mat.height, ceil(high * 0.8 / side), y_now, high * 0.8 / side):
        if top + high <= (at := whole.top() + (y + 0.5) * side) < bottom:
            name(str(y + 1), QRectF(left, at - high / 2, wide, high), y == y_now)
    painter.restore()
