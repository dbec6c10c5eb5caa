"""Where a camera should stand: rectangles only, with no widget."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

_NEARLY = 0.88


class Focus(NamedTuple):
    """What matters now, in squares. Each area gives way to the next if both do not fit.

    While `key` stays the same, a camera that shows enough stays still.
    """

    key: Hashable
    context: QRectF
    area: QRectF
    core: QRectF
    pieces: tuple[QRectF, ...] = ()  # to be kept out from under covers, where that can be done
    squares: tuple[QRectF, ...] = ()  # that may be clicked, outside the `core`

    @property
    def needed(self) -> tuple[QRectF, ...]:
        return self.core, *self.squares


class Stance(NamedTuple):
    zoom: float  # pixels to a square
    origin: QPointF  # the point of the board that is at the view's top left

    def seen(self, pixels: QRectF) -> QRectF:
        return QRectF(self.origin + pixels.topLeft() / self.zoom, pixels.size() / self.zoom)

    def showing(self, pixels: QRectF, *areas: QRectF) -> "Stance":
        """This stance, moved as little as will bring each area in turn into view."""
        stance = self
        for area in areas:
            seen = stance.seen(pixels)
            dx = _slide(area.left() - seen.left(), area.right() - seen.right())
            dy = _slide(area.top() - seen.top(), area.bottom() - seen.bottom())
            stance = Stance(self.zoom, stance.origin + QPointF(dx, dy))
        return stance

    def hidden(self, pieces: Iterable[QRectF], view: QRectF, covers: Sequence[QRectF]) -> float:
        """How badly it hides pieces. One under a cover counts for more than one out of sight."""
        seen, over = self.seen(view), [self.seen(cover) for cover in covers]
        return sum(
            1.0 if any(map(piece.intersects, over)) else 0.0 if seen.contains(piece) else 0.6
            for piece in pieces
        )

    def towards(self, other: "Stance", part: float) -> "Stance":
        """Part of the way there. Everything on the board then moves in a straight line."""
        zoom = self.zoom + (other.zoom - self.zoom) * part
        start, end = self.origin * self.zoom, other.origin * other.zoom
        return Stance(zoom, (start + (end - start) * part) / zoom)


def _slide(to_start: float, to_end: float) -> float:
    """The shortest move after which one stretch lies within the other."""
    low, high = sorted((to_start, to_end))
    return min(max(0, low), high)


def fitting(area: QRectF, pixels: QRectF) -> float:
    """The zoom at which an area just fits."""
    return min(pixels.width() / area.width(), pixels.height() / area.height())


def centred(point: QPointF, pixels: QRectF, zoom: float) -> Stance:
    return Stance(zoom, point - pixels.center() / zoom)


def clearing(view: QRectF, covers: Iterable[QRectF], area: QRectF) -> QRectF:
    """The part of a view, clear of all that covers it, in which an area shows largest.

    A roomier part that does nearly as well is better, or the board would be pushed into a corner.
    """
    parts = [view]
    for cover in covers:
        parts = [each for part in parts for each in parts_around(part, cover)] or parts
    enough = _NEARLY * max(fitting(area, part) for part in parts)
    good = (part for part in parts if fitting(area, part) >= enough)
    return max(good, key=lambda part: part.width() * part.height())


def parts_around(part: QRectF, cover: QRectF) -> list[QRectF]:
    """What is left of `part` on each side of `cover`."""
    if not part.intersects(cover):
        return [part]
    left, right, above, below = (QRectF(part) for _ in range(4))
    left.setRight(cover.left())
    right.setLeft(cover.right())
    above.setBottom(cover.top())
    below.setTop(cover.bottom())
    return [each for each in (left, right, above, below) if each.isValid()]
