"""Aetherium's content pack: Operations, data cards and House numbers.

A pack that can be built can be played: each part checks itself as it is made.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

import resources
from geometry.squares import Square
from operations.aetherium.model import placement
from operations.aetherium.model.emblems import Emblem
from operations.aetherium.model.layout import (
    LARGE,
    MEDIUM,
    PLAYERS,
    SMALL,
    Ground,
    Layout,
    Player,
    Size,
)
from operations.core.limits import MAX_DOCUMENT
from operations.core.rules import Mark
from operations.core.text import Id, counted, slug, suggestion
from operations.storage import formats
from operations.storage.reader import Format

MAX_PROGRAMS = 30  # in a faction
# Characters. All of a pack's pictures take half of what its file, or a save's heading, may hold.
MAX_PICTURE = 32_000
MAX_PICTURES = MAX_DOCUMENT // 2

Title = Annotated[str, Meta(min_length=1, max_length=80, description="The name that players see")]


def _number(least: int, most: int, description: str) -> Meta:
    return Meta(ge=least, le=most, description=description)


def _list(least: int, most: int, description: str) -> Meta:
    return Meta(min_length=least, max_length=most, description=description)


def _unique(noun: str, ids: Iterable[str]) -> None:
    for name, count in Counter(ids).items():
        if count > 1:
            raise ValueError(f'the id "{name}" is used by {count} {noun}; each needs its own')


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


class Weapon(Struct, frozen=True, kw_only=True):
    """One of the attacks on a data card."""

    id: Id
    title: Title
    range: Annotated[int, _number(1, 30, "How far it reaches; 1 is melee")]
    accuracy: Annotated[int, _number(-12, 20, "Added to the d12")]
    damage: Annotated[int, _number(0, 30, "Stability lost to a hit")]


class Exe(Struct, frozen=True, kw_only=True):
    """An ability, made of any of four effects."""

    id: Id
    title: Title
    cs: Annotated[int, _number(0, 20, "CS to run it")]
    uses: Annotated[int, _number(1, 5, "Times that it can run in one activation")] = 1
    range: Annotated[int, _number(0, 30, "How far a repair or a push reaches")] = 0
    attacks: Annotated[int, _number(0, 3, "Effect: further attacks in this activation")] = 0
    repair: Annotated[int, _number(0, 30, "Effect: stability that a friendly model regains")] = 0
    push: Annotated[int, _number(0, 10, "Effect: squares that another model is pushed")] = 0
    ram: Annotated[int, _number(0, 10, "Effect: RAM gained")] = 0

    def __post_init__(self) -> None:
        if not (self.attacks or self.repair or self.push or self.ram):
            raise ValueError(
                f'{self.title} does nothing: give "attacks", "repair", "push" or "ram"'
            )
        if self.push and not self.range:
            raise ValueError(f'{self.title} pushes another model, so it needs a "range"')

    @property
    def targeted(self) -> bool:
        return bool(self.repair or self.push)

    @property
    def effect(self) -> str:
        """What it does, in words."""
        whom = f"a friendly model within {self.range}" if self.range else "itself"
        again = "attack again" if self.attacks == 1 else f"attack {self.attacks} more times"
        parts = (
            self.attacks and again,
            self.repair and f"repair {self.repair} on {whom}",
            self.push and f"push a model {counted(self.push, 'square')} back (range {self.range})",
            self.ram and f"gain {self.ram} RAM",
        )
        text = ", ".join(part for part in parts if part)
        return text[0].upper() + text[1:]


class Card(Struct, frozen=True, kw_only=True):
    id: Id
    title: Title
    kind: Kind
    points: Annotated[int, _number(0, 999, "Its cost towards the point limit")]
    models: Annotated[int, _number(1, 5, "How many models it has")] = 1
    formation: Annotated[Formation, Meta(description="How several models act")] = Formation.SINGLE
    cs: Annotated[int, _number(0, 20, "Action points in each activation")]
    oc: Annotated[int, _number(0, 10, "The most CS that RAM can buy in one activation")]
    stability: Annotated[int, _number(1, 99, "The health of each model")]
    firewall: Annotated[int, _number(0, 30, "What d12 + accuracy must reach to hit it")]
    attacks: Annotated[tuple[Weapon, ...], _list(0, 4, "It attacks with one of these")] = ()
    exes: Annotated[tuple[Exe, ...], _list(0, 4, "Its .EXEs")] = ()
    book: Annotated[tuple[Value, ...], _list(0, 11, "Published values; the rest are House")] = ()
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
        _unique(f"attacks of {self.title}", (attack.id for attack in self.attacks))
        _unique(f".EXEs of {self.title}", (exe.id for exe in self.exes))

    @property
    def linked(self) -> bool:
        return self.formation == "linked"

    def mark(self, value: str) -> Mark:
        return Mark.BOOK if value in self.book else Mark.HOUSE


class Faction(Struct, frozen=True):
    id: Id
    title: Title
    starter: Annotated[tuple[Id, ...], _list(1, MAX_PROGRAMS, "The default Collective, by id")]
    cards: Annotated[tuple[Card, ...], _list(1, MAX_PROGRAMS, "Its programs")]

    def __post_init__(self) -> None:
        _unique(f"cards of {self.title}", (card.id for card in self.cards))

    def card(self, name: str) -> Card:
        for card in self.cards:
            if card.id == name:
                return card
        hint = suggestion(name, (card.id for card in self.cards))
        raise LookupError(f'{self.title} has no program "{name}"{hint}')


class Pool(Struct, frozen=True):
    large: Annotated[int, _number(0, 10, "Schemas of 9×9, each with a Node")]
    medium: Annotated[int, _number(0, 10, "Schemas of 7×7")]
    small: Annotated[int, _number(0, 10, "Schemas of 5×5")]

    def __post_init__(self) -> None:
        if not (self.large or self.medium or self.small):
            raise ValueError("a pool needs at least one Schema")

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
    at: Annotated[tuple[Square, ...], _list(1, 5, "A square for each model")]


class When(StrEnum):
    """What can fire the endgame. Each is also a `reason` in `simulate` and `replay`."""

    RECALIBRATIONS = "recalibrations"
    AVATAR_DELETED = "avatar-deleted"
    COLLECTIVE_DELETED = "collective-deleted"
    NODE_HELD = "node-held"
    CONTROL = "control"
    CACHE_ESCAPED = "cache-escaped"


class Trigger(Struct, frozen=True, kw_only=True, omit_defaults=True):
    when: When
    count: Annotated[int, _number(0, 20, "Recalibrations, for recalibrations and node-held")] = 0
    nodes: Annotated[int, _number(0, 10, "Nodes that one player needs, for control")] = 0
    pylons: Annotated[int, _number(0, 4, "Pylons that one player needs, for control")] = 0
    wins: Annotated[bool, Meta(description="Whoever achieves it wins, whatever the score")] = False

    def __post_init__(self) -> None:
        counts, controls = self.when in (When.RECALIBRATIONS, When.NODE_HELD), When.CONTROL
        if bool(self.count) != counts:
            raise ValueError(f'"{self.when}" {"needs a" if counts else "takes no"} "count"')
        if bool(self.nodes or self.pylons) != (self.when is controls):
            needs = "needs" if self.when is controls else "takes no"
            raise ValueError(f'"{self.when}" {needs} "nodes" or "pylons"')
        if self.wins and self.when is When.RECALIBRATIONS:
            raise ValueError('both players reach "recalibrations" together, so nobody "wins" by it')


class Per(StrEnum):
    """What can be scored."""

    NODE = "node"
    PYLON = "pylon"
    AVATAR_DELETED = "enemy-avatar-deleted"
    FUNCTION_DELETED = "enemy-function-deleted"
    SUBROUTINE_DELETED = "enemy-subroutine-deleted"
    ALL_FUNCTIONS_DELETED = "all-enemy-functions-deleted"
    AVATAR_DAMAGE = "enemy-avatar-damage"
    AVATAR_IN_PLAY = "avatar-in-play"
    FUNCTION_IN_PLAY = "function-in-play"
    CACHE_HELD = "cache-held"
    CACHE_ESCAPED = "cache-escaped"


class Term(Struct, frozen=True, kw_only=True, omit_defaults=True):
    per: Per
    points: Annotated[int, _number(-99, 99, "Victory points for each")]
    recalibrations: Annotated[
        int, _number(0, 20, "Score at each of a player's first so many; 0 scores at the endgame")
    ] = 0

    def __post_init__(self) -> None:
        if self.recalibrations and self.per not in (Per.NODE, Per.PYLON):
            raise ValueError('only "node" and "pylon" can be scored at recalibrations')


class Operation(Struct, frozen=True, kw_only=True):
    id: Id
    title: Title
    mark: Annotated[Mark, Meta(description="Whose rules these are")]
    summary: Annotated[str, Meta(max_length=400, description="The aim, in a sentence")]
    pool: Pool
    deployment: Annotated[Deployment, Meta(description="How programs arrive")] = Deployment.LOAD
    cache: Annotated[bool, Meta(description="A data cache starts in the Node")] = False
    triggers: Annotated[tuple[Trigger, ...], _list(1, 10, "What fires the endgame")]
    scoring: Annotated[tuple[Term, ...], _list(0, 20, "What earns victory points")] = ()
    layout: Annotated[Layout | None, Meta(description="A fixed Server")] = None
    programs: Annotated[tuple[Placed, ...], _list(0, 60, "Programs on the fixed Server")] = ()

    def __post_init__(self) -> None:
        if not any(trigger.when is When.RECALIBRATIONS for trigger in self.triggers):
            raise ValueError(f'{self.title} might never end: it needs a "recalibrations" trigger')
        parts = [*(trigger.when for trigger in self.triggers), *(term.per for term in self.scoring)]
        if not self.cache and any(part.startswith("cache") for part in parts):
            raise ValueError(f'{self.title} plays for the cache, so it needs "cache = true"')
        if self.programs and (self.layout is None or self.deployment is Deployment.TOKENS):
            raise ValueError(f'{self.title} places "programs", which needs a layout and no tokens')
        if self.layout:
            self._check_fixed(self.layout)

    def _check_fixed(self, layout: Layout) -> None:
        pool = placement.outside_pool(layout, self.pool.sizes, self.title)
        for fault in (*pool, *placement.placement_faults(layout)):
            raise ValueError(f"the layout of {self.title}: {fault.message.removesuffix('.')}")
        taken = {square for fixture in layout.fixtures for square in fixture.footprint.squares()}
        taken |= {terrain.at for terrain in layout.terrain if terrain.kind is Ground.OBSTACLE}
        for placed in self.programs:
            for square in placed.at:
                if square in taken or not layout.mat.holds(square):
                    why = "is taken" if square in taken else "is off the mat"
                    raise ValueError(
                        f'{self.title} places "{placed.program}" at {square}, which {why}'
                    )
                taken.add(square)


class House(Struct, frozen=True, kw_only=True):
    point_limit: Annotated[int, _number(0, 9999, "The most that a Collective may cost")]
    ram: Annotated[int, _number(0, 20, "RAM at the start and at each recalibration")]
    ram_without_avatar: Annotated[int, _number(0, 20, "The same, with no Avatar in play")]
    ram_per_node: Annotated[int, _number(0, 10, "Further RAM for each Node controlled")]
    noise_cs: Annotated[int, _number(0, 10, "Further CS to enter noise")]
    noise_damage: Annotated[int, _number(0, 99, "Stability lost by ending an activation in noise")]
    linked_accuracy: Annotated[int, _number(0, 10, "Accuracy for each further linked model")]
    critical_damage: Annotated[int, _number(0, 30, "Further damage on a 12")]
    shift_small: Annotated[int, _number(1, 99, "RAM to shift a small Schema")]
    shift_medium: Annotated[int, _number(1, 99, "RAM to shift a medium Schema")]
    shift_large: Annotated[int, _number(1, 99, "RAM to shift a large Schema")]
    pick_up_cs: Annotated[int, _number(0, 20, "CS to pick up a dropped cache")]
    escape_cs: Annotated[int, _number(0, 20, "CS to escape with the cache")]

    def shift_ram(self, size: int) -> int:
        if size == SMALL:
            return self.shift_small
        return self.shift_medium if size == MEDIUM else self.shift_large

    def complaints(self, cards: tuple[Card, ...]) -> Iterable[str]:
        """Why these programs are not a legal Collective."""
        avatars = sum(card.kind is Kind.AVATAR for card in cards)
        if avatars != 1:
            yield f"A Collective has exactly one Avatar, not {avatars}."
        if len({card.id for card in cards}) < len(cards):
            yield "A Collective fields each program once."
        points = sum(card.points for card in cards)
        if points > self.point_limit:
            yield f"These programs cost {points} points; the limit is {self.point_limit}."


class Pack(Struct, frozen=True):
    name: Title
    house: House
    operations: Annotated[tuple[Operation, ...], _list(1, 100, "What can be played")]
    factions: Annotated[tuple[Faction, ...], _list(1, 30, "Who can be fielded")]

    def __post_init__(self) -> None:
        _unique("Operations", (operation.id for operation in self.operations))
        _unique("factions", (faction.id for faction in self.factions))
        cards = (card for faction in self.factions for card in faction.cards)
        if (size := sum(len(card.picture or "") for card in cards)) > MAX_PICTURES:
            most = f"{size:,} characters, and the limit is {MAX_PICTURES:,}"
            raise ValueError(f"the cards' pictures take {most}: remove some")
        for faction in self.factions:
            self._fielded(f"the starter of {faction.title}", faction.id, faction.starter)
        for operation in self.operations:
            for player in PLAYERS if operation.programs else ():
                self._check_placed(operation, player)

    def _fielded(self, where: str, faction: str, programs: Iterable[str]) -> tuple[Card, ...]:
        try:
            cards = tuple(map(self.faction(faction).card, programs))
        except LookupError as error:
            raise ValueError(f"{where}: {error}") from error
        for complaint in self.house.complaints(cards):
            raise ValueError(f"{where}: {complaint.removesuffix('.')}")
        return cards

    def _check_placed(self, operation: Operation, player: Player) -> None:
        where = f"the programs of player {player} in {operation.title}"
        own = [placed for placed in operation.programs if placed.player == player]
        if len({placed.faction for placed in own}) != 1:
            raise ValueError(f"{where}: there must be some, all from one faction")
        cards = self._fielded(where, own[0].faction, (placed.program for placed in own))
        for placed, card in zip(own, cards, strict=True):
            if len(placed.at) != card.models:
                squares = f"a square for each model: {card.models}, not {len(placed.at)}"
                raise ValueError(f"{where}: {card.title} needs {squares}")

    def operation(self, name: str) -> Operation:
        """By its id or, failing that, its title."""
        for operation in self.operations:
            if operation.id == name:
                return operation
        for operation in sorted(self.operations, key=lambda each: each.id != slug(name)):
            if slug(name) in (operation.id, slug(operation.title)):
                return operation
        ids = [operation.id for operation in self.operations]
        hint = suggestion(slug(name), ids) or f"; choose from {', '.join(ids)}"
        raise LookupError(f'there is no Operation "{name}"{hint}')

    def operation_of(self, layout: Layout) -> Operation | None:
        """A layout whose Operation is not here is judged as if it named none."""
        with suppress(LookupError):
            return self.operation(layout.operation) if layout.operation else None
        return None

    def claimed(self, layout: Layout) -> Layout:
        """The layout, as made for this pack."""
        return replace(layout, pack="" if self == built_in() else self.name)

    def faction(self, name: str) -> Faction:
        for faction in self.factions:
            if faction.id == name:
                return faction
        hint = suggestion(name, (faction.id for faction in self.factions))
        raise LookupError(f'there is no faction "{name}"{hint}')


PACK = Format(formats.AETHERIUM_PACK, 1, "content pack", "TOML", Pack)


@cache
def built_in() -> Pack:
    return PACK.read(resources.FOLDER / "packs" / "aetherium.toml")
