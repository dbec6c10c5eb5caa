"""What can happen on a voyage. These carry facts; `wording` tells them, and `prompts` asks."""

from enum import Enum, auto

from msgspec import Struct

from operations.coiled.actions import Manoeuvre
from operations.coiled.state import Eeb, Harvester, HarvestRoll, QueryKind, Reading, System, Voyage
from operations.core.rules import Event


class Meter(Enum):
    DRIVE = auto()
    HARVESTER = auto()
    VESSEL = auto()
    SYSTEM = auto()


class MeterChange(Struct, frozen=True):
    """A gauge moved `by` so much, unless it `stopped` at a limit."""

    gauge: Meter
    by: int
    now: int
    stopped: bool
    who: Harvester | None = None


Changes = tuple[MeterChange, ...]


class Briefed(Event, frozen=True, kw_only=True):
    """The premise, which the log book opens with."""


class Issued(Event, frozen=True, kw_only=True):
    number: int
    reading: Reading
    drive: int


class Enrolled(Event, frozen=True, kw_only=True):
    who: Harvester
    seat: int


class Shone(Event, frozen=True, kw_only=True):
    """A star changed the system. As an event of its own, it is a rogue star."""

    star: int
    changes: Changes
    stability: int
    gone: tuple[Eeb, ...]


class SystemReached(Event, frozen=True, kw_only=True):
    system: System
    by_monolith: bool
    changes: Changes
    light: Shone

    @property
    def orbit(self) -> int:
        return self.system.rocky[0].face


class Befell(Event, frozen=True, kw_only=True):
    """An anomaly. `number` is its place in the pack, from 1, or 0 if the player typed it."""

    number: int
    description: str
    changes: Changes


class ShipMoved(Event, frozen=True, kw_only=True):
    way: Manoeuvre
    to: int
    changes: Changes


class MetCloud(Event, frozen=True, kw_only=True):
    face: int
    changes: Changes


class MetRogue(Event, frozen=True, kw_only=True):
    face: int
    orbit: int


class LeftMonolith(Event, frozen=True, kw_only=True):
    pass


class Transferred(Event, frozen=True, kw_only=True):
    coil: str
    changes: Changes
    lost: int


class Scanned(Event, frozen=True, kw_only=True):
    eeb: Eeb
    reading: Reading


class Attempted(Event, frozen=True, kw_only=True):
    who: Harvester
    tried: HarvestRoll


class Harvested(Event, frozen=True, kw_only=True):
    who: Harvester
    eeb: Eeb
    total: int
    won: bool
    energy: int
    boost: int


class Tried(Event, frozen=True, kw_only=True):
    """A harvest roll with no EEB. `energy` is what was left of any prize."""

    trial: QueryKind
    who: Harvester
    total: int
    won: bool
    energy: int
    changes: Changes


class CoilsChanged(Event, frozen=True, kw_only=True):
    by: int
    now: int


class Overflowed(Event, frozen=True, kw_only=True):
    spare: int


class ShipRepaired(Event, frozen=True, kw_only=True):
    changes: Changes


class Advanced(Event, frozen=True, kw_only=True):
    """The drive was raised, because there was no other way to Jump."""


class Lost(Event, frozen=True, kw_only=True):
    """A Harvester is gone. `last` is the voyage with them still aboard."""

    who: Harvester
    with_vessel: bool
    last: Voyage


class Wrecked(Event, frozen=True, kw_only=True):
    survivors: bool


class Collapsed(Event, frozen=True, kw_only=True):
    """A system is gone, with all in it. `last` is the voyage just before."""

    crew: tuple[Harvester, ...]
    last: Voyage


class CameHome(Event, frozen=True, kw_only=True):
    crew: tuple[Harvester, ...]


class Claimed(Event, frozen=True, kw_only=True):
    who: Harvester
    retire: bool


class VoyageEnded(Event, frozen=True, kw_only=True):
    """Every reward is settled."""


class WentOut(Event, frozen=True, kw_only=True):
    pass
