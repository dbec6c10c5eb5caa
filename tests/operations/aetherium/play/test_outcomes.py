from fractions import Fraction
from itertools import product
from math import prod

import pytest

from operations.aetherium.computer.match import play_game
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import Attack
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.outcomes import hit_chance, outcomes
from operations.core.dice import Rolled
from tests.operations.aetherium.play.scenes import Scene, at


def test_an_attack_misses_hits_or_hits_critically():
    state = Scene({"avatar": "E5"}, {"avatar": "H5"}).do(Attack(at("E5"), at("H5"), "gun")).state
    found = [(each.chance * 12, each.state().models[1].stability) for each in outcomes(state)]
    assert found == [(5, 4), (6, 2), (1, 1)]
    assert hit_chance(state) == Fraction(7, 12)


@pytest.mark.parametrize("operation", [each.id for each in built_in().operations])
def test_every_throw_leads_where_its_outcome_says(operation):
    for step in play_game(built_in(), operation, (Seat.RANDOM, Seat.RANDOM), 2).steps:
        found = outcomes(step.state)
        assert sum(each.chance for each in found) == bool(step.state.roll)
        states = [each.state() for each in found]
        dice = [die.faces for die in step.state.roll.dice] if found else []
        if found and (ways := prod(map(len, dice))) <= 144:
            counted = [AETHERIUM.apply(step.state, Rolled(faces))[0] for faces in product(*dice)]
            for state in states:
                alike = (each for each, other in zip(found, states, strict=True) if other == state)
                assert sum(each.chance for each in alike) == Fraction(counted.count(state), ways)
        assert all(AETHERIUM.tell(event, step.state) for event in step.events)
