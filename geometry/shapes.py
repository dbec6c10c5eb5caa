"""Judging: how footprints lie against each other, by shapely and networkx.

Both are imported where they are used, because loading them would hold up the first window.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from geometry.squares import Footprint, Mat, Square

if TYPE_CHECKING:
    from shapely import Polygon
    from shapely.geometry.base import BaseGeometry


@lru_cache(maxsize=4096)
def _box(left: int, top: int, right: int, bottom: int) -> "Polygon":
    import shapely

    return shapely.box(left, top, right, bottom)


def _shape(footprint: Footprint, margin: int = 0) -> "Polygon":
    (x, y), size = footprint
    return _box(x - margin, y - margin, x + size + margin, y + size + margin)


def _squares_along(shape: "BaseGeometry") -> tuple[Square, ...]:
    """The squares under a rectangle, or on both sides of a line or corner."""
    left, top, right, bottom = map(int, shape.bounds)
    xs = range(left, right) or range(left - 1, left + 1)
    ys = range(top, bottom) or range(top - 1, top + 1)
    return tuple(Square(x, y) for y in ys for x in xs)


def on_mat(footprint: Footprint, mat: Mat) -> bool:
    return bool(_box(0, 0, *mat).covers(_shape(footprint)))


def lies_on(footprint: Footprint, base: Footprint) -> bool:
    return bool(_shape(base).covers(_shape(footprint)))


def within(a: Footprint, b: Footprint, reach: int) -> bool:
    """Whether `a` enters the square zone round `b`: distance in king moves, not Euclidean."""
    return bool(_shape(a).relate_pattern(_shape(b, reach), "T********"))


def overlap(a: Footprint, b: Footprint) -> tuple[Square, ...]:
    return _squares_along(_shape(a) & _shape(b)) if within(a, b, 0) else ()


def contact(a: Footprint, b: Footprint) -> tuple[int, tuple[Square, ...]]:
    """The length of shared edge, and the squares along it. A corner has squares but no length."""
    if not _shape(a).touches(_shape(b)):
        return 0, ()
    shared = _shape(a) & _shape(b)
    return int(shared.length), tuple(
        square for square in _squares_along(shared) if a.covers(square) or b.covers(square)
    )


def meeting(footprints: Sequence[Footprint]) -> list[tuple[int, int]]:
    """The pairs of indices that touch or overlap, in order, found without trying every pair."""
    import shapely

    boxes = [_shape(footprint) for footprint in footprints]
    pairs = shapely.STRtree(boxes).query(boxes).T if boxes else ()
    return sorted((int(i), int(j)) for i, j in pairs if i < j)


def islands(footprints: Sequence[Footprint], least: int) -> list[list[int]]:
    """Indices grouped by contacts of `least` squares or more, the largest group first.

    An overlap joins two footprints too, so that one mistake is not reported twice.
    """
    joins = [
        (i, j)
        for i, j in meeting(footprints)
        if within(footprints[i], footprints[j], 0)
        or contact(footprints[i], footprints[j])[0] >= least
    ]
    # Nearly every Server is one island, and saying so need not cost networkx's 25 MB.
    reached = {0}
    while beside := {end for join in joins if reached.intersection(join) for end in join} - reached:
        reached |= beside
    if len(reached) == len(footprints):
        return [sorted(reached)]
    import networkx

    graph: networkx.Graph[int] = networkx.empty_graph(len(footprints))
    graph.add_edges_from(joins)
    return sorted(map(sorted, networkx.connected_components(graph)), key=len, reverse=True)
