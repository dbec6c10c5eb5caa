"""An Operation: its Server, sides, given programs, zones and goals."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import product
from typing import Annotated

from msgspec import Meta, Struct

from geometry.squares import Footprint, Square
from operations.aetherium.model import placement
from operations.aetherium.model.dice import (
    PLAIN_TOKENS,
)
from operations.aetherium.model.fields import (
    CardId,
    FactionId,
    Title,
    ZoneId,
    about,
    blaming,
    entries,
    find,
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
from operations.aetherium.model.zones import MAX_ZONES, Anchor, Zone
from operations.core.rules import Fault, Mark
from operations.core.text import Id
from operations.core.workers import unpacking
from operations.storage.files import FieldError

MAX_POINTS = 9999

PointLimit = Annotated[int, number(0, MAX_POINTS, "The most that a Collective may cost")]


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


class Holding(StrEnum):
    """What a side controls as play begins."""

    PYLONS = "pylons"
    NOTHING = "nothing"
    NODES_TOO = "nodes-too"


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
    waits: Annotated[bool, about("It is not loaded, and enters when it is drawn")] = False
    stability: Annotated[int, number(0, 99, "What each model starts with; 0 is all of it")] = 0
    lost: Annotated[int, number(0, 4, "If it is placed, how many models are deleted already")] = 0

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
    ram: Annotated[
        Annotated[int, Meta(ge=0, le=20)] | None, about("Its RAM until it first recalibrates")
    ] = None
    holds: Annotated[Holding, about("What it controls as play begins")] = Holding.PYLONS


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
    cache_at: Annotated[Square | None, about("A square such as C7, in place of the Node")] = None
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
        if [role.holds for role in self.sides].count(Holding.NODES_TOO) > 1:
            raise FieldError(("sides",), "only one side can start in control of the Nodes")
        if self.cache_at and self.layout and not self.layout.mat.holds(self.cache_at):
            raise FieldError(("cache_at",), f"{self.cache_at} is off the mat")
        self._check_goals()
        self._check_zones()
        self._check_arrivals()
        if self.layout and not unpacking.get():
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
            if not count and (picks or not all(each.at or each.waits for each in given)):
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
    def hunts_avatars(self) -> bool:
        return any(goal.kind == "avatar" for goal in self.goals)

    @property
    def goal_zones(self) -> list[Zone]:
        """The zones that are played for: those of the goals that can change the result."""
        goals = (goal for goal in self.goals if goal.points or not goal.scores)
        ids = {feat.zone for goal in goals for feat in goal.feats}
        return [zone for zone in self.zones if zone.id in ids]

    @property
    def optional_goals(self) -> list[Goal]:
        """Player 1's goals that score no points, and so change nothing in the game."""
        return [goal for goal in self.goals if goal.player == 1 and goal.scores and not goal.points]

    def role(self, player: Player) -> Role:
        for role in self.sides:
            if role.player == player:
                return role
        return Role(player=player)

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
        return find(self.zones, id or "", "zone")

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
