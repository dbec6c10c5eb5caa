"""Zones: named sets of squares, for goals and for loading. They ride with a shifted Schema."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from geometry.masks import grid_of
from geometry.squares import Square
from operations.aetherium.model.fields import Title, about, entries, number
from operations.aetherium.model.layout import Layout, Node, Player, Pylon, Schema, Size
from operations.core.text import Id
from operations.storage.files import FieldError

MAX_ZONES = 12
MAX_SQUARES = 1000


class Anchor(StrEnum):
    """What a zone is made of."""

    SQUARES = "squares"
    SCHEMA = "schema"
    NODE = "node"
    PYLON = "pylon"
    NOISE = "noise"


# The keys that each anchor takes.
TAKES: dict[Anchor, tuple[str, ...]] = {
    Anchor.SQUARES: ("squares",),
    Anchor.SCHEMA: ("size", "nth", "within"),
    Anchor.NODE: ("nth", "within"),
    Anchor.PYLON: ("player", "nth", "within"),
    Anchor.NOISE: (),
}
DETAILS = tuple(dict.fromkeys(key for keys in TAKES.values() for key in keys))


class Zone(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: Id
    title: Title
    of: Annotated[Anchor, about("What it is made of")] = Anchor.SQUARES
    squares: Annotated[tuple[Square, ...], entries(0, MAX_SQUARES, "As play begins")] = ()
    size: Annotated[Size | None, about("Only Schemas of this size")] = None
    player: Annotated[Player | None, about("Only this player's starting Pylons")] = None
    within: Annotated[int, number(0, 10, "It also takes in all squares so near")] = 0
    nth: Annotated[int, number(0, 40, "Which one, in the order laid; 0 is all of them")] = 0

    def __post_init__(self) -> None:
        for key in DETAILS:
            if getattr(self, key) and key not in TAKES[self.of]:
                raise FieldError((key,), f'a zone of "{self.of}" takes no "{key}"')
        if self.of is Anchor.SQUARES and not self.squares:
            raise FieldError(("squares",), f"{self.title} has no squares")

    def mask(self, layout: Layout, drawn_on: Layout | None, turns: Mapping[int, int] = {}) -> int:
        """Its squares on a Server whose Schemas, by index, have turned by so many quarters."""
        grid = grid_of(layout.mat)
        if self.of is Anchor.SQUARES:
            return grid.of(_ridden(at, drawn_on or layout, layout, turns) for at in self.squares)
        if self.of is Anchor.NOISE:
            return grid.all & ~grid.near(schema.footprint for schema in layout.schemas)
        pieces: list[Schema | Node | Pylon]
        if self.of is Anchor.SCHEMA:
            pieces = [each for each in layout.schemas if self.size in (None, each.size)]
        elif self.of is Anchor.PYLON:
            pieces = [each for each in layout.pylons if self.player in (None, each.player)]
        else:
            pieces = [*layout.nodes]
        chosen = pieces[self.nth - 1 : self.nth] if self.nth else pieces
        return grid.near((piece.footprint for piece in chosen), self.within)


def _ridden(at: Square, before: Layout, now: Layout, turns: Mapping[int, int]) -> Square:
    """Where a square has gone with its Schema. One in the noise stays."""
    for index, (old, new) in enumerate(zip(before.schemas, now.schemas, strict=False)):
        if old.footprint.covers(at):
            return new.footprint.turned((at.x - old.at.x, at.y - old.at.y), turns.get(index, 0))
    return at
