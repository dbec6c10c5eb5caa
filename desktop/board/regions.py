"""Sets of squares drawn as soft shapes: where a model can go, and where it is in danger."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from desktop.board import ink, sprites
from desktop.widgets.drawing import faded
from geometry.squares import Footprint, Square

_ROUNDING = 0.24
_WORLD = QRectF(-2, -2, 200, 200)  # more than any mat


@lru_cache(maxsize=16)
def soft_shape(squares: frozenset[Square], inset: float) -> QPainterPath:
    # A box for each run of squares in a row, since fewer are much quicker to join.
    firsts = sorted((y, x) for x, y in squares if (x - 1, y) not in squares)
    lasts = sorted((y, x) for x, y in squares if (x + 1, y) not in squares)
    runs = zip(firsts, lasts, strict=True)
    whole = shapely.union_all([shapely.box(x, y, end + 1, y + 1) for (y, x), (_, end) in runs])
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
    around = {at: set(at.neighbours()) for at in rest}

    def enclosed(at: Square) -> bool:
        """Whether a square is surrounded by the region, or by it and other pieces."""
        inside = len(around[at] & region)
        return inside >= 5 or (inside >= 2 and inside + len(around[at] & rest) >= 7)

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
    """Draw where a model can go: `free` solid, and the rest of the `whole` dashed.

    With no `colour` these are the legal places, and all other ground recedes.
    """
    if whole and not colour:
        for squares, shade in ((whole, 0.4), (free, 0.2)):
            veil = QPainterPath(soft_shape(squares, 0))
            veil.addRect(_WORLD)
            painter.fillPath(veil, faded(ink.VOID, shade))
    if whole - free:
        outer = colour or ink.CAUTION
        painter.setPen(ink.pen(faded(outer, 0.8), 0.05, dashed=True))
        painter.setBrush(faded(outer, 0.04))
        painter.drawPath(soft_shape(whole, 0.03))
    if free:
        edge = colour or ink.LEGAL.lighter(125)
        painter.setPen(ink.pen(edge, max(0.07, 1.8 / sprites.side_of(painter))))
        painter.setBrush(faded(colour or ink.PALE, 0.13))
        painter.drawPath(soft_shape(free, 0.1 if whole - free else 0.05))


def draw_danger(painter: QPainter, damage: Mapping[Square, int]) -> None:
    """Shade each square redder for more damage, and write how much."""
    most = max(damage.values(), default=0) or 1
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for (x, y), amount in damage.items():
        painter.fillRect(
            QRectF(x, y, 1, 1), faded(ink.ILLEGAL, 0.12 + 0.42 * (amount / most) ** 1.5)
        )
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for at, amount in damage.items():
        ink.shout(painter, ink.centre(at), str(amount), 0.5, ink.PALE)
