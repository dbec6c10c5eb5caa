"""Laying the Server: the players alternate through Schemas, Nodes and Pylons."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from geometry.masks import grid_of
from geometry.squares import Square
from operations.aetherium.model import placement, tiles
from operations.aetherium.model.layout import (
    SIZE_NAMES,
    SMALL,
    Layout,
    Node,
    Player,
    Pylon,
    Schema,
    Size,
    Turns,
    opponent,
)
from operations.aetherium.model.table import Table, diagnosis, diagnostics
from operations.aetherium.model.tiles import Tile
from operations.aetherium.setup.events import Cleared, Completed, Diagnosed, Laid, LeftOut
from operations.aetherium.setup.loading import Loading
from operations.aetherium.setup.places import Need, Stage, need_of, pool_left
from operations.core.dice import Roll, Rolled
from operations.core.rules import Action, Event, Fault, Refusal, refuse
from operations.core.text import Id
from operations.core.tree import Events


class PlaceSchema(Action, frozen=True):
    """Lay a Schema. With no `tile` it is blank."""

    size: Size
    at: Square
    tile: Id | None = None
    turns: Turns = 0


class PlaceNode(Action, frozen=True):
    at: Square


class PlacePylon(Action, frozen=True):
    at: Square


Placement = PlaceSchema | PlaceNode | PlacePylon

_DUE = {
    Stage.SCHEMA: (PlaceSchema, "A Schema from the pool comes next."),
    Stage.NODE: (PlaceNode, "A Node comes next."),
    Stage.PYLON: (PlacePylon, "A Pylon comes next."),
    Stage.ADDED_SCHEMA: (PlaceSchema, "The Pylon has no legal square, so a Schema comes first."),
}


class Laying(Struct, frozen=True, gc=False):
    """A position while the Server is laid. It has no `need` until diagnostics are won."""

    table: Table
    layout: Layout
    first: Player = 1
    player: Player = 1
    need: Need | None = None

    @property
    def roll(self) -> Roll | None:
        return None if self.need else diagnostics(self.table.pack, self.table.names)

    def placement(self, size: int, at: Square) -> Placement:
        """The action that puts the piece which is due, of this size, on a square."""
        for schema_size in SIZE_NAMES:
            if size == schema_size:
                return PlaceSchema(schema_size, at)
        return PlaceNode(at) if size == Node.size else PlacePylon(at)

    def tray(self, size: int) -> list[Tile]:
        """The tiles that a Schema of this size may be. A blank one is always to be had too."""
        return tiles.tray(self.table.pack.tiles, self.layout, size)

    def printings(self, action: Placement) -> list[Placement]:
        """A placement as each tile in the tray, each way up; or as it is, if there is none."""
        if not isinstance(action, PlaceSchema):
            return [action]
        ways = ((tile.id, turns) for tile in self.tray(action.size) for turns in tiles.TURNS)
        return [PlaceSchema(action.size, action.at, *way) for way in ways] or [action]

    def actions(self) -> Iterator[Placement]:
        """Every legal placement, with blank Schemas: a tile has the same places."""
        for size, places in self.need.places.items() if self.need else ():
            for at in grid_of(self.layout.mat).squares(places):
                yield self.placement(size, at)

    def random_action(self, random: Random) -> Placement:
        assert self.need
        size, places = random.choice(list(self.need.places.items()))
        return self.placement(size, grid_of(self.layout.mat).pick(places, random))

    def piece(self, action: Placement) -> Schema | Node | Pylon:
        assert self.need
        match action:
            case PlaceSchema():
                added = self.need.stage is Stage.ADDED_SCHEMA
                return Schema(action.size, action.at, added, action.tile).turned(action.turns)
            case PlaceNode():
                return Node(action.at, self.need.dead_end)
            case PlacePylon():
                return Pylon(action.at, self.player, self.need.dead_end)

    def fault(self, action: Placement) -> Fault | None:
        assert self.need
        due, reminder = _DUE[self.need.stage]
        if not isinstance(action, due):
            return Fault("turn", reminder)
        piece = self.piece(action)
        if isinstance(piece, Schema):
            if piece.added and piece.size != SMALL:
                return Fault("added-schema", "Only a small Schema can be added for a Pylon.")
            if not piece.added and piece.size not in pool_left(self.layout, self.table.pack):
                return Fault(
                    "schema-pool", f"The pool has no {SIZE_NAMES[piece.size]} Schema left."
                )
            if piece.tile and piece.tile not in (tile.id for tile in self.tray(piece.size)):
                return Fault("tile", f"The tray has no such {SIZE_NAMES[piece.size]} tile.")
        fault = placement.placing(piece, self.layout, self.need.spacing, self.need.dead_end)
        if fault is None and isinstance(piece, Schema) and piece.added:
            return placement.no_room(piece, self.layout, self.table.operation.spacing)
        return fault

    def apply(self, action: Action) -> tuple["Laying | Loading", Events]:
        if isinstance(action, Rolled):
            first, numbers = diagnosis(self.table.pack, action.faces)
            event = Diagnosed(first, faces=numbers)
            if first is None:
                return self, (event,)
            return replace(self, first=first)._passed_to(first, event)
        if not isinstance(action, Placement):
            raise refuse("turn", "The Server is still being laid.")
        if fault := self.fault(action):
            raise Refusal(fault)
        return self._laid(self.piece(action))

    def imagined(self, action: Placement) -> "Laying | Loading":
        """Apply a listed placement without judging it: for trying things, never for the record."""
        return self._laid(self.piece(action))[0]

    def _laid(self, piece: Schema | Node | Pylon) -> tuple["Laying | Loading", Events]:
        added = isinstance(piece, Schema) and piece.added
        squares = piece.footprint.squares()
        events: list[Event] = [Laid(self.player, squares, piece=piece)]
        layout = self.layout.adding(piece)
        covered = set(squares)
        if cleared := [terrain for terrain in layout.terrain if terrain.at in covered]:
            layout = replace(layout, terrain=tuple(t for t in layout.terrain if t not in cleared))
            events += [Cleared(terrain=terrain) for terrain in cleared]
        if isinstance(piece, Schema) and piece.tile:
            layout = tiles.with_tile(
                layout, len(layout.schemas) - 1, self.table.pack.tile(piece.tile), piece.turns
            )
        player = self.player if added else opponent(self.player)
        return replace(self, layout=layout)._passed_to(player, *events)

    def _passed_to(self, player: Player, *events: Event) -> tuple["Laying | Loading", Events]:
        need = need_of(self.layout, self.table.pack)
        stage = need.stage if need else None
        if stage is not Stage.SCHEMA and (self.need is None or self.need.stage is Stage.SCHEMA):
            left = pool_left(self.layout, self.table.pack)
            events += tuple(LeftOut(size=size, count=count) for size, count in left.items())
        if need is None:
            events += (Completed(),)
            return Loading.begin(self.table, self.layout, self.first), events
        pylon_turn = stage in (Stage.PYLON, Stage.ADDED_SCHEMA)
        if (
            pylon_turn
            and len(self.layout.pylons_of(player)) >= self.table.operation.role(player).pylons
        ):
            player = opponent(player)
        return replace(self, player=player, need=need), events
