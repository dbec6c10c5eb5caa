"""Aetherium's content pack: Operations, data cards and House numbers.

A pack that can be built can be played: each part checks itself as it is made.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from enum import StrEnum
from functools import cache
from itertools import product
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

import resources
from geometry.squares import Footprint, Square
from operations.aetherium.model import placement
from operations.aetherium.model.abilities import (
    MAX_EFFECTS,
    Aim,
    Condition,
    Effect,
    Effects,
    Passive,
    Result,
    Verb,
    total,
)
from operations.aetherium.model.dice import (
    MAX_DICE,
    PLAIN_DICE,
    PLAIN_TOKENS,
    NamedDie,
    Symbol,
    printed,
    shown,
)
from operations.aetherium.model.emblems import BUILT_IN_EMBLEMS, Emblem
from operations.aetherium.model.fields import (
    CardId,
    DieId,
    FactionId,
    SymbolId,
    Title,
    ZoneId,
    about,
    blaming,
    entries,
    number,
    unique,
)
from operations.aetherium.model.goals import MAX_ROUNDS, OF_THE_CACHE, Goal
from operations.aetherium.model.layout import (
    LARGE,
    MEDIUM,
    PLAYERS,
    PYLONS_EACH,
    SMALL,
    SPACING,
    Ground,
    Layout,
    Player,
    Size,
)
from operations.aetherium.model.tiles import Tile
from operations.aetherium.model.upgrades import pack_from_1, pack_from_2
from operations.aetherium.model.zones import MAX_ZONES, Anchor, Zone
from operations.core.dice import Roll
from operations.core.limits import MAX_DOCUMENT
from operations.core.rules import Fault, Mark
from operations.core.text import Id, slug, suggestion
from operations.storage import formats
from operations.storage.files import FieldError
from operations.storage.reader import Format

MAX_POINTS = 9999
MAX_PROGRAMS = 30  # in a faction
# Characters. All of a pack's pictures take half of what its file, or a save's heading, may hold.
MAX_PICTURE = 32_000
MAX_PICTURES = MAX_DOCUMENT // 2

MAX_LARGE_MODELS = 3  # in a program with bases of 2×2

PointLimit = Annotated[int, number(0, MAX_POINTS, "The most that a Collective may cost")]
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
    results: Annotated[tuple[Result, ...], entries(0, MAX_EFFECTS, "What else a throw does")] = ()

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
        """Then its target must have lost stability."""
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
    """What a faction's cards can wear, in the order in which they are dealt to those with none."""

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


class Pool(Struct, frozen=True):
    large: Annotated[int, number(0, 10, "Schemas of 9×9, each with a Node")]
    medium: Annotated[int, number(0, 10, "Schemas of 7×7")]
    small: Annotated[int, number(0, 10, "Schemas of 5×5")]

    def __post_init__(self) -> None:
        if not (self.large or self.medium or self.small):
            raise ValueError("a pool needs at least one Schema")

    @property
    def sizes(self) -> dict[Size, int]:
        return {LARGE: self.large, MEDIUM: self.medium, SMALL: self.small}


class Deployment(StrEnum):
    LOAD = "load"
    TOKENS = "tokens"


class Placed(Struct, frozen=True, omit_defaults=True):
    """A program that an Operation gives to a side. With no squares, its player loads it."""

    player: Player
    faction: FactionId
    program: CardId
    at: Annotated[
        tuple[Square, ...], entries(0, 5, "A square for each model, if it is placed")
    ] = ()
    round: Annotated[int, number(1, MAX_ROUNDS, "The round in which it joins the PAD")] = 1
    zone: Annotated[ZoneId | None, about("Where it loads or enters, if not as its side does")] = (
        None
    )

    def __post_init__(self) -> None:
        if self.at and (self.round > 1 or self.zone):
            raise FieldError(("at",), "a program that is placed has no zone, and no later round")


class Role(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How one side of an Operation differs from the usual."""

    player: Player
    aim: Annotated[str, Meta(max_length=200, description="Its own aim, in a sentence")] = ""
    picks: Annotated[bool, about("Its player picks programs, besides any that it is given")] = True
    point_limit: Annotated[PointLimit | None, about("The most that those may cost")] = None
    pylons: Annotated[int, number(1, 4, "The Pylons that it lays")] = PYLONS_EACH
    zone: Annotated[ZoneId | None, about("Where it loads, in place of its Pylons")] = None


class Operation(Struct, frozen=True, kw_only=True):
    id: Id
    title: Title
    mark: Annotated[Mark, Meta(description="Book, if its rules are the rulebook's")]
    original: Annotated[bool, about("The rulebook has no Operation of this name")] = False
    summary: Annotated[str, Meta(max_length=400, description="The aim, in a sentence")]
    pool: Pool = Pool(1, 2, 2)
    spacing: Annotated[int, number(0, 12, "Nodes and Pylons are further apart than this")] = SPACING
    deployment: Annotated[Deployment, Meta(description="How programs arrive")] = Deployment.LOAD
    cache: Annotated[bool, Meta(description="A data cache starts in the Node")] = False
    rounds: Annotated[int, number(0, MAX_ROUNDS, "It ends when both have recalibrated so often")]
    goals: Annotated[tuple[Goal, ...], entries(0, 40, "What scores, wins and ends it")] = ()
    zones: Annotated[tuple[Zone, ...], entries(0, MAX_ZONES, "Places for goals and loading")] = ()
    sides: Annotated[tuple[Role, ...], entries(0, 2, "How a side differs from the usual")] = ()
    layout: Annotated[
        Layout | None, Meta(description="A layout from the workshop, to play on every time")
    ] = None
    as_drawn: Annotated[bool, about("Its layout is used as it stands, and no other")] = False
    programs: Annotated[tuple[Placed, ...], entries(0, 60, "Programs that it gives")] = ()

    def __post_init__(self) -> None:
        if not self.rounds:
            cause = f"{self.title} might never end: it must end after so many recalibrations"
            raise FieldError(("rounds",), cause)
        with blaming("zones"):
            unique(f"zones of {self.title}", (zone.id for zone in self.zones))
        if len({role.player for role in self.sides}) < len(self.sides):
            raise FieldError(("sides",), f"{self.title} lists one side twice")
        if self.as_drawn and not self.layout:
            raise FieldError(("as_drawn",), f"{self.title} has no layout to use as it stands")
        self._check_goals()
        self._check_zones()
        self._check_arrivals()
        if self.layout:
            with blaming("layout"):
                for fault in self.faults(self.layout):
                    why = fault.message.removesuffix(".")
                    raise ValueError(f"the layout of {self.title}: {why}")

    def _check_goals(self) -> None:
        for index, goal in enumerate(self.goals):
            for feat, player in product(goal.feats, goal.players):
                if feat.what in OF_THE_CACHE and not self.cache:
                    cause = f"{self.title} plays for the cache, so it needs one"
                    raise FieldError(("cache",), cause)
                owner = feat.whose(player)
                if feat.program not in (None, *(each.program for each in self.given(owner))):
                    cause = (
                        f"this names a program that {self.title} does not give to player {owner}"
                    )
                    raise FieldError(("goals", index, "program"), cause)
                with blaming("goals", index, "zone"):
                    if feat.zone:
                        self.zone(feat.zone)
            if goal.first > self.last_scoring(goal):
                raise FieldError(("goals", index, "first"), f"{self.title} has ended by then")

    def _check_zones(self) -> None:
        for index, zone in enumerate(self.zones):
            if zone.of is Anchor.SQUARES and not (self.layout and self.as_drawn):
                cause = f"{zone.title} is drawn, so it needs a layout that is used as it stands"
                raise FieldError(("zones", index, "squares"), cause)
            for square in zone.squares:
                if self.layout and not self.layout.mat.holds(square):
                    raise FieldError(("zones", index, "squares"), f"{square} is off the mat")
        for key in ("sides", "programs"):
            for index, each in enumerate(getattr(self, key)):
                with blaming(key, index, "zone"):
                    if each.zone:
                        self.zone(each.zone)
                    if each.zone and self.deployment is Deployment.TOKENS:
                        raise ValueError("programs that enter by tokens have no zone to load in")

    def _check_arrivals(self) -> None:
        """Check that each side starts with a program, and that all of them have a way in."""
        tokens, drawn = self.deployment is Deployment.TOKENS, self.as_drawn and self.layout
        if self.placed and (self.layout is None or tokens):
            cause = f"{self.title} places programs, which needs a fixed Server and no tokens"
            raise FieldError(("programs",), cause)
        pylons = [len(drawn.pylons_of(p)) if drawn else self.role(p).pylons for p in PLAYERS]
        if tokens and sum(pylons) != len(PLAIN_TOKENS):
            raise FieldError(("deployment",), "there are four tokens, so there must be four Pylons")
        for player, count in zip(PLAYERS, pylons, strict=True):
            given, picks = self.given(player), self.role(player).picks
            if not (picks or any(each.round == 1 for each in given)):
                cause = (
                    f"player {player} picks no programs in {self.title}, so must start with some"
                )
                raise FieldError(("programs",), cause)
            if not count and (picks or not all(each.at for each in given)):
                cause = f"player {player} has programs to load, so needs a Pylon"
                raise FieldError(("layout",), cause)
        for index, each in enumerate(self.programs):
            if each.round > self.rounds:
                raise FieldError(("programs", index, "round"), f"{self.title} has ended by then")

    def faults(self, layout: Layout) -> list[Fault]:
        """The rules that a layout for this Operation breaks."""
        if self.stands(layout):
            return placement.impossibilities(layout)
        pool = placement.outside_pool(layout, self.pool.sizes, self.title)
        return [*pool, *placement.placement_faults(layout, self.quota)]

    def stands(self, layout: Layout) -> bool:
        """Whether this is its own layout, to be used as it stands."""
        return bool(self.as_drawn and self.layout and self.layout.same_server(layout))

    @property
    def quota(self) -> placement.Quota:
        return placement.Quota(self.spacing, (self.role(1).pylons, self.role(2).pylons))

    @property
    def placed(self) -> list[Placed]:
        """The programs that start on squares of its layout."""
        return [each for each in self.programs if each.at]

    @property
    def goal_zones(self) -> list[Zone]:
        """The zones that are played for: those of the goals that can change the result."""
        goals = (goal for goal in self.goals if goal.points or not goal.scores)
        ids = {feat.zone for goal in goals for feat in goal.feats}
        return [zone for zone in self.zones if zone.id in ids]

    def role(self, player: Player) -> Role:
        return next((role for role in self.sides if role.player == player), None) or Role(
            player=player
        )

    def given(self, player: Player) -> list[Placed]:
        return [each for each in self.programs if each.player == player]

    def arrival(self, player: Player, program: str) -> int:
        """The round in which a program joins its PAD."""
        return next((each.round for each in self.given(player) if each.program == program), 1)

    def loads_in(self, player: Player, program: str) -> str | None:
        """The id of the zone in which a program loads or enters. None is at a Pylon."""
        own = (each.zone for each in self.given(player) if each.program == program)
        return next(own, None) or self.role(player).zone

    def last_scoring(self, goal: Goal) -> int:
        """The last of a player's recalibrations at which a goal scores."""
        return goal.last or self.rounds

    def zone(self, id: str | None) -> Zone:
        return _find(self.zones, id or "", "zone")

    def masks(self, layout: Layout, turns: Mapping[int, int] = {}) -> tuple[int, ...]:
        """The squares of each zone, on a Server whose Schemas have turned by so many quarters."""
        return tuple([zone.mask(layout, self.layout, turns) for zone in self.zones])

    def check_room(self, bases: Iterable[int]) -> None:
        """Check that the programs which it places have room, with bases of these sizes."""
        layout = self.layout
        assert layout
        taken = {square for fixture in layout.fixtures for square in fixture.footprint.squares()}
        taken |= {terrain.at for terrain in layout.terrain if terrain.kind is Ground.OBSTACLE}
        for index, (placed, base) in enumerate(zip(self.programs, bases, strict=True)):
            for square in (each for at in placed.at for each in Footprint(at, base).squares()):
                if square in taken or not layout.mat.holds(square):
                    why = "is taken" if square in taken else "is off the mat"
                    cause = f"{self.title} places a model at {square}, which {why}"
                    raise FieldError(("programs", index, "at"), cause)
                taken.add(square)


class House(Struct, frozen=True, kw_only=True):
    point_limit: PointLimit
    ram: Annotated[int, number(0, 20, "RAM at the start and at each recalibration")]
    ram_without_avatar: Annotated[int, number(0, 20, "The same, with no Avatar in play")]
    ram_per_node: Annotated[int, number(0, 10, "Further RAM for each Node controlled")]
    noise_cs: Annotated[int, number(0, 10, "Further CS to enter noise")]
    noise_damage: Annotated[int, number(0, 99, "Stability lost by ending an activation in noise")]
    linked_accuracy: Annotated[int, number(0, 10, "Accuracy for each further linked model")]
    critical_damage: Annotated[int, number(0, 30, "Further damage on the best throw there is")]
    shift_small: Annotated[int, number(1, 99, "RAM to shift a small Schema")]
    shift_medium: Annotated[int, number(1, 99, "RAM to shift a medium Schema")]
    shift_large: Annotated[int, number(1, 99, "RAM to shift a large Schema")]
    pick_up_cs: Annotated[int, number(0, 20, "CS to pick up a dropped cache")]
    escape_cs: Annotated[int, number(0, 20, "CS to escape with the cache")]
    linked_dice: Annotated[int, number(0, 2, "Attack dice for each further linked model")] = 0
    diagnostics_die: Annotated[DieId, about("Each player throws it; the higher wins")] = "d12"
    token_die: Annotated[DieId, about("Picks a deployment token: the d4, or four symbols")] = "d4"

    def shift_ram(self, size: int) -> int:
        if size == SMALL:
            return self.shift_small
        return self.shift_medium if size == MEDIUM else self.shift_large

    def complaints(self, cards: tuple[Card, ...], given: tuple[Card, ...] = ()) -> Iterable[str]:
        """Why these programs are not a legal Collective, beside those `given` for no points."""
        avatars = sum(card.kind is Kind.AVATAR for card in (*cards, *given))
        if avatars != 1:
            yield f"A Collective has exactly one Avatar, not {avatars}."
        if len({card.id for card in cards}) < len(cards):
            yield "A Collective fields each program once."
        points = sum(card.points for card in cards)
        if points > self.point_limit:
            yield f"These programs cost {points} points; the limit is {self.point_limit}."


_Entry = TypeVar("_Entry", Zone, Tile, Symbol, NamedDie, Condition)


def _find(listed: tuple[_Entry, ...], id: str, noun: str, where: str = "") -> _Entry:
    for entry in listed:
        if entry.id == id:
            return entry
    hint = suggestion(id, (entry.id for entry in listed))
    missing = f'there is no {noun} "{id}"{hint}'
    raise LookupError(f"{where}: {missing}" if where else missing)


class Pack(Struct, frozen=True):
    name: Title
    house: House
    operations: Annotated[tuple[Operation, ...], entries(1, 100, "What can be played")]
    factions: Annotated[tuple[Faction, ...], entries(1, 30, "Who can be fielded")]
    tiles: Annotated[tuple[Tile, ...], entries(0, 100, "Schemas with printed terrain")] = ()
    symbols: Annotated[tuple[Symbol, ...], entries(0, 20, "What dice can show")] = ()
    dice: Annotated[tuple[NamedDie, ...], entries(0, 20, "Dice with faces of their own")] = ()
    statuses: Annotated[tuple[Condition, ...], entries(0, 60, "What abilities can give")] = ()

    def __post_init__(self) -> None:
        unique("Operations", (operation.id for operation in self.operations))
        unique("factions", (faction.id for faction in self.factions))
        unique("tiles", (tile.id for tile in self.tiles))
        unique("symbols", (symbol.id for symbol in self.symbols))
        unique("dice", (*PLAIN_DICE, *(die.id for die in self.dice)))
        unique("statuses", (status.id for status in self.statuses))
        cards = [card for faction in self.factions for card in faction.cards]
        self._check_dice()
        if (size := sum(len(card.picture or "") for card in cards)) > MAX_PICTURES:
            most = f"{size:,} characters, and the limit is {MAX_PICTURES:,}"
            raise ValueError(f"the cards' pictures take {most}: remove some")
        for index, faction in enumerate(self.factions):
            for place, card in enumerate(faction.cards):
                with blaming("factions", index, "cards", place):
                    self._check_card(card)
            with blaming("factions", index, "starter"):
                self._fielded(f"the starter of {faction.title}", faction.id, faction.starter)
        for index, operation in enumerate(self.operations):
            with blaming("operations", index, "programs"):
                for player in PLAYERS:
                    self._check_given(operation, player)
            if operation.placed:
                with blaming("operations", index):
                    operation.check_room(self.given_card(each).base for each in operation.programs)

    def _check_dice(self) -> None:
        for die in self.dice:
            with blaming("dice", self.dice.index(die)):
                for symbol in sorted(shown([die])):
                    _find(self.symbols, symbol, "symbol", die.title)
        with blaming("house", "diagnostics_die"):
            die = self.die(self.house.diagnostics_die)
            if len({face.number for face in die.faces}) < 2:
                raise ValueError(f"{die.title} is for diagnostics, so it needs unequal numbers")
        with blaming("house", "token_die"):
            die = self.die(self.house.token_die)
            if die.id != "d4" and len(self.token_symbols) != len(PLAIN_TOKENS):
                raise ValueError(f"{die.title} picks tokens, so its faces must lead with 4 symbols")

    def _check_card(self, card: Card) -> None:
        for effect in card.effects:
            if effect.do is Verb.STATUS:
                _find(self.statuses, effect.status or "", "status", card.title)
        for index, weapon in enumerate(card.attacks):
            where = f"{weapon.title} of {card.title}"
            dice = [self.die(id, where) for id in weapon.dice]
            for symbol in filter(None, (weapon.symbol, *(each.symbol for each in weapon.results))):
                if symbol not in shown(dice):
                    title = _find(self.symbols, symbol, "symbol", where).title
                    cause = f"{where} counts {title}, which is on none of its dice"
                    raise FieldError(("attacks", index), cause)
            if not (weapon.symbol or any(face.number for die in dice for face in die.faces)):
                cause = f"the dice of {where} have no numbers, so it must count a symbol"
                raise FieldError(("attacks", index), cause)

    def die(self, id: str, where: str = "") -> NamedDie:
        return PLAIN_DICE.get(id) or _find(self.dice, id, "die", where)

    def status(self, id: str | None) -> Condition:
        return _find(self.statuses, id or "", "status")

    def tile(self, id: str) -> Tile:
        return _find(self.tiles, id, "tile")

    def roll(
        self,
        purpose: str,
        dice: tuple[NamedDie, ...],
        labels: tuple[str, ...],
        rollers: tuple[str, ...],
    ) -> Roll:
        looks = tuple([printed(die, self.symbols) if self.dice else None for die in dice])
        return Roll(purpose, tuple([die.shape for die in dice]), labels, rollers, printed=looks)

    @property
    def token_symbols(self) -> tuple[Symbol, ...]:
        """What deployment tokens 1 to 4 show."""
        leading = {face.symbols[:1] for face in self.die(self.house.token_die).faces}
        found = tuple(symbol for symbol in self.symbols if (symbol.id,) in leading)
        return PLAIN_TOKENS if self.house.token_die == "d4" else found

    def token_rolled(self, rolled: int) -> int:
        """The token, from 1 to 4, that a face of the token die picks. A blank one gives 0."""
        if self.house.token_die == "d4":
            return rolled
        symbols = self.die(self.house.token_die).face(rolled).symbols
        return [each.id for each in self.token_symbols].index(symbols[0]) + 1 if symbols else 0

    def _fielded(self, where: str, faction: str, programs: Iterable[str]) -> tuple[Card, ...]:
        try:
            cards = tuple(map(self.faction(faction).card, programs))
        except LookupError as error:
            raise ValueError(f"{where}: {error}") from error
        for complaint in self.house.complaints(cards):
            raise ValueError(f"{where}: {complaint.removesuffix('.')}")
        return cards

    def given_card(self, given: Placed) -> Card:
        return self.faction(given.faction).card(given.program)

    def _check_given(self, operation: Operation, player: Player) -> None:
        where, own = (
            f"the programs of player {player} in {operation.title}",
            operation.given(player),
        )
        try:
            cards = [self.given_card(each) for each in own]
        except LookupError as error:
            raise ValueError(f"{where}: {error}") from error
        if len({card.id for card in cards}) < len(cards):
            raise ValueError(f"{where}: a Collective fields each program once")
        avatars = [each for each, c in zip(own, cards, strict=True) if c.kind is Kind.AVATAR]
        if len(avatars) > 1:
            raise ValueError(f"{where}: a Collective has exactly one Avatar, not {len(avatars)}")
        role = operation.role(player)
        if avatars and all(each.round > 1 for each in own):
            raise ValueError(f"{where}: one must start in round 1, since no Avatar can be picked")
        costs = (c.points for f in self.factions for c in f.cards if c.kind is Kind.AVATAR)
        limit = role.point_limit
        if role.picks and not avatars and limit is not None and limit < min(costs):
            raise ValueError(f"{where}: no Avatar is within {limit} points")
        for placed, card in zip(own, cards, strict=True):
            if len(placed.at) not in (0, card.models):
                squares = f"a square for each model: {card.models}, not {len(placed.at)}"
                route = operation.programs.index(placed), "at"
                raise FieldError(route, f"in {operation.title}, {card.title} needs {squares}")

    def operation(self, name: str) -> Operation:
        """The Operation with this id or, failing that, this title."""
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
        """A layout's Operation, or None if it names none that this pack has."""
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


PACK = Format(
    formats.AETHERIUM_PACK, 3, "content pack", "TOML", Pack, {1: pack_from_1, 2: pack_from_2}
)


@cache
def built_in() -> Pack:
    return PACK.read(resources.FOLDER / "packs" / "aetherium.toml")
