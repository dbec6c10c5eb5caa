"""A model's base: its shape gives the owner, its wedge the facing and its ring the stability.

All is drawn about the origin, facing up, and within one square.
"""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from desktop.board import ink
from operations.aetherium.model.layout import Player

RIM, FACE = 0.465, 0.36  # from the middle to the outer edge, and to the edge within the ring
SET_BACK = 0.03  # from the middle of its square, to make room for the wedge
_RING, _RING_WIDTH = 0.405, 0.068
_MOST_SEGMENTS = 12  # more could not be counted, so the ring is then unbroken
_LOST = QColor("#4a1c28")
_WEDGE = QPolygonF([QPointF(0, -0.53), QPointF(0.21, -0.325), QPointF(-0.21, -0.325)])
_WEDGE_EDGE = QPolygonF(
    [QPointF(x, y) for x, y in ((-0.06, -0.53), (0.06, -0.53), (0.28, -0.305), (-0.28, -0.305))]
)


@cache
def outline(player: Player, radius: float) -> QPainterPath:
    """Player 1's circle or player 2's cut square, clockwise from the top."""
    path = QPainterPath(QPointF(0, -radius))
    if player == 1:
        path.arcTo(QRectF(-radius, -radius, 2 * radius, 2 * radius), 90, -360)
    else:
        far = radius * 0.97
        near = far * 0.8
        path = QPainterPath(QPointF(0, -far))
        for x, y in ((1, -1), (1, 1), (-1, 1), (-1, -1)):
            corner = [QPointF(x * near, y * far), QPointF(x * far, y * near)]
            for point in corner[:: -x * y]:
                path.lineTo(point)
    path.closeSubpath()
    return path


@lru_cache(maxsize=512)
def _segments(player: Player, spans: tuple[tuple[float, float], ...]) -> QPainterPath:
    """Parts of the ring, each given by fractions of the way round it."""
    ring, path = outline(player, _RING), QPainterPath()
    for start, end in spans:
        steps = max(2, round((end - start) * 96))
        along = (start + (end - start) * step / steps for step in range(steps + 1))
        path.addPolygon([ring.pointAtPercent(min(part, 1)) for part in along])
    return path


def draw_ring(
    painter: QPainter, player: Player, health: float, stability: int, *, wedge: bool
) -> None:
    """A segment for each point of stability. It leaves a gap for the `wedge`."""
    first = 0.085 if wedge else 0
    whole, gap = 1 - 2 * first, 0.0045 + 0.02 / stability if stability > 1 else 0
    if stability > _MOST_SEGMENTS:
        edge = first + whole * health
        kept, lost = [(first, edge)], [(edge, 1 - first)] if health < 1 else []
    else:
        each, left = whole / stability, round(health * stability)
        spans = [(first + n * each + gap, first + (n + 1) * each - gap) for n in range(stability)]
        kept, lost = spans[:left], spans[left:]
    for parts, colour in ((lost, _LOST), (kept, ink.colour_of(player))):
        pen = QPen(colour, _RING_WIDTH, c=Qt.PenCapStyle.FlatCap)
        painter.strokePath(_segments(player, tuple(parts)), pen)


def draw_wedge(painter: QPainter, player: Player) -> None:
    painter.setPen(ink.NO_PEN)
    for colour, wedge in ((ink.VOID, _WEDGE_EDGE), (ink.colour_of(player).lighter(122), _WEDGE)):
        painter.setBrush(colour)
        painter.drawPolygon(wedge)
