"""How footprints lie against each other, by shapely and networkx, which judge every placement."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from importlib import import_module
from itertools import compress
from typing import TYPE_CHECKING

from geometry.squares import Footprint, Mat, Square, squares_in


class _OnFirstUse:
    """Stands in for a module until it is first used, and then imports it and gives way.

    The computer's processes judge nothing, and these two would double their memory and their start.
    """

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, key: str) -> object:
        module = globals()[self._name] = import_module(self._name)
        return getattr(module, key)


if TYPE_CHECKING:
    import networkx
    import shapely
else:
    networkx, shapely = _OnFirstUse("networkx"), _OnFirstUse("shapely")


@lru_cache(maxsize=4096)
def _shape(footprint: Footprint, margin: float = 0) -> shapely.Polygon:
    (x, y), size = footprint
    return shapely.box(x - margin, y - margin, x + size + margin, y + size + margin)


@lru_cache(maxsize=16)
def _sheet(width: int, height: int) -> shapely.Polygon:
    sheet = shapely.box(0, 0, width, height)
    shapely.prepare(sheet)  # it is asked about every piece
    return sheet


def _squares_along(shape: shapely.geometry.base.BaseGeometry) -> tuple[Square, ...]:
    """The squares under a rectangle, or on both sides of a line or corner."""
    left, top, right, bottom = map(int, shape.bounds)
    xs = range(left, right) or range(left - 1, left + 1)
    ys = range(top, bottom) or range(top - 1, top + 1)
    return squares_in(xs.start, ys.start, len(xs), len(ys))


def on_mat(footprint: Footprint, mat: Mat) -> bool:
    return bool(_sheet(*mat).covers(_shape(footprint)))


def lies_on(footprint: Footprint, base: Footprint) -> bool:
    return bool(_shape(base).covers(_shape(footprint)))


def lying_on(footprints: Sequence[Footprint], bases: Sequence[Footprint]) -> set[int]:
    """The indices of the footprints that lie wholly on some base, without trying every pair."""
    if not (footprints and bases):
        return set()
    tree = shapely.STRtree([_shape(base) for base in bases])
    # There may be 10,000, so they are made in one call.
    edges = [(x, y, x + size, y + size) for (x, y), size in footprints]
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    boxes = shapely.box(lefts, tops, rights, bottoms)
    return set(tree.query(boxes, "covered_by")[0].tolist())


def within(a: Footprint, b: Footprint, reach: int) -> bool:
    """Whether `a` enters the square zone round `b`: distance in king moves, not Euclidean."""
    return bool(_shape(a).intersects(_shape(b, reach - 0.5)))  # so that touching it is not enough


@lru_cache(maxsize=32)  # model after model loads at the same Pylon
def zone(footprint: Footprint, reach: int, mat: Mat, size: int = 1) -> frozenset[Square]:
    """Where on the mat a piece of this size would be within reach of a footprint that is on it."""
    more = size - 1
    widened = Footprint(footprint.at.shifted(-more, -more), footprint.size + more)
    places = _shape(widened, reach) & _sheet(mat.width - more, mat.height - more)
    return frozenset(_squares_along(places))


def places_in(squares: Collection[Square], size: int = 1) -> frozenset[Square]:
    """Where a piece of this size would lie wholly within an area."""
    area = shapely.union_all([_shape(Footprint(square)) for square in squares])
    inside = shapely.covers(area, [_shape(Footprint(square, size)) for square in squares])
    return frozenset(compress(squares, inside))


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
    boxes = [_shape(footprint) for footprint in footprints]
    pairs = shapely.STRtree(boxes).query(boxes).T.tolist() if boxes else ()
    return sorted((i, j) for i, j in pairs if i < j)


def _meetings(footprints: Sequence[Footprint]) -> networkx.Graph[int]:
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_nodes_from(range(len(footprints)))
    graph.add_edges_from(meeting(footprints))
    return graph


def islands(footprints: Sequence[Footprint], least: int) -> list[list[int]]:
    """Indices grouped by contacts of `least` squares or more, the largest group first.

    An overlap joins two footprints too, so that one mistake is not reported twice.
    """
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_nodes_from(range(len(footprints)))
    for first, second in meeting(footprints):
        shared = _shape(footprints[first]) & _shape(footprints[second])
        if shared.length >= least or shared.area:
            graph.add_edge(first, second)
    return sorted(map(sorted, networkx.connected_components(graph)), key=len, reverse=True)


def cohesive(
    placed: Sequence[Square],
    missing: int,
    area: Collection[Square],
    is_free: Callable[[Square], bool],
    size: int = 1,
    together: bool = True,
) -> bool:
    """Whether `missing` more pieces can take free places in an area, none overlapping another.

    If they must be `together`, each of them all needs a neighbour.
    """
    if len(placed) + missing == 1:
        return True
    if size == 1 and placed:  # the places round the first nearly always do, and spare the search
        ring = squares_in(placed[0].x - 1, placed[0].y - 1, 3, 3) if missing else ()
        spare = [at for at in ring if at in area and at not in placed and is_free(at)]
        nearest = sorted(spare, key=placed[-1].separation)[:missing]
        pieces = [Footprint(at) for at in {*placed, *nearest}]
        if len(nearest) == missing and not list(networkx.isolates(_meetings(pieces))):
            return True
    free = filter(is_free, area) if missing else ()
    pieces = [Footprint(at, size) for at in dict.fromkeys([*placed, *free])]
    graph = _meetings(pieces)

    def fits(piece: int, taken: set[int]) -> bool:
        near = taken.intersection(graph[piece]) if size > 1 else ()
        return piece not in taken and not any(within(pieces[piece], pieces[n], 0) for n in near)

    def completed(taken: set[int], missing: int) -> bool:
        alone = next(networkx.isolates(graph.subgraph(taken)), None) if together else None
        if not missing:
            return alone is None
        options = graph if alone is None else graph[alone]
        return any(completed(taken | {n}, missing - 1) for n in options if fits(n, taken))

    return completed(set(range(len(placed))), missing)
