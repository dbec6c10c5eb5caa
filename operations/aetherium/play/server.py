"""A layout as ground to move on: what each square costs, and what cannot be entered."""

from functools import reduce
from operator import or_

from msgspec import Struct

from geometry.masks import Grid, grid_of
from geometry.paths import Going
from operations.aetherium.model.layout import Ground, Layout, Node, Pylon
from operations.aetherium.model.pack import House
from operations.aetherium.model.rule_sets import RuleSet
from operations.aetherium.setup import places


class Server(Struct, frozen=True, gc=False):
    """A layout as masks. `tiles` go with the Schemas, and `beside` with the fixtures."""

    layout: Layout
    grid: Grid
    fixtures: tuple[Node | Pylon, ...]
    tiles: tuple[int, ...]
    beside: tuple[int, ...]
    bases: tuple[int | None, ...]  # the Schema under each fixture
    ground: int
    resistors: int
    solid: int
    surcharges: tuple[tuple[int, int], ...]  # further CS, and the squares that take it
    tolls: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, layout: Layout, house: House, rules: RuleSet) -> "Server":
        """The Server of any layout, finished or not."""
        grid, fixtures = grid_of(layout.mat), layout.fixtures
        tiles = tuple([grid.block(schema.at, schema.size) for schema in layout.schemas])
        blocks = [grid.block(fixture.at, fixture.size) for fixture in fixtures]
        ground, solid = places.ground(layout), places.solid(layout)
        resistors = ground & places.covered_by(layout, Ground.RESISTOR)
        tolls = {1: ground & ~resistors & ~solid}
        dear = (rules.resistor_cs, resistors), (house.noise_cs, grid.all & ~ground)
        for more, squares in dear:
            tolls[1 + more] = tolls.get(1 + more, 0) | squares & ~solid
        beside = tuple([grid.grown(block) ^ block for block in blocks])
        bases = tuple([_index(tiles, block) for block in blocks])
        ordered = tuple(sorted(tolls.items()))
        return cls(
            layout, grid, fixtures, tiles, beside, bases, ground, resistors, solid, dear, ordered
        )

    def going(self, blocked: int = 0, sticky: int = 0, size: int = 1) -> Going:
        """The costs and barriers of moving here. The default is a model that is alone.

        A larger base pays each surcharge once, if any of its squares calls for it.
        """
        grid = self.grid
        if size == 1:
            return Going(grid, self.tolls, blocked, sticky)
        tolls = {1: grid.fitting(grid.all & ~self.solid, size)}
        for more, squares in self.surcharges:
            dear, before, tolls = grid.covering(squares, size), tolls, {}
            for toll, spots in before.items():
                tolls[toll] = tolls.get(toll, 0) | spots & ~dear
                tolls[toll + more] = tolls.get(toll + more, 0) | spots & dear
        ordered = tuple(sorted(tolls.items()))
        return Going(grid, ordered, grid.covering(blocked, size), grid.covering(sticky, size))

    def schema_index(self, bit: int) -> int | None:
        return _index(self.tiles, bit)

    @property
    def node_count(self) -> int:
        """The Nodes come first among the fixtures."""
        return len(self.layout.nodes)

    @property
    def beside_nodes(self) -> int:
        """The mask of the squares that are adjacent to any Node."""
        return reduce(or_, self.beside[: self.node_count], 0)


def _index(tiles: tuple[int, ...], mask: int) -> int | None:
    for index, tile in enumerate(tiles):
        if tile & mask:
            return index
    return None
