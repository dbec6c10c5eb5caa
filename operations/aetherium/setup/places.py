"""What a layout needs next, and every legal place for it."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct

from geometry.masks import grid_of
from geometry.squares import Footprint
from operations.aetherium.model.layout import (
    CONTACT,
    MAX_ADDED,
    NODE_SIZE,
    SMALL,
    SPACING,
    Ground,
    Layout,
    Size,
)
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.placement import USUAL


class Stage(Enum):
    SCHEMA = auto()
    NODE = auto()
    PYLON = auto()
    ADDED_SCHEMA = auto()


class Need(Struct, frozen=True, gc=False):
    """The piece that is due. `places` maps each possible size to a mask of top-left squares."""

    stage: Stage
    places: dict[int, int]
    spacing: int = SPACING
    dead_end: bool = False  # so `spacing` is less than the rules ask


def ground(layout: Layout) -> int:
    """The squares that are not noise."""
    grid, squares = grid_of(layout.mat), 0
    for schema in layout.schemas:
        squares |= grid.block(schema.at, schema.size)
    return squares


def covered_by(layout: Layout, kind: Ground) -> int:
    return grid_of(layout.mat).of([each.at for each in layout.terrain if each.kind is kind])


def solid(layout: Layout) -> int:
    """The squares that no model can stand on: Nodes, Pylons and obstacles."""
    grid = grid_of(layout.mat)
    squares = covered_by(layout, Ground.OBSTACLE)
    for fixture in layout.fixtures:
        squares |= grid.block(fixture.at, fixture.size)
    return squares


def pool_left(layout: Layout, pack: Pack) -> Counter[Size]:
    """A layout that names no Operation has no pool, nor has one that is used as it stands."""
    if (operation := pack.operation_of(layout)) is None or operation.stands(layout):
        return Counter()
    return Counter(_unused(layout, operation))


def _unused(layout: Layout, operation: Operation) -> dict[Size, int]:
    used = [schema.size for schema in layout.schemas if not schema.added]
    sizes = operation.pool.sizes.items()
    return {size: left for size, count in sizes if (left := count - used.count(size)) > 0}


def schema_places(layout: Layout, size: int) -> int:
    grid = grid_of(layout.mat)
    down = [schema.footprint for schema in layout.schemas]
    if not down:
        return grid.on_mat(size)
    return grid.on_mat(size) & grid.touching(down, size, CONTACT) & ~grid.near(down, 0, size)


def _pool_places(layout: Layout, sizes: Iterable[Size]) -> dict[int, int]:
    places: dict[int, int] = {size: schema_places(layout, size) for size in sizes}
    pooled = [schema.footprint for schema in layout.schemas if not schema.added]
    if pooled and len(pooled) < len(layout.schemas):
        # A Schema that was left out stays out, even if an added one would now give it an edge.
        grid = grid_of(layout.mat)
        if not any(mask & grid.touching(pooled, size, CONTACT) for size, mask in places.items()):
            return {}
    return {size: mask for size, mask in places.items() if mask}


def spaced(layout: Layout, size: int = 1, spacing: int = SPACING) -> int:
    """Where on the mat a piece would be more than `spacing` from every Node and Pylon."""
    grid = grid_of(layout.mat)
    return grid.all & ~grid.near([fixture.footprint for fixture in layout.fixtures], spacing, size)


def roomiest(
    stage: Stage, size: int, bases: list[Footprint], layout: Layout, asked: int = SPACING
) -> Need:
    """The legal places on these Schemas or, failing that, the farthest from everything."""
    on_bases = grid_of(layout.mat).inside(bases, size)
    for spacing in range(asked, -1, -1):
        if places := on_bases & spaced(layout, size, spacing):
            break
    return Need(stage, {size: places}, spacing, spacing < asked)


def need_of(layout: Layout, pack: Pack) -> Need | None:
    """The piece that a layout needs next, or None when it is complete."""
    operation = pack.operation_of(layout)
    if operation and operation.stands(layout):
        return None
    spacing, pylons = operation.quota if operation else USUAL
    unused = _unused(layout, operation) if operation else None
    if unused and (places := _pool_places(layout, unused)):
        return Need(Stage.SCHEMA, places)
    if bare := layout.bare_larges():
        return roomiest(Stage.NODE, NODE_SIZE, [large.footprint for large in bare], layout, spacing)
    if len(layout.pylons) >= sum(pylons):
        return None
    need = roomiest(
        Stage.PYLON, 1, [schema.footprint for schema in layout.schemas], layout, spacing
    )
    if need.dead_end and sum(schema.added for schema in layout.schemas) < MAX_ADDED:
        making_room = grid_of(layout.mat).covering(spaced(layout, 1, spacing), SMALL)
        if helpful := schema_places(layout, SMALL) & making_room:
            return Need(Stage.ADDED_SCHEMA, {SMALL: helpful})
    return need
