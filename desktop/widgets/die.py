"""A die, drawn as its shape."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from desktop.widgets.drawing import regular
from operations.core.dice import Die

_RADIUS = 50


def _regular(corners: int, radius: float, turn: float = 0, drop: float = 0) -> list[QPointF]:
    return regular(QPointF(0, drop), corners, radius, turn).toList()


def _points(*pairs: tuple[int, int]) -> list[QPointF]:
    return [QPointF(x, y) for x, y in pairs]


_TEN = (
    _points((0, -50), (48, -6), (48, 16), (0, 48), (-48, 16), (-48, -6)),
    _points((0, -50), (33, 14), (0, 33), (-33, 14)),
)
# Each die's outline, the face that is read, and its colour.
_SHAPES = {
    Die.D4: (_regular(3, 56, drop=10), _regular(3, 56, drop=10), "#b8453f"),
    Die.D6: (_regular(4, 56, 45), _regular(4, 48, 45), "#a8690f"),
    Die.D8: (_regular(6, 50), _regular(3, 50), "#33803f"),
    Die.D10: (*_TEN, "#167d86"),
    Die.D00: (*_TEN, "#56657f"),
    Die.D00_FROM_ZERO: (*_TEN, "#56657f"),
    Die.D12: (_regular(10, 50), _regular(5, 36), "#3666c4"),
    Die.D20: (_regular(6, 52), _regular(3, 36), "#7a4dbd"),
}


def face_text(die: Die, face: int) -> str:
    return f"{face:02}" if die is Die.D00_FROM_ZERO else str(face)


def draw_die(painter: QPainter, box: QRectF, die: Die, text: str, turn: float = 0) -> None:
    outline, face, name = _SHAPES[die]
    colour = QColor(name)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center())
    painter.rotate(turn)
    scale = min(box.width(), box.height()) / (2 * _RADIUS + 8)
    painter.scale(scale, scale)
    edge = QPen(colour.lighter(150), 2.5)
    edge.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(edge)
    painter.setBrush(colour.darker(135))
    painter.drawPolygon(QPolygonF(outline))
    for corner in face:
        for far in outline:
            if (far - corner).manhattanLength() < (62 if die is Die.D20 else 24):
                painter.drawLine(corner, far)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF(face))

    font = painter.font()
    font.setPixelSize(36 if len(text) < 3 else 28)
    font.setWeight(QFont.Weight.Bold)
    painter.setFont(font)
    painter.setPen(QColor("white"))
    middle = QRectF(-_RADIUS, -_RADIUS + (12 if die is Die.D4 else 0), 2 * _RADIUS, 2 * _RADIUS)
    painter.drawText(middle, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
