"""What the dice, the board and the charts all draw with."""

from math import cos, radians, sin

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPolygonF


def faded(colour: QColor, alpha: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(alpha)
    return made


def regular(at: QPointF, corners: int, radius: float, turn: float = 0) -> QPolygonF:
    angles = (radians(turn + 360 * corner / corners) for corner in range(corners))
    return QPolygonF([at + QPointF(sin(angle), -cos(angle)) * radius for angle in angles])
