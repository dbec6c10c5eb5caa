from random import Random

import pytest

from geometry.squares import Mat
from operations.aetherium.setup.boot import Boot, default_begin
from operations.aetherium.setup.laying import Laying, PlacePylon
from operations.aetherium.setup.places import Stage
from operations.aetherium.workshop.dead_ends import dooms
from operations.core.dice import Rolled
from tests.operations.aetherium.workshop.servers import PACK, at, laid


def laying(layout, operation="system-purge"):
    state, _ = Boot(PACK).apply(default_begin(PACK, operation, layout))
    return state.apply(Rolled((2, 1)))[0]


def doomed(state):
    """By playing out every choice, through the rules themselves."""
    if not isinstance(state, Laying):
        return False
    if state.need.dead_end and state.need.stage is Stage.PYLON:
        return True
    return all(doomed(state.imagined(action)) for action in state.actions())


def late_positions(seed, pylons):
    """Positions of random setups on tight mats, with this many Pylons down."""
    random = Random(seed)
    while True:
        mat = Mat(random.randint(13, 21), random.randint(13, 21))
        state = laying(laid(mat), random.choice(["system-purge", "critical-node"]))
        while len(state.layout.pylons) < pylons or state.need.stage is not Stage.PYLON:
            state, _ = state.apply(state.random_action(random))
        yield state, state.random_action(random)


def test_a_pylon_in_the_middle_dooms_the_rest_and_one_in_a_corner_does_not():
    state = laying(laid(Mat(10, 10), small="A1 F1 A6 F6"))
    assert dooms(state, PlacePylon(at("E5")))
    assert not dooms(state, PlacePylon(at("A1")))


def test_the_last_pylon_dooms_nothing():
    state = laying(laid(Mat(10, 10), small="A1 F1 A6 F6", one="A1 J1", two="A10"))
    assert not dooms(state, PlacePylon(at("J10")))


@pytest.mark.parametrize(("pylons", "count"), [(2, 60), (1, 40)])
def test_it_agrees_with_playing_out_every_choice(pylons, count):
    verdicts = []
    for _, (state, action) in zip(range(count), late_positions(pylons, pylons), strict=False):
        verdicts.append(doomed(state.imagined(action)))
        assert dooms(state, action, bound=10**6) == verdicts[-1]
        assert dooms(state, action, bound=2) <= verdicts[-1]
    assert set(verdicts) == {True, False}


def test_it_says_no_when_the_bound_is_hit():
    sure = (each for each in late_positions(0, 1) if dooms(*each))
    assert any(not dooms(*next(sure), bound=0) for _ in range(30))
