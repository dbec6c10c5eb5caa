"""One connection of a live game, as frames in and frames out. Something else carries them."""

import hmac
from collections.abc import Iterator

from operations.aetherium.model.layout import Player
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.hashing import commitment
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.messages import (
    MAX_MESSAGE,
    MAX_RUN,
    VERSION,
    Message,
    Salt,
    Sendable,
    decoded,
    encoded,
)

MAX_HELLO = 1000  # bytes
_FRAMES, _FRAMES_A_SECOND = 400, 20
_BYTES, _BYTES_A_SECOND = 5_000_000, 200_000


class Hello(Sendable, frozen=True):
    key: Salt
    badge: Salt


class Frame(Sendable, frozen=True):
    version: int
    hello: Hello | None = None
    message: Message | None = None
    goodbye: str | None = None


class Farewell(Exception):
    """The other side hung up on purpose. Only a reason's id is taken from it, and never words."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = next((known for known in Rejection if known == reason), Rejection.DAMAGED)


def hello(key: bytes, badge: bytes) -> bytes:
    return encoded(Frame(VERSION, hello=Hello(key, badge)))


def goodbye(reason: Rejection) -> bytes:
    return encoded(Frame(VERSION, goodbye=reason.value))


def message_in(raw: bytes) -> Message:
    """The message in a frame. Raises Rejected or Farewell."""
    frame = decoded(raw, Frame)
    if frame.goodbye is not None:
        raise Farewell(frame.goodbye)
    if frame.message is None:
        raise Rejected(Rejection.DAMAGED)
    return frame.message


class Allowance:
    """How much a connection may still send. It is asked before a frame is read."""

    def __init__(self, now: float, *, stranger: bool) -> None:
        self._frames, self._bytes = float(_FRAMES), float(_BYTES)
        self._then, self._stranger = now, stranger

    def spend(self, size: int, now: float) -> None:
        """Count a frame against the rate limits. Raises Rejected."""
        if self._stranger and not size:
            raise Rejected(Rejection.NOT_INVITED)
        if size > (MAX_HELLO if self._stranger else MAX_MESSAGE):
            raise Rejected(Rejection.TOO_LARGE)
        passed, self._then, self._stranger = now - self._then, now, False
        self._frames = min(self._frames + passed * _FRAMES_A_SECOND, _FRAMES) - 1
        self._bytes = min(self._bytes + passed * _BYTES_A_SECOND, _BYTES) - size
        if self._frames < 0 or self._bytes < 0:
            raise Rejected(Rejection.TOO_FAST)


class Session:
    """One connection's side of the talk: frames are heard, and `news` gives those to send.

    The listener is known by its address, so only the caller shows a badge.
    """

    def __init__(self, match: Match, badge: bytes | None = None) -> None:
        self._match, self._badge = match, badge
        self._next = match.delivered  # of this side's entries
        self._told: int | None = None  # how many of theirs the friend knows to have arrived

    @classmethod
    def admit(cls, match: Match, first: bytes) -> "Session":
        """Start a session from a caller's first frame. Raises Rejected."""
        greeting = decoded(first, Frame).hello
        if greeting is None or not hmac.compare_digest(greeting.key, match.key):
            raise Rejected(Rejection.NOT_INVITED)
        session = cls(match, greeting.badge)
        session._check_seat(match.friend)
        return session

    def _check_seat(self, player: Player) -> None:
        """Check the caller's badge, each time, since a code may have taken the seat meanwhile."""
        pledged = self._match.umpire.badges.get(player)
        if self._badge and pledged and commitment(self._badge, "badge", player) != pledged:
            raise Rejected(Rejection.NOT_INVITED)

    def hear(self, raw: bytes) -> None:
        """Take in a frame. Raises Rejected or Farewell."""
        self._check_seat(self._match.friend)
        self._match.receive(message_in(raw))

    def news(self) -> list[bytes]:
        """What to send now. Raises Rejected."""
        self._check_seat(self._match.friend)
        self._match.send_live()
        return [encoded(Frame(VERSION, message=message)) for message in self._messages()]

    def _messages(self) -> Iterator[Message]:
        match = self._match
        while self._next < match.said or self._told != match.heard:
            first, self._next = self._next, min(match.said, self._next + MAX_RUN)
            self._told = match.heard
            yield match.message(first, self._next, match.heard)
