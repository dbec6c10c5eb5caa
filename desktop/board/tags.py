"""Small labels beside pieces. They keep off every model, and off one another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from desktop.board import ink, sprites
from desktop.board.scenery import Figure
from geometry.squares import Footprint

_LETTERS = 0.3  # their least height, in squares
_LEGIBLE = 10  # and in pixels
_GAP = 0.1


class Tag(NamedTuple):
    base: Footprint
    text: str
    colour: QColor


def _places(base: QRectF, width: float, height: float, *, above: bool) -> Iterator[QRectF]:
    """The places for a tag round a piece, best first: its sides, and then its corners."""
    near, side = -1 if above else 1, 1 if above else -1
    ways = [(0, near), (0, -near), (side, 0), (-side, 0)]
    for dx, dy in (*ways, (side, near), (-side, near), (side, -near), (-side, -near)):
        offset = QPointF(
            dx * ((base.width() + width) / 2 + _GAP), dy * ((base.height() + height) / 2 + _GAP)
        )
        place = QRectF(0, 0, width, height)
        place.moveCenter(base.center() + offset)
        yield place


def placed(
    tags: Sequence[Tag], figures: Sequence[Figure], size: float, *, above: bool = False
) -> Iterator[tuple[Tag, QRectF]]:
    """Find room for each tag. A model that is hemmed in on every side goes without."""
    taken = [ink.box(figure.footprint) for figure in figures]
    for tag in tags:
        base, width, height = ink.box(tag.base), size * (ink.width_of(tag.text) + 0.5), size * 1.15
        others = [area.adjusted(-0.3, -0.3, 0.3, 0.3) for area in taken if area != base]
        places = _places(base, width, height, above=above)
        if free := [at for at in places if not any(map(at.intersects, taken))]:
            # The first that could not be taken for another model's, if there is one.
            taken.append(min(free, key=lambda at: any(map(at.intersects, others))))
            yield tag, taken[-1]


def draw_tags(
    painter: QPainter, tags: Sequence[Tag], figures: Sequence[Figure], *, above: bool = False
) -> None:
    """Draw tags, each pointing at its piece."""
    size = min(max(_LETTERS, _LEGIBLE / sprites.side_of(painter)), 0.42)
    for tag, plate in placed(tags, figures, size, above=above):
        stem = QLineF(ink.middle(tag.base), plate.center())
        stem.setP1(stem.pointAt(0.36 * tag.base.size / stem.length()))
        across = stem.normalVector().unitVector()
        spread = QPointF(across.dx(), across.dy()) * size * 0.55
        painter.setPen(ink.pen(ink.VOID, 0.03))
        painter.setBrush(tag.colour)
        painter.drawPolygon([stem.p1(), stem.p2() + spread, stem.p2() - spread])
        painter.setPen(ink.NO_PEN)
        painter.drawRoundedRect(plate, 0.1, 0.1)
        ink.write(painter, plate.center(), tag.text, size, ink.VOID)
