"""Carries the open game over a link, for as long as its players want it live."""

import os
import secrets
from enum import Enum, auto
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from desktop.documents.friend_games import seat_of
from desktop.pages.game.document import GameDocument
from desktop.pages.game.modes.friend import WithFriend
from desktop.settings import NO_RELAY, settings
from operations.aetherium.remote import live
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.live import Farewell, Session
from operations.aetherium.remote.match import badge_of
from operations.aetherium.remote.messages import VERSION, Ticket
from operations.aetherium.remote.posts import Carried
from operations.aetherium.remote.proposal import proposal_of
from operations.core.rules import Refusal

PUBLIC_RELAYS = (
    "iroh offers its public relays for hobby use, and only to its latest version, so they may "
    "stop serving an older copy of this app."
)
_REMEMBERED = 20  # games
_PARTING_MS = 1500
_REFUSALS = {
    Rejection.NOT_INVITED: "The seat in that game belongs to someone else.",
    Rejection.NEWER: "Your friend’s app is too old for this game.",
    Rejection.OLD_COPY: "Your friend has opened an older copy of this game.",
    Rejection.DIFFERS: "Your two copies of this game differ.",
}


def why_unavailable() -> str:
    if os.environ.get("AETHERIUM_OFFLINE"):
        return "Live play is switched off here, by AETHERIUM_OFFLINE."
    if find_spec("iroh") is None:
        return "Live play needs the iroh library, which this copy of the app lacks."
    return ""


def what_to_try(relay: str) -> str:
    """Advice for a player whose connection has failed."""
    if relay == NO_RELAY:
        way = "With no relay, you must share a network or a VPN."
    elif relay:
        way = f"Check the relay’s address, {relay}, and that you both chose it."
    else:
        way = PUBLIC_RELAYS
    return (
        "Check that the game is open on both sides, and that each firewall lets the app use UDP. "
        f"{way} Turn codes always work."
    )


class LinkState(Enum):
    OFF = auto()
    STARTING = auto()
    LISTENING = auto()
    CALLING = auto()
    CONNECTED = auto()


class Guest(NamedTuple):
    """A call about a game that is not on this computer yet."""

    ticket: Ticket
    secret: bytes


class Live(QObject):
    changed = Signal()
    invited = Signal(object)  # the Message that a `guest` has been sent

    def __init__(self, parent: QObject, document: GameDocument) -> None:
        super().__init__(parent)
        self._document = document
        self.state, self.problem = LinkState.OFF, ""
        self.ticket: Ticket | None = None  # for the friend, while this side listens
        self.guest: Guest | None = None
        self._link: Any = None
        self._number: int | None = None  # of the friend's connection
        self._session: Session | None = None
        self._strangers: set[int] = set()
        self._parting = QTimer(self, singleShot=True, interval=_PARTING_MS)
        self._parting.timeout.connect(self._close)
        document.opened.connect(self._take_up)
        # Queued, so that a change is never made in the middle of showing another.
        for signal in (document.posted, document.copy.problem_changed):
            signal.connect(self._send, Qt.ConnectionType.QueuedConnection)

    # What the player asks for, having been told of the relay

    def carry(self, way: Carried) -> None:
        """Listen, call, or go back to codes."""
        match = self._document.match
        assert match
        seat = seat_of(match)
        others = [each for each in settings().live_games if each != seat][-_REMEMBERED:]
        settings().live_games = (*others, seat) if way.live else tuple(others)
        settings().store()
        WithFriend.of(self._document).do(lambda match: match.carry(way))
        self.guest = None
        self._follow()

    def call_as_guest(self, ticket: Ticket) -> None:
        self._close()
        self.guest, self.problem = Guest(ticket, secrets.token_bytes()), ""
        self._open(secrets.token_bytes(), ticket.address, 0)

    def leave_as_guest(self) -> None:
        if self.guest:
            self._follow()

    def stop(self) -> None:
        self.guest = None
        self._close()

    def _take_up(self) -> None:
        match = self._document.match
        if match and match.unsealed and match.delivered == match.said:
            self.problem = ""
            self.stop()  # a finished game is opened to be looked at
        else:
            self._follow()

    def _follow(self) -> None:
        """Connect or disconnect to suit the game. Consent is a setting, which no file can give."""
        self.problem = ""
        self.stop()
        match = self._document.match
        if match and match.carried.live and seat_of(match) in settings().live_games:
            self._open(match.private("link", 32), match.carried.address, match.carried.port)

    # The link

    def _open(self, identity: bytes, address: str, port: int) -> None:
        if problem := why_unavailable():
            return self._halt(problem)
        # By name, since iroh may be missing, and no other part of the app should load it.
        link = import_module("desktop.pages.game.friend.link").Link
        self._link = link = link(identity, settings().relay, address, port)
        link.listening.connect(self._listening)
        link.opened.connect(self._opened)
        link.heard.connect(self._heard)
        link.overstepped.connect(self._reject)
        link.ended.connect(self._ended)
        link.troubled.connect(self._troubled)
        link.failed.connect(self._failed)
        link.start()
        return self._become(LinkState.CALLING if address else LinkState.STARTING)

    def _close(self) -> None:
        self._parting.stop()
        if self._link:
            self._link.close()
        self._link = self._number = self._session = self.ticket = None
        self._strangers.clear()
        self._become(LinkState.OFF)

    def _become(self, state: LinkState) -> None:
        self.state = state
        self.changed.emit()

    def _halt(self, problem: str) -> None:
        self.problem = problem
        self._close()

    @property
    def _current(self) -> bool:
        """What a closed link had already queued is passed over."""
        return self._link is not None and self.sender() is self._link

    def _failed(self, cause: str) -> None:
        if self._current:
            self._halt(f"No connection could be made: {cause}. {what_to_try(settings().relay)}")

    def _troubled(self, cause: str) -> None:
        problem = f"{cause} {what_to_try(settings().relay)}"
        if self._current and self.state is not LinkState.CONNECTED and problem != self.problem:
            self.problem = problem
            self.changed.emit()

    def _listening(self, address: str, port: int) -> None:
        if self._current and (match := self._document.match):
            self.ticket = Ticket(VERSION, match.key, match.me, address)
            WithFriend.of(self._document).do(
                lambda match: match.carry(Carried(listening=True, port=port))
            )
            self._become(LinkState.LISTENING)

    def _opened(self, number: int) -> None:
        match = self._document.match
        if not self._current or self._parting.isActive():
            return
        if self.ticket:
            self._strangers.add(number)
        elif guest := self.guest:
            self._number = number
            self._link.send(number, [live.hello(guest.ticket.key, badge_of(guest.secret))])
        elif match:
            self._link.send(number, [live.hello(match.key, match.badge)])
            self._seat(number, Session(match))

    def _seat(self, number: int, session: Session) -> None:
        if self._number is not None:
            self._link.hang_up(self._number)
        self._number, self._session = number, session
        self._send()

    def _heard(self, number: int, frame: bytes) -> None:
        match = self._document.match
        if not self._current:
            return
        try:
            if match and number in self._strangers:
                session = Session.admit(match, frame)
                self._strangers.remove(number)
                self._connected()
                self._seat(number, session)
            elif number == self._number and self._session:
                with WithFriend.of(self._document).changing():
                    self._session.hear(frame)
                self._connected()
            elif number == self._number and self.guest and self.state is LinkState.CALLING:
                proposal_of(invitation := live.message_in(frame))
                if invitation.game != self.guest.ticket.game:
                    raise Rejected(Rejection.OTHER_GAME)
                self._become(LinkState.CONNECTED)
                self.invited.emit(invitation)
        except Rejected as rejected:
            self._end(number, rejected)
        except Farewell as farewell:
            said = f"Your friend’s app refused what this one sent ({farewell.reason})."
            self._link.hang_up(number)
            self._part(_REFUSALS.get(farewell.reason, said))

    def _connected(self) -> None:
        if self.state is not LinkState.CONNECTED:
            self.problem = ""
            self._become(LinkState.CONNECTED)

    def _send(self) -> None:
        """Send what is new, once it has been kept, so that no restart can take it back."""
        number, copy = self._number, self._document.copy
        if number is None or self._session is None or copy.problem:
            return None
        try:
            with WithFriend.of(self._document).changing():
                frames = self._session.news()
        except Rejected as rejected:
            return self._end(number, rejected)
        except Refusal as full:
            return self._end(number, Rejected(Rejection.TOO_LARGE, full))
        if copy.problem:
            self._link.hang_up(number)  # the next connection sends it again
        elif frames:
            self._link.send(number, frames, copy.file)
        return None

    def _reject(self, number: int, rejected: Rejected) -> None:
        if self._current:
            self._end(number, rejected)

    def _end(self, number: int, rejected: Rejected) -> None:
        self._link.hang_up(number, live.goodbye(rejected.reason))
        self._strangers.discard(number)
        if number == self._number:
            self._part(f"A message was refused, and the game is as it was. {rejected}")

    def _part(self, problem: str) -> None:
        """Handle a lost connection. A listener goes on listening, and a caller stops."""
        self.problem, self._number, self._session = problem, None, None
        if self.ticket is None:
            self._parting.start()
        self._become(LinkState.LISTENING if self.ticket else LinkState.OFF)

    def _ended(self, number: int) -> None:
        if self._current:
            self._strangers.discard(number)
            if number == self._number:
                self._number = self._session = None
                self._become(LinkState.LISTENING if self.ticket else LinkState.CALLING)
