"""Aetherium's content pack: Operations, data cards and House numbers."""

from enum import StrEnum
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

import resources
from geometry.squares import Square
from operations.core.documents import Format
from operations.core.fields import Id, slug, suggestion
from operations.core.rules import Mark
from operations.setup.layout import LARGE, MEDIUM, SMALL, Layout, Player, Size


class Kind(StrEnum):
    AVATAR = "avatar"
    FUNCTION = "function"
    SUBROUTINE = "subroutine"


class Formation(StrEnum):
    SINGLE = "single"
    SEGMENTED = "segmented"
    LINKED = "linked"


class Card(Struct, frozen=True, kw_only=True):
    id: Id
    title: str
    kind: Kind
    points: int
    models: Annotated[int, Meta(ge=1, le=5)] = 1
    formation: Formation = Formation.SINGLE


class Faction(Struct, frozen=True):
    id: Id
    title: str
    starter: tuple[Id, ...]
    cards: tuple[Card, ...]

    def card(self, name: str) -> Card:
        for card in self.cards:
            if card.id == name:
                return card
        raise LookupError(f'{self.title} has no program "{name}"')


class Pool(Struct, frozen=True):
    large: int
    medium: int
    small: int

    @property
    def sizes(self) -> dict[Size, int]:
        return {LARGE: self.large, MEDIUM: self.medium, SMALL: self.small}


class Deployment(StrEnum):
    LOAD = "load"
    TOKENS = "tokens"


class Placed(Struct, frozen=True):
    """A program that a fixed layout places."""

    player: Player
    faction: Id
    program: Id
    at: tuple[Square, ...]


class Operation(Struct, frozen=True, kw_only=True):
    id: Id
    title: str
    mark: Mark
    summary: str
    pool: Pool
    deployment: Deployment = Deployment.LOAD
    layout: Layout | None = None
    programs: tuple[Placed, ...] = ()


class House(Struct, frozen=True):
    point_limit: int


class Pack(Struct, frozen=True):
    name: str
    house: House
    operations: tuple[Operation, ...]
    factions: tuple[Faction, ...]

    def operation(self, name: str) -> Operation:
        """By its id or its title."""
        for operation in self.operations:
            if slug(name) in (operation.id, slug(operation.title)):
                return operation
        ids = [operation.id for operation in self.operations]
        hint = suggestion(slug(name), ids) or f"; choose from {', '.join(ids)}"
        raise LookupError(f'there is no Operation "{name}"{hint}')

    def faction(self, name: str) -> Faction:
        for faction in self.factions:
            if faction.id == name:
                return faction
        raise LookupError(f'there is no faction "{name}"')


PACK = Format("aetherium-pack", 1, "content pack", "TOML", Pack)


@cache
def built_in() -> Pack:
    return PACK.read(resources.FOLDER / "packs" / "aetherium.toml")
