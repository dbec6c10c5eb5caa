"""A Server: Schemas on a mat, and what stands on them."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from geometry.squares import Footprint, Mat, Square
from operations.core.text import Id

Size = Literal[5, 7, 9]
Player = Literal[1, 2]
Turns = Annotated[int, Meta(ge=0, le=3)]  # quarters, clockwise

SMALL: Size = 5
MEDIUM: Size = 7
LARGE: Size = 9
SIZE_NAMES: dict[Size, str] = {LARGE: "large", MEDIUM: "medium", SMALL: "small"}
PLAYERS: tuple[Player, Player] = (1, 2)

# What makes a layout legal. A layout file names no rule set, so these belong to its format.
CONTACT = 3
SPACING = 7
NODE_SIZE = 2
PYLONS_EACH = 2
MAX_ADDED = 4

MAT_SIDES = range(9, 101)
MAX_PIECES = 400  # of each kind: as many small Schemas as the largest mat holds


def opponent(player: Player) -> Player:
    return 2 if player == 1 else 1


class Schema(Struct, frozen=True, omit_defaults=True, gc=False):
    """A square board. `tile` and `turns` say which tile it is; the layout lists the terrain."""

    size: Size
    at: Square
    added: bool = False
    tile: Id | None = None
    turns: Turns = 0

    @property
    def unnamed(self) -> "Schema":
        return Schema(self.size, self.at, self.added)

    def turned(self, quarters: int) -> "Schema":
        """The Schema after quarter turns clockwise. A blank one is the same every way up."""
        return replace(self, turns=(self.turns + quarters) % 4) if self.tile else self

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.at, self.size)

    def __str__(self) -> str:
        return f"{SIZE_NAMES[self.size]} Schema at {self.at}"


class Node(Struct, frozen=True, omit_defaults=True, gc=False):
    size: ClassVar[int] = NODE_SIZE
    at: Square
    crowded: bool = False

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.at, NODE_SIZE)

    def __str__(self) -> str:
        return f"Node at {self.at}"


class Pylon(Struct, frozen=True, omit_defaults=True, gc=False):
    size: ClassVar[int] = 1
    at: Square
    player: Player
    crowded: bool = False

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.at)

    def __str__(self) -> str:
        return f"Pylon at {self.at}"


class Ground(StrEnum):
    RESISTOR = "resistor"
    OBSTACLE = "obstacle"


class Terrain(Struct, frozen=True, gc=False):
    size: ClassVar[int] = 1
    at: Square
    kind: Ground

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.at)

    def __str__(self) -> str:
        return f"{self.kind} at {self.at}"


class ModelPlace(Struct, frozen=True, omit_defaults=True):
    """Where one of the models that an Operation places starts. `size` is that of its base."""

    at: Square
    size: Literal[1, 2] = 1

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.at, self.size)


Piece = Schema | Node | Pylon | Terrain


class Layout(Struct, frozen=True, omit_defaults=True, kw_only=True, gc=False):
    """A Server on its mat. It may be unfinished or illegal, which `judge` tells."""

    name: Annotated[str, Meta(max_length=200)] = ""
    pack: Annotated[str, Meta(max_length=80)] = ""  # its name; none for the built-in one
    operation: Id | None = None
    mat: Mat
    schemas: Annotated[tuple[Schema, ...], Meta(max_length=MAX_PIECES)]
    nodes: Annotated[tuple[Node, ...], Meta(max_length=MAX_PIECES)] = ()
    pylons: Annotated[tuple[Pylon, ...], Meta(max_length=MAX_PIECES)] = ()
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=MAT_SIDES[-1] ** 2)] = ()
    models: Annotated[tuple[ModelPlace, ...], Meta(max_length=MAX_PIECES)] = ()

    def __post_init__(self) -> None:
        if self.mat.width not in MAT_SIDES or self.mat.height not in MAT_SIDES:
            sides = f"{MAT_SIDES[0]} to {MAT_SIDES[-1]}"
            raise ValueError(f"the mat is {self.mat}, but each side must be from {sides}")

    @property
    def fixtures(self) -> tuple[Node | Pylon, ...]:
        """Nodes and Pylons: the pieces that keep their distance, and that can be controlled."""
        return (*self.nodes, *self.pylons)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (*self.schemas, *self.terrain, *self.fixtures)

    @property
    def larges(self) -> list[Schema]:
        return [schema for schema in self.schemas if schema.size == LARGE]

    def bare_larges(self) -> list[Schema]:
        """The large Schemas that have no Node yet."""
        return [
            large
            for large in self.larges
            if not any(large.footprint.covers(node.at) for node in self.nodes)
        ]

    def pylons_of(self, player: Player) -> list[Pylon]:
        return [pylon for pylon in self.pylons if pylon.player == player]

    def schema_under(self, square: Square) -> Schema | None:
        return next((schema for schema in self.schemas if schema.footprint.covers(square)), None)

    def adding(self, piece: Piece) -> "Layout":
        match piece:
            case Schema():
                return replace(self, schemas=(*self.schemas, piece))
            case Node():
                return replace(self, nodes=(*self.nodes, piece))
            case Pylon():
                return replace(self, pylons=(*self.pylons, piece))
            case Terrain():
                return replace(self, terrain=(*self.terrain, piece))

    def same_server(self, other: "Layout") -> bool:
        own, others = (
            {*(schema.unnamed for schema in each.schemas), *each.terrain, *each.fixtures}
            for each in (self, other)
        )
        return self.mat == other.mat and own == others
