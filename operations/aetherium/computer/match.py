"""Whole games between computer players."""

from random import Random

from msgspec.structs import replace

from operations.aetherium.computer.choosing import choose, random_action
from operations.aetherium.model.layout import PLAYERS, opponent
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Seat
from operations.aetherium.play import game
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import to_act
from operations.aetherium.setup.boot import default_begin, default_collective
from operations.core.record import Record
from operations.core.rules import Action


def next_actions(seat: Seat, state: Position, random: Random) -> tuple[Action, ...]:
    if seat is Seat.RANDOM:
        return (random_action(state, random),)
    return choose(seat, state, random.getrandbits(48)).actions


def play_on(record: Record[Position], seats: tuple[Seat, Seat], random: Random) -> None:
    """Play a game to its end. The players' randomness is apart from the dice's."""
    record.settle()
    while player := to_act(state := record.state):
        for action in next_actions(seats[player - 1], state, random):
            record.act(action)
        record.settle()


def play_game(
    pack: Pack, operation: str, seats: tuple[Seat, Seat], seed: int, swapped: bool = False
) -> Record[Position]:
    """A whole game with the starter Collectives, which `swapped` gives to the other seats."""
    record, begin = game.new_game(pack, seed), default_begin(pack, operation)
    collectives = begin.collectives
    if swapped:
        chosen = pack.operation(operation)
        first, second = (default_collective(pack, chosen, p, opponent(p)) for p in PLAYERS)
        collectives = first, second
    record.act(replace(begin, collectives=collectives, seats=seats))
    play_on(record, seats, Random(seed))
    return record
