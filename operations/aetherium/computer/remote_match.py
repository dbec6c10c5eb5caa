"""Whole games between two separate sides, which pass each other nothing but turn codes."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from operations.aetherium.computer.match import next_actions
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Seat
from operations.aetherium.remote.codes import next_codes, paste, read_codes
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.messages import Message
from operations.aetherium.remote.proposal import proposal_of
from operations.aetherium.setup.boot import default_begin


class RemoteGame(NamedTuple):
    sides: tuple[Match, Match]
    codes: list[str]


def play_turn(side: Match, seat: Seat, random: Random) -> None:
    """Play for one side until it must wait for the other."""
    while not (side.awaited or side.over):
        for action in next_actions(seat, side.state, random):
            side.play(action)


def _messages(codes: list[str]) -> list[Message]:
    return [each for each in read_codes("\n".join(codes)) if isinstance(each, Message)]


def play_by_codes(pack: Pack, operation: str, seats: tuple[Seat, Seat], seed: int) -> RemoteGame:
    """A whole game with the starter Collectives. Its secrets come from the seed, to repeat."""
    random = Random(seed)
    begin = replace(default_begin(pack, operation), seats=seats)
    host = Match.invite(pack, begin, random.randbytes(32))
    codes = next_codes(host)
    (invitation,) = _messages(codes)
    offered = proposal_of(invitation).begin
    name, collective = offered.names[1], offered.collectives[1]
    guest = Match.join(invitation, name, collective, seats[1], random.randbytes(32))
    side, other = guest, host
    while other.awaited:
        play_turn(side, seats[side.me - 1], random)
        turn = next_codes(side)
        paste(other, _messages(turn))
        codes += turn
        side, other = other, side
    return RemoteGame((host, guest), codes)
