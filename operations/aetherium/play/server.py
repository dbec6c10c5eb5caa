"""A layout as ground to move on: what each square costs, and what cannot be entered."""

from msgspec import Struct

from geometry.masks import Grid, grid_of
from geometry.paths import Going
from operations.aetherium.model.layout import Ground, Layout, Node, Pylon
from operations.aetherium.model.pack import House
from operations.aetherium.model.rule_sets import RuleSet
from operations.aetherium.setup import places


class Server(Struct, frozen=True):
    """The integers are masks. `tiles` go with the Schemas, and `beside` with the fixtures."""

    layout: Layout
    grid: Grid
    fixtures: tuple[Node | Pylon, ...]
    tiles: tuple[int, ...]
    beside: tuple[int, ...]
    bases: tuple[int | None, ...]  # the Schema under each fixture
    ground: int
    resistors: int
    solid: int
    tolls: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, layout: Layout, house: House, rules: RuleSet) -> "Server":
        """Any layout will do, finished or not."""
        grid, fixtures = grid_of(layout.mat), layout.fixtures
        tiles = tuple([grid.block(schema.at, schema.size) for schema in layout.schemas])
        blocks = [grid.block(fixture.at, fixture.size) for fixture in fixtures]
        ground, solid = places.ground(layout), places.solid(layout)
        resistors = ground & grid.of([t.at for t in layout.terrain if t.kind is Ground.RESISTOR])
        tolls = {1: ground & ~resistors & ~solid}
        for more, squares in ((rules.resistor_cs, resistors), (house.noise_cs, grid.all & ~ground)):
            tolls[1 + more] = tolls.get(1 + more, 0) | squares & ~solid
        beside = tuple([grid.grown(block) ^ block for block in blocks])
        bases = tuple([_index(tiles, block) for block in blocks])
        ordered = tuple(sorted(tolls.items()))
        return cls(layout, grid, fixtures, tiles, beside, bases, ground, resistors, solid, ordered)

    def going(self, blocked: int = 0, sticky: int = 0) -> Going:
        """With no arguments, the going for a model that is alone on the Server."""
        return Going(self.grid, self.tolls, blocked, sticky)

    def schema_index(self, bit: int) -> int | None:
        return _index(self.tiles, bit)

    @property
    def node_count(self) -> int:
        """The Nodes come first among the fixtures."""
        return len(self.layout.nodes)


def _index(tiles: tuple[int, ...], mask: int) -> int | None:
    for index, tile in enumerate(tiles):
        if tile & mask:
            return index
    return None
