"""Tiles: the terrain that is printed on a Schema."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from geometry.squares import Footprint, Square
from operations.aetherium.model.fields import Title, about, entries
from operations.aetherium.model.layout import Ground, Layout, Schema, Size, Terrain
from operations.core.rules import Mark
from operations.core.text import Id

TURNS = range(4)


class Tile(Struct, frozen=True, kw_only=True):
    """A Schema's printed terrain. Its squares are named from its own top left, unturned."""

    id: Id
    title: Title
    mark: Annotated[Mark, about("Book, if it copies a published tile")] = Mark.HOUSE
    size: Annotated[Size, about("Squares along each side")]
    obstacles: Annotated[tuple[Square, ...], entries(0, 81, "Squares that cannot be entered")] = ()
    resistors: Annotated[tuple[Square, ...], entries(0, 81, "Squares that cost more to enter")] = ()

    def __post_init__(self) -> None:
        squares, whole = (*self.obstacles, *self.resistors), Footprint(Square(0, 0), self.size)
        for square in squares:
            if not whole.covers(square):
                raise ValueError(f"{square} is off {self.title}, which ends at {whole.last}")
            if squares.count(square) > 1:
                raise ValueError(f"{self.title} has more than one thing on {square}")

    def terrain(self, at: Square, turns: int = 0) -> tuple[Terrain, ...]:
        """What it puts on the mat, after so many quarter turns clockwise."""
        placed = Footprint(at, self.size)
        kinds = (self.obstacles, Ground.OBSTACLE), (self.resistors, Ground.RESISTOR)
        return tuple(
            Terrain(placed.turned(square, turns), kind)
            for squares, kind in kinds
            for square in squares
        )


def tray(tiles: Iterable[Tile], layout: Layout, size: int) -> list[Tile]:
    """The tiles of a size that are not on the mat yet."""
    used = {schema.tile for schema in layout.schemas}
    return [tile for tile in tiles if tile.size == size and tile.id not in used]


def with_tile(layout: Layout, index: int, tile: Tile | None, turns: int = 0) -> Layout:
    """The layout with one Schema made this tile, or blank. Nodes and Pylons displace terrain."""
    old = layout.schemas[index]
    new = Schema(old.size, old.at, old.added, tile.id if tile else None, turns % 4 if tile else 0)
    taken = {square for fixture in layout.fixtures for square in fixture.footprint.squares()}
    under = frozenset(old.footprint.squares())
    kept = (each for each in layout.terrain if each.at not in under)
    printed = (
        each for each in (tile.terrain(old.at, turns) if tile else ()) if each.at not in taken
    )
    schemas = (*layout.schemas[:index], new, *layout.schemas[index + 1 :])
    return replace(layout, schemas=schemas, terrain=(*kept, *printed))
