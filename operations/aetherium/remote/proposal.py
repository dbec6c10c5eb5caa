"""Reading what an invitation proposes, and the actions that are sent under it."""

from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from operations.aetherium.model.pack import Pack, built_in
from operations.aetherium.play.game import AETHERIUM, Start
from operations.aetherium.remote import ahead
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.hashing import keyed
from operations.aetherium.remote.messages import (
    EDITION,
    Data,
    Entry,
    Invite,
    Message,
    game_id,
    typed,
)
from operations.aetherium.setup.boot import Begin
from operations.core.rules import Action, Refusal
from operations.storage.files import FieldError
from operations.storage.reader import upgraded
from operations.storage.saves import read_line
from operations.storage.typed import convert, plain

T = TypeVar("T")


class Proposal(Struct, frozen=True):
    """What an invitation proposes. Player 2's name and Collective are only a suggestion."""

    start: Start
    begin: Begin
    first_edition: bool

    @property
    def allows_ahead(self) -> bool:
        """Whether the guest can make their opening choices as they join."""
        begun, _ = AETHERIUM.apply(AETHERIUM.begin(self.start), self.begin)
        return not self.first_edition and ahead.is_possible(begun)


def strictly(data: Any, kind: type[T], fault: Rejection) -> T:
    """Convert data to a type, rejecting unknown keys, since one might change the game."""
    warnings: list[str] = []
    try:
        value = convert(data, kind, warnings)
    except FieldError as error:
        raise Rejected(fault, f"({error})") from error
    if warnings:
        raise Rejected(fault, f"({warnings[0].replace(' is ignored', '')})")
    return value


def action_of(data: Data, version: int) -> Action:
    warnings: list[str] = []
    try:
        line = read_line(upgraded(data, version, AETHERIUM.upgrades), AETHERIUM, warnings)
    except FieldError as error:
        raise Rejected(Rejection.ILLEGAL, f"({error})") from error
    if warnings or not isinstance(line, Action):
        raise Rejected(Rejection.ILLEGAL, "It is no action of this game.")
    return line


def invites(message: Message) -> bool:
    return (message.player, message.first) == (1, 0) and bool(message.entries)


def _digest(pack: Pack) -> str:
    return keyed(b"", "pack", plain(pack)).hex()


@cache
def _built_in_digest() -> str:
    return _digest(built_in())


def start_of(start: Start) -> Data:
    """The `start` of an invitation's entry. The pack itself travels beside it, if it must."""
    return {"edition": EDITION, "rules": start.rules, "digest": _digest(start.pack)}


def _start_in(message: Message) -> Data:
    """The `start` of an invitation that names its pack by a digest. Empty for anything else."""
    start = message.entries[0].get("start") if invites(message) else None
    return start if isinstance(start, dict) and "edition" in start else {}


def _with_start(message: Message, start: Data) -> Message:
    first, *rest = message.entries
    return replace(message, entries=(first | {"start": start}, *rest))


def with_pack(message: Message, pack: Pack) -> Message:
    start = _start_in(message)
    return _with_start(message, start | {"pack": plain(pack)}) if start else message


def without_pack(message: Message) -> Message:
    start = {key: value for key, value in _start_in(message).items() if key != "pack"}
    return _with_start(message, start) if start else message


def shortened(message: Message) -> Message:
    """Leave an invitation's pack out if it is the built-in one."""
    digest = _start_in(message).get("digest")
    return without_pack(message) if digest and digest == _built_in_digest() else message


def _start_as_saved(invite: Invite) -> Data:
    start = dict(invite.start)
    if invite.first_edition:
        return start
    if start.pop("edition") != EDITION:
        raise Rejected(Rejection.NEWER)
    if start.pop("digest", None) != _built_in_digest() and "pack" not in start:
        raise Rejected(Rejection.OTHER_PACK)
    return start if "pack" in start else start | {"pack": plain(built_in())}


def proposal_of(message: Message) -> Proposal:
    """Read an invitation. Raises Rejected unless this release can play it."""
    if not invites(message):
        raise Rejected(Rejection.OTHER_GAME)
    invite = typed(message.entries[0], Entry)
    if not isinstance(invite, Invite) or game_id(invite.key) != message.game:
        raise Rejected(Rejection.DAMAGED)
    if invite.version > AETHERIUM.version:
        raise Rejected(Rejection.NEWER)
    heading = upgraded({"start": _start_as_saved(invite)}, invite.version, AETHERIUM.upgrades)
    start = strictly(heading["start"], Start, Rejection.NEWER)
    begin = strictly(
        upgraded(invite.begin, invite.version, AETHERIUM.upgrades), Begin, Rejection.NEWER
    )
    try:
        AETHERIUM.apply(AETHERIUM.begin(start), begin)
    except Refusal as refusal:
        newer = refusal.fault.rule == "rule-set"
        detail = f'(It plays by rule set "{start.rules}".)' if newer else refusal
        raise Rejected(Rejection.NEWER if newer else Rejection.ILLEGAL, detail) from refusal
    return Proposal(start, begin, invite.first_edition)
