"""Sets of squares drawn as soft shapes: where a model can go, and where it is in danger."""

from collections.abc import Container, Iterable
from functools import lru_cache

import shapely
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from desktop.board import ink, sprites
from desktop.widgets.drawing import faded
from geometry.squares import Footprint, Square

_ROUNDING = 0.24
_HATCH = QLineF(0.5, 0, 0, 0.5), QLineF(1, 0, 0, 1), QLineF(1, 0.5, 0.5, 1)  # over one square


@lru_cache(maxsize=16)
def _shape(squares: frozenset[Square], inset: float) -> QPainterPath:
    whole = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in squares])
    soft = whole.buffer(-inset - _ROUNDING, quad_segs=4).buffer(_ROUNDING, quad_segs=4)
    path = QPainterPath()
    for ring in shapely.get_rings(shapely.get_parts(soft)):
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in ring.coords]))
    return path


def covered(places: Iterable[Square], size: int) -> set[Square]:
    """All that bases of a size would cover, with their top left on these places."""
    return {square for at in places for square in Footprint(at, size).squares()}


def place_over(square: Square, size: int, places: Container[Square], near: Square) -> Square:
    """Where a base goes for a pointer on a square: one of the `places` that covers it, if any does.

    It takes the nearest to `near`, so a model that starts there follows by its leading corner.
    """
    covering = Footprint(square.shifted(1 - size, 1 - size), size).squares()
    return min(covering, key=lambda at: (at not in places, at.separation(near)))


def closed_over(squares: Iterable[Square], pieces: Iterable[Square]) -> frozenset[Square]:
    """A region with the pieces inside it, so that its outline does not wind round each."""
    region, rest = set(squares), set(pieces)

    def enclosed(at: Square) -> bool:
        """Whether a square is surrounded by the region, or by it and other pieces."""
        inside = sum(each in region for each in at.neighbours())
        return inside >= 5 or (
            inside >= 2 and inside + sum(each in rest for each in at.neighbours()) >= 7
        )

    while among := set(filter(enclosed, rest)):
        region |= among
        rest -= among
    return frozenset(region)


def draw_reach(
    painter: QPainter,
    free: frozenset[Square],
    whole: frozenset[Square],
    colour: QColor | None = None,
) -> None:
    """The `free` region is solid. The rest of the `whole` takes overclocking, and is dashed."""
    if whole - free:
        outer = colour or ink.CAUTION
        painter.setPen(ink.pen(faded(outer, 0.8), 0.05, dashed=True))
        painter.setBrush(faded(outer, 0.04))
        painter.drawPath(_shape(whole, 0.03))
    if free:
        inner = colour or ink.LEGAL
        painter.setPen(ink.pen(faded(inner, 0.95), max(0.06, 1.6 / sprites.side_of(painter))))
        painter.setBrush(faded(inner, 0.1 if colour else 0.13))
        painter.drawPath(_shape(free, 0.1 if whole - free else 0.05))


def draw_hatched(painter: QPainter, squares: frozenset[Square], ground: Container[Square]) -> None:
    """Fainter off the `ground`, where it matters less and would show more."""
    for alpha, on_ground in ((0.5, True), (0.2, False)):
        painter.setPen(QPen(faded(ink.ILLEGAL.lighter(125), alpha), 0.04, c=Qt.PenCapStyle.FlatCap))
        own = (at for at in squares if (at in ground) == on_ground)
        painter.drawLines([line.translated(*at) for at in own for line in _HATCH])
    painter.setPen(ink.pen(faded(ink.ILLEGAL, 0.8), 0.05))
    painter.drawLines(ink.outline(squares))
