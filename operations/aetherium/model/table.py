"""What the boot phase settles for the whole game: who plays what, with which programs."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from operations.aetherium.model.cards import Card, Faction, Kind
from operations.aetherium.model.goal_text import GoalText
from operations.aetherium.model.layout import Player
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.rule_sets import RuleSet
from operations.core.dice import Roll
from operations.core.rules import Fault
from operations.core.text import Id

MAX_NAME = 40
Name = Annotated[str, Meta(max_length=MAX_NAME)]


class Seat(StrEnum):
    """Who plays a side: a person here, a friend elsewhere, or the computer at some level."""

    HUMAN = "human"
    FRIEND = "friend"
    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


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

    def faults(
        self, pack: Pack, limit: int | None = None, given: tuple[Card, ...] = ()
    ) -> Iterator[Fault]:
        """The rules that it breaks. With no `limit` on its points, it has the pack's."""
        try:
            cards = self.besides(given).cards(pack)
        except LookupError as error:
            yield Fault("collective", f"The content pack does not fit: {error}.")
            return
        house = pack.house if limit is None else replace(pack.house, point_limit=limit)
        for complaint in house.complaints(cards, given):
            yield Fault("collective", complaint)
        if self._lacking(pack, house.point_limit, given):
            least = f"at least {house.least_programs} programs, unless it cannot pay for another"
            yield Fault("collective", f"Add a program: a Collective has {least}.")

    def _lacking(self, pack: Pack, limit: int, given: tuple[Card, ...]) -> Card | None:
        """A program that it could pay for, if it has too few.

        The players draw in turn, so the fewer programs a side has, the more often its best acts.
        """
        fielded = {*self.programs, *(card.id for card in given)}
        if len(fielded) >= pack.house.least_programs:
            return None
        spare, cards = limit - self.besides(given).points(pack), pack.faction(self.faction).cards
        others = (c for c in cards if c.id not in fielded and c.kind is not Kind.AVATAR)
        return next((card for card in others if card.points <= spare), None)

    def besides(self, given: tuple[Card, ...]) -> "Collective":
        """The Collective without any program that its side is given anyway."""
        ids = {card.id for card in given}
        return Collective(self.faction, tuple(id for id in self.programs if id not in ids))

    def fitted_to(self, pack: Pack, limit: int, given: tuple[Card, ...]) -> "Collective":
        """As much of it as fits a limit beside the `given` programs, and more if it is too few."""
        cards = self.besides(given).cards(pack)
        kept = [card for card in cards if card.kind is Kind.AVATAR]
        if any(card.kind is Kind.AVATAR for card in given):
            kept = []
        elif kept and kept[0].points > limit:
            avatars = (c for c in pack.faction(self.faction).cards if c.kind is Kind.AVATAR)
            kept = [min(avatars, key=lambda card: card.points)]
        for card in cards:
            if card.kind is not Kind.AVATAR and sum(c.points for c in (*kept, card)) <= limit:
                kept.append(card)
        fitted = Collective(self.faction, tuple(card.id for card in kept))
        while another := fitted._lacking(pack, limit, given):
            fitted = Collective(self.faction, (*fitted.programs, another.id))
        return self if sorted(fitted.programs) == sorted(self.programs) else fitted


class Table(Struct, frozen=True):
    pack: Pack
    rules: RuleSet
    operation: Operation
    names: tuple[str, str]
    collectives: tuple[tuple[Card, ...], tuple[Card, ...]]
    seats: tuple[Seat, Seat] = (Seat.HUMAN, Seat.HUMAN)

    @property
    def words(self) -> GoalText:
        return GoalText(self.operation, self.pack)

    def seat(self, player: Player) -> Seat:
        return self.seats[player - 1]

    def name(self, player: Player) -> str:
        return self.names[player - 1]

    def cards(self, player: Player) -> tuple[Card, ...]:
        return self.collectives[player - 1]


def diagnostics(pack: Pack, names: tuple[str, str]) -> Roll:
    return pack.roll("Diagnostics", (pack.die(pack.house.diagnostics_die),) * 2, names, names)


def diagnosis(pack: Pack, faces: tuple[int, ...]) -> tuple[Player | None, tuple[int, int]]:
    """The winner, and the numbers thrown. No winner means a tie, which is rolled again."""
    first, second = (pack.die(pack.house.diagnostics_die).face(face).number for face in faces)
    return None if first == second else 1 if first > second else 2, (first, second)


def decisive(pack: Pack) -> list[tuple[int, ...]]:
    """A diagnostics roll that player 2 wins, and one that player 1 does."""
    die = pack.die(pack.house.diagnostics_die)
    low, *_, high = sorted(die.shape.faces, key=lambda face: die.face(face).number)
    return [(low, high), (high, low)]
