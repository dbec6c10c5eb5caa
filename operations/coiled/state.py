"""Where a voyage stands."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from operations.coiled.actions import Station, VoyageStart
from operations.coiled.pack import Cloud, CoiledPack, Numbers, Rogue, look_up
from operations.core.dice import Die, Roll

ORBITS = range(1, 11)
INNER_ORBITS = range(1, 6)
EARNABLE = (Die.D4, Die.D6, Die.D8, Die.D10)


def roman(orbit: int) -> str:
    return ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")[orbit - 1]


class Reading(NamedTuple):
    """The faces of a scan roll."""

    d4: int
    d6: int
    d8: int
    d10: int
    d00: int
    d12: int
    d20: int

    def face(self, die: Die) -> int:
        return self[self._fields.index(die.label)]


class Vessel(Struct, frozen=True):
    reading: Reading
    stability: int
    wrecked: bool = False


class Harvester(Struct, frozen=True):
    """One of the crew: the `number`th to enroll, who `joined` after so many Jumps."""

    number: int
    name: str
    reading: Reading
    stability: int
    joined: int = 0
    chose_name: bool = False
    harvests: int = 0
    retired: bool = False


class Body(Struct, frozen=True):
    """A die lying on the console."""

    die: Die
    face: int
    orbit: int


class Eeb(Struct, frozen=True):
    """An energy emitting body. `number` is which of the four d6 it is, from 1."""

    number: int
    face: int
    orbit: int
    reading: Reading | None = None
    spent: bool = False

    @property
    def name(self) -> str:
        return f"EEB {'ABCD'[self.number - 1]}"

    @property
    def energy(self) -> int:
        return self.reading.d00 * self.face if self.reading else 0


class System(Struct, frozen=True):
    star: int
    stability: int
    cloud: Body
    rogue: Body
    rocky: tuple[Body, ...]
    giants: tuple[Body, ...]
    eebs: tuple[Eeb, ...]
    rogue_met: bool = False


class QueryKind(Enum):
    VESSEL = auto()
    NAME = auto()
    ANOMALY = auto()
    MONOLITH = auto()
    YIELD = auto()
    CLOUD = auto()
    ESCAPE = auto()
    REWARD = auto()
    RETIREMENT = auto()
    HOME = auto()


# These are answered by a harvest roll with no EEB.
TRIALS = (QueryKind.CLOUD, QueryKind.ESCAPE, QueryKind.RETIREMENT)


class HarvestRoll(Struct, frozen=True):
    """A harvest roll as it would be made. `trial` says what it is for if it has no `eeb`."""

    seat: int
    eeb: Eeb | None
    trial: QueryKind | None
    matched: tuple[Die, ...]
    earned: tuple[Die, ...]
    boost: Die | None
    prize: int

    @property
    def target(self) -> int:
        return self.eeb.number if self.eeb else 0

    @property
    def pool(self) -> tuple[Die, ...]:
        """Its dice, but for the boost."""
        added = (die for die in EARNABLE if die in self.matched or die in self.earned)
        return (*added, Die.D12, Die.D20)

    @property
    def dice(self) -> tuple[Die, ...]:
        return (*self.pool[:-2], self.boost, *self.pool[-2:]) if self.boost else self.pool


class Query(Struct, frozen=True):
    """Something that a player must settle before the voyage goes on."""

    ask: QueryKind
    seat: int = 0
    energy: int = 0


class QueuedRule(Struct, frozen=True):
    """A rule waiting its turn: `rule(work, *details)`, with the faces first if it has a roll."""

    rule: Callable[..., None]
    details: tuple[object, ...] = ()
    roll: Roll | None = None


class Voyage(Struct, frozen=True):
    """The whole position. `agenda` is all that is pending, soonest first; an empty seat is None."""

    start: VoyageStart
    agenda: tuple[Query | QueuedRule, ...]
    crew: tuple[Harvester | None, ...]
    vessel: Vessel | None = None
    system: System | None = None
    orbit: int = 0
    drive: int = 0
    coils: int = 0
    jumps: int = 0
    harvesters: int = 0
    vessels: int = 0
    systems_collapsed: int = 0
    attempts: int = 0  # on EEBs
    harvests: int = 0  # of those, the successes

    @property
    def pack(self) -> CoiledPack:
        return self.start.pack

    @property
    def numbers(self) -> Numbers:
        return self.start.pack.numbers

    @property
    def roll(self) -> Roll | None:
        first = self.agenda[0] if self.agenda else None
        return first.roll if isinstance(first, QueuedRule) else None

    @property
    def question(self) -> Query | None:
        first = self.agenda[0] if self.agenda else None
        return first if isinstance(first, Query) else None

    @property
    def ask(self) -> QueryKind | None:
        return self.question.ask if self.question else None

    @property
    def finished(self) -> bool:
        return self.ask is QueryKind.HOME

    @property
    def aboard(self) -> dict[int, Harvester]:
        return {seat: harvester for seat, harvester in enumerate(self.crew) if harvester}

    @property
    def eebs(self) -> tuple[Eeb, ...]:
        return self.system.eebs if self.system else ()

    @property
    def within_reach(self) -> list[Eeb]:
        """The EEBs in the vessel's orbit that can still be scanned or harvested."""
        return [eeb for eeb in self.eebs if eeb.orbit == self.orbit and not eeb.spent]

    @property
    def here(self) -> System:
        """The system, for rules that only apply inside one."""
        assert self.system
        return self.system

    @property
    def cloud(self) -> Cloud:
        return look_up(self.pack.clouds, self.here.cloud.face)

    @property
    def rogue(self) -> Rogue:
        return look_up(self.pack.rogues, self.here.rogue.face)

    def name_at(self, seat: int) -> str:
        harvester = self.crew[seat]
        return harvester.name if harvester else f"Player {seat + 1}"

    def holder(self, role: Station) -> str:
        return self.name_at(self.start.seat_of(role))
