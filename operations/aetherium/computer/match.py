"""Whole games between computer players."""

from random import Random

from msgspec.structs import replace

from operations.aetherium.computer.choosing import choose, random_action
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Seat
from operations.aetherium.play import game
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import to_act
from operations.aetherium.setup.boot import default_begin
from operations.core.record import Record


def play_on(record: Record[Position], seats: tuple[Seat, Seat], random: Random) -> None:
    """Play a game to its end. The players' randomness is apart from the dice's."""
    record.settle()
    while player := to_act(state := record.state):
        if seats[player - 1] is Seat.RANDOM:
            record.act(random_action(state, random))
        else:
            for action in choose(seats[player - 1], state, random.getrandbits(48)).actions:
                record.act(action)
        record.settle()


def play_game(
    pack: Pack, operation: str, seats: tuple[Seat, Seat], seed: int, swapped: bool = False
) -> Record[Position]:
    """A whole game with the starter Collectives, which `swapped` gives to the other seats."""
    record, begin = game.new_game(pack, seed), default_begin(pack, operation)
    collectives = begin.collectives[::-1] if swapped else begin.collectives
    record.act(replace(begin, collectives=collectives, seats=seats))
    play_on(record, seats, Random(seed))
    return record
