"""Reading what an invitation proposes, and the actions that are sent under it."""

from typing import Any, TypeVar

from msgspec import Struct

from operations.aetherium.play.game import AETHERIUM, Start
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.messages import Data, Entry, Invite, Message, game_id, typed
from operations.aetherium.setup.boot import Begin
from operations.core.rules import Action, Refusal
from operations.storage.files import FieldError
from operations.storage.reader import upgraded
from operations.storage.saves import read_line
from operations.storage.typed import convert

T = TypeVar("T")


class Proposal(Struct, frozen=True):
    """What an invitation proposes. Player 2's name and Collective are only a suggestion."""

    start: Start
    begin: Begin


def strictly(data: Any, kind: type[T], fault: Rejection) -> T:
    """A key that is not known here might change the game, so it is not passed over."""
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


def proposal_of(message: Message) -> Proposal:
    """Read an invitation. Raises Rejected unless this release can play it."""
    if not invites(message):
        raise Rejected(Rejection.OTHER_GAME)
    invite = typed(message.entries[0], Entry)
    if not isinstance(invite, Invite) or game_id(invite.key) != message.game:
        raise Rejected(Rejection.DAMAGED)
    if invite.version > AETHERIUM.version:
        raise Rejected(Rejection.NEWER)
    heading = upgraded({"start": invite.start}, invite.version, AETHERIUM.upgrades)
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
    return Proposal(start, begin)
