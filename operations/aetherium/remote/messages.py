"""What the two sides say to each other. These names are the format of codes and of live play.

Each side has one numbered list of entries, which only grows. A message carries a run of them.
"""

import json
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from operations.aetherium.model.cards import MAX_PROGRAMS
from operations.aetherium.model.layout import Player
from operations.aetherium.model.table import Name
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.hashing import COMMITMENT, SALT, keyed
from operations.core.limits import MAX_ENTRIES, MAX_ENTRY
from operations.storage.reader import parse

VERSION = 1
EDITION = 2  # of the protocol's rules, which an invitation fixes for its whole game
MAX_MESSAGE = MAX_ENTRY + 100_000  # bytes, so that an invitation can hold the largest pack
MAX_RUN = 200  # entries in a message
MAX_CHAT = 280  # characters, so that a line of any script fits in a code

T = TypeVar("T")
Data = dict[str, Any]  # JSON as it was sent. An action, in the form that it has in a save
Salt = Annotated[bytes, Meta(min_length=SALT, max_length=SALT)]
Commitment = Annotated[bytes, Meta(min_length=COMMITMENT, max_length=COMMITMENT)]
Count = Annotated[int, Meta(ge=0, le=MAX_ENTRIES)]
Secret = int | Annotated[str, Meta(max_length=80)]  # a token's symbol, or a card's id


class Sendable(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of all that is sent. It refuses unknown keys."""

    pass


class Pledges(Sendable, frozen=True):
    """A side's commitments to its first two shares of the dice, and to its badge for live play."""

    throw: Commitment
    lend: Commitment
    badge: Commitment


class Share(Sendable, frozen=True):
    """A contribution to the dice, and a commitment to the one after it."""

    value: Salt
    next: Commitment


class Opening(Sendable, frozen=True):
    value: Secret
    salt: Salt


class _Entry(Sendable, frozen=True, tag=str.lower, tag_field="say"):
    pass


class Invite(_Entry, frozen=True):
    """Player 1's first entry. The pack and every action are as in a save of that `version`."""

    key: Salt
    version: Annotated[int, Meta(ge=1)]
    start: Data
    begin: Data
    pledges: Pledges

    @property
    def first_edition(self) -> bool:
        """The edition is in `start`, where the first release takes a new key for a newer app's."""
        return "edition" not in self.start


class Join(_Entry, frozen=True):
    """Player 2's first entry. With `ahead`, their opening choices follow at once."""

    name: Name
    collective: Data
    pledges: Pledges
    ahead: bool = False


class Act(_Entry, frozen=True):
    """An action. A secret choice has `seals`, a reveal has `shown`, and a roll a `share`."""

    action: Data
    seals: Annotated[tuple[Commitment, ...], Meta(max_length=MAX_PROGRAMS)] = ()
    shown: Annotated[tuple[Opening, ...], Meta(max_length=MAX_PROGRAMS)] = ()
    share: Share | None = None


class Lend(_Entry, frozen=True):
    """A share for the other side's next roll or, `ahead`, for all their rolls in this turn."""

    share: Share
    turn: Count
    throw: Count
    ahead: bool = False


class Ask(_Entry, frozen=True):
    """A request: for an override, a take-back that `keep`s so many steps, or hints."""

    action: Data | None = None
    keep: Count | None = None
    hints: bool = False


class Answer(_Entry, frozen=True):
    """A reply to the other side's request, which is their entry number `ask`."""

    ask: Count
    yes: bool


class Enact(_Entry, frozen=True):
    """Carry out what was agreed. Only the side whose turn it is changes the record."""

    player: Player
    ask: Count


class Chat(_Entry, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT)]


class Disclose(_Entry, frozen=True):
    """The key from which all of a side's salts came, sent after the end."""

    key: Salt


Entry = Invite | Join | Act | Lend | Ask | Answer | Enact | Chat | Disclose


class Message(Sendable, frozen=True):
    """What one side sends: its entries from number `first`, and how many it has `heard`."""

    version: int
    game: Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
    player: Player
    first: Count
    heard: Count
    entries: Annotated[tuple[Data, ...], Meta(max_length=MAX_RUN)]
    check: Salt


class Ticket(Sendable, frozen=True):
    """An invitation to play live: the game's key, and where `player` is listening."""

    version: int
    key: Salt
    player: Player
    address: Annotated[str, Meta(min_length=1, max_length=1000)]

    @property
    def game(self) -> str:
        return game_id(self.key)


def game_id(key: bytes) -> str:
    return keyed(key, "game", size=8).hex()


def data_of(part: Struct) -> Data:
    data: Data = json.loads(msgspec.json.encode(part))
    return data


def typed(data: Data, kind: Any) -> Any:
    """Convert data from the other side to a type. Raises Rejected."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise Rejected(Rejection.DAMAGED, f"({error})") from error


def encoded(part: Sendable) -> bytes:
    return msgspec.json.encode(part)


def decoded(raw: bytes, kind: type[T]) -> T:
    """Read JSON from the other side that has a `version`. Raises Rejected."""
    if len(raw) > MAX_MESSAGE:
        raise Rejected(Rejection.TOO_LARGE)
    try:
        data = parse(raw.decode(), "JSON")
        json.dumps(data, allow_nan=False, ensure_ascii=False).encode()  # as a save must hold it
    except ValueError as error:
        raise Rejected(Rejection.DAMAGED) from error
    if (version := data.get("version")) != VERSION:
        newer = isinstance(version, int) and version > VERSION
        raise Rejected(Rejection.NEWER if newer else Rejection.DAMAGED)
    read: T = typed(data, kind)
    return read
