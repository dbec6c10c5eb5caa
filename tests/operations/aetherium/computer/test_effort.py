"""However much a pack allows, the computer's effort is bounded."""

from random import Random

import pytest
from msgspec.structs import replace

from operations.aetherium.computer.choosing import EFFORTS, choose, random_action
from operations.aetherium.model.abilities import Aim, Effect, Verb
from operations.aetherium.model.cards import Exe, Formation, Kind
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import game
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin

LEVELS = (Seat.EASY, Seat.NORMAL, Seat.HARD)


def playing(programs, **values):
    """A game at its first ordering, with so many programs of five models on each side."""

    def grown(faction):
        five = replace(faction.cards[0], models=5, formation=Formation.SEGMENTED, **values)
        cards = [replace(five, id=f"c{n}", kind=Kind.FUNCTION) for n in range(1, programs)]
        return replace(faction, cards=(five, *cards), starter=(five.id, *(c.id for c in cards)))

    pack = built_in()
    pack = replace(
        pack,
        house=replace(pack.house, point_limit=9999),
        operations=(pack.operation("critical-node"),),
        factions=tuple(map(grown, pack.factions)),
    )
    record, random = game.new_game(pack, 1), Random(1)
    record.act(default_begin(pack, "critical-node"))
    record.settle()
    while not isinstance(record.state, Play):
        record.act(random_action(record.state, random))
    return record


def acting(record):
    while record.state.phase is not Phase.ACTING:
        record.act(random_action(record.state, Random(1)))
    return record.state


def test_among_300_models_few_positions_are_valued():
    state = acting(playing(30))
    assert len(state.models) == 300
    for level in LEVELS:
        choice = choose(level, state, 1)
        assert len(choice.actions) > 1 and choice.positions < 300


@pytest.mark.parametrize("level", LEVELS)
def test_programs_that_can_do_everything_many_times_get_a_share_of_the_effort(level):
    effects = Effect(do=Verb.ATTACKS, amount=3), Effect(do=Verb.RAM), Effect(do=Verb.PUSH)
    all_four = {"cs": 0, "uses": 5, "target": Aim.MODEL, "range": 30, "effects": effects}
    exes = tuple(Exe(id=f"e{n}", title="E", **all_four) for n in range(4))
    record = playing(3, cs=20, exes=exes)
    assert choose(level, record.state, 1).positions < EFFORTS[level].positions
    # It thinks again after each of up to 305 rolls.
    assert choose(level, acting(record), 1).positions < EFFORTS[level].positions / 5
