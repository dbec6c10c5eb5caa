"""What is settled before a voyage, and all that a player can do in one. Names here are saved."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from operations.coiled.pack import CoiledPack
from operations.core.dice import Die
from operations.core.rules import Action

MAX_CREW = 6
MAX_NAME = 60
MAX_ANOMALY = 2000
MAX_CHANGE = 99


class Station(StrEnum):
    TELEMETRY = "telemetry"
    OBSERVATIONS = "observations"
    SYSTEMS = "systems"
    SECURITY = "security"

    @property
    def label(self) -> str:
        return self.capitalize()


class Writing(StrEnum):
    PROMPTED = "prompted"
    LOST_LOG_BOOK = "lost-log-book"
    GOING_DARK = "going-dark"


class VoyageStart(Struct, frozen=True, kw_only=True):
    """What is settled before a voyage. `seats` has each player's roles: several is Multiplayer."""

    title: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    writing: Writing = Writing.PROMPTED
    cracked_console: bool = False
    d00_from_zero: bool = False
    limit_drive: bool = True  # to the pack's `drive_capacity`
    limit_eebs: bool = True  # to its `eeb_limit`
    seats: Annotated[tuple[tuple[Station, ...], ...], Meta(max_length=MAX_CREW)] = (tuple(Station),)
    pack: CoiledPack

    def __post_init__(self) -> None:
        if sorted(role for seat in self.seats for role in seat) != sorted(Station):
            raise ValueError("seats: each of the four roles belongs to exactly one seat")

    @property
    def d00(self) -> Die:
        return Die.D00_FROM_ZERO if self.d00_from_zero else Die.D00

    @property
    def multiplayer(self) -> bool:
        return len(self.seats) > 1

    def held(self, energy: int) -> int:
        """How much of this energy the drive can hold."""
        return min(energy, self.pack.numbers.drive_capacity) if self.limit_drive else energy

    def seat_of(self, role: Station) -> int:
        return next(seat for seat, roles in enumerate(self.seats) if role in roles)


def dealt(crew: int) -> tuple[tuple[Station, ...], ...]:
    """The roles, dealt round the seats in turn."""
    return tuple(tuple(Station)[seat::crew] for seat in range(crew))


class Manoeuvre(StrEnum):
    STEP = "step"
    SKIP = "skip"
    HOP = "hop"
    DRIFT = "drift"


class Launch(Action, frozen=True):
    """Roll a vessel."""


class Enroll(Action, frozen=True):
    """Roll a Harvester. `name` serves until the log book gives them another."""

    name: str = ""


class Jump(Action, frozen=True):
    """Jump to a new system. With `own_anomaly` the player gives the anomaly, unrolled."""

    own_anomaly: bool = False


class Move(Action, frozen=True):
    way: Manoeuvre
    to: int
    own_anomaly: bool = False


class EnterAnomaly(Action, frozen=True):
    text: str = ""
    harvester: int = 0
    vessel: int = 0
    system: int = 0


class Decline(Action, frozen=True):
    """Leave the monolith be, or take the pack's anomaly after all."""


class Transfer(Action, frozen=True):
    coil: Literal["full", "partial"]


class Scan(Action, frozen=True):
    eeb: int


class Harvest(Action, frozen=True):
    """Any harvest roll; `eeb` is 0 when there is none. `votes` is the seat that each seat picks."""

    eeb: int = 0
    earned: tuple[Die, ...] = ()
    boost: bool = False
    votes: tuple[int, ...] = ()


class Store(Action, frozen=True):
    """Put a harvest's yield in the coils."""


class Repair(Action, frozen=True):
    """Give up a harvest's yield for vessel stability."""


class GoHome(Action, frozen=True):
    pass


class Claim(Action, frozen=True):
    """Claim a reward."""

    retire: bool


class GoOut(Action, frozen=True):
    pass


ACTIONS = (
    Launch,
    Enroll,
    Jump,
    Move,
    EnterAnomaly,
    Decline,
    Transfer,
    Scan,
    Harvest,
    Store,
    Repair,
    GoHome,
    Claim,
    GoOut,
)
