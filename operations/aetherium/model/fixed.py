"""Checking the fixed layout of an Operation as its pack is read."""

from collections import Counter
from itertools import combinations
from typing import TYPE_CHECKING

from geometry.masks import grid_of
from operations.aetherium.model.layout import CONTACT, PLAYERS, PYLONS_EACH, SPACING, Ground, Layout

if TYPE_CHECKING:
    from operations.aetherium.model.pack import Operation


def _plainly_legal(layout: Layout, operation: "Operation") -> bool:
    """True only of a legal layout. It spares start-up the judge's slow imports."""
    grid = grid_of(layout.mat)
    schemas = [schema.footprint for schema in layout.schemas]
    for index, (at, size) in enumerate(schemas):
        down = schemas[:index]
        joined = grid.touching(down, size, CONTACT) if down else grid.all
        if not grid.bit(at) & grid.on_mat(size) & joined & ~grid.near(down, 0, size):
            return False
    ground, fixtures = grid.inside(schemas), [fixture.footprint for fixture in layout.fixtures]
    larges = [large.footprint for large in layout.larges]
    terrain = grid.of(terrain.at for terrain in layout.terrain)
    return (
        not any(schema.added for schema in layout.schemas)
        and Counter(size for _, size in schemas) <= Counter(operation.pool.sizes)
        and all(grid.bit(node.at) & grid.inside(larges, node.size) for node in layout.nodes)
        and all(grid.bit(pylon.at) & ground for pylon in layout.pylons)
        and all(len(layout.pylons_of(player)) <= PYLONS_EACH for player in PLAYERS)
        and all(a.distance(b) > SPACING for a, b in combinations(fixtures, 2))
        and (terrain & ground & ~grid.inside(fixtures)).bit_count() == len(layout.terrain)
    )


def check(operation: "Operation", layout: Layout) -> None:
    """Raises ValueError."""
    if not _plainly_legal(layout, operation):
        from operations.aetherium.model import judge  # which itself imports the pack

        for fault in (*judge.outside_pool(layout, operation), *judge.placement_faults(layout)):
            raise ValueError(f"the layout of {operation.title}: {fault.message.removesuffix('.')}")
    taken = {square for fixture in layout.fixtures for square in fixture.footprint.squares()}
    taken |= {terrain.at for terrain in layout.terrain if terrain.kind is Ground.OBSTACLE}
    for placed in operation.programs:
        for square in placed.at:
            if square in taken or not layout.mat.holds(square):
                why = "is taken" if square in taken else "is off the mat"
                raise ValueError(
                    f'{operation.title} places "{placed.program}" at {square}, which {why}'
                )
            taken.add(square)
