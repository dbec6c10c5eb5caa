"""The shapes of symbols and statuses. Each is one colour, and known by its outline alone."""

from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen

from desktop.widgets.drawing import regular

_MIDDLE = QPointF()


def _polygon(corners: Iterable[QPointF]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(list(corners))
    path.closeSubpath()
    return path


def _through(*corners: tuple[int, int]) -> QPainterPath:
    return _polygon(QPointF(*corner) for corner in corners)


def _spiked(spikes: int, outer: float, inner: float, drop: float = 0) -> QPainterPath:
    at = QPointF(0, drop)
    tips, dips = regular(at, spikes, outer), regular(at, spikes, inner, 180 / spikes)
    return _polygon(p for pair in zip(tips.toList(), dips.toList(), strict=True) for p in pair)


def _discs(*radii: float) -> QPainterPath:
    path = QPainterPath()
    for radius in radii:
        path.addEllipse(_MIDDLE, radius, radius)
    return path


def _stroked(line: QPainterPath, width: float) -> QPainterPath:
    pen = QPen(QColor(), width, c=Qt.PenCapStyle.RoundCap)
    return QPainterPathStroker(pen).createStroke(line)


@cache
def _shapes() -> dict[str, QPainterPath]:
    """The glyphs by name, each within a square of 100 about the origin."""
    cross, wave = QPainterPath(), QPainterPath()
    for x in (-33, 33):
        cross.moveTo(x, -33)
        cross.lineTo(-x, 33)
    for y in (-19, 19):
        wave.moveTo(-41, y + 6)
        wave.cubicTo(-12, y - 38, 12, y + 38, 41, y - 6)
    shield = QPainterPath(QPointF(-41, -44))
    shield.lineTo(41, -44)
    shield.cubicTo(43, 8, 32, 30, 0, 50)
    shield.cubicTo(-32, 30, -43, 8, -41, -44)
    drop = QPainterPath(QPointF(0, -50))
    drop.cubicTo(8, -26, 32, -8, 32, 17)
    drop.arcTo(QRectF(-32, -15, 64, 64), 0, -180)
    drop.cubicTo(-32, -8, -8, -26, 0, -50)
    return {
        "circle": _discs(41),
        "triangle": _through((0, -46), (49, 40), (-49, 40)),
        "square": _through((-37, -37), (37, -37), (37, 37), (-37, 37)),
        "diamond": _through((0, -50), (38, 0), (0, 50), (-38, 0)),
        "star": _spiked(5, 54, 22, 4),
        "cross": _stroked(cross, 23),
        "bolt": _through((22, -50), (-36, 10), (-6, 10), (-22, 50), (36, -12), (6, -12)),
        "burst": _spiked(8, 52, 27) - _discs(12),
        "shield": shield - _through((0, -31), (28, -31), (25, 6), (0, 33)),
        "target": _discs(47, 32, 16),
        "drop": drop,
        "wave": _stroked(wave, 17),
    }


def draw_glyph(painter: QPainter, glyph: str, area: QRectF, colour: QColor) -> None:
    """Draw a glyph as large as fits, in the middle of an area."""
    scale = min(area.width(), area.height()) / 100
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(area.center())
    painter.scale(scale, scale)
    painter.fillPath(_shapes()[glyph], colour)
    painter.restore()
