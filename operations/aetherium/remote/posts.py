"""What one side's save holds beside the actions. These names are part of the save format."""

from msgspec import Struct

from operations.aetherium.model.layout import Player
from operations.aetherium.model.table import Seat
from operations.aetherium.remote.messages import Count, Data


class _Fact(Struct, frozen=True, tag=str.lower, tag_field="kind", omit_defaults=True):
    pass


class Seated(_Fact, frozen=True):
    """A save's first post. Every salt, share and key of this side's comes from its `secret`."""

    player: Player
    secret: bytes
    seat: Seat = Seat.HUMAN


class Said(_Fact, frozen=True):
    player: Player
    entry: Data


class Retracted(_Fact, frozen=True):
    """This side's last entry was undone before it left."""


class Sent(_Fact, frozen=True):
    """This side's first `count` entries have left, live."""

    count: Count


class Coded(_Fact, frozen=True):
    """This side's entries from `first` up to `count` were given out as codes."""

    first: Count
    count: Count
    heard: Count


class Delivered(_Fact, frozen=True):
    """The other side has this side's first `count` entries."""

    count: Count


class Carried(_Fact, frozen=True):
    """How the game goes on: live by calling an `address`, live by listening, or else by codes."""

    address: str = ""
    listening: bool = False
    port: int = 0

    @property
    def live(self) -> bool:
        return self.listening or bool(self.address)


Fact = Seated | Said | Retracted | Sent | Coded | Delivered | Carried
