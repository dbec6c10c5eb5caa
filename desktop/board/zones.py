"""An Operation's zones on the board: a hatched field with a firm edge and a name."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from desktop.board import ink, regions
from desktop.board.scenery import ZoneArea
from desktop.widgets.drawing import faded

_HATCH = 0.5  # squares between its lines
_LETTERS = 0.5  # their height, in squares
_LONGEST = 24  # letters


def area_of(zone: ZoneArea) -> QRectF:
    """The area that a zone is drawn on, its name included."""
    return ink.bounds(zone.squares).adjusted(-4, -0.6, 4, 0.8)


def draw_zone(painter: QPainter, zone: ZoneArea) -> None:
    """Draw a zone, hatched so that it needs no colour. One for loading only is dashed."""
    shape, box = regions.soft_shape(zone.squares, 0.06), ink.bounds(zone.squares)
    colour = ink.ZONE if zone.for_goal else ink.FAINT
    painter.fillPath(shape, faded(colour, 0.1))
    if zone.for_goal:
        painter.save()
        painter.setClipPath(shape)
        painter.setPen(ink.pen(faded(colour.lighter(120), 0.42), 0.05))
        starts = (
            box.left() + n * _HATCH for n in range(int((box.width() + box.height()) / _HATCH))
        )
        painter.drawLines([QLineF(x, box.top(), x - box.height(), box.bottom()) for x in starts])
        painter.restore()
    painter.strokePath(shape, ink.pen(faded(ink.VOID, 0.7), 0.17))
    painter.strokePath(shape, ink.pen(colour.lighter(115), 0.08, dashed=not zone.for_goal))


def draw_name(painter: QPainter, zone: ZoneArea) -> None:
    """Draw a zone's name over the middle of an edge, separately so that no tint dims it."""
    box = ink.bounds(zone.squares)
    row, y = (
        (box.bottom() - 1, box.bottom() + 0.3) if zone.named_below else (box.top(), box.top() - 0.2)
    )
    edge = sorted(square.x for square in zone.squares if square.y == row)
    first_run = [x for place, x in enumerate(edge) if x == edge[0] + place]
    title = zone.title if len(zone.title) <= _LONGEST else f"{zone.title[: _LONGEST - 1]}…"
    half = min(ink.width_of(title) * _LETTERS + 0.3, box.width()) / 2  # so as to stay on the mat
    x = min(max(first_run[0] + len(first_run) / 2, box.left() + half), box.right() - half)
    at = QPointF(x, max(y, 0.3))
    ink.shout(painter, at, title[:1].upper() + title[1:], _LETTERS, ink.PALE)
