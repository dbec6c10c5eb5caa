"""What the boot phase settles for the whole game: who plays what, with which programs."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from operations.core.dice import Die, Roll
from operations.core.fields import Id
from operations.core.rules import Event, Fault
from operations.setup.layout import Player
from operations.setup.pack import Card, Faction, Kind, Operation, Pack

MAX_NAME = 40
Name = Annotated[str, Meta(max_length=MAX_NAME)]


class Collective(Struct, frozen=True):
    faction: Id
    programs: Annotated[tuple[Id, ...], Meta(max_length=50)]

    @classmethod
    def starter(cls, faction: Faction) -> "Collective":
        return cls(faction.id, faction.starter)

    def cards(self, pack: Pack) -> tuple[Card, ...]:
        return tuple(map(pack.faction(self.faction).card, self.programs))

    def points(self, pack: Pack) -> int:
        return sum(card.points for card in self.cards(pack))

    def faults(self, pack: Pack) -> Iterator[Fault]:
        try:
            cards = self.cards(pack)
        except LookupError as error:
            yield Fault("collective", f"The content pack does not fit: {error}.")
            return
        avatars = sum(card.kind is Kind.AVATAR for card in cards)
        if avatars != 1:
            yield Fault("collective", f"A Collective has exactly one Avatar, not {avatars}.")
        if len(set(self.programs)) < len(cards):
            yield Fault("collective", "A Collective fields each program once.")
        points, limit = self.points(pack), pack.house.point_limit
        if points > limit:
            yield Fault("collective", f"These programs cost {points} points; the limit is {limit}.")


class Table(Struct, frozen=True):
    pack: Pack
    operation: Operation
    names: tuple[str, str]
    collectives: tuple[tuple[Card, ...], tuple[Card, ...]]

    def name(self, player: Player) -> str:
        return self.names[player - 1]

    def cards(self, player: Player) -> tuple[Card, ...]:
        return self.collectives[player - 1]


def diagnostics(names: tuple[str, str]) -> Roll:
    return Roll("Diagnostics", (Die.D12, Die.D12), labels=names, rollers=names)


def diagnostics_winner(
    names: tuple[str, str], faces: tuple[int, ...], prize: str
) -> tuple[Player | None, Event]:
    """No winner means a tie, which is rolled again."""
    if faces[0] == faces[1]:
        return None, Event(f"Diagnostics: both roll {faces[0]}, and roll again.")
    winner: Player = 1 if faces[0] > faces[1] else 2
    score = f"{max(faces)} to {min(faces)}"
    return winner, Event(f"{names[winner - 1]} wins diagnostics, {score}, and {prize}.", winner)
