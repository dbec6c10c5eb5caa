"""Data cards, with their attacks and .EXEs, and the factions that field them."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from operations.aetherium.model.abilities import (
    MAX_EFFECTS,
    Aim,
    AttackEffect,
    Effect,
    Effects,
    Passive,
    Verb,
    total,
)
from operations.aetherium.model.dice import (
    MAX_DICE,
)
from operations.aetherium.model.emblems import BUILT_IN_EMBLEMS, Emblem
from operations.aetherium.model.fields import (
    CardId,
    DieId,
    SymbolId,
    Title,
    about,
    entries,
    number,
    unique,
)
from operations.core.rules import Mark
from operations.core.text import Id, suggestion
from operations.storage.files import FieldError

MAX_PROGRAMS = 30  # in a faction
MAX_PICTURE = 32_000  # characters
MAX_LARGE_MODELS = 3  # in a program with bases of 2×2

RulesText = Annotated[str, Meta(max_length=600)]


class Kind(StrEnum):
    AVATAR = "avatar"
    FUNCTION = "function"
    SUBROUTINE = "subroutine"


class Formation(StrEnum):
    SINGLE = "single"
    SEGMENTED = "segmented"
    LINKED = "linked"


class Value(StrEnum):
    """A line of a data card, by its key."""

    TITLE = "title"
    KIND = "kind"
    POINTS = "points"
    MODELS = "models"
    FORMATION = "formation"
    CS = "cs"
    OC = "oc"
    STABILITY = "stability"
    FIREWALL = "firewall"
    ATTACKS = "attacks"
    EXES = "exes"
    BASE = "base"
    RAM = "ram"
    PASSIVES = "passives"
    TEXT = "text"
    SYMBOL = "symbol"  # the one that its attacks need, where the rest of them is House


class Weapon(Struct, frozen=True, kw_only=True, cache_hash=True):
    """One of the attacks on a data card. It hits if score + accuracy reaches the firewall."""

    id: Id
    title: Title
    range: Annotated[int, number(1, 30, "How far it reaches; 1 is melee")]
    dice: Annotated[tuple[DieId, ...], entries(1, MAX_DICE, "The dice that it throws")] = ("d12",)
    symbol: Annotated[
        SymbolId | None, about("Each one thrown scores 1; with none, the numbers are added up")
    ] = None
    accuracy: Annotated[int, number(-12, 20, "Added to the score")] = 0
    damage: Annotated[int, number(0, 30, "Stability lost to a hit")]
    indirect: Annotated[bool, about("It needs no clear line")] = False
    results: Annotated[
        tuple[AttackEffect, ...], entries(0, MAX_EFFECTS, "What else a throw does")
    ] = ()

    def __post_init__(self) -> None:
        # Each symbol multiplies the work of counting the odds.
        if len({self.symbol, *(result.symbol or self.symbol for result in self.results)}) > 3:
            raise ValueError(f"the results of {self.title} may count at most 2 other symbols")


class Exe(Struct, frozen=True, kw_only=True):
    """An ability that a model runs in its activation."""

    id: Id
    title: Title
    cs: Annotated[int, number(0, 20, "CS to run it")]
    ram_cost: Annotated[int, number(0, 10, "RAM to run it")] = 0
    uses: Annotated[int, number(1, 5, "Times that it can run in one activation")] = 1
    target: Annotated[Aim, about("What it is run on")] = Aim.SELF
    range: Annotated[int, number(0, 30, "How far away its target may be")] = 0
    indirect: Annotated[bool, about("It needs no clear line")] = False
    effects: Effects = ()
    by_hand: Annotated[RulesText, about("What the players then do on the board themselves")] = ""

    def __post_init__(self) -> None:
        if not (self.effects or self.by_hand.strip()):
            cause = f"{self.title} does nothing: give it an effect, or say what is done by hand"
            raise FieldError(("effects",), cause)
        if self.needs_another and not self.targeted:
            cause = f"{self.title} cannot be run on the model itself: choose another target"
            raise FieldError(("target",), cause)
        if not self.range and (self.needs_another or self.target in (Aim.ENEMY, Aim.SQUARE)):
            cause = f"{self.title} reaches beyond the model, so it needs a range"
            raise FieldError(("range",), cause)

    @property
    def targeted(self) -> bool:
        return self.target is not Aim.SELF

    @property
    def needs_another(self) -> bool:
        return any(effect.needs_another for effect in self.effects)

    @property
    def mends(self) -> bool:
        """Whether it repairs its target, which must then have lost stability."""
        return any(effect.do is Verb.REPAIR and effect.direct for effect in self.effects)

    def total(self, verb: Verb) -> int:
        return total(self.effects, verb)


class Card(Struct, frozen=True, kw_only=True):
    id: Id
    title: Title
    kind: Kind
    points: Annotated[int, number(0, 999, "Its cost towards the point limit")]
    models: Annotated[int, number(1, 5, "How many models it has")] = 1
    formation: Annotated[Formation, Meta(description="How several models act")] = Formation.SINGLE
    cs: Annotated[int, number(0, 20, "Action points in each activation")]
    oc: Annotated[int, number(0, 10, "The most CS that RAM can buy in one activation")]
    stability: Annotated[int, number(1, 99, "The health of each model")]
    firewall: Annotated[int, number(0, 30, "What score + accuracy must reach to hit it")]
    base: Annotated[Literal[1, 2], about("Squares along each side of a model's base")] = 1
    ram: Annotated[int, number(0, 10, "RAM that it generates while it is in play")] = 0
    attacks: Annotated[tuple[Weapon, ...], entries(0, 4, "It attacks with one of these")] = ()
    exes: Annotated[tuple[Exe, ...], entries(0, 4, "Its .EXEs")] = ()
    passives: Annotated[tuple[Passive, ...], entries(0, 4, "Abilities that need no running")] = ()
    text: Annotated[RulesText, about("Rules in your own words, which the players apply")] = ""
    book: Annotated[
        tuple[Value, ...], entries(0, len(Value), "Published values; the rest are House")
    ] = ()
    emblem: Annotated[Emblem | None, Meta(description="The silhouette on its models")] = None
    picture: Annotated[
        Annotated[str, Meta(max_length=MAX_PICTURE)] | None,
        Meta(description="Shown in place of the emblem, cut to a square about its middle"),
    ] = None

    def __post_init__(self) -> None:
        if (self.models == 1) != (self.formation is Formation.SINGLE):
            must = '"single"' if self.models == 1 else '"segmented" or "linked"'
            has = "one model" if self.models == 1 else f"{self.models} models"
            raise ValueError(f"{self.title} has {has}, so its formation must be {must}")
        unique(f"attacks of {self.title}", (attack.id for attack in self.attacks))
        unique(f".EXEs of {self.title}", (exe.id for exe in self.exes))
        unique(f"passives of {self.title}", (passive.id for passive in self.passives))
        if self.base > 1 and self.models > MAX_LARGE_MODELS:
            cause = f"a program with bases of 2×2 has at most {MAX_LARGE_MODELS} models"
            raise FieldError(("base",), cause)

    @property
    def effects(self) -> Iterator[Effect]:
        """The effects of all its attacks and abilities."""
        for weapon in self.attacks:
            yield from weapon.results
        abilities: tuple[Exe | Passive, ...] = (*self.exes, *self.passives)
        for ability in abilities:
            yield from ability.effects

    @property
    def linked(self) -> bool:
        return self.formation == "linked"

    @property
    def own_emblem(self) -> Emblem | None:
        return self.emblem or BUILT_IN_EMBLEMS.get(self.id)

    def mark(self, value: str) -> Mark:
        return Mark.BOOK if value in self.book else Mark.HOUSE


class Colour(StrEnum):
    """The colours of factions' cards, in the order given to factions that choose none."""

    BLUE = "blue"
    RED = "red"
    GREEN = "green"
    VIOLET = "violet"
    GOLD = "gold"
    TEAL = "teal"
    PINK = "pink"
    GREY = "grey"


class Faction(Struct, frozen=True, omit_defaults=True):
    id: Id
    title: Title
    starter: Annotated[
        tuple[CardId, ...], entries(1, MAX_PROGRAMS, "Its Collective, until a player picks another")
    ]
    cards: Annotated[tuple[Card, ...], entries(1, MAX_PROGRAMS, "Its programs")]
    colour: Annotated[
        Colour | None, Meta(description="Of its cards. With none, one that no other faction has")
    ] = None

    def __post_init__(self) -> None:
        unique(f"cards of {self.title}", (card.id for card in self.cards))

    def card(self, name: str) -> Card:
        for card in self.cards:
            if card.id == name:
                return card
        hint = suggestion(name, (card.id for card in self.cards))
        raise LookupError(f'{self.title} has no program "{name}"{hint}')
